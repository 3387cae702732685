"""Under the real `datasets` and DataLoader."""

import subprocess
import sys
from itertools import islice

import pytest

import polgen

pytestmark = pytest.mark.full

COLUMNS = "prompt image id task level lang family question answer options choices synonyms sentence"
SCRIPT = """
from itertools import islice
import polgen
from torch.utils.data import DataLoader

if __name__ == "__main__":
    problems = polgen.problems("policeman", style="choice", n=8)
    expected = [(one.id, one.prompt, one.image.tobytes(), one.sample.tree) for one in problems]
    for method, workers in (("fork", 2), ("spawn", 1)):
        loader = DataLoader(problems, 4, num_workers=workers, collate_fn=list, multiprocessing_context=method)
        made = [one for batch in loader for one in batch]
        assert [(one.id, one.prompt, one.image.tobytes(), one.sample.tree) for one in made] == expected
    loader = DataLoader(polgen.problems("policeman").to_dataset(), 2, num_workers=2, collate_fn=list)
    print(len({row["id"] for batch in islice(loader, 6) for row in batch}))
"""


def test_workers_give_the_same_problems_and_share_none(tmp_path):
    (tmp_path / "load.py").write_text(SCRIPT)
    result = subprocess.run([sys.executable, tmp_path / "load.py"], capture_output=True, text=True)
    assert result.stdout == "12\n", result.stderr


@pytest.mark.parametrize("n", [6, None])
def test_a_dataset_has_the_problems_and_all_that_the_reward_needs(n, levelled):
    import datasets

    problems = polgen.problems([levelled, "policeman"], level=3, style="choice", n=n)
    data = problems.to_dataset()
    assert type(data) is (datasets.Dataset if n else datasets.IterableDataset)
    assert data.column_names == COLUMNS.split()
    rows = list(islice(data, 6))
    for row, problem in zip(rows, problems[:6], strict=True):
        assert (row["id"], row["level"], row["answer"]) == (problem.id, problem.level, problem.answer)
        assert row["prompt"] == [{"role": "user", "content": problem.prompt}]
        assert row["image"].tobytes() == problem.image.tobytes()
    columns = {name: [row[name] for row in rows] for name in data.column_names}
    for shift, earned in ((0, 1.0), (1, 0.0)):
        places = [(row["choices"].index(row["answer"]) + shift) % len(row["choices"]) for row in rows]
        replies = [[{"role": "assistant", "content": chr(ord("A") + place)}] for place in places]
        assert polgen.reward(replies, **columns) == [earned] * 6
