import json
from collections import Counter

import pytest

from tests.scoring.asked import (
    make_dataset,
    questions_of,
    read_jsonl,
    rows_of,
    write_answers,
    write_jsonl,
    wrong_option,
)
from tests.support import run, stored_trees


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return make_dataset(tmp_path_factory.mktemp("score") / "data")


def scored(*arguments):
    return json.loads(run("score", *arguments, "--format", "json").stdout)


def write_labels(path, rows, label):
    path.write_text("id,label\n" + "".join(f"{row['id']},{label(row)}\n" for row in rows))
    return path


def test_classes_are_counted_and_confused(data, tmp_path):
    rows = rows_of(data)
    counts = Counter(row["label"] for row in rows)
    file = write_labels(tmp_path / "p.csv", rows, lambda row: "go" if row["label"] == "go" else "stop")
    report = scored(data, file)
    assert report["accuracy"] == (counts["go"] + counts["stop"]) / 40
    assert report["confusion"]["classes"] == ["go", "prepare for stop", "stop"]
    assert report["confusion"]["matrix"] == [
        [counts["go"], 0, 0],
        [0, 0, counts["prepare for stop"]],
        [0, 0, counts["stop"]],
    ]
    assert {split: own["count"] for split, own in report["by_split"].items()} == {
        "train": 32,
        "val": 4,
        "test": 4,
    }
    assert "expected \\ predicted" in run("score", data, file).stdout


def test_missing_predictions_are_wrong_and_named(data, tmp_path):
    first, *rest = rows_of(data, "test")
    result = run("score", data, write_labels(tmp_path / "p.csv", rest, lambda row: row["label"]))
    assert "75.0%" in result.stdout
    assert "splits: 'test' (those predicted" in result.stdout
    assert f"1 missing prediction, counted as wrong: '{first['id']}'" in result.stderr
    assert scored(data, tmp_path / "p.csv", "--split", "val,test")["accuracy"] == 3 / 8
    assert scored(data, tmp_path / "p.csv", "--split", "val")["missing"] == 4


def test_other_splits_are_ignored(data):
    report = scored(data, data / "labels.csv", "--split", "test")
    assert (report["accuracy"], report["count"], report["ignored"]) == (1, 4, 36)


def test_a_label_that_is_no_class_is_wrong_and_pointed_at(data, tmp_path):
    file = write_labels(tmp_path / "p.csv", rows_of(data, "test"), lambda row: "2")
    result = run("score", data, file, "--format", "json")
    assert sum(json.loads(result.stdout)["confusion"]["no_class"]) == 4
    assert "p.csv:2:1: warning: 4 predictions with no class" in result.stderr


