import json
import shutil

import numpy as np
import pytest
from scipy.stats import binomtest

import polgen
from polgen.evaluation.comparison import paired_difference
from polgen.evaluation.report import highest_level_passed
from polgen.evaluation.runs import read_run
from tests.evaluation.stand_in import DOTS, completion, counts_right, replies, report
from tests.support import run

MARKUP = '</p><script>document.title = "run"</script><img src="x.png"> & <b>粗</b>'


def misses_at(*levels):
    return lambda asked: (
        completion(f"Answer: {asked.dots % 4 + 1}") if asked.level in levels else counts_right(asked)
    )


def test_scores_by_level_and_the_level_passed(server, out):
    server.respond = misses_at(3)
    printed = run(*server.command(out, level="1-4", n=5)).stdout
    found = report(out)
    assert (found["accuracy"], found["chance"], found["count"], found["unread"]) == (0.75, 0.25, 20, 0)
    assert found["pictures"] == 20
    assert found["interval"] == pytest.approx(list(binomtest(15, 20).proportion_ci(method="wilson")))
    assert {level: score["correct"] for level, score in found["by_level"].items()} == {
        "1": 5,
        "2": 5,
        "3": 0,
        "4": 5,
    }
    assert found["by_task"]["dots"]["by_level"] == found["by_level"]
    assert found["by_task"]["dots"]["highest_level_passed"] == 2
    assert json.loads(run("eval-report", out, "--format", "json").stdout) == found
    assert printed.startswith(run("eval-report", out).stdout)


@pytest.mark.parametrize(
    ("accuracy", "low", "passed"), [(0.625, 0.26, 2), (0.62, 0.5, None), (1.0, 0.21, None)]
)
def test_passing_takes_half_the_way_from_chance_and_enough_problems(accuracy, low, passed):
    assert (
        highest_level_passed({"2": {"accuracy": accuracy, "interval": [low, 1], "chance": 0.25}}, [2])
        == passed
    )


def test_a_second_language_does_not_narrow_the_interval(server, tmp_path):
    server.respond = misses_at(2)
    for lang in ("en", "en,zh"):
        run(*server.command(tmp_path / lang, "--lang", lang, level="1-2"))
    one, both = report(tmp_path / "en"), report(tmp_path / "en,zh")
    assert {code: score["count"] for code, score in both["by_language"].items()} == {"en": 8, "zh": 8}
    assert both["interval"] == pytest.approx(one["interval"])


def test_no_prior_gets_both_twins_right(server, tmp_path):
    run(*server.command(tmp_path / "sees", "--twins", n=6))
    server.respond = lambda asked: completion("2")
    run(*server.command(tmp_path / "guesses", "--twins", n=6))
    sees, guesses = report(tmp_path / "sees"), report(tmp_path / "guesses")
    assert (sees["count"], sees["twins"]["count"], sees["twins"]["both_right"], sees["twins"]["chance"]) == (
        6,
        6,
        1,
        1 / 16,
    )
    assert (guesses["twins"]["both_right"], guesses["twins"]["same_answer"]) == (0, 6)
    twins = {one.twin.id for one in polgen.problems(DOTS, level=1, n=6, style="reason")}
    assert {line["id"] for line in replies(tmp_path / "sees") if line["is_twin"]} == twins


def test_a_run_holds_its_pictures(server, out):
    run(*server.command(out, n=3))
    found, problems = read_run(out), list(polgen.problems(DOTS, level=1, n=3))
    assert [found.png(line) for line in found.originals] == [one.sample.png for one in problems]
    assert all(polgen.check_answer(line["reply"], line) for line in found.originals)


