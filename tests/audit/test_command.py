import json
import pickle
import shutil

import pytest

from polgen.audit.audited import AuditedDataset
from polgen.audit.conditions import SplitConditions
from polgen.dataset.reader import DatasetFolder
from tests.audit.datasets import TOWER, edit_tree, generate
from tests.support import contents, run, run_process

MARKUP = "<img src=x onerror=alert(1)>&amp;"
RECIPE = f"""
splits:
  train:
    n: 120
    where: mark != "{MARKUP}" or tall
  test: {{n: 20}}
"""


@pytest.fixture(scope="module")
def tied(tmp_path_factory):
    grammar = f'global mark = choice("{MARKUP}": 2, "plain": 1)' + TOWER.replace('"short"', '"矮 & low"')
    return generate(tmp_path_factory.mktemp("tied"), grammar, recipe=RECIPE)


def test_text_names_the_finding_and_changes_nothing(tied):
    before = contents(tied)
    text = run("audit", tied, status=1).stdout
    assert "shortcuts: 'mark' predicts the class in 'train'" in text
    assert text.endswith("\n1 finding\n")
    assert "spot[1].color" not in text
    assert "spot[1].color" in run("audit", tied, "--all-features", status=1).stdout
    assert contents(tied) == before


@pytest.mark.full
def test_json_is_the_same_whatever_the_workers(tied):
    alone = run("audit", tied, "--format", "json", "--workers", 1, status=1).stdout
    assert run_process("audit", tied, "--format", "json", "--workers", 2, status=1).stdout == alone
    report = json.loads(alone)
    assert " ".join(report) == (
        "format grammar label samples findings checks duplicates balance conditions hidden deciding_draws"
        " features effort blind_guess"
    )
    assert " ".join(report["findings"][0]) == "check message names splits samples"
    assert " ".join(report["features"][0]) == "name kind role samples accuracy baseline p_value splits"


@pytest.mark.full
def test_the_page_is_one_file_in_which_text_stays_text(tied, tmp_path):
    from playwright.sync_api import sync_playwright

    path = tmp_path / "new" / "audit.html"
    run("audit", tied, "--html", path, status=1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 400, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        assert page.inner_text("h1") == "Audit of data 1 finding"
        assert f'"{MARKUP}"' in page.locator(".finding .name").all_inner_texts()
        assert "矮 & low" in page.inner_text(".finding .legend")
        assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [48] * (6 + 6)
        assert page.evaluate("document.documentElement.scrollWidth") == 400
        browser.close()


@pytest.mark.parametrize("flags", [("-n", 1), ("-n", 3), ("-n", 20, "--where", "tall")])
def test_a_tiny_or_one_class_dataset(tmp_path, flags):
    result = run("audit", generate(tmp_path, TOWER, *flags), "--html", tmp_path / "audit.html")
    assert result.stdout.endswith("no findings\n")
    assert "no findings" in (tmp_path / "audit.html").read_text(encoding="utf-8")


def test_the_rule_is_the_class_where_there_is_no_label(tmp_path):
    grammar = "nape figure { rule small { part tile }  rule large { part tile(scale = 2) } }  start figure"
    report = json.loads(run("audit", generate(tmp_path, grammar, "-n", 30), "--format", "json").stdout)
    assert (report["deciding_draws"], list(report["balance"]["train"]["classes"])) == (
        ["rule"],
        ["large", "small"],
    )


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("images", lambda path: path.unlink()),
        ("images", lambda path: path.write_bytes(path.read_bytes()[:60])),
        ("trees", lambda path: path.write_text("{")),
        ("trees", lambda path: edit_tree(path, lambda tree: tree.update(nodes=[{}]))),
        ("trees", lambda path: edit_tree(path, lambda tree: tree.update(labels={}))),
        ("trees", lambda path: edit_tree(path, lambda tree: tree["globals"].update(paint={"a": 1}))),
        ("trees", lambda path: edit_tree(path, lambda tree: tree["nodes"][1].update(symbol="ghost"))),
    ],
)
def test_a_damaged_file_is_named(tmp_path, kind, damage):
    data = generate(tmp_path, TOWER, "-n", 5)
    path = next(data.glob(f"{kind}/*/*/000002.*"))
    damage(path)
    assert str(path) in run("audit", data, status=1).stderr


@pytest.mark.parametrize("damage", [lambda tree: tree.pop("twin_of"), lambda tree: tree.update(twin_of="-1")])
def test_a_twin_that_names_no_source(tmp_path, damage):
    run("twins", generate(tmp_path, TOWER, "-n", 2), "--out", tmp_path / "twins")
    (path,) = tmp_path.glob("twins/trees/*/*/000001.json")
    edit_tree(path, damage)
    assert str(path) in run("audit", tmp_path / "twins", status=1).stderr


def test_the_page_replaces_no_file_of_the_dataset(tied):
    before = contents(tied)
    assert "the dataset's own" in run("audit", tied, "--html", tied / "README.md", status=1).stderr
    assert contents(tied) == before


def test_the_audited_dataset_reaches_workers_that_are_not_forked(tied):
    audited = pickle.loads(pickle.dumps(AuditedDataset(DatasetFolder(tied))))
    assert list(SplitConditions(audited.plan, "train").tests) == [f'mark != "{MARKUP}" or tall']


def test_no_dataset(tmp_path):
    assert "is not a polgen dataset" in run("audit", tmp_path, status=1).stderr
