import json
import shutil

import pytest

import polgen
from tests.views.figures import write_grammar


@pytest.fixture
def folder(folders, tmp_path):
    return shutil.copytree(folders / "plain", tmp_path / "data")


def test_what_is_no_whole_dataset_is_refused(folder):
    with pytest.raises(polgen.PolgenError, match="is not a polgen dataset"):
        polgen.open(folder / "images")
    manifest = folder / "dataset.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"complete": False}))
    with pytest.raises(polgen.PolgenError, match="is incomplete"):
        polgen.open(folder)


def test_damaged_files_are_named(folder):
    first, second = (next(folder.glob(f"images/*/*/00000{number}.png")) for number in (0, 1))
    first.write_bytes(first.read_bytes()[:200])
    second.unlink()
    shutil.copy(*(next(folder.glob(f"trees/*/*/00000{number}.json")) for number in (3, 2)))
    data = polgen.open(folder)
    with pytest.raises(polgen.PolgenError, match=r"000000\.png' is altered"):
        data[0]
    with pytest.raises(polgen.PolgenError, match=r"000001\.png' is missing"):
        data[1]
    with pytest.raises(polgen.PolgenError, match=r"000002\.json' is altered"):
        data.sample(2)


def test_a_change_of_folder_does_not_lose_it(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    data = polgen.open("data")
    monkeypatch.chdir(folder / "images")
    assert data.sample(0).mask.shape == data[0][0].size == (64, 64)


def test_masks_of_sixteen_bits(tmp_path):
    text = "nape a { rule r { for i in range(300) { part b[i]: bar  place b[i].origin at (0, 0) } } } start a"
    mask = polgen.generate(write_grammar(tmp_path, text), 1, out=tmp_path / "d", masks=True).sample(0).mask
    assert (mask.dtype, mask.max()) == ("uint16", 300)
