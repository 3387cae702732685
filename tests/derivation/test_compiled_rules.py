"""What Python's own compiler could get in the way of: its limits on nesting, its names, and its warnings."""

import gc
import random
import warnings
import weakref
from ast import literal_eval
from fractions import Fraction
from itertools import product

import pytest

from polgen.derivation import statements
from polgen.derivation.sampler import derive
from polgen.errors import PolgenError, Source
from polgen.language.compiler import compile_grammar
from polgen.language.functions import FUNCTIONS
from polgen.language.functions.numbers import nine_decimals
from polgen.language.limits import MAX_DEPTH, MAX_LOOPS
from polgen.language.parse.parser import parse_file
from polgen.language.sources import Sources
from tests.support import generator_for, grammar_trees


def nodes_of(text):
    source = Source("test", text)
    grammar = compile_grammar(Sources(source, "test", items=parse_file(source, [])))
    return derive(grammar, (0,), max_attempts=2).nodes


def nodes_of_rule(block):
    return nodes_of(
        f"nape leaf {{ n = 0  rule r {{ }} }}\nnape top {{ it = 0  rule r {{\n{block}\n}} }}\nstart top"
    )


@pytest.mark.parametrize("depth", [13, 14, 15, 29, 90])
def test_loops_deeper_than_python_allows(depth):
    """The first and the last loop have two rounds each."""
    loops = "".join(f"for i{n} in range({2 if n in (0, depth - 1) else 1}) {{ " for n in range(depth))
    inside = (
        "[sum(" * (MAX_LOOPS - 1) + "[[1][0] for v in range(1)]" + ") for v in range(1)]" * (MAX_LOOPS - 1)
    )
    top, *leaves = nodes_of_rule(
        f"let total = 0  {loops} set total = total + {inside}[0]"
        f"  part p[total]: leaf(n = 10 * i0 + i{depth - 1}) at (0, 0) {'}' * depth}  set it = total"
    )
    assert top.attributes["it"] == 4
    assert {leaf.name: leaf.attributes["n"] for leaf in leaves} == {
        "p[1]": 0,
        "p[2]": 1,
        "p[3]": 10,
        "p[4]": 11,
    }


def test_a_fault_deep_in_loops_has_its_place():
    with pytest.raises(PolgenError, match=r"test:4:12: error: '1 / i' divides by zero"):
        nodes_of_rule("for i in range(1) { " * 40 + "\nset it = 1 / i" + " }" * 40)


def test_the_deepest_expression_in_the_deepest_block():
    expression = "(0 if it > 5 else 1 if it > 4 else " * 95 + "7" + ")" * 95
    (top,) = nodes_of_rule("when it == 0 { " * 95 + f"set it = {expression}" + " }" * 95)
    assert top.attributes["it"] == 7


def test_a_name_of_the_grammar_is_no_name_of_python():
    names = ["node", "run", "v1", "v2", "attributes", "draws", "error", "__import__", "None", "compiled"]
    lets = "  ".join(f"let {name} = it + {number}" for number, name in enumerate(names))
    (top,) = nodes_of_rule(f"{lets}  set it = {' + '.join(names)}")
    assert top.attributes["it"] == 45


def test_an_ensure_sees_a_let_as_it_was_there():
    (top,) = nodes_of_rule("let a = randint(0, 9)  ensure a == 3  set a = a + 1  set it = a")
    assert top.attributes["it"] == 4


def test_a_wrong_index_of_a_constant_gives_no_warning_of_python():
    with warnings.catch_warnings(action="error"), pytest.raises(PolgenError, match="needs a whole number"):
        nodes_of_rule("let a = 'abc'[1.5]")


def test_the_deepest_tree():
    chain = "nape link {{ n = 1  rule r {{ when n < {} {{ part link(n = n + 1) }} }} }}  start link"
    assert len(nodes_of(chain.format(MAX_DEPTH))) == MAX_DEPTH
    with pytest.raises(PolgenError, match="more than 2,000 deep"):
        nodes_of(chain.format(MAX_DEPTH + 1))


def test_nine_decimals_are_those_of_round():
    draw = random.Random(0)
    ties = [(draw.randrange(-(10**10), 10**10) + 0.5) / 1e9 for _ in range(5_000)]
    for number in [0.0, -0.0, -1e-12, *ties, *(draw.uniform(-99, 99) for _ in range(20_000))]:
        assert repr(nine_decimals(number)) == repr(round(number, 9) + 0.0)


@pytest.mark.parametrize("base", [-3, -2.5, -1, -0.1, 0.1, 0.5, 1, 2.0, 7, 1.1, 1e-3])
def test_a_whole_power_is_exact(base):
    power = FUNCTIONS["pow"][0].apply
    for exponent in range(-18, 19):
        exact = Fraction(base) ** exponent
        expected = int(exact) if exact.denominator == 1 and abs(exact) < 2**53 else float(exact)
        assert repr(power(base, exponent)) == repr(power(base, float(exponent))) == repr(expected)


@pytest.mark.full
@pytest.mark.parametrize("most_steps", [1, 4])
@pytest.mark.parametrize("name", ["policeman", "street", "tree", "maze", "bongard"])
def test_a_rule_in_pieces_does_what_it_does_whole(monkeypatch, name, most_steps):
    whole = grammar_trees(name, 2)
    monkeypatch.setattr(statements, "_MOST_STEPS", most_steps)
    assert grammar_trees(name, 2) == whole


def test_a_rule_too_long_for_one_function():
    parts = "\n".join(f"part p{n}: leaf(n = first + {n}) at ({n}, 0)" for n in range(400))
    top, *leaves = nodes_of_rule(f"let first = 7  when it == 0 {{ {parts}  set first = 9 }}  set it = first")
    assert top.attributes["it"] == 9
    assert [(leaf.attributes["n"], leaf.x) for leaf in leaves] == [(7 + n, n) for n in range(400)]


EDGES = ["0", "0.0", "1", "1.0", "-2.5", "0.5", "-3", "9007199254740991", "1e16", "1.7e308", "-1.7e308"]


@pytest.mark.parametrize("name", ["min", "max", "floor", "ceil", "round"])
def test_a_function_in_line_gives_what_its_call_gives(name):
    function = FUNCTIONS[name][0]
    cases = list(product(EDGES, repeat=len(function.parameters)))
    written = ", ".join(f"{name}({', '.join(case)})" for case in cases)
    expected = [function.apply(*map(literal_eval, case)) for case in cases]
    assert repr(
        nodes_of(f"nape top {{ it = [{written}]  rule r {{ }} }}  start top")[0].attributes["it"]
    ) == repr(expected)


@pytest.mark.parametrize("sign", "+-*/%")
def test_a_constant_operand_gives_what_a_variable_gives(sign):
    def outcome(statements):
        try:
            return repr(nodes_of_rule(statements)[0].attributes["it"])
        except PolgenError as error:
            return error.diagnostics[0].code

    for left, right in product(["9007199254740991", "-1.7e308"], ["1", "-3", "0.5", "2.5", "1.7e308"]):
        lets = f"let a = {left}  let b = {right}"
        assert outcome(f"{lets}  set it = a {sign} {right}") == outcome(f"{lets}  set it = a {sign} b")


def test_compiled_rules_do_not_keep_their_grammar_alive():
    generator = generator_for("policeman")
    generator.make(0)
    grammar = weakref.ref(generator.grammar)
    del generator
    gc.collect()
    assert grammar() is None
