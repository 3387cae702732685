import json
import shutil

import pytest
import torch
from PIL import Image

from polgen.baselines.answering import shuffled
from polgen.baselines.asking import load_model, read_question
from polgen.baselines.context import TrainingContext
from polgen.baselines.encoder import Encoder
from polgen.baselines.features import cached_features
from polgen.baselines.pairs import read_pairs
from polgen.baselines.splits import Division
from polgen.errors import PolgenError
from tests.baselines.tiny import TINY_MQA, lines, record, tiny_settings
from tests.support import contents, run

pytestmark = pytest.mark.full

STATE = "What is he signalling?"


@pytest.fixture
def train(feature_cache, tmp_path):
    def trained(folder, model, *options, status=0):
        arguments = ("--model", model, *TINY_MQA, "--cache", feature_cache, "--out", tmp_path / "run")
        return run("train", folder, *arguments, *options, status=status)

    return trained


@pytest.fixture
def picture(fm_iqa):
    return min(fm_iqa.glob("COCO_test*"))


def items(fm_iqa):
    document = json.loads((fm_iqa / "FM-IQA.json").read_bytes())
    return {f"{split}-{n}": item for split in ("val", "test") for n, item in enumerate(document[split], 1)}


def test_it_answers_from_the_picture_in_both_languages(mqa_run, fm_iqa):
    truth = items(fm_iqa)
    for language in ("en", "zh"):
        shares = []
        for name in ("predictions.jsonl", "predictions-shuffled.jsonl"):
            found = lines(mqa_run / name)
            assert sorted(line["id"] for line in found) == sorted(truth)
            marks = [
                line["answer"] == truth[line["id"]]["Answer"] for line in found if line["lang"] == language
            ]
            shares.append(sum(marks) / len(marks))
        assert shares[0] > 0.6  # four seeds gave 0.71 or more, and 0.33 or less when shuffled
        assert shares[1] < 0.5


def test_ask_gives_what_training_predicted(mqa_run, fm_iqa):
    for line in lines(mqa_run / "predictions.jsonl")[-3:]:
        item = items(fm_iqa)[line["id"]]
        (picture,) = fm_iqa.glob(f"*_{int(item['image_id']):012}.png")
        assert run("ask", mqa_run, picture, item["Question"]).stdout == line["answer"] + "\n"


@pytest.mark.parametrize(("language", "opening"), [("en", "What "), ("zh", "警察")])
def test_it_makes_up_a_question_and_answers_it(mqa_run, picture, language, opening):
    question, answer = run("ask", mqa_run, picture, "--lang", language).stdout.splitlines()
    assert question.startswith(opening)
    assert run("ask", mqa_run, picture, question).stdout == answer + "\n"


@pytest.mark.parametrize(
    ("typed", "meant"), [("what is he SIGNALING", STATE), ("警察在示意什么?", "警察在示意什么？")]
)
def test_a_question_is_read_as_it_was_meant(mqa_run, typed, meant):
    model = load_model(mqa_run)
    assert read_question(typed, model)[0] == model.vocabulary.encode(meant)


def test_unknown_words_are_reported(mqa_run, picture):
    result = run("ask", mqa_run, picture, "What color is his zebra?")
    assert "'color' is read as 'colour'" in result.stderr
    assert "not trained on 'zebra'" in result.stderr
    assert "knows no word" in run("ask", mqa_run, picture, "Qu'est-ce?", status=1).stderr


def test_blind_qa_ignores_the_image(train, fm_iqa, tmp_path, picture):
    train(fm_iqa, "blind-qa", "--epochs", 3)
    black = shutil.copytree(fm_iqa, tmp_path / "black")
    for path in black.glob("*.png"):
        Image.new("RGB", (5, 7)).save(path)
    train(black, "blind-qa", "--epochs", 3, "--out", tmp_path / "other")
    assert contents(tmp_path / "run") == contents(tmp_path / "other")
    answers = {run("ask", tmp_path / "run", path, STATE).stdout for path in (picture, black / picture.name)}
    assert len(answers) == 1
    assert "train a run with --asks" in run("ask", tmp_path / "run", picture, status=1).stderr


@pytest.mark.parametrize("model", ["mqa-avg-question", "mqa-same-lstms", "mqa-no-tws"])
def test_sharing_survives_training_and_loading(train, fm_iqa, tmp_path, model):
    train(fm_iqa, model, "--epochs", 1, "--schedule", "paper", "--lang", "zh")
    network = load_model(tmp_path / "run").network
    assert torch.equal(network.softmax.weight, network.embedding.weight) == (model != "mqa-no-tws")
    assert (network.softmax.weight is network.embedding.weight) == (model != "mqa-no-tws")
    assert (network.question_lstm is network.answer_lstm) == (model == "mqa-same-lstms")
    assert {line["lang"] for line in lines(tmp_path / "run" / "predictions.jsonl")} == {"zh"}
    assert "what" not in record(tmp_path / "run")["inputs"]["words"]


def test_a_full_cache_repeats_the_run(train, mqa_run, fm_iqa, tmp_path):
    assert "encoding 0 pictures" in train(fm_iqa, "mqa", "--asks").stderr
    assert contents(tmp_path / "run") == contents(mqa_run)


