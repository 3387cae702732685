import re
import subprocess
import sys

import pytest

from polgen.errors import PolgenError
from polgen.scoring.answers import check_answer, mark_reply, read_answer

COLORS = "red|blue|gray|orange|white"
COUNTS = "0|1|2|3|12|21"
STATES = "stop|go|prepare for stop"

# For each question: each option, or None, with the replies that a person would take for it.
READINGS = {
    ("en", "What colour is the hat?", COLORS): {
        "red": ["red", "RED!", " Red. ", "ｒｅｄ", "The hat is red.", "It's a red hat", "**Red**", '"red"',
                "Not blue, red.", "red, not blue", "red rather than orange", "It is red and not blue.",
                "<think>blue? white?</think> red", "Blue? <answer>red</answer>",
                "What colour is the hat? Red.", "red red", "It is red without a doubt", "red<|im_end|>",
                "<b>red</b></s>", "Blue? \\boxed{\\textbf{red}}"],
        "gray": ["grey", "The hat is Grey."],
        "blue": ["navy", "dark blue", "It isn't red; it's blue."],
        None: ["", "  ", "?", "not red", "The hat isn't red.", "red or blue", "red, blue, gray", "red/blue",
               "red and white", "red or maroon", "bored", "maroon", "I don't think it is red", "I don't know",
               "neither red nor blue", "anything but red", "red. No, not red.", "reddish-orange or red",
               "<think>It may be red", "I'm not sure, but probably red",
               "I can't tell if the hat is red.", "1. red\n2. blue"],
    },
    ("en", "What colour is the thing left of the red hat?", COLORS): {
        "red": ["red", "The thing left of the red hat is red."],
        "blue": ["The thing left of the red hat is blue."],
        None: ["The thing left of the red hat is maroon.", "What colour is the thing left of the red hat?"],
    },
    ("en", "What colour is the hand that is not raised?", COLORS): {
        "white": ["The hand that is not raised is white."],
        None: ["The hand that is not raised is not white."],
    },
    ("en", "How many windows are there?", COUNTS): {
        "0": ["zero", "None.", "There are no windows.", "There aren't any.", "0",
              "There are no windows on this house. It has one door.", "The house does not have any windows."],
        "1": ["one", "Just one.", "a single window", "No, there is one.", "There is only 1 window."],
        "2": ["Two.", "2", "２", "2.0", "There are two windows.", "two (2)", "Two, not three.",
              "Two: the one on the left is open.", "The house has two windows and one door.", "Two openings.",
              "There are 2 windows: one on the left and one on the right.",
              "There are two windows:\n1. Upstairs\n2. Downstairs", "Two windows. There are no windows upstairs."],
        "12": ["twelve", "12", "a dozen"],
        "21": ["twenty-one", "Twenty one."],
        None: ["two or three", "2-3", "1 2 3", "2 or 7", "7", "-2", "2.5", "more than two", "at least 2",
               "not two", "no", "I can't tell", "someone", "twenty two", "two three",
               "between one and two windows", "one possibly two windows", "There are two windows, maybe three.",
               "One window, two windows", "Two doors.", "Answer:\n1. Find the house.\n2. Count.",
               "two windows, or three at the back"],
    },
    ("en", "How many arms does the policeman have raised?", "0|1|2"): {
        "0": ["He does not have any arms raised. Both of his arms are lowered.", "Zero. Both arms are down."],
        "1": ["One arm is raised; the other is not raised.", "He has one of his two arms raised."],
        "2": ["Both arms are up.", "He has two arms raised, one holding a sign."],
        None: ["Both arms are down.", "He has two arms, but none is raised."],
    },
    ("en", "Is his left arm raised or lowered?", "raised|lowered"): {"raised": ["Up"], "lowered": ["It is down."]},
    ("en", "Is the man furthest to our left holding the sign in his own left or right hand?", "left|right"): {
        "left": ["The sign is in the left hand of the man."],
    },
    ("en", "Is he signalling go?", "yes|no"): {
        "yes": ["He is signaling go.", "Yes, he is. No sign is raised."],
        "no": ["Hmm, no he wants them to wait."],
        None: ["Yes. No he is not signalling go."],
    },
    ("en", "What is the policeman signalling?", STATES): {
        "stop": ["Stop!", "He is signalling the traffic to stop.", "halt"],
        "prepare for stop": ["Prepare to stop", "get ready to stop", "prepare_for_stop",
                             "He signals prepare for stop."],
        "go": ["Go", "go, not stop"],
        None: ["stop or prepare for stop", "stop go", "good", "don't stop"],
    },
    ("en", "What is in his left hand?", "a sign|a hand|nothing"): {
        "a sign": ["sign", "signs", "The sign.", "There is a sign in his left hand.", "His left hand holds one sign",
                   "A no entry sign"],
        "nothing": ["Nothing.", "His left hand is empty.", "There isn't anything in his left hand.",
                    "He isn't holding anything."],
        None: ["a sign or nothing", "signal", "no sign"],
    },
    ("en", "Which is larger, the hat or the skirt?", "the hat|the skirt"): {
        "the hat": ["hat", "The hat is larger than the skirt.", "The hat is bigger.", "The skirt is smaller.",
                    "The skirt is smaller than the hat.", "The hat, not the skirt."],
        "the skirt": ["The skirt is the larger one.", "The skirt is larger than the hat"],
        None: ["the hat or the skirt", "The hat and the skirt.", "hat skirt", "Which is larger, the hat or the skirt?",
               "The hat is not larger than the skirt."],
    },
    ("en", "Is his left hand to the left or to the right of the hat?", "left|right"): {
        "right": ["His left hand is to the right of the hat.", "the one on the right", "on the right-hand side"],
        "left": ["left", "His left hand is to the left of the hat."],
        None: ["left or right"],
    },
    ("en", "Which hand is raised?", "his left hand|his right hand"): {
        "his left hand": ["left", "The left one.", "His left hand is raised."],
        None: ["his hand", "left and right"],
    },
    ("en", "Why must the traffic stop?", "because he raises a sign|because he raises both arms"): {
        "because he raises a sign": ["He is raising a sign.", "The sign is raised", "the sign"],
        "because he raises both arms": ["The traffic must stop because both arms are raised."],
        None: ["He does not raise a sign"],
    },
    ("en", "Is there a red sign in the picture?", "yes|no"): {
        "yes": ["Yes.", "yep", "Yes there is", "There is a red sign.", "There is one.", "There is.", "True",
                "There are two red signs.", "Yes, a red sign and no hat.", "The answer is yes."],
        "no": ["No.", "There is no red sign.", "There isn't.", "No, the sign is blue.", "No there is not", "None",
               "No, there is a sign, but it is blue.", "I don't see one."],
        None: ["yes or no", "yes/no", "Yes. No.", "yes no", "No, there is one.", "Yes, there is no red sign.", "maybe",
               "I don't know", "no idea", "It is not clear", "There is a hat.", "red", "eyes", "", "not yes",
               "Is there a red sign in the picture?"],
    },
    ("en", "Is the hat larger than the skirt?", "yes|no"): {
        "yes": ["The hat is larger than the skirt.", "Yes, it is.", "It is."],
        "no": ["No, the skirt is larger than the hat.", "The hat is not larger than the skirt.", "It isn't."],
    },
    ("en", "Are there two signs?", "yes|no"): {"no": ["No, there is one."], "yes": ["There are 2 signs."]},
    ("zh", "帽子是什么颜色的？", "红色|粉红色|蓝色|灰色"): {
        "红色": ["红", "红色。", "红的", "帽子是红色的。", "不是蓝色，是红色", "不是蓝色而是红色", "紅色"],
        "粉红色": ["粉色", "帽子是粉红色的"],
        None: ["不是红色", "红色或蓝色", "红色还是蓝色", "红色、蓝色", "不知道", "紫色", "看不清是不是蓝色"],
    },
    ("zh", "图中一共有几个三角形？", "零个|一个|两个|三个|十二个|二十个"): {
        "零个": ["0", "没有", "图中没有三角形。", "一个也没有", "这幅画没有三角形，只有一个圆。"],
        "一个": ["1", "只有一个。"],
        "两个": ["两个", "二", "2个", "２", "俩", "两只", "图中一共有两个三角形。"],
        "三个": ["图中有三个三角形。", "三", "有三个三角形，一个在左边，两个在右边。"],
        "十二个": ["12", "十二"],
        "二十个": ["二十"],
        None: ["两三个", "两个或三个", "至少两个", "两个以上", "不是两个", "二十二个"],
    },
    ("zh", "图中有没有牌子？", "有|没有"): {
        "有": ["有", "有的。", "是的", "图中有牌子。", "有，图中有一个牌子。", "答案是有", "对", "有一个"],
        "没有": ["没有", "没", "图中没有牌子。", "没有，图中没有牌子。", "不", "答案是没有", "图中并没有牌子。"],
        None: ["有没有", "有或没有", "有，没有", "不知道", "图中有没有牌子？", "有帽子"],
    },
    ("zh", "帽子比裙子大吗？", "是|不是"): {
        "是": ["是的", "是，帽子比裙子大。", "帽子比裙子大"],
        "不是": ["不是", "否", "不是，裙子比帽子大。", "帽子不比裙子大。", "不是的"],
        None: ["是不是", "是或不是"],
    },
    ("zh", "门比红色的东西宽吗？", "是|不是"): {
        "是": ["宽", "更宽。"],
        "不是": ["不宽"],
        None: ["红色", "门", "宽度", "红色的东西宽"],
    },
    ("zh", "帽子和上衣颜色一样吗？", "是|不是"): {"是": ["一样"], "不是": ["不一样。"], None: ["上衣", "不一定一样"]},
    ("zh", "烟囱在冒烟吗？", "是|不是"): {"是": ["在冒烟", "在"], "不是": ["没冒烟"], None: ["烟囱", "可能在冒烟"]},
    ("en", "What colour is the thing on the roof?", "red|grey"): {
        "red": ["The object on the roof is red.", "The roof is grey, and the thing on it is red."],
        None: ["The roof is red."],
    },
    ("zh", "帽子和裙子，哪个更大？", "帽子|裙子"): {
        "帽子": ["帽子更大。", "帽子比裙子大。", "裙子比帽子小"],
        None: ["帽子和裙子", "帽子和裙子一样大"],
    },
    ("zh", "警察在示意什么？", "停止|准备停止|通行"): {
        "停止": ["停车", "警察在示意停止。", "禁止通行", "示意车辆停止前进。"],
        "准备停止": ["准备停车", "他示意准备停止"],
    },
    ("zh", "警察的左手拿着什么？", "指示牌|什么也没有"): {
        "指示牌": ["牌子", "他的左手拿着一块指示牌。"],
        "什么也没有": ["没有", "什么都没有", "他手里没有指示牌", "空的", "没拿东西"],
        None: ["指示牌或什么也没有"],
    },
    ("en", "What does he hold?", "sign|nothing"): {"nothing": ["He holds no sign."], None: ["nothing or a sign"]},
    ("en", "Is there a mast without a sail?", "yes|no"): {
        "yes": ["Yes, there is a mast without a sail."],
        "no": ["There is no mast without a sail.", "There isn't."],
    },
    ("en", "What is the hat attached to?", "hat|face|sign"): {
        "face": ["The hat is attached to the face."],
        None: ["the hat or the face", "hat face", "the hat, the face"],
    },
    ("en", "What colour is the flag on the mast with the yellow sail?", "red|yellow"): {
        "yellow": ["The flag on that mast is yellow."],
        "red": ["It is red, like the one above the yellow sail."],
    },
    ("en", "As you look, is the hat left or right of the sign?", "left|right"): {
        "left": ["The hat is left of the sign.", "The sign is to the right of the hat.", "left of the sign"],
    },
    ("zh", "帽子在指示牌的左边还是右边？", "左边|右边"): {"左边": ["左", "帽子在指示牌左侧", "指示牌在帽子的右边"]},
    ("en", "Is the hat wider than the sign?", "yes|no"): {
        "yes": ["The hat is wider."],
        "no": ["Sure! The hat is not wider than the sign."],
    },
    ("zh", "帽子的位置比指示牌更高还是更低？", "更高|更低"): {"更高": ["帽子在指示牌的上方。", "指示牌比帽子低"]},
    ("de", "Welche Farbe hat der Hut?", "rot|weiß|dunkel rot"): {
        "rot": ["Der Hut ist ROT."],
        "weiß": ["WEISS"],
        "dunkel rot": ["Er ist dunkel rot."],
        None: ["rot oder weiß", "Brot"],
    },
    ("ja", "帽子は何色ですか？", "赤|青"): {"赤": ["帽子は赤です。"], None: ["赤か青"]},
    ("hi", "टोपी किस रंग की है?", "लाल|लाली"): {"लाल": ["टोपी लाल है।"]},
    ("en", "Which colour?", "blue|navy"): {"navy": ["It is navy."], "blue": ["It is blue."]},
    ("en", "Which letter?", "a|b|+"): {"a": ["A."], "+": ["+"], "b": ["It is B"]},
}  # fmt: skip
CASES = [
    (lang, text, options.split("|"), reply, option)
    for (lang, text, options), readings in READINGS.items()
    for option, replies in readings.items()
    for reply in replies
]


