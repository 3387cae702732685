"""The page in headless Chromium, against a real server."""

import json
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect, sync_playwright

import polgen
from tests.evaluation.stand_in import DOTS
from tests.judge.serving import serving
from tests.scoring.asked import questions_of, read_jsonl, write_answers
from tests.support import ROOT, run

pytestmark = pytest.mark.full

MARKUP = '<img src=x onerror="document.title=1"></p><script>document.title=1</script> &amp; <b>x</b>'
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Each is another person's browser."""
    pages, errors = [], []

    def new_page(**options):
        pages.append(browser.new_page(**options))
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return pages[-1]

    yield new_page
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


def sign_in(page, url, name, chinese=False):
    page.goto(url)
    expect(page.locator("#name")).to_be_focused()
    page.keyboard.type(name)
    if chinese:
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    settle(page)


def settle(page):
    page.wait_for_selector("#work:visible #controls[aria-busy=false]")


def trouble(page, words):
    expect(page.locator("#trouble")).to_contain_text(words)
    expect(page.locator("#trouble")).to_be_in_viewport(ratio=1)
    return page.locator("#trouble").text_content()


def answer(page, text):
    settle(page)
    page.fill("#typed", text)
    page.keyboard.press("Enter")


def press(page, key, then):
    settle(page)
    page.keyboard.press(key)
    expect(page.locator("#count")).to_have_text(then)


def test_a_judge_decides_leaves_and_returns(page, study):
    received = []
    page.on("request", lambda request: received.append(request.url))
    with serving(*study, "-n", 2, "--screening", 0) as client:
        sign_in(page, client.url, "pam")
        assert page.locator("#picture").evaluate("picture => picture.naturalWidth") > 0
        shown = page.locator("#answer").text_content()
        for secret in ("oracle", "dunce", "images/", ".png"):
            assert secret not in page.content() + "".join(received)
        press(page, "p", "1 / 4")
        assert (
            read_jsonl(study[-1])[-1].items()
            >= {"answer": shown, "verdict": "person", "judge": "pam"}.items()
        )
        settle(page)
        page.keyboard.down("m")
        expect(page.locator("#count")).to_have_text("2 / 4")
        settle(page)
        page.keyboard.down("m")  # held down
        page.keyboard.up("m")
        page.reload()
        expect(page.locator("#count")).to_have_text("2 / 4")
        page.keyboard.press("Escape")
        sign_in(page, client.url, "Pam")
        press(page, "ArrowLeft", "3 / 4")
        press(page, "Shift+M", "4 / 4")
        expect(page.locator("#finished")).to_be_visible()
    assert [line["verdict"] for line in read_jsonl(study[-1])[1:]] == [
        "person",
        "machine",
        "person",
        "machine",
    ]


def test_markup_stays_text_and_scores_go_by_digit(page, judged, tmp_path):
    file, out = (
        write_answers(tmp_path / "a.jsonl", questions_of(judged), lambda q: MARKUP),
        tmp_path / "v.jsonl",
    )
    with serving(
        judged, "--answers", f"a={file}", "--mode", "score", "--screening", 0, "--out", out
    ) as client:
        sign_in(page, client.url, "ann")
        assert page.locator("#answer").text_content() == MARKUP
        assert page.locator("#answer *").count() == 0
        page.keyboard.press("3")
        press(page, "0", "1 / 10")
        press(page, "1", "2 / 10")
        # What an input method makes of the key 2.
        settle(page)
        key = {"type": "rawKeyDown", "key": "Process", "code": "Digit2", "windowsVirtualKeyCode": 229}
        page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", key)
        expect(page.locator("#count")).to_have_text("3 / 10")
    press(page, "2", "3 / 10")
    trouble(page, "not answering")
    assert [line["verdict"] for line in read_jsonl(out)[1:]] == [0, 1, 2]


@pytest.fixture(scope="module")
def street(tmp_path_factory):
    data = tmp_path_factory.mktemp("street") / "data"
    run("generate", "street", "-n", 4, "--out", data, "--workers", 1)
    run("questions", data, "--lang", "en", "--workers", 1)
    return data


