"""A file past its limit is refused before it is read or expanded. test_yaml.py has YAML's own limits."""

import json
import os
import re
import shutil

import pytest

from polgen.errors import PolgenError, Source
from polgen.language.check import symbols
from polgen.questions.program import steps_of
from polgen.questions.program_text import read_program
from polgen.yaml_source import read_yaml
from tests.support import ROOT, generator_for, run

STORED = ROOT / "tests/stored/release-1"
TREE = "trees/test/2/000003.json"


@pytest.fixture
def dataset(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED / "dataset", tmp_path / "dataset"))


def edit(path, change):
    with open(path, encoding="utf-8") as file:
        document = json.load(file)
    change(document)
    with open(path, "w", encoding="utf-8") as file:
        json.dump(document, file)


@pytest.mark.parametrize(
    ("name", "megabytes", "command"),
    [
        ("big.yaml", 2, "generate big.yaml --out ../new"),
        ("dataset.json", 64, "verify ."),
        ("big.json", 1024, "render big.json --dataset . --allow-edits --out ../tree.png"),
        ("big.jsonl", 1024, "judge-report big.jsonl"),
    ],
)
def test_a_file_that_is_too_large(dataset, name, megabytes, command):
    with open(name, "wb") as file:
        os.truncate(file.fileno(), megabytes * 2**20 + 1)  # sparse: it takes no room
    assert f"{name}' is larger than {megabytes:,} MB" in run(*command.split(), status=1).stderr


def test_a_picture_file_that_is_too_large(plex):
    grammar = plex('primitive big "big.png"\nnape n { rule r { part big } }\nstart n')
    with grammar.with_name("big.png").open("wb") as file:
        os.truncate(file.fileno(), 2**30 + 1)
    assert re.search(r":2:15: error: .* larger than 1,024 MB", run("validate", grammar, status=1).stderr)


def test_pixmaps_of_too_many_pixels_in_all(plex, monkeypatch):
    """A file that two primitives share counts once, unless they hide different colours."""
    monkeypatch.setattr(symbols, "MAX_PIXELS", 40 * 8 + 24 * 24 + 10 * 60)
    text = 'primitive again "bar.png" %s\nnape n { rule r { part again } }\nstart n'
    generator_for(plex(text % ""))
    with pytest.raises(PolgenError, match=r":2:17: error: .* pass 1,496 pixels"):
        generator_for(plex(text % '{ transparent = "red" }'))


def test_a_tree_with_a_number_that_would_overflow(dataset):
    edit(TREE, lambda tree: tree["joints"][-1].update(at=[1, 1e308]))
    refusal = run("render", TREE, "--allow-edits", "--out", "../tree.png", status=1).stderr
    assert ".at' is missing or wrong" in refusal


def test_a_record_with_an_escape_that_is_no_character(dataset):
    edit("dataset.json", lambda record: record["sources"].update({"world.plex": "\ud800"}))
    assert "its 'sources' are wrong" in run("verify", ".", status=1).stderr


@pytest.mark.full
@pytest.mark.parametrize("setting", [{"width": 30_000}, {"beam": 10**15}, {"beam": "3"}, {"beam": 2.5}])
def test_a_run_that_asks_for_more_than_training_allows(tmp_path, setting):
    folder = shutil.copytree(STORED / "runs/mqa", tmp_path / "run")
    edit(folder / "run.json", lambda record: record["settings"].update(setting))
    picture = STORED / "dataset/images/test/2/000003.png"
    assert "run.json' is damaged" in run("ask", folder, picture, "What?", status=1).stderr


def last_program(*texts):
    """Each may use those before it, as p0, p1 and so on."""
    grammar, named = generator_for("policeman").grammar, {}
    for field in read_yaml(Source("file.yaml", json.dumps(texts)), "programs").one_or_more():
        program = named[f"p{len(named)}"] = read_program(field, named, grammar, {})
    return program


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["scene().exist()", *(f"p{n}.both(p{n})" for n in range(60))], "more than 2,000 steps"),
        (["scene().exist()", *(f"p{n}" + ".negate()" * 150 for n in range(9))], "more than 200 in a row"),
        (["scene()" + ".exist()" * 201], "more than 200 steps"),
        (["scene()" + " " * 20_000 + ".count()"], "more than 20,000 characters"),
        (["a" + ".b" * 900], "neither a call nor"),
        (["1" + "+1" * 900], "neither a call nor"),
        (["(" * 900 + ")" * 900], "not a program"),
        (["scene().filter_symbol(0x" + "f" * 5000 + ")"], "neither a call nor"),
    ],
)
def test_a_question_program_past_a_limit(texts, words):
    with pytest.raises(PolgenError, match=words):
        last_program(*texts)


def test_a_question_program_at_the_limit():
    assert len(steps_of(last_program("scene().exist()", "p0" + ".negate()" * 198))) == 200
