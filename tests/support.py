"""What many tests need: five lines of the language in, and trees, pictures or messages out."""

import hashlib
import json
import subprocess
import sys
import time
from pathlib import Path

from click.testing import CliRunner

from polgen.cli import cli
from polgen.generation import recipes

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
POLGEN = [sys.executable, "-m", "polgen"]


def generator_for(grammar, **options):
    """`grammar` is a path or a bundled name; `options` are those of `Overrides`."""
    return recipes.load(grammar).generator(recipes.Overrides(**options))


def grammar_trees(grammar, count, **options):
    """The trees of the first samples, with no pictures or files. Such as settings=[("depth", "3")], seed=1."""
    generator = generator_for(grammar, **options)
    return [generator.make(number).tree for number in range(count)]


def run(*arguments, status=0):
    """Runs a command in this process. The result has `stdout` and `stderr`."""
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, prog_name="polgen")
    assert result.exit_code == status, result.output
    return result


def run_process(*arguments, status=0, **popen):
    result = subprocess.run([*POLGEN, *map(str, arguments)], capture_output=True, encoding="utf-8", **popen)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result


def contents(folder):
    """Every file and folder below, for comparing as `diff -r` does."""
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def stored_trees(folder):
    return [
        json.loads(path.read_bytes())
        for path in sorted(folder.glob("trees/*/*/*.json"), key=lambda p: p.name)
    ]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def reseal(folder):
    """Makes the checksums fit files that a test has edited, as though polgen had written them so."""
    for sums in folder.rglob("checksums.sha256"):
        paths = [line[66:] for line in sums.read_text(encoding="utf-8").splitlines()]
        lines = (
            f"{hashlib.sha256((sums.parent / path).read_bytes()).hexdigest()}  {path}\n" for path in paths
        )
        sums.write_bytes("".join(lines).encode())
