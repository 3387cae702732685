"""Every bundled world, in both languages, against the separate executor."""

import re
from collections import Counter

import pytest

from polgen import bundled
from polgen.dataset.reader import DatasetFolder
from polgen.questions import pilot
from polgen.questions.blind import blind_guess
from polgen.questions.functions import FUNCTIONS
from polgen.scoring.answers import check_answer, read_answer
from tests.questions.asking import ask, generate, lines_of, tree_of
from tests.questions.executor import execute, functions, trace
from tests.support import ROOT

pytestmark = pytest.mark.full

# The answers that a program's result may be given as, where it is not just itself.
ENGLISH = {
    "gray": {"grey"},
    "mbody": {"coat"},
    "torso": {"coat"},
    "legs": {"trousers"},
    "larm": {"left"},
    "rarm": {"right"},
    "above": {"top", "higher"},
    "below": {"bottom", "lower"},
    "true": {"raised", "sign", "baton"},
    "false": {"lowered", "nothing"},
    "yes": {"chimney", "smoke", "right"},
    "no": {"nothing", "left"},
    "sign": {"the sign is raised"},
    "two_arms": {"both arms are raised"},
    "arms_down": {"both arms are lowered"},
    "one_arm": {"only one empty hand is raised"},
}
CHINESE = dict(
    pair.split("=")
    for pair in re.split(
        r",\s+",
        """是=yes, 有=yes, 不是=no, 没有=no, 红色=red, 橙色=orange, 黄色=yellow, 绿色=green, 蓝色=blue, 紫色=purple,
        粉色=pink, 棕色=brown, 灰色=grey, 白色=white, 左边=left, 右边=right, 左手=left, 右手=right, 上半部=top,
        下半部=bottom, 更高=higher, 更低=lower, 举起=raised, 放下=lowered, 什么也没有=nothing, 停止=stop, 通行=go,
        准备停止=prepare for stop, 举起了指示牌=the sign is raised, 举起了双臂=both arms are raised,
        双臂都放下了=both arms are lowered, 只举起了一只空手=only one empty hand is raised, 帽子=hat, 上衣=coat,
        裤子=trousers, 指示牌=sign, 指挥台=pedestal, 指挥棒=baton, 警察=policeman, 房子=house, 帆船=ship, 墙=wall,
        屋顶=roof, 烟囱=chimney, 炊烟=smoke, 门=door, 窗户=window, 船身=hull, 船帆=sail, 旗子=flag, 桅杆=mast""",
    )
)
# What a question must say, in English and in Chinese, if its program has this value.
SAID = {
    "leftmost": ("leftmost", "最左"),
    "rightmost": ("rightmost", "最右"),
    "highest": ("highest", "最上"),
    "lowest": ("lowest", "最下"),
    "widest": ("widest", "最宽"),
    "narrowest": ("narrowest", "最窄"),
    "tallest": ("tallest", "最高"),
    "shortest": ("shortest", "最矮"),
    "left": ("left", "左"),
    "right": ("right", "右"),
    "above": ("higher up|nearer the top", "高的|靠上"),
    "below": ("lower down|nearer the bottom", "低的|靠下"),
    "wider": ("wider", "宽"),
    "narrower": ("narrower", "窄"),
    "taller": ("taller", "高"),
    "shorter": ("shorter", "矮"),
    "horizontal": ("left.*right", "左.*右"),
    "vertical": ("top.*bottom|higher.*lower", "上.*下|高.*低"),
} | {name.replace("grey", "gray"): (name, word) for word, name in CHINESE.items() if word.endswith("色")}
REPLIES = {
    "en": ["I think the answer is {}.", "{} or {}", "{}, {}"],
    "zh": ["答案是{}。", "{}或{}", "{}，{}"],
}
PICKING = {
    "filter_color",
    "filter_attribute",
    "filter_relation",
    "filter_side",
    "filter_extreme",
    "filter_having",
}


