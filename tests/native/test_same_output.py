"""The compiled modules against the Python that an install with no compiler runs."""

import gc
import random
import sys
from collections import Counter

import orjson
import pytest
from PIL import Image

from polgen import native
from polgen.dataset.layout import Row
from polgen.dataset.trees import encode_derivation, encode_tree
from polgen.derivation.attempt import attempt
from polgen.derivation.draws import Sampling, plain_uniform_hash
from polgen.derivation.rejection import Rejected
from polgen.derivation.tree import to_layers, to_tree
from polgen.errors import PolgenError
from polgen.language.runtime import Run
from polgen.render.painter import paint, paint_image
from polgen.render.seams import flush_pairs
from tests.native.random_grammars import random_grammar
from tests.support import generator_for

pytestmark = pytest.mark.full

LEAF = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><path d="M0 0H20V10z" fill="#4a4"/></svg>'
)


@pytest.fixture
def grammar_of(tmp_path):
    (tmp_path / "dust").mkdir()
    Image.new("RGB", (8, 6), "#c96").save(tmp_path / "tile.png")
    Image.new("LA", (5, 9), (200, 90)).save(tmp_path / "dust/faint.png")
    Image.frombytes("1", (8, 2), b"\x0f\x35").save(tmp_path / "dust/bits.xbm")
    (tmp_path / "leaf.svg").write_text(LEAF)

    def compile_text(text):
        (tmp_path / "g.plex").write_text(text, encoding="utf-8")
        return generator_for(tmp_path / "g.plex").grammar

    return compile_text


def outcome(grammar, key):
    """All that is made of one attempt, or why nothing is."""
    try:
        derivation = attempt(grammar, Run(Sampling(), 1e7), key, {})
    except Rejected as rejected:
        return {"fault": rejected.reason.kind, "detail": rejected.detail}
    except PolgenError as error:
        return {"fault": error.diagnostics[0].code, "detail": str(error)}
    tree, layers = to_tree(derivation, "7", "test"), to_layers(derivation)
    painting, image = paint(tree, grammar.assets, with_mask=True), paint_image(layers, grammar.assets)
    file = encode_derivation(derivation, Row.of(tree))
    assert file == encode_tree(tree)
    assert image == painting.image == paint(orjson.loads(file), grammar.assets).image
    return {
        "tree": repr(tree),
        "file": file,
        "pixels": painting.scanlines.tobytes(),
        "padded": image.tobytes("raw", "RGBX"),
        "mask": (painting.mask.dtype, painting.mask.tobytes()),
        "visible": painting.visible,
        "seams": flush_pairs(layers),
    }


def same_outcome(grammar, key):
    assert native.compiled, "the modules are not compiled"
    compiled = outcome(grammar, key)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(native, "compiled", None)
        assert compiled == outcome(grammar, key)
    return compiled


def test_random_grammars(grammar_of):
    met = Counter()
    for seed in range(40):
        grammar = grammar_of(random_grammar(seed))
        for key in (b"a", b"b"):
            made = same_outcome(grammar, key)
            met[made.get("fault") or ("seams" if made["seams"] else "plain")] += 1
    assert met["seams"] > 10 and met["plain"] > 10 and met["ring"] and met["overflow"], met


@pytest.mark.parametrize("name", ["policeman", "house", "ship", "street", "tree"])
def test_bundled_grammars(name):
    grammar = generator_for(name).grammar
    assert sum("tree" in same_outcome(grammar, bytes([key])) for key in range(5))


@pytest.mark.parametrize(
    ("statements", "code"),
    [
        (
            "when chance(1) { join a.top, b.top }  place a.top at (0, 0)  place b.top at (1, 1)",
            "placed-twice",
        ),
        ("when chance(0) { join a.top, b.top }", "loose-part"),
    ],
)
def test_faults_of_layout(grammar_of, statements, code):
    parts = "part a: circle(radius = 3)  part b: circle(radius = 3)"
    grammar = grammar_of(f"nape n {{ rule only {{ {parts}  {statements} }} }}  start n")
    assert same_outcome(grammar, b"")["fault"] == code


def test_a_long_chain_of_ties_and_a_mask_of_two_bytes(grammar_of):
    grammar = grammar_of("""
        canvas { clip = true }
        primitive tile "tile.png"
        nape chain {
            points far
            left = 140
            rule more when left > 0 { part rest: chain(left = left - 1)  part tile
                                      join rest.far, tile.left  tie far = rest.far }
            rule last when left == 0 { part tile  tie far = tile.right }
        }
        start chain
    """)
    made = same_outcome(grammar, b"")
    assert made["mask"][0].itemsize == 2
    assert {tuple(joint["ends"][0]) for joint in orjson.loads(made["file"])["joints"]} == {(141, "right")}


def test_numbers_of_every_size_are_written_alike(grammar_of):
    grammar = grammar_of("""
        canvas { width = 8  height = 8  clip = true }
        nape n { rule only {
            for i in range(-11, 14) {
                let size = pow(10, i)
                part p[i + 11]: circle(radius = uniform(0.1, 1), thickness = 0, scale = size) at (0, 0)
            }
        } }
        start n place origin at (0, 0)
    """)
    for key in range(10):
        assert b"[1e-10,0.0,0.0," in same_outcome(grammar, bytes([key]))["file"]


def test_the_hash_is_that_of_hashlib():
    draw = random.Random(0)
    for length in [*range(400), 10_000]:  # past the ends of three blocks
        address = draw.randbytes(length)
        assert native.compiled.uniform_hash(address) == plain_uniform_hash(address)
    with pytest.raises(TypeError):
        native.compiled.uniform_hash("text")


def test_the_compiled_modules_keep_no_memory(grammar_of):
    grammars = [grammar_of(random_grammar(seed)) for seed in range(3)] + [generator_for("policeman").grammar]

    def blocks_after(rounds):
        for grammar in grammars * rounds:
            outcome(grammar, b"a")
        gc.collect()
        sys._clear_type_cache()  # it keeps the names that were looked up
        return sys.getallocatedblocks()

    warm = blocks_after(3)
    assert blocks_after(12) - warm < 12
