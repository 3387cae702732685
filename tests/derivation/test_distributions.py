"""Drawn frequencies against declared weights."""

from collections import Counter

import pytest
from scipy import stats

from tests.support import generator_for, grammar_trees

WEIGHTED = """nape n { rule a weight 1 { }  rule b weight %s { }  rule c weight 6 { }
    rule d weight 9 when false { } }  start n"""


def fits(values, odds):
    seen = Counter(values)
    expected = [len(values) * weight / sum(odds.values()) for weight in odds.values()]
    return set(seen) <= set(odds) and stats.chisquare([seen[value] for value in odds], expected).pvalue > 1e-4


def test_rules_follow_their_weights_and_a_wrong_weighting_is_noticed(plex):
    declared = {"a": 1, "b": 3, "c": 6}
    assert fits([tree["label"] for tree in grammar_trees(plex(WEIGHTED % 3), 4000)], declared)
    assert not fits([tree["label"] for tree in grammar_trees(plex(WEIGHTED % 4), 4000)], declared)


def test_random_functions_follow_their_laws_independently(plex):
    grammar = plex("""
        global u = uniform(2, 5)  global v = uniform(2, 5)  global g = normal(10, 2)  global i = randint(-1, 2)
        global c = chance(0.2)  global w = choice("x": 3, "y": 0, "z": 1)  global twice = randint(0, 1) + randint(0, 1)
        nape n { rule r { } }  start n""")
    trees = grammar_trees(grammar, 3000)
    drawn = {name: [tree["globals"][name] for tree in trees] for name in trees[0]["globals"]}
    assert stats.kstest(drawn["u"], stats.uniform(2, 3).cdf).pvalue > 1e-4
    assert stats.kstest(drawn["g"], stats.norm(10, 2).cdf).pvalue > 1e-4
    assert stats.pearsonr(drawn["u"], drawn["v"]).pvalue > 1e-4
    assert fits(drawn["i"], dict.fromkeys(range(-1, 3), 1))
    assert fits(drawn["c"], {True: 1, False: 4})
    assert fits(drawn["w"], {"x": 3, "z": 1})
    assert fits(drawn["twice"], {0: 1, 1: 2, 2: 1})


@pytest.mark.parametrize(
    ("inside", "outside", "stays_even"), [("ensure {}", "", True), ("", "require {}", False)]
)
def test_ensure_keeps_a_distribution_that_require_moves(plex, inside, outside, stays_even):
    apart = "not has(a: disc, b: disc where overlaps(a, b))"
    grammar = plex(f"""
        nape n {{ k = randint(2, 5)
            rule r {{
                for i in range(k) {{ part d[i]: disc  place d[i].center at (uniform(0, 90), uniform(0, 90)) }}
                {inside.format(apart)} }} }}
        start n  label size = k  label clear = {apart}  {outside.format(apart)}""")
    trees = grammar_trees(grammar, 500)
    assert {tree["labels"]["clear"] for tree in trees} == {"true"}
    assert fits([tree["label"] for tree in trees], dict.fromkeys("2345", 1)) == stays_even


def test_a_figure_that_leaves_the_canvas_is_drawn_again_unless_it_may_be_clipped(plex):
    grammar = "nape n { rule r { part bar } }  start n place origin at (uniform(0, 256), 0)"
    assert 210 < max(tree["nodes"][0]["bbox"][0] for tree in grammar_trees(plex(grammar), 300)) <= 216
    clipped = grammar_trees(plex("canvas { clip = true } " + grammar), 300)
    assert max(tree["nodes"][0]["bbox"][0] for tree in clipped) > 250


def test_an_occasional_oversize_tree_is_drawn_again_and_counted(plex):
    owner = generator_for(
        plex("""nape chain { n = choice(3: 3, 5000: 1)
            rule more when n > 1 { part chain(n = n - 1) }  rule last when n == 1 { } }  start chain""")
    )
    made = [owner.make(number) for number in range(20)]
    assert {len(one.tree["nodes"]) for one in made} == {3}
    assert sum(one.oversize for one in made) > 0
