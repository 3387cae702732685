import pytest

from tests.generation.holding import Hold


@pytest.fixture
def hold(tmp_path_factory):
    held = Hold(tmp_path_factory.mktemp("hold"))
    yield held
    held.release()
