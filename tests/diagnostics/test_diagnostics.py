"""Each faulty file lies beside its exact messages. After a change of wording: POLGEN_UPDATE_GOLDEN=1 pytest."""

import ast
import csv
import json
import os
import re
from pathlib import Path

import pytest

from polgen.api.validation import validation_of
from tests.support import CASES, ROOT, run

HERE = Path(__file__).parent
FILES = sorted([*HERE.glob("grammars/*.plex"), *HERE.glob("recipes/*.yaml")])
OF_A_RUN = ("not-compiled", "stray")  # no grammar or recipe causes these
SLOW = ("rare_open_ring", "too_much_work", "unbounded")
BAD_CASES = list(csv.DictReader((CASES / "bad" / "expected.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize(
    "path",
    [pytest.param(path, marks=[pytest.mark.full] * (path.stem in SLOW)) for path in FILES],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_messages_are_the_golden_ones(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    diagnostics = validation_of(path.name).diagnostics
    text = "".join(f"[{diagnostic.code}]\n{diagnostic}\n\n" for diagnostic in diagnostics)
    if os.environ.get("POLGEN_UPDATE_GOLDEN"):
        path.with_suffix(".txt").write_text(text, encoding="utf-8")
    assert text and text == path.with_suffix(".txt").read_text(encoding="utf-8")


def test_every_kind_of_diagnostic_has_a_golden_file():
    packages = ("language", "derivation", "analysis", "generation")
    files = [path for package in packages for path in (ROOT / "polgen" / package).rglob("*.py")]
    codes = set()
    for path in [*files, ROOT / "polgen" / "errors.py", *(ROOT / "polgen").glob("yaml_*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1]
            if name in ("Diagnostic", "fault", "error", "warn", "failed", "Undefined") and len(call.args) > 1:
                codes.add(getattr(call.args[0], "value", None))
    codes = {code for code in codes if isinstance(code, str) and " " not in code} - {"error", *OF_A_RUN}
    golden = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("*/*.txt"))
    assert len(codes) > 50
    assert {code for code in codes if f"[{code}]" not in golden} == set()


def test_a_grammar_over_the_size_limit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("large.plex").write_text("# padding\n" * 250_000)
    (problem,) = json.loads(run("validate", "large.plex", "--format", "json", status=1).stdout)["diagnostics"]
    printed = run("validate", "large.plex", status=1).stderr
    golden = (HERE / "grammars" / "too_large.txt").read_text()
    assert f"[{problem['code']}]\n{printed}".startswith(golden)


def test_a_class_whose_question_varies(tmp_path):
    printed = run("generate", "counting", "-n", 1, "--out", tmp_path).stderr
    golden = (HERE / "grammars" / "question_varies.txt").read_text()
    assert f"[question-varies]\n{printed}".startswith(golden)


@pytest.mark.parametrize("case", BAD_CASES, ids=lambda case: case["file"])
def test_illegal_grammar_is_refused_at_its_line(case):
    errors = re.findall(
        r"\.plex:(\d+):\d+: error: (.*)", run("validate", CASES / "bad" / case["file"], status=1).stderr
    )
    assert any(line in case["lines"].split(",") and case["mentions"] in message for line, message in errors)


def test_json_gives_editors_the_place_of_each_diagnostic():
    path = CASES / "bad" / "unknown_symbol.plex"
    result = json.loads(run("validate", path, "--format", "json", status=1).stdout)
    (problem,) = result["diagnostics"]
    assert (problem["file"], problem["severity"], problem["hint"]) == (
        str(path),
        "error",
        "did you mean 'bar'?",
    )
    assert [problem[key] for key in ("line", "column", "end_line", "end_column")] == [4, 14, 4, 17]
    assert result["grammars"] == [{"file": str(path), "valid": False, "report": None}]
