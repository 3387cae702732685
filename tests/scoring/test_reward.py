import re
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from polgen import PolgenError, check_answer, reward

COLORS = ["red", "blue", "green"]
# Each question, with its options, and the answers that it may have if it is open
QUESTIONS = [
    ("en", "What colour is the hat?", COLORS, None),
    ("en", "Is the hat red?", ["yes", "no"], None),
    ("en", "How many hats are there?", ["0", "1", "2"], None),
    ("en", "What does he hold?", ["nothing", "sign"], None),
    ("en", "Which panel fits?", ["A", "B", "I"], None),
    ("en", "How many hats are there?", [], ["0", "1", "2", "10", "11"]),
    ("en", "What time is it?", [], ["3:05", "1:00", "2:01"]),
    ("en", "Which bits come out?", [], ["01", "10", "010", "110"]),
    ("en", "Which word is it?", [], ["HAT", "SIGN", "AB", "BA"]),
    ("zh", "帽子是什么颜色？", ["红色", "蓝色"], None),
    ("zh", "有帽子吗？", ["有", "没有"], None),
]
VOCABULARY = """red blue green yes no not or and nothing none sign hat hats the is there it I A B a 0 1 2 10 01 one two
3:05 past oclock than wait maybe 红色 蓝色 有 没有 不 是 或 帽子 答案： Answer: \\boxed{ } <answer> </answer>
<think> </think> {"answer": " , . ? : ( ) - /"""
PIECES = [*VOCABULARY.split(), "\n"]
REPLIES = st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | st.text()


def test_a_trainers_columns_are_taken_as_they_come():
    completions = [
        [{"role": "assistant", "content": "Blue? No.\nAnswer: B"}],
        [{"role": "assistant", "content": [{"type": "text", "text": "答案：外衣"}]}],
        [{"role": "assistant", "content": "3:05"}, {"role": "tool", "content": "4:10"}],
        [{"role": "user", "content": "red"}],
        "The hat is red.",
    ]
    columns = {
        "answer": ["red", "上衣", "03:05", "red", "red"],
        "options": [COLORS, ["上衣", "裤子"], [], COLORS, COLORS],
        "choices": [["blue", "red", "green"], [], None, [], []],
        "synonyms": [[], [["上衣", "外衣"]], [], [], []],
        "lang": ["en", "zh", "en", "en", "en"],
    }
    rewards = reward(completions=completions, prompts=["?"] * 5, trainer_state=object(), **columns)
    assert rewards == [1.0, 1.0, 1.0, 0.0, 0.0] and {type(value) for value in rewards} == {float}


@pytest.mark.parametrize(
    ("completions", "columns", "said"),
    [
        ("red", {"answer": ["red"]}, "'completions' must be a list"),
        (["red"], {"answers": ["red"]}, "did you mean 'answer'?"),
        (["red"], {"answer": ["red"], "option": [COLORS]}, "did you mean 'options'?"),
        (["red"], {"solution": ["red"]}, "needs the column 'answer'"),
        (["red"], {"answer": "red"}, "'answer' must be a list of 1 value"),
        (["red"], {"answer": ["red"], "options": COLORS}, "'options' must be a list of 1 value"),
        ([["red", "blue"]], {"answer": ["red"]}, "a text or chat messages"),
        ([object()], {"answer": ["red"]}, "a text or chat messages"),
    ],
)
def test_a_bad_argument_is_named(completions, columns, said):
    with pytest.raises(PolgenError, match=re.escape(said)):
        reward(completions, **columns)


@pytest.mark.parametrize("other", COLORS)
@pytest.mark.parametrize(
    "form",
    [
        "It could be {}, or not. I am not sure.\nANSWER: red",
        "It might be {}, but on a closer look the answer is red.",
        "Answer: {}\nWait, no.\n**Final answer:** Red",
        "It could be {} ANSWER: red",
        "I can't see the image clearly, and there is no {} in the picture.\nAnswer: red",
        "Answer: red\nIt is not purple or {}.",
        "Is it {}? \\boxed{{\\text{{red}}}}",
        '{{"guess": "{}", "answer": "red"}}',
    ],
)
def test_the_last_declared_answer_decides(form, other):
    assert reward([form.format(other)] * 3, answer=COLORS, options=[COLORS] * 3) == [1, 0, 0]


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: red,",
        "I can't see the image.\nAnswer: red",
        "Sorry, there is no picture attached. <answer>red</answer>",
        '{"note": "I am unable to view images", "answer": "red"}',
        "Answer: ~~red~~",
        "Answer: red\nblue",
        "Answer: red\nNo, it is blue.",
        "Wrong answer: red",
        "I don't think the answer is red.",
        "\\boxed{blue}, \\boxed{red}",
        "\\boxed{red} is wrong.",
        '{"answer": "blue", "answer": "red"}',
    ],
)
@pytest.mark.parametrize("strict", [True, False])
def test_a_declared_answer_that_is_withdrawn_gets_no_credit(reply, strict):
    assert not check_answer(reply, {"answer": "red", "options": COLORS}, strict)


@pytest.mark.full
@settings(max_examples=100, derandomize=True, deadline=None)
@given(REPLIES, st.sampled_from(QUESTIONS), st.booleans())
@example("no", QUESTIONS[-1], False)
def test_a_reply_that_ignores_the_picture_earns_no_more_than_chance(reply, asked, has_letters):
    lang, text, options, answers = asked
    line = {"lang": lang, "question": text, "options": options, "choices": options[::-1] * has_letters}
    strictly, leniently = (
        {answer for answer in answers or options if check_answer(reply, {**line, "answer": answer}, strict)}
        for strict in (True, False)
    )
    assert strictly <= leniently and len(leniently) <= 1


def calls_to_read(reply, question, strict):
    """Of functions, built in or not: a measure of time that is the same on every run."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    check_answer("Not yet.", question, strict)
    sys.setprofile(note)
    try:
        check_answer(reply, question, strict)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.full
@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=2, max_size=5), st.sampled_from(QUESTIONS), st.booleans())
@example(["no", ","], QUESTIONS[1], False)
@example(["red", ","], QUESTIONS[0], True)
def test_reading_is_linear_in_the_length_of_a_reply(pieces, asked, is_declared):
    lang, text, options, answers = asked
    question = {"lang": lang, "question": text, "options": options, "answer": (answers or options)[0]}
    unit = " ".join(pieces) + " "
    start = f"Answer: {question['answer']}\n" * is_declared
    for strict in (True, False):
        short, long = (
            calls_to_read(start + unit * (size // len(unit)), question, strict) for size in (10_000, 100_000)
        )
        assert long <= 11 * short
