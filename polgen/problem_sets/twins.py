"""Finds a problem's twin: one draw changed, another answer, and the picture altered as little as can be found.

Up to 600 changes are tried, or 100 once one has worked, and fewer in a large tree. Of the first 12 that work, the
twin is the one that alters the fewest pixels.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from polgen.derivation.draws import uniform_hash
from polgen.derivation.recording import Draw
from polgen.derivation.tree import to_tree
from polgen.derivation.variation import Variations
from polgen.problem_sets.source import Posed, QuestionSource
from polgen.render.painter import paint
from polgen.scene import Change

# These bear on which twin a problem has.
_MOST_CHANGES = 600
_CHANGES_ONCE_FOUND = 100  # in all, where one of them gave a twin
_MOST_NODES = 100_000  # derived again, over all the changes
_MOST_COMPARED = 12
_VISIBLE = 32  # the difference in one channel, for a pixel to count as altered


def find_twin(questions: QuestionSource, posed: Posed) -> tuple[Posed, Change] | None:
    variations = Variations(posed.derivation, retry=True)
    causes = questions.causes(posed.question)
    draws = [draw for draw in variations.draws if causes is None or draw.site in causes]
    most = min(_MOST_CHANGES, 1 + _MOST_NODES // len(posed.derivation.nodes))
    pixels = _pixels(posed)
    found: list[tuple[int, Posed, Change]] = []
    for tried, (draw, outcome) in enumerate(islice(_changes(variations, draws), most)):
        if len(found) == _MOST_COMPARED or (found and tried >= _CHANGES_ONCE_FOUND):
            break
        other = variations.changed(draw, outcome)
        if other is None or (twin := questions.pose_again(posed, other)) is None:
            continue
        # Where its own block ran again, the draw is gone, and what changed is not one draw.
        after = next((again for again in Variations(other).draws if again.address == draw.address), None)
        if after and (altered := int(np.count_nonzero(abs(_pixels(twin) - pixels).max(axis=2) >= _VISIBLE))):
            change: Change = {
                "part": draw.part,
                "draw": draw.name,
                "before": draw.value,
                "after": after.value,
            }
            found.append((altered, twin, change))
    return min(found, key=lambda twin: twin[0])[1:] if found else None


def _changes(variations: Variations, draws: list[Draw]) -> Iterator[tuple[Draw, float]]:
    """One other outcome of every draw, before a second of any."""
    draws = sorted(draws, key=lambda draw: uniform_hash(draw.address + b"|twin"))[:_MOST_CHANGES]
    for outcomes in zip_longest(*map(variations.outcomes, draws)):
        yield from (pair for pair in zip(draws, outcomes, strict=True) if pair[1] is not None)


def _pixels(posed: Posed) -> NDArray[np.int16]:
    derivation = posed.derivation
    painting = (
        posed.painted[1] if posed.painted else paint(to_tree(derivation, "", ""), derivation.grammar.assets)
    )
    return np.asarray(painting.image, np.int16)
