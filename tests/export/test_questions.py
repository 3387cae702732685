"""fm-iqa, vqa and chat."""

import json
import shutil

import pytest

from polgen import check_answer
from tests.export.vqa_rules import scores as vqa_scores
from tests.export.worlds import generate
from tests.support import contents, run

FORMATS = ["fm-iqa", "vqa", "chat"]


def lines(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


def questions(dataset, split, *languages):
    return [line for line in lines(dataset / f"questions/{split}.jsonl") if line["lang"] in languages]


def read_ascii(path):
    return json.loads(path.read_text(encoding="ascii"))


@pytest.mark.parametrize("flags, answer", [([], "answer"), (["--sentences"], "sentence")])
def test_fm_iqa_has_a_file_for_each_language(asked, export, flags, answer):
    out = export(asked, "fm-iqa", *flags)
    for lang in ("en", "zh"):
        found = read_ascii(out / f"{lang}.json")
        assert list(found) == ["train", "val", "test"]
        for item, question in zip(found["val"], questions(asked, "val", lang), strict=True):
            assert item["image_id"] == question["image_id"].lstrip("0")
            assert (item["Question"], item["Answer"]) == (question["question"], question[answer])
            assert (out / item["image"]).read_bytes() == (asked / question["image"]).read_bytes()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_vqa_has_what_its_loader_and_scorer_need(asked, export, lang):
    out = export(asked, "vqa")
    first, second = (read_ascii(out / f"train_{lang}_{kind}.json") for kind in ("questions", "annotations"))
    assert set(first) == {"info", "task_type", "data_type", "data_subtype", "license", "questions"}
    expected = zip(questions(asked, "train", lang), questions(asked, "train", "en"), strict=True)
    for item, note, (question, english) in zip(
        first["questions"], second["annotations"], expected, strict=True
    ):
        image, number = map(int, question["id"].split("-q"))
        assert (item["image_id"], item["question_id"]) == (image, 1000 * image + number)
        assert (note["image_id"], note["question_id"]) == (image, 1000 * image + number)
        assert (item["question"], note["multiple_choice_answer"]) == (
            question["question"],
            question["answer"],
        )
        assert (out / item["image"]).is_file()
        assert [answer["answer_id"] for answer in note["answers"]] == list(range(1, 11))
        scores = [vqa_scores(option, note) for option in question["options"]]
        assert scores == [{option == question["answer"]} for option in question["options"]]
        is_polar, is_number = english["answer"] in ("yes", "no"), english["answer"].isdigit()
        assert note["answer_type"] == ("yes/no" if is_polar else "number" if is_number else "other")


@pytest.mark.full
def test_in_vqa_a_truth_that_is_worded_otherwise_is_no_yes_or_no(tmp_path, export):
    dataset = generate(tmp_path / "data", "ship", "-n", 12)
    run("questions", dataset, "--workers", 1)
    notes = read_ascii(export(dataset, "vqa") / "train_en_annotations.json")["annotations"]
    assert {note["multiple_choice_answer"] for note in notes if note["answer_type"] == "yes/no"} == {
        "yes",
        "no",
    }


@pytest.mark.full
def test_vqa_answers_are_also_spelt_as_its_scorer_tidies_a_prediction(asked, export, tmp_path):
    dataset, words = shutil.copytree(asked, tmp_path / "data"), tmp_path / "mine.en.yaml"
    words.write_text("colors: {red: Two-Tone (the Red)}\n")
    run("questions", dataset, "--lang", "en", "--words", words, "--per-image", 12, "--workers", 1)
    notes = read_ascii(export(dataset, "vqa") / "train_en_annotations.json")["annotations"]
    note = next(note for note in notes if note["multiple_choice_answer"] == "Two-Tone (the Red)")
    assert vqa_scores("Two-Tone (the Red)", note) == vqa_scores("2 tone red", note) == {1}


@pytest.mark.parametrize("lang, stop", [("en", "."), ("zh", "。"), ("zh", ".")])
def test_vqa_credits_a_right_answer_in_any_case_and_with_a_full_stop(asked, export, lang, stop):
    notes = read_ascii(export(asked, "vqa") / f"train_{lang}_annotations.json")["annotations"]
    for note, question in zip(notes, questions(asked, "train", lang), strict=True):
        for option in question["options"]:
            for reply in (option.capitalize(), option.upper(), option + stop, option.capitalize() + stop):
                assert vqa_scores(reply, note) == {option == question["answer"]}, reply


@pytest.mark.full
@pytest.mark.parametrize("word, example", [("A", "'' for 'A'"), ("the orange", "'orange' for 'the orange'")])
def test_vqa_warns_of_wrong_replies_that_its_scorer_credits(asked, tmp_path, word, example):
    dataset, words = shutil.copytree(asked, tmp_path / "data"), tmp_path / "mine.en.yaml"
    assert run("export", dataset, "--to", "vqa", "--out", tmp_path / "plain").stderr == ""
    words.write_text(f"colors: {{red: {word}}}\n")
    run("questions", dataset, "--lang", "en", "--words", words, "--per-image", 12, "--workers", 1)
    assert example in run("export", dataset, "--to", "vqa", "--out", tmp_path / "out").stderr


def test_chat_rows_are_graded_as_the_question_lines_are(asked, export):
    out = export(asked, "chat")
    for row, line in zip(lines(out / "train.jsonl"), questions(asked, "train", "en", "zh"), strict=True):
        assert (out / row["image"]).read_bytes() == (asked / line["image"]).read_bytes()
        assert check_answer(line["sentence"], row)
        for reply in (*line["options"], line["question"], line["question"] + " " + line["answer"]):
            assert check_answer(reply, row) == check_answer(reply, line), reply


def test_chat_replies_go_straight_to_the_scorer(asked, export, tmp_path):
    with (tmp_path / "replies.jsonl").open("w") as replies:
        for line in lines(export(asked, "chat", "--sentences") / "test.jsonl"):
            reply = line["messages"][1]["content"][0]["text"]
            assert reply != line["answer"]
            print(json.dumps({"id": line["id"], "lang": line["lang"], "answer": reply}), file=replies)
    scored = run("score", asked, tmp_path / "replies.jsonl", "--split", "test", "--format", "json")
    assert json.loads(scored.stdout)["accuracy"] == 1


def test_with_an_image_root_no_picture_is_copied(asked, export):
    out = export(asked, "chat", "--image-root", f"{asked}/", "--lang", "ZH,zh")
    assert not (out / "images").exists()
    found = [(line["lang"], line["image"]) for line in lines(out / "val.jsonl")]
    assert found == [("zh", f"{asked}/{question['image']}") for question in questions(asked, "val", "zh")]


def test_a_link_to_the_datasets_pictures_is_not_followed(asked, export, tmp_path):
    dataset = shutil.copytree(asked, tmp_path / "data")
    out = export(dataset, "chat")
    shutil.rmtree(out / "images")
    (out / "images").symlink_to(dataset / "images")
    assert (
        "is a link, and polgen would write through it"
        in run("export", dataset, "--to", "vqa", "--out", out, "--overwrite", status=1).stderr
    )
    run("export", dataset, "--to", "vqa", "--out", out, "--overwrite", "--image-root", ".")
    assert contents(dataset) == contents(asked)


@pytest.mark.parametrize("format_name", FORMATS)
def test_one_language_can_take_the_place_of_two(asked, export, format_name):
    out = export(asked, format_name)
    run("export", asked, "--to", format_name, "--out", out, "--lang", "en", "--overwrite")
    assert contents(out) == contents(export(asked, format_name, "--lang", "en"))
    assert not [name for name in contents(out) if "zh" in name]


@pytest.mark.full
def test_missing_damaged_and_stale_questions_are_refused(tmp_path):
    def refusal(*flags):
        """All the formats give the same one."""
        arguments = ["export", dataset, "--out", tmp_path / "out", *flags]
        (message,) = {run(*arguments, "--to", format_name, status=1).stderr for format_name in FORMATS}
        assert not (tmp_path / "out").exists()
        return message

    dataset = generate(tmp_path / "data", "policeman", "-n", 3)
    assert "has no questions" in refusal()
    run("questions", dataset, "--lang", "en", "--workers", 1)
    assert "has no questions in 'zh'" in refusal("--lang", "zh")
    with (dataset / "questions/train.jsonl").open("a") as file:
        file.write("\n")
    assert "'questions/train.jsonl' is altered" in refusal()
    generate(dataset, "policeman", "-n", 4, "--resume")
    assert "out of date" in refusal()
