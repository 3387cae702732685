"""Lists, points and texts, with Python as the judge."""

import math
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from polgen.derivation.sampler import derive
from polgen.errors import PolgenError, Source
from polgen.language.compiler import compile_grammar
from polgen.language.parse.parser import parse_file
from polgen.language.sources import Sources
from tests.support import grammar_trees


def compiled(text, before=""):
    source = Source("test", f"{before}\nglobal it = {text}\nnape n {{ rule r {{ }} }}  start n")
    return compile_grammar(Sources(source, "test", items=parse_file(source, [])))


def value_of(text, before=""):
    return derive(compiled(text, before), (0,)).globals["it"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[] + [1] + []", [1]),
        ("[[], [1]][1][-1]", 1),
        ("[10, 20, 30][4 / 2]", 30),
        ("range(2, 5) + range(0) + range(3, 1)", [2, 3, 4]),
        ("[[i, x] for i, x in [5, 6] where i > 0]", [[1, 6]]),
        ("[b for a in [[1, 2], [], [3]] for b in a]", [1, 2, 3]),
        ("[x for x in [x + 1 for x in [1]]]", [2]),
        ("[c + c for c in 'ab']", ["aa", "bb"]),
        ("len([i for i in range(200000) where i < 2])", 2),
        ("[2 in [1] + [2], [1] in [[1]], (1, 2) not in [(2, 1)], 'ell' in 'hello']", [True] * 4),
        ("-((1, 2) + (3, 4) * 2 - 2 * (1, 0)) / 2", (-2.5, -5)),
        ("sum([(1, 2), (3, 4)])", (4, 6)),
        ("[sum([]), sum([true, false, true]), sum([0.1, 0.2, 0.3])]", [0, 2, 0.1 + 0.2 + 0.3]),
        ("[any([]), all([])]", [False, True]),
        ("[min(['b', 'a']), reverse('abc'), 'abc'[-1], slice('abcd', 1, -1)]", ["a", "cba", "c", "bc"]),
        ("sort([(2, 1), (1, 3), (1, 2)])", [(1, 2), (1, 3), (2, 1)]),
        ("distinct([[1], [2], [1]])", [[1], [2]]),
        ("replace([1, 2, 3], -1, 9) + flatten([[4], [], [5]])", [1, 2, 9, 4, 5]),
        ("[floor(-0.5), ceil(-0.5), pow(2, -1), pow(-2, 3), pow(9, 0.5), pow(0, 0)]", [-1, 0, 0.5, -8, 3, 1]),
        ("joined([str(6 / 2), str(0.1 + 0.2), str(true), str([(1, 2.5)])], ' ')", "3 0.3 true [(1, 2.5)]"),
        ("format('{{{}}} {:03} {:.0f} {:.2f}', 'a', -7, 2.5, -0.001)", "{a} -07 2 0.00"),
        ("rgb(255, 0, 0, 0.5) + rgb(0, 0, 255, 1)", "#ff000080#0000ff"),
        ("[angle((0, 0), p) for p in [(1, 0), (1, -1), (-1, 0), (0, 1), (0, 0)]]", [0, 45, 180, 270, 0]),
        ("[polar(2, 30), polar(1, 180)]", [(round(math.sqrt(3), 6), -1), (-1, 0)]),
        ("distance((1, 1), (4, 5))", 5),
    ],
    ids=lambda value: str(value)[:30],
)
def test_value(text, expected):
    assert value_of(text) == expected


@settings(max_examples=40)
@given(st.lists(st.integers(-5, 5), min_size=1, max_size=6), st.integers(-8, 8), st.integers(-8, 8))
def test_lists_are_as_in_python(xs, a, b):
    text = """[sort(xs), sort(range(len(xs)), xs), reverse(xs), distinct(xs), slice(xs, a, b),
        [min(xs), max(xs), sum(xs), find(xs, xs[-1])], [x * y for x in xs for y in xs where x < y]]"""
    assert value_of(text, f"global xs = {xs}  global a = {a}  global b = {b}") == [
        sorted(xs),
        sorted(range(len(xs)), key=xs.__getitem__),
        xs[::-1],
        list(dict.fromkeys(xs)),
        xs[a:b],
        [min(xs), max(xs), sum(xs), xs.index(xs[-1])],
        [x * y for x in xs for y in xs if x < y],
    ]