@pytest.mark.parametrize(("lang", "text", "options", "reply", "meant"), CASES)
def test_a_reply_is_right_only_if_the_option_it_means_is_the_answer(lang, text, options, reply, meant):
    for answer in options:
        question = {"lang": lang, "question": text, "options": options, "answer": answer}
        assert meant is None or read_answer(reply, question) == meant
        assert check_answer(reply, question) is (answer == meant)


@pytest.mark.full
def test_what_is_read_may_be_no_option():
    question = {"question": "What colour is the hat?", "options": ["red", "blue"], "answer": "red"}
    assert mark_reply("The hat is maroon.", question) == ("maroon", False)
    assert mark_reply("Red or blue.", question) == (None, False)
    assert mark_reply("Answer: RED", question, strict=True) == ("red", True)


@pytest.mark.parametrize(
    ("options", "answer", "right", "wrong"),
    [
        ([], "3:05", ["03:05", "five past three", "3:05 pm"], ["3:50", "305", "3:5", "13:05"]),
        ([], "0110", ["0 1 1 0", "0,1,1,0"], ["110", "6", "00110"]),
        (["00", "01", "10", "11"], "01", ["0, 1"], ["1", "10", "one"]),
        ([], "-1200", ["−1,200", "minus one thousand two hundred"], ["1200", "-120"]),
        ([], "12", ["**12**"], ["-**12**", "$-$12", "\\frac{1}{2}"]),
        ([], "HOLD", ["hold", "H-O-L-D"], ["held", "holds", "old"]),
        ([], "A, C", ["a,c", "A and C"], ["C, A", "A", "A or C", "A, B, C"]),
        ([], "H3N", ["NH₃", "\\ce{NH3}"], ["NH2", "N3H"]),
        (["dark blue", "light blue"], "dark blue", ["Dark-blue"], ["blue", "light blue", "not dark blue"]),
        (["in", "out"], "in", ["In."], ["not in", "in or out", "It is shown in the picture."]),
        (["A", "I"], "A", ["a", "(A)"], ["I", "A triangle", "I see a line"]),
    ],
)
@pytest.mark.parametrize("strict", [True, False])
def test_an_answer_is_compared_by_its_kind(options, answer, right, wrong, strict):
    question = {"options": options, "answer": answer}
    for form in ("{}", "Let me look.\nAnswer: {}"):
        credited = [reply for reply in right + wrong if check_answer(form.format(reply), question, strict)]
        assert credited == right


