"""A run of `polgen eval` that release 2 stored, with the report that it gave. These files are never made again."""

import json
from pathlib import Path

import pytest

from tests.support import run

STORED = Path(__file__).parent / "release-2" / "eval"


def leaves(value, path=()):
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return {at: leaf for key, item in pairs for at, leaf in leaves(item, (*path, key)).items()}
    return {path: value}


def test_it_gives_the_report_that_it_gave(tmp_path):
    now = leaves(
        json.loads(run("eval-report", STORED, "--format", "json", "--html", tmp_path / "page.html").stdout)
    )
    then = leaves(json.loads((STORED / "report.json").read_bytes()))
    assert {path: now[path] for path in then} == pytest.approx(then)
    assert (tmp_path / "page.html").read_text(encoding="utf-8").count("data:image/png") == 2