@pytest.mark.parametrize(
    ("text", "outcomes"),
    [
        ("[pick([4, 5, 6])]", [(4,), (5,), (6,)]),
        ("shuffle(range(4))", list(permutations(range(4)))),
        ("sample(range(4), 2)", list(permutations(range(4), 2))),
        (
            "[randint(0, 1) for i in range(2) for j in [0, 0]]",
            [tuple(map(int, f"{n:04b}")) for n in range(16)],
        ),
        ("[coin(), coin()] + both()", [tuple(map(int, f"{n:04b}")) for n in range(16)]),
    ],
)
def test_draws_are_even_and_independent(text, outcomes):
    grammar = compiled(text, "let coin() = randint(0, 1)  let both() = [coin(), coin()]")
    seen = Counter(tuple(derive(grammar, (number,)).globals["it"]) for number in range(2400))
    assert set(seen) == set(outcomes)
    assert chisquare(list(seen.values())).pvalue > 1e-4


@pytest.mark.parametrize(
    ("before", "text", "code"),
    [
        ("global a = range(60000)", "a + a", "list-size"),
        ("global a = range(90000)", "[a for i in range(20)]", "list-size"),
        ("global a = range(90000)", "flatten([a, a])", "list-size"),
        ("let twice(a) = [a, a]", "twice(" * 30 + "1" + ")" * 30, "list-size"),
        ("let twice(a) = a + a", "twice(" * 30 + "'x'" + ")" * 30, "text-size"),
        ("global a = format('{:09999}', 1)", "joined(range(90000), a)", "text-size"),
        ("", "[i for i in range(1e12) where false]", "too-much-work"),
        ("global a = range(90000)", "[0 for i in a for j in a where false]", "too-much-work"),
        ("", "pow(10, 400)", "overflow"),
        ("", "pow(0, -1)", "zero-division"),
        ("", "sample([1], 2)", "range"),
        ("", "gap((1e308, 0), (0, 0))", "range"),
        ("", "pick([])", "empty-list"),
    ],
    ids=lambda value: value[:20],
)
def test_refused(before, text, code):
    with pytest.raises(PolgenError) as caught:
        value_of(text, before)
    assert code in [problem.code for problem in caught.value.diagnostics]


def test_a_constant_list_can_override_an_empty_one(plex):
    text = """
        nape row { gaps = []  rule only { part bar } }
        nape page { rule only { part row(gaps = [5, 6] if chance(1) else []) } }
        start page
        label total = sum(row.gaps)
    """
    assert grammar_trees(plex(text), 1)[0]["labels"] == {"total": "11"}


def test_an_empty_list_takes_the_type_of_what_is_put_in_it(plex):
    text = """
        nape row {
            names = []
            rule only {
                let seen = []
                for i, c in "ab" { set seen = seen + [(i, 1)]  set names = names + [c] }
                part bar at seen[-1]
            }
        }
        start row place origin at (0, 0)
        label joined = names[0] + names[1]  label left = bar.origin == (1, 1)
    """
    (tree,) = grammar_trees(plex(text), 1)
    assert tree["labels"] == {"joined": "ab", "left": "true"}
    assert tree["nodes"][0]["attributes"]["names"] == ["a", "b"]
    with pytest.raises(PolgenError, match="must be a number"):
        grammar_trees(plex(text + "label wrong = names[0] * 2"), 1)


def test_a_tree_shares_no_list_with_the_next(plex):
    first, second = grammar_trees(plex("global xs = [[1]]  nape n { at_ = (1, 2)  rule r { } }  start n"), 2)
    first["globals"]["xs"][0].append(2)
    assert second["globals"]["xs"] == [[1]] and second["nodes"][0]["attributes"]["at_"] == [1, 2]


def test_parts_as_lists(plex):
    (tree,) = grammar_trees(
        plex("""
        nape grid {
            before = []
            rule only {
                for r in [1, 0] { for c in range(3) {
                    set before = before + [len(cell)]
                    part cell[r][c]: circle(radius = 1 + 3 * r + c) at (20 * c, 20 * r)
                    when c == 2 { part mark[r]: disc at (60, 20 * r) }
                } }
                for i in range(0) { part none[i]: disc at (0, 0) }
            }
        }
        start grid
        label all = joined([n.radius for n in cell], "")  label row = joined([n.radius for n in cell[0]], "")
        label one = cell[1][2].radius  label marks = len(mark) + len(none)  label grew = before == range(6)
        """),
        1,
    )
    assert tree["labels"] == {"all": "456123", "row": "123", "one": "6", "marks": "2", "grew": "true"}
    assert tree["nodes"][1]["name"] == "cell[1][0]"