@pytest.mark.parametrize(
    "synonyms", [{"ship": ["barque", "tall ship"], "tree": None}, [["ship", "barque", "tall ship"]]]
)
def test_listed_synonyms_count_in_place_of_the_bundled_ones(synonyms):
    question = {"options": ["ship", "house"], "answer": "ship", "synonyms": synonyms}
    assert check_answer("A tall ship.", question, strict=True) and check_answer("It is a barque.", question)
    assert not check_answer("sailboat", question)


def test_a_synonym_of_two_options_gives_neither():
    synonyms = {"hat": ["headgear", "helmet"], "helmet": ["headgear"]}
    question = {"options": ["hat", "helmet"], "answer": "hat", "synonyms": synonyms}
    assert [read_answer(reply, question) for reply in ("headgear", "Helmet.")] == [None, "helmet"]


@pytest.mark.parametrize(
    ("lang", "answer", "reply"),
    [
        ("en", "ship", "A sailboat."),
        ("en", "policeman", "police officer"),
        ("zh", "炊烟", "烟"),
        ("zh", "上衣", "外套"),
    ],
)
def test_the_bundled_synonyms_count_where_a_line_lists_none(lang, answer, reply):
    assert check_answer(reply, {"lang": lang, "options": [answer, "x"], "answer": answer}, strict=True)


