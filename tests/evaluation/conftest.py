import pytest

from tests.evaluation.stand_in import StandIn


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("POLGEN_API_KEY", raising=False)
    with StandIn() as server:
        yield server


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"
