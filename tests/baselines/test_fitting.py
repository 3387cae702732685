import pytest
import torch

from polgen.baselines.context import TrainingContext
from polgen.baselines.fitting import Guesses, fit, measure
from polgen.baselines.splits import Division, divide
from polgen.errors import PolgenError
from tests.baselines.tiny import tiny_settings

pytestmark = pytest.mark.full


def contrary(inputs=1.0, **options):
    """Validation wants the class that training does not, so the first epoch is the best."""
    torch.manual_seed(0)
    network = torch.nn.Linear(1, 2)

    def guess(batch):
        return Guesses(network(torch.full((len(batch), 1), inputs)), torch.tensor(batch))

    history = fit(network, guess, Division([0], [1], {}, None), tiny_settings(**options), TrainingContext())
    return history, measure(network, guess, [1])


def test_it_stops_early_with_the_best_weights():
    history, final = contrary(patience=2, rate=0.1)
    losses = [epoch["val_loss"] for epoch in history["epochs"]]
    assert len(losses) == 3
    assert final["loss"] == losses[0] < losses[-1]


def test_the_papers_schedule():
    history, _ = contrary(schedule="paper")
    assert [epoch["rate"] for epoch in history["epochs"]] == pytest.approx([1, 0.1, 0.01, 0.001])


def test_divergence_is_reported():
    with pytest.raises(PolgenError, match="diverged"):
        contrary(inputs=float("nan"))


def test_a_picture_is_held_out_with_all_its_questions():
    pictures = [number // 3 for number in range(66)]
    division = divide(["train"] * 60 + ["exam"] * 6, pictures, tiny_settings())
    assert sorted(division.train + division.val) == list(range(60))
    assert len(division.val) == 6
    assert not {pictures[p] for p in division.train} & {pictures[p] for p in division.val}
    assert division.predicted == {"exam": list(range(60, 66))}