@pytest.mark.parametrize(
    ("question", "keywords", "said"),
    [
        ({"anwser": "red", "options": []}, {}, "it has 'anwser': did you mean 'answer'?"),
        ({"answer": "red", "option": []}, {}, "did you mean 'options'?"),
        ({"answer": "red", "options": "red"}, {}, "'options' must be a list"),
        ({"answer": "A", "options": [], "choices": ["red", "blue"]}, {}, "not its letter"),
        ({"answer": "red", "options": [], "synonyms": ["ruby"]}, {}, "'synonyms' must map"),
        ({"answer": "red", "options": [], "synonyms": {"red": 3}}, {}, "'synonyms' must map"),
        ({"answer": "red", "options": []}, {"stict": True}, "did you mean 'strict'?"),
        ({"answer": "red", "options": []}, {"strict": "no"}, "'strict' must be True or False"),
    ],
)
def test_a_bad_argument_is_named(question, keywords, said):
    with pytest.raises(PolgenError, match=re.escape(said)):
        check_answer("red", question, **keywords)


def test_swapped_arguments_are_explained():
    with pytest.raises(PolgenError, match="give the reply first"):
        check_answer({"answer": "red", "options": ["red"]}, "red")


def test_the_reward_imports_nothing_heavy():
    code = "import sys, polgen.scoring.answers; print({'numpy', 'PIL', 'lark', 'click', 'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
