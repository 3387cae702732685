import csv
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from polgen.dataset.reader import DatasetFolder
from tests.support import CASES, ROOT, contents, run, stored_trees


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format") / "data"
    run("generate", "policeman", "-n", 30, "--out", folder, "--masks", "--seed", 3)
    return folder


def test_the_manifest_and_the_table_describe_the_files(dataset):
    manifest = json.loads((dataset / "dataset.json").read_text())
    assert {key: manifest[key] for key in ("format", "complete", "count", "classes", "splits", "seed")} == {
        "format": 1,
        "complete": True,
        "count": 30,
        "classes": ["go", "prepare for stop", "stop"],
        "splits": {"train": 24, "val": 3, "test": 3},
        "seed": 3,
    }
    rows = list(csv.DictReader((dataset / "labels.csv").read_text().splitlines()))
    assert list(rows[0])[:6] == ["id", "split", "label", "image", "tree", "state"]
    for number, (row, tree) in enumerate(zip(rows, stored_trees(dataset), strict=True)):
        assert row["id"] == tree["id"] == f"{number:06}"
        assert row["image"] == f"images/{tree['split']}/{tree['label']}/{row['id']}.png"
        assert tree["labels"].items() <= row.items()
        assert all(
            ("visible" in node) == ("transform" in node) == (node["rule"] is None) for node in tree["nodes"]
        )


def test_sha256sum_accepts_it_and_covers_every_file(dataset):
    checked = subprocess.run(
        ["sha256sum", "-c", "checksums.sha256"], cwd=dataset, capture_output=True, check=True
    )
    files = {path for path, data in contents(dataset).items() if data} - {"checksums.sha256"}
    assert {line.removesuffix(": OK") for line in checked.stdout.decode().splitlines()} == files


def test_the_card_tells_hugging_face_where_the_splits_are(dataset):
    (config,) = yaml.safe_load((dataset / "README.md").read_text().split("---\n")[1])["configs"]
    assert config["drop_labels"] is False
    assert config["data_files"] == [
        {"split": s, "path": f"images/{s}/*/*.png"} for s in ("train", "val", "test")
    ]


def make_again(folder):
    command = re.search(r"```sh\n(.*?)```", (folder / "README.md").read_text(), re.DOTALL)[1]
    subprocess.run(
        ["bash", "-ec", f'polgen() {{ "{sys.executable}" -m polgen "$@"; }}\n{command}'],
        cwd=folder,
        check=True,
    )
    return folder.parent / "again"


def test_the_cards_command_makes_it_again_from_the_folder_alone(tmp_path):
    for folder, pixmap in (("one", "bar"), ("two", "disc"), ("home/primitives", "post")):
        (tmp_path / "in" / folder).mkdir(parents=True)
        shutil.copy(CASES / "primitives" / f"{pixmap}.png", tmp_path / "in" / folder / "art.png")
    (tmp_path / "in/home/grammars").mkdir()
    (tmp_path / "in/two/main.plex").write_text('primitive b "art.png"  primitive h "hat.png"')
    (tmp_path / "in/home/grammars/main.plex").write_text(f"""
        include "../../two/main.plex"  primitive a "{tmp_path}/in/one/art.png"  primitive c "art.png"
        global tint = "red"
        nape n {{ color = tint  rule r {{ part a(rotate = uniform(0, 90))  part b  part c  part h
            join a.left, b.top, c.top, h.bottom }} }}
        start n  label steep = a.rotate > 45  label other = 1""")
    flags = [
        "--set",
        "tint=choice('navy', \"gold\")",
        "--where",
        "a.rotate > 5",
        "--size",
        40,
        "--balance",
        "--masks",
    ]
    out = tmp_path / "data"
    run(
        "generate",
        tmp_path / "in/home/grammars/main.plex",
        "-n",
        9,
        "--out",
        out,
        "--split",
        "b=1/3,a=2/3",
        *flags,
    )
    shutil.rmtree(tmp_path / "in")
    assert contents(make_again(out)) == contents(out)
    assert not any(
        str(place).encode() in data for data in contents(out).values() if data for place in (tmp_path, ROOT)
    )


@pytest.mark.full
def test_twins_of_a_recipe_are_made_again_too(tmp_path):
    run("generate", "confounded", "-n", 14, "--size", 32, "--out", tmp_path / "source")
    run("twins", tmp_path / "source", "--out", tmp_path / "twins", "--keep-label", "--change", "hat")
    assert contents(make_again(tmp_path / "twins")) == contents(tmp_path / "twins")


def test_a_label_that_looks_like_a_formula_stays_text(plex, tmp_path):
    grammar = plex(
        """nape n { rule r { } } start n label n = -3  label sum = "=1+1"  label quoted = 'a,"b' """
    )
    run("generate", grammar, "-n", 1, "--out", tmp_path / "out")
    assert (tmp_path / "out/labels.csv").read_text().endswith(""".json,-3,'=1+1,"a,""b"\n""")
    assert next(DatasetFolder(tmp_path / "out").rows()).labels == {"n": "-3", "sum": "=1+1", "quoted": 'a,"b'}


def test_a_later_format_is_refused_with_advice(dataset, tmp_path):
    manifest = json.loads((dataset / "dataset.json").read_text()) | {"format": 2}
    Path(tmp_path / "dataset.json").write_text(json.dumps(manifest))
    assert "upgrade polgen" in run("verify", tmp_path, status=1).stderr
