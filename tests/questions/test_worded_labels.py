"""Labels with wording, in `polgen questions` and in what reads its lines."""

import json
import pickle
import shutil

import pytest

from polgen.dataset.reader import DatasetFolder
from polgen.questions.labels import LabelAsking
from polgen.questions.vocabulary_files import VocabularyFiles
from tests.audit.datasets import report_of
from tests.questions.asking import ask, generate, lines_of, tree_of
from tests.support import contents, run

DOTS = """
canvas { width = 120  height = 48 }
nape dots {
    paints = [choice("red", "blue") for i in range(3)]
    rule row {
        for i, paint in paints { part dot[i]: circle(radius = 9, color = paint) at (20 + 35 * i, 24) }
    }
}
start dots place origin at (0, 0)
label first = paints[0] with (en = ["Which colour is first?", "Name the first colour."], zh = "第一个是什么颜色？",
    options = ["red", "blue"])
label bits = joined(["1" if paint == "red" else "0" for paint in paints], "")
    with (en = "Write red as 1 and blue as 0.", zh = "红色记作1，蓝色记作0。", family = "code") when paints[1] == "red"
"""
SKEWED = (
    'label any_red = "red" in paints with (en = format("Any red in {}?", joined(paints, "")), zh = "红？")'
)


@pytest.fixture(scope="module")
def dots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dots")
    (folder / "dots.plex").write_text(DOTS, encoding="utf-8")
    assert ask(generate(folder / "dots.plex", folder / "data", 40)).stderr == ""
    return folder / "data"


def colors(folder, line):
    return [node["attributes"]["color"] for node in tree_of(folder, line)["nodes"][1:]]


def test_each_is_asked_of_every_picture_that_does_not_withhold_it(dots):
    lines = lines_of(dots, "en")
    firsts, codes = ([line for line in lines if line["family"] == name] for name in ("first", "code"))
    assert len(firsts) == 40 and len(firsts) + len(codes) == len(lines)
    assert {line["question"] for line in firsts} == {"Which colour is first?", "Name the first colour."}
    assert all(line["answer"] == colors(dots, line)[0] for line in firsts)
    assert [line["image"] for line in codes] == [
        line["image"] for line in firsts if colors(dots, line)[1] == "red"
    ]
    for line in codes:
        assert line["answer"] == "".join(str(int(color == "red")) for color in colors(dots, line))
        assert line["options"] == []
        assert line["program"] == [{"function": "query_label", "inputs": [], "value_inputs": ["bits"]}]
    assert {line["answer"] for line in lines_of(dots, "zh") if line["options"]} == {"红色", "蓝色"}
    run("verify", dots)


def test_a_worker_can_be_sent_its_part(dots):
    folder = DatasetFolder(dots)
    asking = LabelAsking(folder, [VocabularyFiles(folder.grammar).vocabulary("zh")], 0)
    assert pickle.loads(pickle.dumps(asking))(3) == asking(3) != []


def test_the_automatic_questions_come_only_on_request(dots, tmp_path, short_pilot):
    folder = shutil.copytree(dots, tmp_path / "data")
    assert "add --automatic" in ask(folder, "--per-image", 2).stderr
    assert lines_of(folder) == lines_of(dots)
    ask(folder, "--automatic", "--per-image", 2, "--lang", "en")
    worded = [line for line in lines_of(folder) if line["program"][0]["function"] == "query_label"]
    assert worded == lines_of(dots, "en") and len(lines_of(folder)) > len(worded) + 40
    assert len({line["id"] for line in lines_of(folder)}) == len(lines_of(folder))


def test_a_language_that_a_label_lacks_is_named(plex, tmp_path):
    folder = generate(plex(DOTS + 'label last = paints[2] with (en = "And last?")'), tmp_path / "data", 3)
    assert "label 'last' has no wording in 'zh'" in ask(folder).stderr
    assert {line["lang"] for line in lines_of(folder)} == {"en"}
    before = contents(folder)
    assert "label 'last' has no wording in 'zh'" in ask(folder, "--lang", "zh", status=1).stderr
    assert contents(folder) == before


def test_open_answers_are_scored_by_their_kind(dots, tmp_path):
    lines = lines_of(dots, "en")
    replies = [{"id": line["id"], "lang": "en", "answer": line["answer"].lstrip("0")} for line in lines]
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, replies)))
    score = json.loads(run("score", dots, tmp_path / "replies.jsonl", "--format", "json").stdout)
    assert score["accuracy"] == pytest.approx(sum(line["answer"][0] != "0" for line in lines) / len(lines))
    assert score["accuracy"] < 1


def test_they_are_exported(dots, tmp_path):
    for name in ("vqa", "chat", "fm-iqa"):
        run("export", dots, "--to", name, "--out", tmp_path / name)
    lines = [line for line in lines_of(dots, "en") if "/train/" in line["image"]]
    notes = json.loads((tmp_path / "vqa/train_en_annotations.json").read_bytes())["annotations"]
    assert [note["multiple_choice_answer"] for note in notes] == [line["answer"] for line in lines]
    items = json.loads((tmp_path / "fm-iqa/en.json").read_bytes())["train"]
    assert [item["Answer"] for item in items] == [line["answer"] for line in lines]
    rows = map(json.loads, (tmp_path / "chat/train.jsonl").read_bytes().splitlines())
    assert [row["answer"] for row in rows if row["lang"] == "en"] == [line["answer"] for line in lines]


def test_the_audit_reports_uneven_answers_with_only_one_split(plex, tmp_path):
    folder = generate(plex(DOTS + SKEWED), tmp_path / "data", 120, "--split", "train=1")
    ask(folder)
    (finding,) = [found for found in report_of(folder)["findings"] if found["check"] == "questions"]
    assert finding["names"] == ["any_red"]
    assert "'yes' is the answer to" in finding["message"] and "even share is 50%" in finding["message"]


def test_the_blind_guess_takes_open_answers(dots):
    scores = {score["family"]: score for score in report_of(dots)["blind_guess"] if score["lang"] == "en"}
    assert (scores["code"]["chance"], scores["first"]["chance"]) == (0.25, 0.5)


@pytest.mark.full
def test_a_learner_trains_on_them(dots, tmp_path):
    run("train", dots, "--model", "blind-qa", "--epochs", 1, "--out", tmp_path / "run")
    score = json.loads(run("score", dots, tmp_path / "run/predictions.jsonl", "--format", "json").stdout)
    assert score["count"] == sum("/train/" not in line["image"] for line in lines_of(dots))