@pytest.fixture
def wide(street, tmp_path):
    """The arguments for judging long answers about pictures of 800 by 200."""
    file = write_answers(tmp_path / "a.jsonl", questions_of(street, "train"), lambda q: "A line.\n" * 40)
    return [street, "--answers", f"a={file}", "-n", 2, "--screening", 0, "--out", tmp_path / "v.jsonl"]


def test_a_wide_picture_and_a_long_answer_are_shown_whole(page, wide):
    with serving(*wide) as client:
        sign_in(page, client.url, "ann")
        assert page.locator("#picture").bounding_box()["width"] >= 800
        assert page.locator("#answer").evaluate("box => box.scrollHeight <= box.clientHeight")
        page.evaluate("scrollTo(0, 1000)")
        press(page, "p", "1 / 2")
        expect(page.locator("#picture")).to_be_in_viewport()


def test_the_enter_that_ends_a_composition_sends_nothing(page, judged, tmp_path):
    out = tmp_path / "human.jsonl"
    with serving(judged, "--mode", "answer", "--out", out) as client:
        sign_in(page, client.url, "li", chinese=True)
        expect(page.locator("h1")).to_have_text("回答问题")
        expect(page.locator("#typed")).to_be_focused()
        devtools = page.context.new_cdp_session(page)
        devtools.send("Input.imeSetComposition", {"text": "hongse", "selectionStart": 6, "selectionEnd": 6})
        enter = {
            "type": "keyDown",
            "key": "Enter",
            "code": "Enter",
            "windowsVirtualKeyCode": 229,
            "text": "\r",
        }
        devtools.send("Input.dispatchKeyEvent", enter)
        page.keyboard.insert_text("红色")
        press(page, "Enter", "1 / 10")
        expect(page.locator("#typed")).to_have_value("")
    assert [(line["lang"], line["answer"]) for line in read_jsonl(out)] == [("zh", "红色")]


def test_a_briefing_is_shown_with_the_questions_that_need_it(page, judged, tmp_path):
    briefings = {q["question"]: q["briefing"] for q in questions_of(judged) if q["lang"] == "en"}
    seen = set()
    with serving(judged, "--mode", "answer", "--out", tmp_path / "human.jsonl") as client:
        sign_in(page, client.url, "ann")
        for done in range(1, 11):
            briefing = briefings[page.locator("#question").text_content()]
            assert page.locator("#briefing").text_content() == briefing
            assert page.locator("#briefed").is_visible() == bool(briefing)
            seen.add(bool(briefing))
            if len(seen) == 2:
                break
            page.keyboard.type("x")
            press(page, "Enter", f"{done} / 10")
    assert len(seen) == 2


def test_a_dataset_from_before_briefings_is_judged_with_the_rules_in_sight(page, tmp_path):
    stored, rules = ROOT / "tests/stored/release-1", tmp_path / "rules.txt"
    rules.write_text("Ask Dr <Li> for help.")
    source = f"a={stored / 'judging/typed.jsonl'}"
    with serving(
        stored / "dataset", "--answers", source, "--briefing", rules, "--out", tmp_path / "v"
    ) as client:
        sign_in(page, client.url, "ann")
        expect(page.locator("#briefing")).to_contain_text('Both arms lowered means "go".')
        expect(page.locator("#briefing")).to_contain_text("Ask Dr <Li> for help.")
        assert "双臂都放下" in client.post("/next", lang="zh")["item"]["briefing"]


def test_both_answers_to_the_last_question_are_saved(new_page, judged, tmp_path):
    out, quick, slow = tmp_path / "human.jsonl", new_page(), new_page()
    with serving(judged, "--mode", "answer", "-n", 1, "--lang", "en", "--out", out) as client:
        sign_in(quick, client.url, "ann")
        sign_in(slow, client.url, "bo")
        answer(quick, "first")
        expect(quick.locator("#finished")).to_be_visible()
        answer(slow, "later")
        trouble(slow, "saved too, as a second answer")
    assert [line["answer"] for line in read_jsonl(out)] == ["first"]
    [extra] = read_jsonl(tmp_path / "human.extra.jsonl")
    assert (extra["judge"], extra["answer"], extra["id"]) == ("bo", "later", read_jsonl(out)[0]["id"])