@pytest.fixture(scope="module")
def policemen(tmp_path_factory):
    """Its test split is as large as that of 5,000."""
    folder = generate(
        "policeman", tmp_path_factory.mktemp("asked") / "data", 1000, "--split", "train=0.5,test=0.5"
    )
    ask(folder)
    return folder


@pytest.fixture(scope="module", params=list(bundled.grammars()))
def world(request, tmp_path_factory):
    if request.param == "policeman":
        folder = request.getfixturevalue("policemen")
    else:
        folder = generate(request.param, tmp_path_factory.mktemp("asked") / "data", 60)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(pilot, "_PICTURES", 60 if request.param == "street" else 150)
            ask(folder, "--per-image", 12)
    lines = lines_of(folder)[:1400]
    return folder, lines[::2], lines[1::2]


def test_the_executor_gets_every_answer_again(world):
    folder, english, _ = world
    assert len(english) >= 300
    for line in english:
        result = execute(line["program"], tree_of(folder, line))
        assert line["answer"] in {result, *ENGLISH.get(result, ())}, line


def test_translations_agree(world):
    _, english, chinese = world
    for one, other in zip(english, chinese, strict=True):
        assert (one["lang"], other["lang"]) == ("en", "zh")
        assert all(one[key] == other[key] for key in ("id", "image_id", "image", "family", "program"))
        assert [CHINESE.get(word, word) for word in other["options"]] == one["options"]
        assert CHINESE.get(other["answer"], other["answer"]) == one["answer"]
        assert not re.search(
            "[A-Za-z?,. ]", other["question"] + other["sentence"] + "".join(other["options"])
        )
        assert other["question"].endswith("？")
        assert re.fullmatch(r"([A-Z][a-z ]+\. )?[A-Z][a-z ,']+\?", one["question"])


def test_a_question_says_what_its_program_does(world):
    _, english, chinese = world
    for pair in zip(english, chinese, strict=True):
        values = {value for step in pair[0]["program"] for value in step["value_inputs"]}
        if {"left", "right"} <= values:  # "Which side ...?" need name neither
            values -= {"left", "right"}
        for value in values & SAID.keys():
            for line, said in zip(pair, SAID[value], strict=True):
                assert re.search(said, line["question"]), (value, line["question"])


def test_a_sentence_names_its_answer_and_no_other(world):
    _, english, chinese = world
    for line in english + chinese:
        answer, sentence, options = line["answer"], line["sentence"].lower(), line["options"]
        assert answer in options and len(set(options)) == len(options) > 1
        assert answer in sentence
        if answer in ("yes", "no", "是", "不是", "有", "没有"):
            assert sentence.startswith(answer)
        else:
            rest = sentence.replace(answer, " ")
            assert not [one for one in options if re.search(f"(?<![a-z]){one}(?![a-z])", rest)], line


def test_the_scorer_reads_each_sentence_as_its_answer(world):
    _, english, chinese = world
    for line in {line["question"] + line["sentence"]: line for line in english + chinese}.values():
        other = next(option for option in line["options"] if option != line["answer"])
        assert read_answer(line["sentence"], line | {"sentence": "", "answer": other}) == line["answer"], line


def test_the_scorer_takes_the_answer_alone_and_no_other_option(world):
    _, english, chinese = world
    for line in {line["question"]: line for line in english[:100] + chinese[:100]}.values():
        wrapping, *hedges = REPLIES[line["lang"]]
        for option in line["options"]:
            assert check_answer(wrapping.format(option), line) is (option == line["answer"]), line
            for hedge in hedges if option != line["answer"] else ():
                assert not check_answer(hedge.format(line["answer"], option), line), line
                assert not check_answer(hedge.format(option, line["answer"]), line), line


def test_no_step_is_idle(world):
    folder, english, _ = world
    for line in english:
        program = line["program"]
        results = trace(program, tree_of(folder, line))
        assert {position for step in program for position in step["inputs"]} == set(range(len(program) - 1))
        for step in program:
            picking = program[step["inputs"][0]] if step["function"] == "unique" else None
            if picking and picking["function"] in PICKING:
                assert len(results[picking["inputs"][0]]) > 1, line