def test_a_datasets_own_questions_are_answered_for_score(train, policemen, tmp_path):
    data = shutil.copytree(policemen, tmp_path / "data")
    assert "has no questions" in train(data, "mqa", status=1).stderr
    run("questions", data, "--per-image", 1)
    before = contents(data)
    train(data, "mqa", "--epochs", 1)
    report = json.loads(run("score", data, tmp_path / "run" / "predictions.jsonl", "--format", "json").stdout)
    assert (report["missing"], report["pictures"], list(report["by_language"])) == (0, 60, ["en", "zh"])
    assert contents(data) == before


def test_the_cache_is_keyed_by_content_and_encoder(tmp_path):
    path, bench = tmp_path / "picture.png", TrainingContext(cache=tmp_path / "cache")
    encoders = [Encoder("microsoft/resnet-18", tiny_settings(size=size), bench.device) for size in (32, 48)]
    seen = set()
    for color in ("red", "blue"):
        Image.new("RGB", (9, 4), color).save(path)
        for encoder in encoders:
            features = cached_features([path], encoder, bench)
            assert torch.equal(features, encoder.encode([path]))
            seen.add(features.numpy().tobytes())
    assert len(seen) == 4


def test_bad_encoders(tmp_path, picture):
    cpu = torch.device("cpu")
    with pytest.raises(PolgenError, match=r"has no model\.safetensors"):
        Encoder(str(tmp_path), tiny_settings(), cpu)
    with pytest.raises(PolgenError, match="is not a folder, and cannot be had"):
        Encoder("no such/folder/here", tiny_settings(), cpu)
    with pytest.raises(PolgenError, match="has 4 stages"):
        Encoder("microsoft/resnet-18", tiny_settings(stage=5), cpu).encode([picture])


def test_shuffling_moves_every_picture_within_its_split():
    shown = [0, 1, 1, 2, 3, 4, 5]
    swapped = shuffled(shown, Division([0], [], {"val": [1, 2, 3], "test": [4, 5, 6]}, "val"), 0)
    assert swapped[:4] == [0, 2, 2, 1]
    assert swapped[4:] in ([4, 5, 3], [5, 3, 4])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"train": [\n  {"image_id": 1,, }]}', "qa.json:2:18: error: this is not JSON"),
        ('{"train": 3}', "is not an FM-IQA style file"),
        ('{"train": []}', "there are no questions"),
        ('{"train": [7]}', "item 1 of 'train': it is not an object"),
        ('{"train": [{"image_id": 1, "Question": "a"}]}', "item 1 of 'train': it has no 'Answer'"),
        ('[{"image_id": 1, "question": " ", "answer": "b"}]', "its 'Question' is empty"),
        ('[{"image_id": 999, "question": "a", "answer": "b"}]', "there is no image '999'"),
        ('[{"image_id": 1, "question": "a", "answer": 2}]', "has one picture"),
    ],
)
def test_bad_fm_iqa_files(train, fm_iqa, tmp_path, text, message):
    (tmp_path / "qa.json").write_text(text)
    assert message in train(fm_iqa, "mqa", "--qa", tmp_path / "qa.json", status=1).stderr


def test_numbers_and_nulls_as_a_data_frame_writes_them(fm_iqa, tmp_path):
    item = {"image_id": 7.0, "Question": "How many?", "Answer": 2.0}
    (tmp_path / "qa.json").write_text(json.dumps([item | {"id": 0.0}, item | {"id": None}]))
    pairs = read_pairs(fm_iqa, [tmp_path / "qa.json"], ())
    assert [(pair.id, pair.image.stem[-3:], pair.answer) for pair in pairs] == [
        ("0", "007", "2"),
        ("train-2", "007", "2"),
    ]


def test_an_id_that_fits_two_images_is_refused(train, tmp_path):
    for name in ("a_01.jpg", "b_1.jpg"):
        Image.new("L", (4, 4)).save(tmp_path / name)
    (tmp_path / "qa.json").write_text('[{"image_id": 1, "Question": "a", "Answer": "b"}]')
    assert "the image '1' could be" in train(tmp_path, "mqa", status=1).stderr


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("run.json", b'"settings"', b'"other"', "run.json' is damaged"),
        ("run.json", b'"longest_answer"', b'"other"', "run.json' is damaged"),
        ("run.json", b'"format": 1', b'"format": 2', "upgrade polgen"),
        ("run.json", b'"model": "mqa"', b'"model": "cnn"', "answers no questions"),
        ("run.json", b'"fingerprint": "', b'"fingerprint": "0', "has changed since"),
        ("run.json", b'"cells": 16', b'"cells": 17', "belongs to another run"),
        ("weights.safetensors", b"dtype", b"", "weights.safetensors' is damaged"),
    ],
)
def test_damaged_runs(mqa_run, picture, tmp_path, name, old, new, message):
    path = shutil.copytree(mqa_run, tmp_path / "run") / name
    path.write_bytes(path.read_bytes().replace(old, new))
    assert message in run("ask", path.parent, picture, STATE, status=1).stderr


def test_ask_names_what_is_missing(mqa_run, picture, tmp_path):
    assert "is not a run" in run("ask", tmp_path, picture, STATE, status=1).stderr
    assert "gone.png" in run("ask", mqa_run, tmp_path / "gone.png", STATE, status=1).stderr
    assert "not an image" in run("ask", mqa_run, mqa_run / "run.json", STATE, status=1).stderr
    assert "it knows 'en' and 'zh'" in run("ask", mqa_run, picture, "--lang", "fr", status=1).stderr