def test_after_a_restart_an_answer_goes_to_its_own_question_or_is_handed_back(new_page, judged, tmp_path):
    out, pages = tmp_path / "human.jsonl", [new_page() for _ in range(2)]
    arguments = [judged, "--mode", "answer", "--lang", "en", "--out", out]
    with serving(*arguments) as client:
        client.post("/next", "early")  # so that the others are not on the question that comes first
        for page, name in zip(pages, ("ann", "bo"), strict=True):
            sign_in(page, client.url, name)
    ann, bo = pages
    asked = ann.locator("#question").text_content()
    with serving(*arguments, "--port", client.port):
        answer(ann, "mine")
        expect(ann.locator("#count")).to_have_text("1 / 10")
    with serving(*arguments, "--port", client.port, "-n", 1):
        answer(bo, "a long and careful answer")
        assert "a long and careful answer" in trouble(bo, "not saved")
        expect(bo.locator("#typed")).to_have_value("")
    [line] = read_jsonl(out)
    assert asked in [q["question"] for q in questions_of(judged) if q["id"] == line["id"]]
    assert line["answer"] == "mine"


def test_an_open_tab_follows_a_restart_in_another_mode(page, study, tmp_path):
    out = tmp_path / "human.jsonl"
    with serving(*study) as client:
        sign_in(page, client.url, "ann")
    with serving(study[0], "--mode", "answer", "--out", out, "--port", client.port):
        page.keyboard.press("p")
        trouble(page, "The test has changed")
        expect(page.locator("h1")).to_have_text("Answer the questions")
        page.keyboard.press("Enter")
        settle(page)
        page.keyboard.type("pm")
        press(page, "Enter", "1 / 10")
    assert [line["answer"] for line in read_jsonl(out)] == ["pm"]


def test_no_key_judges_an_item_that_was_not_seen(page, study):
    with serving(*study) as client:
        page.clock.install(time=0)
        sign_in(page, client.url, "ann")
        page.clock.pause_at(3600)
        for key in ("Shift+ArrowLeft", "Shift+ArrowRight"):
            page.keyboard.press(key)
        press(page, "p", "1 / 24")
        for _ in range(6):
            page.clock.run_for(120)
            page.keyboard.press("p")
        page.clock.run_for(1000)
        press(page, "m", "2 / 24")
    assert [line["verdict"] for line in read_jsonl(study[-1])[1:]] == ["person", "machine"]


def test_a_long_answer_or_a_hung_server_is_told_of_and_the_text_is_kept(new_page, judged, tmp_path):
    out, page = tmp_path / "human.jsonl", new_page(viewport={"width": 360, "height": 300})
    with serving(judged, "--mode", "answer", "--out", out) as client:
        page.clock.install()
        sign_in(page, client.url, "ann")
        page.keyboard.insert_text("😀" * 501)
        page.keyboard.press("Enter")
        trouble(page, "500 characters, and this has 501")
        page.keyboard.press("Backspace")
        page.evaluate("scrollTo(0, 1000)")
        client.process.send_signal(signal.SIGSTOP)
        page.keyboard.press("Enter")
        page.clock.fast_forward(11_000)
        trouble(page, "not answering")
        client.process.send_signal(signal.SIGCONT)
        press(page, "Enter", "1 / 10")
        expect(page.locator("#trouble")).to_be_hidden()
        page.route("**/pictures/*", lambda route: route.abort(), times=1)
        answer(page, "next")
        trouble(page, "The picture did not load")
        expect(page.locator("#work")).to_be_hidden()
        page.click("#retry")
        expect(page.locator("#count")).to_have_text("2 / 10")
    assert [line["answer"] for line in read_jsonl(out)] == ["😀" * 500, "next"]
    assert not (tmp_path / "human.extra.jsonl").exists()


def test_a_mistyped_name_is_questioned_and_keeps_no_seat(page, study):
    with serving(*study, "--per-judge", 5) as client:
        client.work(lambda item: "person", "annika", most=1)
        page.goto(client.url)
        page.fill("#name", "anika")
        page.keyboard.press("Enter")
        trouble(page, "check its spelling")
        page.keyboard.press("Enter")
        settle(page)
        with page.expect_response("**/leave"):
            page.keyboard.press("Escape")
        sign_in(page, client.url, "bo")
        press(page, "p", "1 / 9")
    assert [(line["judge"], line["seat"]) for line in read_jsonl(study[-1])[1:]] == [("annika", 0), ("bo", 1)]