@pytest.mark.parametrize(
    ("head", "line", "encoding"),
    [
        ("ID;Label\r\n", "{number};{upper}\r\n", "utf-8-sig"),
        ("sep=;\nid;label;\n", "{number},0;{label};\n;;\n", "utf-8"),
        ("My results\n\nlabel\tconfidence\tid\n", "{label}\t0.5\t{id}.png\n", "utf-16"),
        ('"","id", "label"\n', '"7",{number}.0, "{label}"\n', "utf-8"),
        ("", '{{"ID": {number}, "label": "{upper}", "extra": [1]}}\n\n', "utf-8-sig"),
    ],
)
def test_other_ways_of_saving_score_the_same(data, tmp_path, head, line, encoding):
    lines = [line.format(**row, number=int(row["id"]), upper=row["label"].upper()) for row in rows_of(data)]
    (tmp_path / "p.txt").write_bytes((head + "".join(lines)).encode(encoding))
    assert scored(data, tmp_path / "p.txt") == scored(data, data / "labels.csv")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id,label\n1,go\n999,go\n", "p.txt:3:1: error: the dataset has no sample '999'"),
        (
            "id,label\n1,go\n\n000001,go\n",
            "p.txt:4:1: error: sample '000001' is repeated: it is first on line 2",
        ),
        ("id,label\n,go\n", "p.txt:2:1: error: this line has no 'id'"),
        ("1,go\n", "p.txt:1:1: error: there is no header"),
        ("id,label,Label\n1,go,go\n", "p.txt:1:1: error: there are two columns 'label'"),
        ('id,label\n1,"go\n2,go\n', "p.txt:2:1: error: this is not valid CSV"),
        ("id,lang,answer\n1-q0,en,red, I think\n", "p.txt:2:1: error: this row has 4 cells"),
        (
            'id,lang,answer\n1-q0,en,"a\nb"\n1-q1,fr,c\n',
            "p.txt:4:1: error: question '000001-q1' is not asked in 'fr'",
        ),
        ("id,answer\n1-q0,red\n", "p.txt:2:1: error: this line has no 'lang'"),
        ('{"id": 1, "label": "go"}\n{"id": 2, "label": go}', "p.txt:2:20: error: this is not valid JSON"),
        ('{"id": 1, "label": "go"}\n{"id": 2}', "p.txt:2:1: error: this line has no 'label'"),
        ('{"id": 1, "label": ["go"]}', "p.txt:1:1: error: 'label' must be text or a number"),
        ('[{"id": 1, "label": "go"}]', "p.txt:1:1: error: this is a JSON list"),
        ("id,label\n", "has no predictions"),
        ("", "has no predictions"),
    ],
)
def test_a_fault_is_shown_at_its_line(data, tmp_path, text, said):
    (tmp_path / "p.txt").write_text(text)
    assert said in run("score", data, tmp_path / "p.txt", status=1).stderr


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--split", "tset"], "did you mean 'test'?"),
        (["--by", "uniform_colour"], "did you mean 'uniform_color'?"),
        (["--lang", "en"], "--lang is for answers"),
    ],
)
def test_a_wrong_option_is_explained(data, options, said):
    assert said in run("score", data, data / "labels.csv", *options, status=1).stderr


@pytest.mark.parametrize(("name", "kind"), [("uniform_color", "globals"), ("has_sign", "labels")])
def test_the_worst_group_is_the_one_that_was_spoilt(data, tmp_path, name, kind):
    group_of = {tree["id"]: (tree["label"], tree[kind][name]) for tree in stored_trees(data)}
    spoilt = group_of["000007"]
    file = write_labels(
        tmp_path / "p.csv", rows_of(data), lambda row: row["label"] * (group_of[row["id"]] != spoilt)
    )
    by = scored(data, file, "--by", name)["by"]
    assert {(group["class"], group["value"]): group["count"] for group in by["groups"]} == Counter(
        group_of.values()
    )
    assert (by["worst"]["class"], by["worst"]["value"], by["worst"]["accuracy"]) == (*spoilt, 0)
    assert (
        f"worst group: '{spoilt[0]}' with {name} '{spoilt[1]}'"
        in run("score", data, file, "--by", name).stdout
    )


def test_label_noise_is_told_of_and_can_be_undone(tmp_path):
    (tmp_path / "noisy.yaml").write_text("grammar: policeman\nsplits:\n  train: {n: 30, label_noise: 0.4}\n")
    root = tmp_path / "data"
    run("generate", tmp_path / "noisy.yaml", "--out", root, "--workers", 1)
    noisy = sum(tree["label"] != tree["labels"]["state"] for tree in stored_trees(root))
    file = write_labels(tmp_path / "p.csv", rows_of(root), lambda row: row["state"])
    assert noisy
    assert scored(root, file)["correct"] == 30 - noisy
    assert scored(root, file, "--against", "true")["accuracy"] == 1
    assert (
        f"label noise in {noisy} samples: scored against the given class" in run("score", root, file).stdout
    )


def test_answers_are_scored_by_language_and_family(data, tmp_path):
    questions = questions_of(data, "train")
    counts = sum(q["family"] == "count" for q in questions) // 2
    file = write_answers(
        tmp_path / "p.jsonl",
        questions,
        lambda q: wrong_option(q) if (q["lang"], q["family"]) == ("zh", "count") else q["sentence"],
    )
    report = scored(data, file)
    assert (report["count"], report["correct"], report["pictures"]) == (320, 320 - counts, 32)
    assert report["by_language"]["en"]["accuracy"] == 1
    assert report["by_family"]["count"]["accuracy"] == 0.5
    assert report["by_language_and_family"]["zh"]["count"]["accuracy"] == 0
    assert report["agreement"][0]["same_answer"] == (160 - counts) / 160
    assert "agreement of 'en' and 'zh' on 160 questions" in run("score", data, file).stdout


