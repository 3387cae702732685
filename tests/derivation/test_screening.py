"""The cut-down grammar must name the class that the whole one gives."""

import math

import pytest

from polgen import bundled
from polgen.derivation.draws import Sampling
from polgen.derivation.sampler import derive
from polgen.derivation.screening import screen_for
from polgen.language.runtime import Run
from tests.support import generator_for

TANGLED = """
global g = randint(0, 2)  global h = g + randint(0, 1)  global idle = uniform(0, 1)
primitive dot "disc.png" { color = choice("red", "blue")  k = h }
nape leaf { n = randint(0, 2)  m = n + g
    rule a weight n { part dot  set m = m + dot.k }  rule b when chance(0.9) { }  rule c { part dot(k = 9) } }
nape mid { total = 0  shade = color
    rule r {
        let count_of = randint(1, 3)
        for i in range(count_of) {
            part l[i]: leaf with (g = i)  place l[i].origin at (idle, 0)
            when l[i].rule != "b" { let bonus = choice(0, 1)  set total = total + l[i].m + bonus } }
        when chance(0.5) { part extra: leaf(color = "green")  place extra.origin at (0, 0) }
        require total != 1 } }
nape top { rule one { part mid(color = choice("red", "gold"))  part bar  join bar.a, mid.origin }
    rule two { part mid } }
start top
label total = mid.total
label reds = count(dot where color == "red")
label later = total == "0" or has(a: leaf, b: leaf where a.m > b.m)
label first_leaf = mid.l[0].rule
label shade = mid.shade == "gold"
"""


def screened_labels(grammar):
    screened = 0
    for label in generator_for(grammar).grammar.labels:
        compiled = generator_for(grammar, label=label.name).grammar
        if screen := screen_for(compiled):
            screened += 1
            for number in range(60):
                whole = derive(compiled, (number,))
                assert screen.class_of(Run(Sampling(), math.inf), whole.key, {}) == whole.label, label.name
    return screened


@pytest.mark.full
@pytest.mark.parametrize("name", bundled.grammars())
def test_on_a_bundled_grammar(name):
    assert screened_labels(name) > 0


def test_on_every_way_that_a_value_can_flow(plex):
    assert screened_labels(plex(TANGLED)) == 5


def test_an_ensure_above_the_deciding_draw_leaves_no_screen(plex):
    grammar = plex("nape n { k = 0  rule r { set k = randint(1, 3)  ensure k > 1 } }  start n  label c = k")
    assert screen_for(generator_for(grammar).grammar) is None


def test_an_ensure_below_the_deciding_draw_does_not_matter(plex):
    grammar = plex(
        """
        nape n { wanted = randint(0, 2)
            rule r {
                for i in range(3) { part disc[i]: disc(color = choice("red", "blue")) at (9 * i, 0) }
                ensure count(disc where color == "red") == wanted } }
        start n  label c = wanted  label reds = count(disc where color == "red")
        """
    )
    assert screened_labels(grammar) == 1
