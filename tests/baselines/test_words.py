import pytest

from polgen.baselines.words import OOV, WordIndex, join_words, split_words

pytestmark = pytest.mark.full


def test_chinese_is_cut_into_words():
    assert split_words("警察的帽子是什么颜色？") == ("警察", "的", "帽子", "是", "什么", "颜色", "？")


@pytest.mark.parametrize(
    "text",
    [
        "Yes, it's red. He says stop!",
        "图中有2个路牌。",
        "It is 3.5 m long, and cost 1,200.50 at 10:30.",
        "它有3.5米长。",
        "Der Hut ist grün (nicht rot).",
        "टोपी लाल है",
        'Is it "stop" or "go"?',
        "他在示意“停止”。",
    ],
)
def test_words_join_to_the_sentence_that_they_came_from(text):
    joined = join_words(split_words(text))
    assert (joined[0], joined.lower()) == (text[0], text.lower())


def test_a_text_cannot_spell_a_mark():
    vocabulary = WordIndex.of(["<EOA> <BOQ:en> red"], ["en"])
    assert min(vocabulary.encode("<EOA> <BOQ:en>")) > vocabulary.opening("en") > OOV
    assert vocabulary.encode("blue") == [OOV]