def test_chance_stands_beside_every_accuracy(data, tmp_path):
    questions = questions_of(data)
    file = write_answers(tmp_path / "p.jsonl", questions, wrong_option)
    report = scored(data, file, "--by", "has_sign")
    expected = sum(1 / len(q["options"]) for q in questions) / len(questions)
    assert report["chance"] == report["by_split"]["test"]["chance"] == pytest.approx(expected)
    assert all(0 < own["chance"] <= 0.5 for own in [*report["by_family"].values(), *report["by"]["groups"]])
    printed = run("score", data, file, "--by", "has_sign").stdout.splitlines()
    assert printed[0].endswith(f"chance {expected:.1%}")
    assert all("chance" in line for line in printed if "accuracy" in line or "worst group" in line)
    assert scored(data, data / "labels.csv")["by_class"]["go"]["chance"] == pytest.approx(1 / 3)


def test_verdicts_say_what_was_read(data, tmp_path):
    right, wrong, unread, *missing = [q for q in questions_of(data) if q["lang"] == "en"]
    replies = {
        right["id"]: f"Hmm.\nAnswer: {right['answer']}",
        wrong["id"]: wrong_option(wrong),
        unread["id"]: "\ud800",
    }
    file = tmp_path / "p.jsonl"
    file.write_text(
        "".join(json.dumps({"id": key, "lang": "en", "reply": replies[key]}) + "\n" for key in replies)
    )
    report = scored(data, file, "--verdicts", tmp_path / "v.jsonl")
    lines = read_jsonl(tmp_path / "v.jsonl")
    assert [(line["reply"], line["read"], line["answer"], line["correct"]) for line in lines] == [
        (replies[right["id"]], right["answer"], right["answer"], True),
        (wrong_option(wrong), wrong_option(wrong), wrong["answer"], False),
        ("\ud800", None, unread["answer"], False),
        *((None, None, q["answer"], False) for q in missing),
    ]
    assert (report["correct"], report["unread"], report["missing"]) == (1, 1, len(missing))


def test_verdicts_replace_nothing_that_is_scored(data, tmp_path):
    file = write_labels(tmp_path / "p.csv", rows_of(data), lambda row: "go")
    assert "would replace the predictions" in run("score", data, file, "--verdicts", file, status=1).stderr
    assert (
        "inside the dataset" in run("score", data, file, "--verdicts", data / "labels.csv", status=1).stderr
    )


def test_strict_credits_no_prose(data, tmp_path):
    file = write_labels(tmp_path / "p.csv", rows_of(data), lambda row: f"I think it is {row['label']}")
    assert [scored(data, file, *flag)["accuracy"] for flag in ([], ["--strict"])] == [1, 0]


def test_a_cell_may_hold_a_long_thought(data, tmp_path):
    question = questions_of(data)[0]
    reply = f"<think>{'well ' * 30_000}</think>{question['answer']}"
    (tmp_path / "p.csv").write_text(f"id,lang,answer\n{question['id']},en,{reply}\n")
    assert scored(data, tmp_path / "p.csv")["correct"] == 1


def test_languages_can_agree_on_a_wrong_answer(data, tmp_path):
    report = scored(data, write_answers(tmp_path / "p.jsonl", questions_of(data), wrong_option))
    assert report["accuracy"] == 0
    assert report["agreement"] == [
        {"languages": ["en", "zh"], "count": 20, "same_answer": 1, "both_right": 0, "both_wrong": 1}
    ]


def test_one_language_is_scored_alone_unless_both_are_asked_for(data, tmp_path):
    lines = [{**q, "lang": "ZH-cn", "id": q["id"].upper()} for q in questions_of(data) if q["lang"] == "zh"]
    file = write_jsonl(tmp_path / "p.jsonl", lines)
    report = scored(data, file)
    assert (report["accuracy"], list(report["by_language"]), report["agreement"]) == (1, ["zh"], [])
    assert scored(data, file, "--lang", "en,zh")["accuracy"] == 0.5
    assert "no questions in 'fr'" in run("score", data, file, "--lang", "fr", status=1).stderr
