"""Pictures that are too large to hold all at once."""

import numpy as np
import pytest

from polgen.questions import batches, contrast
from polgen.render.painter import paint
from tests.questions.asking import ask, generate, lines_of
from tests.questions.conftest import TOYS
from tests.support import generator_for


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.full)])
def test_small_batches_give_the_same_questions_and_hold_fewer_nodes(
    plex, tmp_path, short_pilot, monkeypatch, workers
):
    folder = generate(plex(TOYS), tmp_path / "toys", 30)
    ask(folder)
    whole, held = lines_of(folder), []

    class Counting(batches.ProgramRunner):
        def __init__(self, views):
            super().__init__(views)
            held.append(sum(len(view.nodes) for view in views))

    monkeypatch.setattr(batches, "_MOST_NODES", 20)
    monkeypatch.setattr(batches, "ProgramRunner", Counting)
    ask(folder, "--workers", workers)
    assert lines_of(folder) == whole
    assert 20 <= max(held) < 24


def stands_out(node, painting):
    """One shape at a time, as docs/questions.md puts it."""
    own = np.argwhere(painting.mask == node["id"])
    if not len(own):
        return False
    pixels, places = np.asarray(painting.image, float), np.argwhere(painting.mask >= 0)
    around = places[np.abs(places[:, None] - own).sum(axis=2).min(axis=1) == 2]
    usual = np.median(pixels[*own[:: 1 + len(own) // 64].T], axis=0)
    return (np.abs(pixels[*around.T] - usual).max(axis=1) >= 40).sum() >= 0.7 * len(around)


def test_shapes_judged_together_are_judged_as_each_alone(plex):
    grammar = plex(
        """
        canvas { width = 64  height = 64  background = "#808080"  clip = true }
        nape heap {
            rule discs {
                for i in range(14) {
                    part disc[i]: disc(color = hsv(0, 0, uniform(0.1, 0.9)), scale = choice(0.3, 0.7))
                    place disc[i].center at (uniform(0, 64), uniform(0, 64))
                }
            }
        }
        start heap place origin at (0, 0)
        """
    )
    generator, verdicts = generator_for(grammar), set()
    for number in range(4):
        tree = generator.make(number).tree
        painting, discs = paint(tree, generator.assets, with_mask=True), tree["nodes"][1:]
        expected = {node["id"] for node in discs if not stands_out(node, painting)}
        assert contrast.indistinct(discs, painting) == expected
        verdicts |= {node["id"] in expected for node in discs}
    assert verdicts == {True, False}
