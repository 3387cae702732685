import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polgen.derivation.sampler import derive
from polgen.errors import PolgenError, Source
from polgen.language.compiler import compile_grammar
from polgen.language.parse.parser import parse_file
from polgen.language.sources import Sources
from tests.support import grammar_trees


def value_of(text):
    source = Source("test", f"global it = {text}\nnape n {{ rule r {{ }} }}  start n")
    grammar = compile_grammar(Sources(source, "test", items=parse_file(source, [])))
    return derive(grammar, (0,)).globals["it"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("-7 % 3", 2),
        ("2 - -.5e1", 7),
        ("1 < 2 <= 2 < 3", True),
        ("1 < 3 < 2", False),
        ("not 1 == 2 and false or true", True),
        ("'a' in ('b', 'a',)", True),
        ("2 not in (1, 3)", True),
        ("1 if false else 2 if true else 3", 2),
        ('"a" < "b"', True),
        ("'# not a comment'", "# not a comment"),
        ('"it’s"', "it’s"),
        ("round(2.5) + round(3.5) + round(-0.5)", 6),
        ("min(3, 1, 2) + max(1, 5) + abs(-2) + sqrt(16)", 12),
        ("sin(30) == 0.5 and cos(90) == 0 and sin(180) == 0", True),
        ("rgb(255, 128, 0)", "#ff8000"),
        ("hsv(120, 1, 1)", "#00ff00"),
        ("true or 1 / 0 > 1", True),
        ("false and sqrt(-1) > 1", False),
        ("9007199254740992 + 1 == 9007199254740992", True),
        ("(" * 100 + "1" + ")" * 100, 1),
        (" + ".join(["1"] * 3000), 3000),
        (" ".join(f"{n} if false else" for n in range(500)) + " 7", 7),
    ],
    ids=lambda value: str(value)[:30],
)
def test_value(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize("text", ["true + 1", "1 and true", "'a' + 1", "not 0", "1 == true", "1 % 0", "x"])
def test_refused(text):
    with pytest.raises(PolgenError):
        value_of(text)


sums = st.recursive(
    st.integers(1, 9).map(str),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from("+-*/%"), inner).map(" ".join),
        inner.map("({})".format),
        inner.map("-{}".format),
        st.tuples(inner, inner, st.sampled_from(["<", "==", ">="]), inner, inner).map(
            lambda parts: "({} if {} {} {} else {})".format(*parts)
        ),
    ),
    max_leaves=12,
)


@given(sums)
@settings(max_examples=200)
def test_arithmetic_is_pythons(text):
    try:
        expected = eval(text)
    except ZeroDivisionError:
        with pytest.raises(PolgenError, match="divides by zero"):
            value_of(text)
    else:
        assert value_of(text) == expected


def test_true_is_not_one_where_a_value_may_be_either(plex):
    grammar = plex("global g = choice(1, true)  nape n { rule r { } }  start n  label one = g == 1")
    assert {(repr(tree["globals"]["g"]), tree["label"]) for tree in grammar_trees(grammar, 20)} == {
        ("1", "true"),
        ("True", "false"),
    }
