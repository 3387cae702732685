"""Whatever is written, the answer is a sample or a PolgenError. POLGEN_FUZZ=N makes each test N times as long."""

import os
import random
import re
from contextlib import suppress

import orjson
import pytest

from polgen.derivation.attempt import attempt
from polgen.derivation.draws import Sampling
from polgen.derivation.rejection import Rejected
from polgen.derivation.tree import to_tree
from polgen.errors import PolgenError, Source
from polgen.language.compiler import compile_grammar
from polgen.language.functions import FUNCTIONS
from polgen.language.parse.parser import parse_file
from polgen.language.runtime import OutOfWork, Run
from polgen.language.sources import Sources
from polgen.language.types import type_of
from polgen.render.painter import paint
from tests.support import CASES

LENGTH = int(os.environ.get("POLGEN_FUZZ", "1"))
TOKEN = re.compile(r'"[^"\n]*"|#.*|\w+(?:\.\d+)?|[=!<>]=|\S')
TEXTS = [
    path.read_text(encoding="utf-8")
    for folder in ("values", "tasks")
    for path in sorted((CASES / folder).glob("*.plex"))
]

SETTING = """
    global n = 2  global t = "ab"  global ns = [3, 1]  global ps = [(0, 0), (9, 4)]  global none = []
    global mixed = choice(1, "a", true)  global table = [[1], []]
    let same(v) = v  let first(v) = v[0]
    nape scene {{
        rule only {{
            for i in range(2) {{ part dot[i]: circle(radius = 4) at (6 * i, 0) }}
            part bar: line(through = ps) at (0, 0)
            let it = {0}
            {1}
        }}
    }}
    start scene
"""
USES = ["", "ensure it == it", "for v in it { }", "part c: circle(radius = 2) at it", "part c = it at (0, 0)"]
USES += [
    f"part c: {kind}({name} = it) at (0, 0)"
    for kind, name in [("curve", "through"), ("text", "text"), ("rect", "size")]
]
ATOMS = [
    "0",
    "1",
    "-1",
    "0.5",
    "1e308",
    "n",
    "t",
    "''",
    "'{}'",
    "true",
    "ns",
    "ps",
    "none",
    "[]",
    "mixed",
    "table",
]
ATOMS += ["dot", "dot[0]", "bar", "bar.last", "bar.color", "bar.dash", "(1, 2)", "(1e308, n)", "self", "v"]
FORMS = [f"(@ {sign} @)" for sign in ("+", "+", "-", "*", "/", "%", "==", "<", "and", "in")]
FORMS += [
    "(-@)",
    "(@, @)",
    "[@]",
    "[@, @]",
    "(@)[@]",
    "(@).radius",
    "(@ if @ else @)",
    "choice(@, @)",
    "range(@)",
]
FORMS += ["[@ for v in @]", "[v for i, v in @ where @]", "same(@)", "first(@)", "count(circle where @)"]
FORMS += [
    f"{name}({', '.join('@' * (len(form.parameters) + bool(form.more)))})"
    for name, forms in FUNCTIONS.items()
    for form in forms
]


def derived(text):
    """Raises PolgenError, or else gives the grammar and one attempt, which may have been thrown away."""
    source, problems = Source("fuzz", text), []
    grammar = compile_grammar(Sources(source, "fuzz", items=parse_file(source, problems), problems=problems))
    with suppress(Rejected, OutOfWork):
        derivation = attempt(grammar, Run(Sampling(), 100_000), b"fuzz", {})
        tree = to_tree(derivation, "0", "train")
        assert orjson.loads(orjson.dumps(tree)) == tree
        if grammar.width * grammar.height < 10**5:
            paint(tree, grammar.assets)
        return grammar, derivation
    return grammar, None


@pytest.mark.parametrize("seed", range(LENGTH))
def test_a_value_has_the_type_that_the_checker_gave_it(seed):
    draw, legal, accepted = random.Random(seed), list(ATOMS), 0
    for _ in range(250):
        # Built of what was legal before, so that deep expressions are not all wrong in their leaves.
        expression = re.sub("@", lambda _: draw.choice(draw.choice([ATOMS, legal])), draw.choice(FORMS))
        try:
            grammar, derivation = derived(SETTING.format(expression, ""))
        except PolgenError:
            continue
        accepted += 1
        legal.extend([expression] * (len(expression) < 80))
        let = grammar.symbols["scene"].rules[0].block.steps[3]
        with suppress(PolgenError):  # what it measures has since moved onto the canvas
            assert not derivation or type_of(let.value.run(derivation.nodes[0])) <= let.value.type, expression
        with suppress(PolgenError):
            derived(SETTING.format(expression, draw.choice(USES)))
    assert accepted > 20


@pytest.mark.parametrize("seed", range(LENGTH))
def test_a_grammar_with_a_token_changed_is_taken_or_refused_at_a_place(seed):
    draw, refused = random.Random(seed), 0
    for _ in range(60):
        tokens = [token for token in TOKEN.findall(draw.choice(TEXTS)) if token[0] != "#"]
        at, other = draw.randrange(len(tokens)), draw.choice(tokens)
        tokens[at : at + draw.randint(0, 1)] = draw.choice([[], [other], [draw.choice(ATOMS)]])
        try:
            derived(" ".join(tokens))
        except PolgenError as error:
            refused += 1
            assert all(problem.span for problem in error.diagnostics) and str(error)
    assert 0 < refused < 60