def test_on_a_phone(new_page, wide):
    page = new_page(**PHONE)
    with serving(*wide) as client:
        sign_in(page, client.url, "W" * 60)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        buttons = page.locator("#choices button")
        for button in buttons.all():
            expect(button).to_be_in_viewport(ratio=1)
        page.tap("#more")
        assert page.evaluate("scrollY") > 0
        page.evaluate("scrollTo(0, 10000)")
        expect(page.locator("#more")).to_be_hidden()
        page.tap("#picture")
        assert page.locator("#large").bounding_box()["width"] == 800
        page.tap("#larger")
        assert page.locator("#large").bounding_box()["width"] > 800
        page.keyboard.press("p")
        page.tap("#close")
        buttons.last.tap()
        expect(page.locator("#count")).to_have_text("1 / 2")
        settle(page)
        looks = "all => all.map(one => getComputedStyle(one)).map(style => style.border + style.outlineStyle)"
        assert len(set(buttons.evaluate_all(looks))) == 1
    assert [line["verdict"] for line in read_jsonl(wide[-1])[1:]] == ["machine"]


def test_a_chinese_judge_stays_in_chinese(new_page, study):
    page, elsewhere = new_page(), new_page()
    with serving(*study) as client:
        sign_in(page, client.url, "li", chinese=True)
        press(page, "p", "1 / 24")
        page.keyboard.press("Escape")
        page.reload()
        expect(page.locator("h1")).to_have_text("是人还是机器？")
        page.fill("#name", "李" * 61)
        page.keyboard.press("Enter")
        said = trouble(page, "请输入名字")
        sign_in(elsewhere, client.url, "Li")
        expect(elsewhere.locator("h1")).to_have_text("是人还是机器？")
        study[-1].rename(study[-1].with_name("moved"))
        elsewhere.keyboard.press("p")
        said += trouble(elsewhere, "提交没有成功")
        keys = """async () => {
            const keys = (value) => Object.entries(value).map(([key, own]) => own.trim ? key : [key, keys(own)]);
            return Object.values((await import("/words.js")).WORDS).map(keys);
        }"""
        english, chinese = page.evaluate(keys)
    elsewhere.keyboard.press("p")
    said += trouble(elsewhere, "服务器没有响应")
    assert not re.search("[A-Za-z]", said)
    assert english == chinese


def test_only_the_time_with_the_picture_in_sight_is_measured(page, tmp_path):
    out = tmp_path / "people"
    with serving("policeman", "--family", "reason", "-n", 1, "--out", out, name="eval-people") as client:
        page.clock.install(time=0)
        page.clock.pause_at(1)
        page.goto(client.url)
        for seconds in (2, 3):
            page.fill("#name", "ann")
            page.keyboard.press("Enter")
            expect(page.locator("#rules")).to_contain_text("Both arms lowered")
            expect(page.locator("#ready")).to_be_focused()
            page.clock.run_for(60_000)
            page.keyboard.press("Enter")
            page.clock.run_for(1000 * seconds)
            if seconds == 2:
                page.keyboard.press("Escape")
                page.clock.run_for(600_000)
        page.click("#skip", force=True)
        expect(page.locator("#finished")).to_be_visible()
    [line] = read_jsonl(out / "replies.jsonl")
    assert (line["seconds"], line["status"], line["correct"]) == (5, "refused", False)


def test_a_problem_is_answered_with_a_button(new_page, tmp_path):
    out, page = tmp_path / "people", new_page(**PHONE)
    with serving(DOTS, "--level", 1, "-n", 1, "--out", out, name="eval-people") as client:
        sign_in(page, client.url, "ann")
        assert "step by step" not in page.inner_text("main")
        assert page.locator("#choices button").all_inner_texts() == ["1", "2", "3", "4"]
        page.locator("#choices button").nth(int(polgen.problems(DOTS, level=1)[0].answer) - 1).tap()
        expect(page.locator("#finished")).to_be_visible()
    report = json.loads(run("eval-report", out, "--format", "json").stdout)
    assert report["by_person"]["ann"]["accuracy"] == 1
    assert report["median_seconds"] >= 0.4
