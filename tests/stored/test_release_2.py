"""What release 2 wrote with the additions to the language. These files are never made again."""

from pathlib import Path

import numpy as np

import polgen
from tests.stored.test_release_1 import assert_same_values
from tests.support import grammar_trees, run, stored_trees

HERE = Path(__file__).parent / "release-2"


def test_the_grammar_gives_its_golden_trees_and_pixels():
    golden = stored_trees(HERE / "dataset")
    assert_same_values(grammar_trees(HERE / "language.plex", len(golden)), golden)
    stored, grammar = polgen.open(HERE / "dataset", split="train"), polgen.load(HERE / "language.plex")
    for place in range(len(stored)):
        sample = stored.sample(place)
        assert np.array_equal(grammar.sample(int(sample.id)).image, sample.image)


def test_its_dataset_is_whole():
    assert "5 samples" in run("verify", HERE / "dataset").stdout
