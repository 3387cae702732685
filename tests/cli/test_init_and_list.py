import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import ROOT, contents, grammar_trees, run
from tools import draw_starter


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_world_is_valid_with_no_warning_and_its_labels_are_true():
    assert "polgen preview garden/garden.plex" in run("init", "garden").stdout
    assert run("validate", "garden/garden.plex").stderr == ""
    trees = grammar_trees("garden/garden.plex", 30)
    counts = {(tree["label"], sum(node["symbol"] == "bloom" for node in tree["nodes"])) for tree in trees}
    assert counts == {("one", 1), ("two", 2), ("three", 3)}


def test_the_commands_in_its_comments_run_and_leave_it_as_it_was(tmp_path, monkeypatch):
    run("init", "garden")
    monkeypatch.chdir("garden")
    before = contents(tmp_path).items()
    commands = re.findall(r"(?m)^# +polgen (.*)", Path("garden.plex").read_text())
    assert len(commands) == 2
    for command in commands:
        run(*command.split(), "-n", 1)
    assert before < contents(tmp_path).items()


@pytest.mark.parametrize(
    ("name", "grammar"),
    [
        ("a/b/", "a/b/b.plex"),
        ("my 花园", "my 花园/my 花园.plex"),
        ("x.plex", "x/x.plex"),
        ("v1.2", "v1.2/v1.2.plex"),
    ],
)
def test_names(name, grammar):
    run("init", name)
    assert grammar_trees(grammar, 1)[0]["nodes"][0]["symbol"] == "plant"


@pytest.mark.parametrize("existing", ["w/w.plex", "w/stem.png", "w"])
def test_nothing_is_overwritten_or_half_written(tmp_path, existing):
    Path(existing).parent.mkdir(exist_ok=True)
    Path(existing).write_text("mine")
    before = contents(tmp_path)
    assert f"'{existing}' already exists" in run("init", "w", status=1).stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["", "what?", "con", "x" * 253])
def test_bad_names(tmp_path, name):
    assert "cannot be the name of a world" in run("init", name, status=1).stderr
    assert not contents(tmp_path)


def test_the_pixmaps_are_what_their_script_draws():
    run("init", "w")
    assert len(list(Path("w").glob("*.png"))) == len(draw_starter.PARTS)
    for draw in draw_starter.PARTS:
        with Image.open(f"w/{draw.__name__}.png") as shipped:
            assert abs(np.array(shipped, int) - draw().image()).mean() < 1


def test_list_has_each_grammar_and_recipe_with_its_first_comment():
    grammars, recipes, *suites, _ = (
        dict(line.split(maxsplit=1) for line in part.splitlines()[1:])
        for part in run("list").stdout.split("\n\n")
    )
    assert set(grammars) == {path.stem for path in (ROOT / "grammars").glob("*.plex")}
    assert grammars["policeman"] == "A traffic policeman on a pedestal."
    assert (ROOT / "grammars" / "iid.yaml").read_text().startswith(f"# {recipes['iid']}")
    assert not any("." in name for name in recipes)
    tasks = {name: question for suite in suites for name, question in suite.items()}
    assert set(tasks) == {path.stem for path in (ROOT / "grammars/tasks").glob("*.plex")}
    assert tasks["gears"] == "How many gears turn clockwise?"
