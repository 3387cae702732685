import pytest

from tests.support import run

FLAGS = ["-n", 30, "--seed", 5, "--balance", "--size", 64, "--workers", 1]


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    """The same samples from the command line, as `plain` and, with masks, as `masked`."""
    root = tmp_path_factory.mktemp("api")
    run("generate", "policeman", *FLAGS, "--out", root / "plain")
    run("generate", "policeman", *FLAGS, "--out", root / "masked", "--masks")
    return root
