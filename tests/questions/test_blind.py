"""The balance of answers, and its measure."""

import json
from collections import Counter
from random import Random

import pytest

from polgen.dataset.reader import DatasetFolder
from polgen.questions.balancer import QuestionBalancer
from polgen.questions.blind import blind_guess
from polgen.questions.catalog import CatalogEntry
from polgen.questions.forms import QuestionForm
from tests.questions.asking import ask, lines_of
from tests.support import reseal


@pytest.mark.parametrize("seed", range(3))
def test_a_skewed_world_gives_even_answers_in_every_wording(seed):
    random = Random(seed)
    entries = [
        CatalogEntry(QuestionForm(f"family {number % 4}", None, None, (), 0), {"a": 80, "b": 15, "c": 5})
        for number in range(40)
    ]
    balancer, times = QuestionBalancer(entries, str(seed)), Counter()
    for _ in range(2000):
        answers = list(enumerate(random.choices(range(3), [80, 15, 5], k=40)))
        times.update((asked.wording % 2, asked.option) for asked in balancer.choose(answers, 2))
    assert times.total() > 3600
    assert all(abs(number / times.total() - 1 / 6) < 0.02 for number in times.values())


def test_the_guesser_finds_a_leak(toys):
    ask(toys)
    model = lines_of(toys)[0]
    rows = {
        "train": [("a?", "count", "1"), ("a?", "count", "1"), ("a?", "count", "2"), ("b?", "color", "1")],
        "test": [("a?", "count", "1"), ("a?", "count", "1"), ("b?", "color", "2"), ("new?", "color", "1")],
    }
    for split, cases in rows.items():
        changes = [{"question": text, "family": family, "answer": answer} for text, family, answer in cases]
        lines = [json.dumps(model | change | {"options": ["1", "2", "3", "4"]}) + "\n" for change in changes]
        (toys / "questions" / f"{split}.jsonl").write_text("".join(lines))
    record = toys / "questions" / "questions.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"splits": {"train": 4, "test": 4}}))
    reseal(toys)
    overall, families = blind_guess(DatasetFolder(toys))["en"]
    assert overall == (4, 2.25 / 4, 0.25)
    assert families == {"color": (2, 0.125, 0.25), "count": (2, 1, 0.25)}