def test_answers_are_those_of_the_labels(policemen):
    """Ties the words to the world, which running a program cannot."""
    facts = {
        "What is the policeman signalling?": lambda labels: labels["state"],
        "How many arms does the policeman have raised?": lambda labels: labels["raised_arms"],
        "Is there a sign in the picture?": lambda labels: "yes" if labels["has_sign"] == "true" else "no",
        "What does the policeman have in his left hand?": lambda labels: (
            "sign" if labels["sign_hand"] == "left" else "nothing"
        ),
        "Is the policeman holding the sign in his left or right hand?": lambda labels: labels["sign_hand"],
    }
    lines = [line for line in lines_of(policemen, "en") if line["question"] in facts]
    assert {line["question"] for line in lines} == set(facts)
    for line in lines:
        assert line["answer"] == facts[line["question"]](tree_of(policemen, line)["labels"])


def test_the_briefing_is_enough_to_tell_every_signal(policemen):
    """The rule below is the briefing's, in its order."""
    briefings = {line["briefing"] for line in lines_of(policemen, "en") if "signalling?" in line["question"]}
    assert len(briefings) == 1
    assert re.findall(r'(?:^|\. )([^.]*) means "(.*?)"', briefings.pop()) == [
        ("A raised sign, or both arms raised,", "stop"),
        ("Just one arm raised, with that hand empty,", "prepare for stop"),
        ("Both arms lowered", "go"),
    ]
    for line in lines_of(policemen, "en")[::25]:
        tree = tree_of(policemen, line)
        arms = [node["attributes"] for node in tree["nodes"] if node["symbol"] in ("larm", "rarm")]
        signs = [arm["holds_sign"] for arm in arms if arm["raised"]]
        told = "stop" if any(signs) or len(signs) == 2 else "prepare for stop" if signs else "go"
        assert told == tree["labels"]["state"]


def test_just_the_questions_about_signals_are_told_of_them(world):
    _, english, chinese = world
    for one, other in zip(english, chinese, strict=True):
        values = {value for step in one["program"] for value in step["value_inputs"]}
        needs = bool(values & {"state", "sign_raised"})
        assert ("prepare for stop" in one["briefing"], "准备停止" in other["briefing"]) == (needs, needs), one
        assert bool(one["briefing"]) == bool(other["briefing"])
        assert " " not in other["briefing"]


def test_the_wording_is_free_of_known_stiffness(world):
    _, english, chinese = world
    stiff = r"^Is \w+ the colour of|from (top to bottom|side to side)|our (left|right|point)"
    assert [line["question"] for line in english if re.search("(?i)" + stiff, line["question"])] == []
    assert [
        line["question"]
        for line in chinese
        if re.search("是比.*吗|我们的角度|的.*的.*的.*的.*的", line["question"])
    ] == []


def test_every_policeman_gets_five_questions_and_all_ten_families_are_asked(policemen):
    lines = lines_of(policemen, "en")
    assert Counter(line["image_id"] for line in lines) == {f"{number:06}": 5 for number in range(1000)}
    families = Counter(line["family"] for line in lines)
    assert len(families) == 10 and min(families.values()) > 100
    assert all((policemen / line["image"]).is_file() for line in lines[:50])


def test_the_question_alone_does_not_give_the_answer(policemen):
    results = blind_guess(DatasetFolder(policemen))
    assert list(results) == ["en", "zh"]
    for overall, families in results.values():
        assert abs(overall.accuracy - overall.chance) < 0.05
        assert all(abs(family.accuracy - family.chance) < 0.1 for family in families.values())


def test_every_function_is_in_the_docs_and_the_executor():
    docs = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8")
    assert [name for name in FUNCTIONS if f"`{name}(" not in docs] == []
    assert set(functions({"nodes": [], "canvas": {"width": 1, "height": 1}})) == set(FUNCTIONS)
