"""Grammars as people's editors save them, and as nobody would write them."""

import random
import re
import unicodedata

import pytest

from polgen import bundled
from polgen.analysis.trials import Trials
from polgen.derivation.tree import to_tree
from polgen.errors import PolgenError
from polgen.language.compiler import compile_grammar
from polgen.language.sources import read_sources
from polgen.render.painter import paint
from tests.support import contents, run

CLEAN = """primitive café "art/é.png"
nape n {
    rule r { part café(rotate = uniform(0, 90)) }
}
start n
label kind = "arrêt de bus"
"""
SAVED_AS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "non-breaking": CLEAN.replace(" ", "\u00a0").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "backslash": CLEAN.replace("/", "\\").encode(),
    "tabs": CLEAN.replace("    ", "\t").encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_gives_the_dataset_of_the_clean_file(form, plex, tmp_path):
    path = plex("")
    (path.parent / "art").mkdir()
    (path.parent / "bar.png").rename(path.parent / "art" / "é.png")
    made = []
    for name, data in (("clean", CLEAN.encode()), ("other", SAVED_AS[form])):
        path.write_bytes(data)
        run("generate", path, "-n", 3, "--out", tmp_path / name)
        made.append(contents(tmp_path / name))
    if form == "tabs":  # source/ keeps them, and the sums follow
        made = [
            {path: data for path, data in files.items() if path.startswith(("images", "trees"))}
            for files in made
        ]
    assert made[0] == made[1]
    assert "images/train/arrêt de bus/000000.png" in made[0]


@pytest.mark.full
@pytest.mark.parametrize("name", ["policeman", "street", "house", "tree"])
def test_no_mutation_gives_a_traceback(name, tmp_path):
    words = re.findall(r'\s+|"[^"\n]*"|[\w.]+|.', re.sub("#.*", "", bundled.locate(name).read_text()))
    solid = [position for position, word in enumerate(words) if word.strip()]
    odd = ["0", "-1", "1e300", "1e-300", '""', "true", "self", "rule", "{", ")", "'", "\0", "é", "count(x)"]
    chance, path, compiled = random.Random(name), tmp_path / "mutant.plex", 0
    for _ in range(60):
        mutant = words.copy()
        position = chance.choice(solid)
        alike = [words[other] for other in solid if words[other][0].isalpha() == words[position][0].isalpha()]
        mutant[position] = chance.choice(["", chance.choice(odd), chance.choice(alike), chance.choice(alike)])
        path.write_text("".join(mutant), encoding="utf-8")
        try:
            grammar = compile_grammar(read_sources(path))
        except PolgenError as error:
            assert re.match(r".+:\d+:\d+: (error|warning): ", str(error))
            continue
        compiled += 1
        if derivation := Trials(grammar).run().derivation:
            paint(to_tree(derivation, "", ""), grammar.assets, with_mask=True)
    assert 0 < compiled < 60
