"""What works on a dataset's folder works on a grammar, and gives the same."""

import pickle

import pytest

from polgen.audit.checks import audit
from polgen.dataset.reader import DatasetFolder
from polgen.export.exporting import export_dataset
from polgen.export.formats import ExportOptions
from polgen.generation.source import GeneratedSource
from polgen.scoring.report import score
from tests.support import contents, generator_for, run


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    data = tmp_path_factory.mktemp("sources") / "data"
    run("generate", "policeman", "-n", 10, "--size", 48, "--masks", "--out", data)
    return DatasetFolder(data), GeneratedSource(
        "policeman", generator_for("policeman", size=48, masks=True), 10
    )


def test_they_describe_the_same_dataset_after_pickling(sources):
    assert sources[0].assets.files.keys() == sources[1].assets.files.keys()
    stored, made = pickle.loads(pickle.dumps(sources))
    assert made.manifest == stored.manifest
    assert list(made.rows("train")) == list(stored.rows("train"))
    for sample in made.samples("test"):
        assert sample.png == (stored.root / sample.image_path).read_bytes()


@pytest.mark.parametrize("form", ["coco", "tu", "prolog", "concepts", "somsd", "webdataset"])
def test_they_export_the_same_files(sources, tmp_path, form):
    for name, source in zip("ab", sources, strict=True):
        export_dataset(source, form, tmp_path / name, ExportOptions())
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_they_score_and_audit_the_same(sources):
    stored, made = (score(source, sources[0].root / "labels.csv", by="uniform_color") for source in sources)
    assert repr(made) == repr(stored) and made.report["accuracy"] == 1  # two readings' spans are never equal
    stored, made = (audit(source).report for source in sources)
    assert [report["checks"].pop("files")["status"] for report in (stored, made)] == ["passed", "skipped"]
    assert made == stored
