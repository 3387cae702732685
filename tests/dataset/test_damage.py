"""Each kind of damage, against each command that would otherwise pass it on."""

import io
import json
import os
import shutil

import pytest
from PIL import Image

import polgen
from polgen.generation import encoding
from polgen.judge.question_sets import open_questions
from polgen.judge.study import Study, StudySettings
from tests.support import ROOT, contents, run

GENERATE = (
    "generate",
    "policeman",
    "-n",
    8,
    "--size",
    96,
    "--masks",
    "--balance",
    "--split",
    "train=0.5,test=0.5",
)
ID = "000003"


def edit(change):
    def apply(path):
        value = json.loads(path.read_bytes())
        change(value)
        path.write_text(json.dumps(value))

    return apply


def replace(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new, 1))


def cut(path):
    os.truncate(path, path.stat().st_size - 20)


def recolor(path):
    with Image.open(path) as picture:
        picture.point(lambda level: level // 2).save(path)


def tree_of(data):
    return next(data.glob(f"trees/*/*/{ID}.json"))


def exporting(form, *flags):
    return lambda data: ("export", data, "--to", form, "--out", "out", *flags)


def training(model):
    return lambda data: ("train", data, "--model", model, "--out", "out")


COMMANDS = {
    "verify": lambda data: ("verify", data),
    "audit": lambda data: ("audit", data),
    "questions": lambda data: ("questions", data),
    "twins": lambda data: ("twins", data, "--out", "out"),
    "score classes": lambda data: ("score", data, data.parent / "classes.csv"),
    "score answers": lambda data: ("score", data, data.parent / "answers.jsonl"),
    "parse-tree": lambda data: ("parse-tree", ID, "--dataset", data),
    "render": lambda data: ("render", tree_of(data), "--out", "out.png"),
    **{form: exporting(form) for form in ("coco", "tu", "prolog", "concepts", "somsd", "webdataset", "npz")},
    **{form: exporting(form) for form in ("fm-iqa", "vqa")},
    "chat": exporting("chat", "--image-root", "."),
}
LEARNERS = {model: training(model) for model in ("recursive", "cnn", "blind-qa")}

ALL = {*COMMANDS, *LEARNERS, "judge", "open"}
OF_PIXELS = ALL - {"render"}
OF_QUESTIONS = {"verify", "audit", "score answers", "fm-iqa", "vqa", "chat", "judge", "blind-qa"}
OF_GRAMMAR = {"verify", "audit", "questions", "twins", "render", "coco", "concepts", "npz"}
OF_ABSENT = OF_PIXELS - {"score classes", "score answers", "parse-tree", "chat", "blind-qa"}
TREE, PICTURE, MASK = (f"{folder}/*/*/{ID}.*" for folder in ("trees", "images", "masks"))

# The file, what is done to it, and the commands that must name it.
DAMAGE = {
    "a colour": (TREE, edit(lambda tree: tree["nodes"][2]["attributes"].update(color="pink")), ALL),
    "a removed node": (TREE, edit(lambda tree: tree["nodes"].pop(2)), ALL),
    "a cut tree": (TREE, cut, ALL),
    "a cut picture": (PICTURE, cut, OF_PIXELS),
    "other pixels": (PICTURE, recolor, OF_PIXELS),
    "a removed picture": (PICTURE, os.remove, OF_ABSENT),
    "another mask": (MASK, recolor, OF_PIXELS),
    "a class": ("labels.csv", replace(b",go,", b",stop,"), ALL),
    "no labels": ("labels.csv", os.remove, ALL),
    "empty options": ("dataset.json", edit(lambda manifest: manifest["options"].clear()), ALL),
    "a count": ("dataset.json", edit(lambda manifest: manifest.update(count=7)), ALL),
    "cut sums": ("checksums.sha256", cut, ALL),
    "no sums": ("checksums.sha256", os.remove, ALL - {"render"}),
    "a pixmap": ("source/hat.png", cut, OF_GRAMMAR),
    "an answer": ("questions/test.jsonl", replace(b'"answer":"', b'"answer":"not '), OF_QUESTIONS),
    "the record": ("questions/questions.json", edit(lambda record: record.update(seed=9)), OF_QUESTIONS),
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    data = tmp_path_factory.mktemp("damage") / "data"
    run(*GENERATE, "--out", data)
    run("questions", data, "--lang", "en")
    shutil.copy(data / "labels.csv", data.parent / "classes.csv")
    lines = b"".join(path.read_bytes() for path in data.glob("questions/*.jsonl"))
    assert f"{ID}-q0".encode() in lines
    (data.parent / "answers.jsonl").write_bytes(lines)
    return data


@pytest.fixture
def data(original, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(original.parent, tmp_path / "copy") / "data"


def damage(data, kind):
    pattern, harm, commands = DAMAGE[kind]
    (path,) = data.glob(pattern)
    harm(path)
    return path.relative_to(data).as_posix(), commands


def judge(data):
    Study(open_questions(data), {"mine": data.parent / "answers.jsonl"}, StudySettings())


def use_everything(data):
    sample = polgen.open(data).sample(int(ID))
    return sample.image, sample.mask


QUICK = ("a colour", "a cut picture", "a class", "empty options", "an answer")


@pytest.mark.full
@pytest.mark.parametrize(
    "kind", [pytest.param(one, marks=[pytest.mark.full] * (one not in QUICK)) for one in DAMAGE]
)
def test_every_command_names_the_file_and_its_advice_mends_it(original, data, kind):
    name, commands = damage(data, kind)
    advice = "polgen questions" if name.startswith("questions/") else "--resume"
    said = {one: run(*COMMANDS[one](data), status=1).output for one in COMMANDS if one in commands}
    for one, call in {"judge": judge, "open": use_everything}.items():
        if one in commands:
            with pytest.raises(polgen.PolgenError) as refusal:
                call(data)
            said[one] = str(refusal.value)
    for one, text in said.items():
        text = " ".join(text.split())
        assert name in text and advice in text and "stray" not in text, one
    assert os.listdir() == ["copy"]

    run(*GENERATE, "--out", data, "--resume") if advice == "--resume" else run(
        "questions", data, "--lang", "en"
    )
    assert {path: file for path, file in contents(data).items() if ".edited" not in path} == contents(
        original
    )


@pytest.mark.full
@pytest.mark.parametrize("kind", [kind for kind in DAMAGE if DAMAGE[kind][2] & LEARNERS.keys()])
def test_so_do_the_learners(data, kind):
    name, commands = damage(data, kind)
    for model in commands & LEARNERS.keys():
        assert name in run(*LEARNERS[model](data), status=1).stderr, model


@pytest.mark.full
def test_the_card_and_the_words_may_be_edited(data):
    (data / "README.md").write_text("Mine.")
    words = data / "source/policeman.en.yaml"
    words.write_text(words.read_text(encoding="utf-8").replace(": hat", ": helmet"), encoding="utf-8")
    for name in ("audit", "score answers", "vqa", "render"):
        run(*COMMANDS[name](data))
    run("questions", data, "--lang", "en", "--per-image", 50)
    assert b"helmet" in (data / "questions/train.jsonl").read_bytes()


def test_the_audit_goes_on_past_altered_files(data):
    names = {damage(data, kind)[0] for kind in ("a colour", "other pixels", "a class")}
    report = json.loads(run("audit", data, "--format", "json", status=1).stdout)
    (finding,) = report["findings"]
    assert (finding["check"], set(finding["names"])) == ("files", names)
    assert report["checks"]["questions"]["status"] == report["checks"]["duplicates"]["status"] == "passed"


def test_a_tree_that_was_edited_in_place_is_painted_when_allowed(data):
    edit(lambda tree: tree["canvas"].update(background="#010203"))(tree_of(data))
    run(*COMMANDS["render"](data), "--allow-edits")
    with Image.open("out.png") as picture:
        assert picture.getpixel((0, 0)) == (1, 2, 3)


def test_scoring_needs_no_pictures(data):
    for folder in ("images", "masks", "trees"):
        shutil.rmtree(data / folder)
    assert "accuracy 100.0%" in run(*COMMANDS["score answers"](data)).stdout


def mend_with_another_encoder(data, monkeypatch, *command):
    def encode(painting):
        painting.image.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    monkeypatch.setattr(encoding, "encode_painting", encode)
    before = (data / "checksums.sha256").read_bytes()
    (picture,) = data.glob(PICTURE)
    picture.unlink()
    run(*command, "--out", data, "--resume")
    assert (data / "checksums.sha256").read_bytes() != before
    assert "is whole" in run("verify", data).stdout


def test_questions_outlive_other_png_bytes(data, monkeypatch):
    mend_with_another_encoder(data, monkeypatch, *GENERATE)
    assert "accuracy 100.0%" in run(*COMMANDS["score answers"](data)).stdout


def test_so_do_the_questions_of_release_1(tmp_path, monkeypatch):
    stored = ROOT / "tests/stored/release-1/dataset"
    data = shutil.copytree(stored, tmp_path / "data")
    versions = json.loads((stored / "dataset.json").read_bytes())["versions"]
    monkeypatch.setattr("polgen.generation.metadata.versions", lambda: versions)
    mend_with_another_encoder(data, monkeypatch, "generate", stored / "source/recipe.yaml", "-n", 12)
    assert "accuracy 100.0%" in run("score", data, stored / "questions/test.jsonl").stdout