def test_runs_are_paired_problem_by_problem(server, tmp_path):
    for name, levels, flags in [("a", [1, 2], []), ("b", [3], ["--twins"]), ("c", [], [])]:
        server.respond = misses_at(*levels)
        run(*server.command(tmp_path / name, *flags, level="1-3", n=2, model=name))
    folders = [tmp_path / name for name in "abc"]
    found = json.loads(run("eval-report", *folders, "--format", "json").stdout)
    assert [one["correct"] for one in found["runs"]] == [2, 4, 6]
    pairs = [(one["run"][-1], one["against"][-1], one["gained"], one["lost"]) for one in found["differences"]]
    assert pairs == [("b", "a", 4, 2), ("c", "a", 4, 0), ("c", "b", 2, 0)]
    assert [one["difference"] for one in found["differences"][0]["by_level"].values()] == [1, 1, -1]
    assert ["B", "-", "A", "+33.3"] in [
        line.split()[:4] for line in run("eval-report", *folders).stdout.splitlines()
    ]


def test_runs_of_different_problems_are_not_paired(server, tmp_path):
    one, other, reworded, short = (tmp_path / name for name in ("one", "other", "reworded", "short"))
    run(*server.command(one, n=2))
    run(*server.command(other, "--seed", 1, n=2))
    assert (
        "the first has --seed 0, and the second --seed 1" in run("eval-report", one, other, status=1).stderr
    )
    text = (one / "replies.jsonl").read_text()
    for folder, edited in [
        (reworded, text.replace("How many", "Count the")),
        (short, text.partition("\n")[0]),
    ]:
        shutil.copytree(one, folder)
        (folder / "replies.jsonl").write_text(edited)
    assert "cannot be paired: the prompt of dots@" in run("eval-report", one, reworded, status=1).stderr
    result = run("eval-report", one, short, "--format", "json")
    assert f"left out 1 problem with no reply in '{short}'" in result.stderr
    assert [found["count"] for found in json.loads(result.stdout)["runs"]] == [1, 1]
    assert "is not a run" in run("eval-report", tmp_path, status=1).stderr
    assert "a run's own" in run("eval-report", one, "--html", one / "replies.jsonl", status=2).stderr


@pytest.mark.parametrize(("size", "gain", "loss"), [(20, 0.2, 0.1), (50, 0.05, 0), (100, 0.3, 0.3)])
def test_the_paired_interval_covers_the_truth_and_is_no_wider_than_it_need_be(size, gain, loss):
    draws = np.random.default_rng(0).choice([1, -1, 0], (600, size), p=[gain, loss, 1 - gain - loss])
    intervals = np.array([paired_difference(enumerate(row))["interval"] for row in draws.tolist()])
    assert np.mean((intervals[:, 0] <= gain - loss) & (gain - loss <= intervals[:, 1])) > 0.93
    assert np.diff(intervals).mean() < 1.4 * 2 * 1.96 * draws.mean(axis=1).std()


def test_the_same_problems_twice_are_no_more_evidence():
    gains = list(enumerate([1, 1, 1, 0, 0, -1, 0, 1]))
    assert paired_difference(gains * 2)["interval"] == pytest.approx(paired_difference(gains)["interval"])


@pytest.mark.full
def test_the_pages_in_a_browser(server, tmp_path):
    from playwright.sync_api import sync_playwright

    reply = f"{MARKUP}\n{'long' * 200}"
    server.respond = lambda asked: (
        counts_right(asked) if asked.level < 3 else completion(reply, reasoning=MARKUP)
    )
    for name in "ab":
        run(*server.command(tmp_path / name, level="1-3", n=4, model=MARKUP))
    run("eval-report", tmp_path / "a", tmp_path / "b", "--html", tmp_path / "both.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 375, "height": 800}), []
        page.on("request", lambda request: requests.append(request.url))
        for path, dots in [(tmp_path / "both.html", 6), (tmp_path / "a" / "report.html", 3)]:
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 375
            assert (page.locator("circle").count(), page.locator("script").count()) == (dots, 0)
        assert len([url for url in requests if not url.startswith("data:")]) == 2
        assert page.title() == page.inner_text("h1") == MARKUP
        assert page.locator(".reply").all_inner_texts() == [reply] * 4
        assert page.evaluate("[...document.images].map(image => image.naturalHeight)") == [28] * 4
        heights = [circle.bounding_box()["y"] for circle in page.locator("circle").all()]
        assert heights[0] == heights[1] < heights[2]
        assert page.inner_text(".curves small") == "passed: 2"
        browser.close()
