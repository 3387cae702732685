"""fm-iqa, vqa and chat."""

import json
import shutil

import pytest

from tests.export.worlds import generate
from tests.support import contents, run

FORMATS = ["fm-iqa", "vqa", "chat"]


def lines(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


def questions(dataset, split, *languages):
    return [line for line in lines(dataset / f"questions/{split}.jsonl") if line["lang"] in languages]


def read_ascii(path):
    return json.loads(path.read_text(encoding="ascii"))


def vqa_score(prediction, answers):
    """The published metric: each answer is left out in turn, by value, and three matches are full marks."""
    others = [[other["answer"] for other in answers if other != left_out] for left_out in answers]
    return sum(min(1, rest.count(prediction) / 3) for rest in others) / len(answers)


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
        scores = [vqa_score(option, note["answers"]) for option in question["options"]]
        assert scores == [option == question["answer"] for option in question["options"]]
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
    answers = next(
        note["answers"] for note in notes if note["multiple_choice_answer"] == "Two-Tone (the Red)"
    )
    assert vqa_score("Two-Tone (the Red)", answers) == vqa_score("2 tone red", answers) == 1


@pytest.mark.full
def test_chat_loads_with_hugging_face_and_finds_its_pictures(asked, export, load_dataset, monkeypatch):
    import datasets

    out = export(asked, "chat")
    loaded = load_dataset(out)
    assert list(loaded) == ["train", "val", "test"]
    monkeypatch.chdir(out)
    rows = loaded["test"].cast_column("image", datasets.Image())
    for row, question in zip(rows, questions(asked, "test", "en", "zh"), strict=True):
        user, assistant = row["messages"]
        assert (user["role"], [part["type"] for part in user["content"]]) == ("user", ["image", "text"])
        assert user["content"][1]["text"] == question["question"]
        assert (assistant["role"], assistant["content"][0]["text"]) == ("assistant", question["answer"])
        assert row["image"].size == (256, 256)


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
        "through a link"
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
