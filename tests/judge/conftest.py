import pytest

from tests.scoring.asked import make_dataset, questions_of, write_answers, wrong_option


@pytest.fixture(scope="session")
def judged(tmp_path_factory):
    """A dataset with 10 test questions in each language."""
    return make_dataset(tmp_path_factory.mktemp("judge") / "data", 20)


@pytest.fixture
def study(judged, tmp_path):
    """The arguments for judging two sources, whose answers a test can tell by their last character."""
    oracle = write_answers(tmp_path / "oracle.jsonl", questions_of(judged), lambda q: q["sentence"] + "+")
    dunce = write_answers(tmp_path / "dunce.jsonl", questions_of(judged), lambda q: wrong_option(q) + "~")
    return [
        judged,
        "--answers",
        f"oracle={oracle}",
        "--answers",
        f"dunce={dunce}",
        "--out",
        tmp_path / "v.jsonl",
    ]
