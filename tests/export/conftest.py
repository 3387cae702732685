from itertools import count

import pytest

from tests.export.worlds import generate
from tests.support import run


def dataset_fixture(grammar, *flags):
    @pytest.fixture(scope="session")
    def fixture(tmp_path_factory):
        return generate(tmp_path_factory.mktemp(grammar) / "data", grammar, *flags)

    return fixture


policemen = dataset_fixture("policeman", "-n", 30, "--size", 96, "--masks")
unmasked = dataset_fixture("policeman", "-n", 30, "--size", 96)
odd = dataset_fixture(
    "odd", "-n", 20, "--balance", "--masks", "--split", "fit=0.85,held_out=0.149,rare=0.001"
)
awkward = dataset_fixture("awkward", "-n", 3, "--masks", "--split", "train=1")
sparse = dataset_fixture("sparse", "-n", 14, "--split", "train=1")
deep = dataset_fixture("deep", "-n", 2, "--masks", "--split", "train=1")


@pytest.fixture(scope="session")
def asked(tmp_path_factory):
    dataset = generate(tmp_path_factory.mktemp("asked") / "data", "policeman", "-n", 20, "--masks")
    run("questions", dataset, "--lang", "en,zh", "--workers", 1)
    return dataset


@pytest.fixture
def export(tmp_path):
    """Exports to a new folder, and gives its path."""
    numbers = count()

    def exported(dataset, format_name, *flags):
        out = tmp_path / f"out{next(numbers)}"
        run("export", dataset, "--to", format_name, "--out", out, *flags)
        return out

    return exported


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    """Hugging Face's, kept off the network and out of the user's cache."""
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    return lambda folder, **options: datasets.load_dataset(
        str(folder), cache_dir=str(tmp_path / "hugging_face"), **options
    )
