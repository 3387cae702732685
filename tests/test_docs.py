"""Runs each page's examples in order, in a folder of its own.

A `sh` or `python` block must succeed. A block with title="NAME" is saved under that name first.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)

# One process for a page, since a Python block may use the names of those before it.
RUNNER = """
def run_page():
    import json, pathlib, subprocess, sys

    for kind, title, code in json.loads(sys.argv[1]):
        if title:
            pathlib.Path(title).parent.mkdir(parents=True, exist_ok=True)
            pathlib.Path(title).write_text(code, encoding="utf-8")
        elif kind == "python":
            exec(code, globals())
        else:
            subprocess.run(["bash", "-eo", "pipefail", "-c", code], check=True)

run_page()
"""


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(kind, title, code) for kind, title, code in blocks if title or kind in ("sh", "python")]


@pytest.mark.full
@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.stem)
def test_examples_run(page, tmp_path):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment["HF_DATASETS_OFFLINE"] = "1"
    command = [sys.executable, "-c", RUNNER, json.dumps(examples(page))]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_tutorial_quotes_the_policeman_as_he_is():
    grammar = (ROOT / "grammars/policeman.plex").read_text()
    quotes = [
        code
        for kind, title, code in BLOCK.findall((ROOT / "docs/tutorial.md").read_text())
        if (kind, title) == ("plex", "")
    ]
    assert quotes and [code for code in quotes if code not in grammar] == []
