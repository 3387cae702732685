import pytest

from polgen.questions import pilot
from tests.questions.asking import generate

TOYS = """
canvas { width = 96  height = 96 }
nape toys {
    rule some {
        part post(color = choice("red", "blue"))
        place post.center at (choice(15, 80), 40)
        for i in range(randint(0, 2)) {
            part disc[i]: disc(color = choice("red", "green"))
            place disc[i].center at (36 + 24 * i, choice(20, 76))
        }
    }
}
start toys place origin at (0, 0)
label discs = count(disc)
"""


@pytest.fixture
def short_pilot(monkeypatch):
    monkeypatch.setattr(pilot, "_PICTURES", 60)
    monkeypatch.setattr(pilot, "_PICTURES_OF_SPLIT", 60)


@pytest.fixture
def toys(plex, tmp_path, short_pilot):
    """A small dataset of a grammar with no vocabulary."""
    return generate(plex(TOYS), tmp_path / "toys", 30)


@pytest.fixture
def words(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return ["--words", tmp_path / name]

    return save
