"""Each page's examples run, in a folder of its own, and its links lead somewhere."""

import re

import pytest

from tests.doc_examples import BLOCK, examples, run_examples
from tests.support import ROOT

MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *MANUAL]
WITH_MODELS = ("evaluating", "inspect", "lmms-eval", "trl")  # tests/evaluation runs these


@pytest.mark.full
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples(page) and page.stem not in WITH_MODELS],
    ids=lambda page: page.stem,
)
def test_examples_run(page, tmp_path):
    run_examples(page, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in MANUAL if f"(docs/{page.name})" not in readme] == []


def test_the_tutorial_quotes_the_policeman_as_he_is():
    grammar = (ROOT / "grammars/policeman.plex").read_text()
    quotes = [
        code
        for kind, title, code in BLOCK.findall((ROOT / "docs/tutorial.md").read_text())
        if (kind, title) == ("plex", "")
    ]
    assert quotes and [code for code in quotes if code not in grammar] == []
