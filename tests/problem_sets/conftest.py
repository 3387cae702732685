import pytest

from tests.questions.conftest import TOYS

# Nine pictures in ten have a red post, and three in four no disc.
SKEWED = TOYS.replace('choice("red", "blue")', '"red" if chance(0.9) else "blue"').replace(
    "randint(0, 2)", "0 if chance(0.75) else randint(1, 2)"
)


@pytest.fixture
def skewed(plex):
    return plex(SKEWED, "skewed.plex")


@pytest.fixture
def levelled(plex):
    """Has as many discs as its level, or one fewer."""
    return plex(
        """
        global level = 1
        global paint = "red"
        canvas { width = 160  height = 64 }
        nape row {
            rule discs {
                part bar(color = paint)
                place bar.center at (80, 55)
                for i in range(level - randint(0, 1)) {
                    part disc[i]: disc(color = "blue")
                    place disc[i].center at (16 + 30 * i, 20)
                }
            }
        }
        start row place origin at (0, 0)
        """,
        "row.plex",
    )


@pytest.fixture(autouse=True)
def short_pilot(monkeypatch, request):
    """Only for the tests' own grammars, since what is learnt of a bundled one is kept."""
    if "plex" in request.fixturenames:
        monkeypatch.setattr("polgen.problem_sets.automatic._PILOT_PICTURES", 100)
