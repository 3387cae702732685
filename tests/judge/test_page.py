"""The page in headless Chromium, by keyboard alone."""

import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.judge.serving import serving
from tests.scoring.asked import questions_of, read_jsonl, write_answers

pytestmark = pytest.mark.full

MARKUP = '<img src=x onerror="document.title=1"></p><script>document.title=1</script> &amp; <b>x</b>'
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
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


def sign_in(page, url, name, chinese=False):
    page.goto(url)
    expect(page.locator("#name")).to_be_focused()
    page.keyboard.type(name)
    if chinese:
        page.keyboard.press("Tab")
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#picture")).to_be_visible()


def press(page, key, then):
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
        page.keyboard.down("m")
        expect(page.locator("#count")).to_have_text("2 / 4")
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
        key = {"type": "rawKeyDown", "key": "Process", "code": "Digit2", "windowsVirtualKeyCode": 229}
        page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", key)
        expect(page.locator("#count")).to_have_text("3 / 10")
    press(page, "2", "3 / 10")
    expect(page.locator("#trouble")).to_contain_text("did not go through")
    assert [line["verdict"] for line in read_jsonl(out)[1:]] == [0, 1, 2]


def test_a_wide_picture_and_a_long_answer_are_shown_whole(page, judged, tmp_path):
    data = shutil.copytree(judged, tmp_path / "data")
    for path in data.glob("images/test/*/*.png"):
        Image.new("RGB", (896, 224)).save(path)
    file = write_answers(tmp_path / "a.jsonl", questions_of(data), lambda q: "A line.\n" * 40)
    with serving(data, "--answers", f"a={file}", "--screening", 0, "--out", tmp_path / "v.jsonl") as client:
        sign_in(page, client.url, "ann")
        assert page.locator("#picture").bounding_box()["width"] >= 896
        assert page.locator("#answer").evaluate("box => box.scrollHeight <= box.clientHeight")
        page.locator("#choices").scroll_into_view_if_needed()
        press(page, "p", "1 / 10")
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
    assert len(set(map(bool, briefings.values()))) == 2
    with serving(judged, "--mode", "answer", "--out", tmp_path / "human.jsonl") as client:
        sign_in(page, client.url, "ann")
        for done in range(1, 11):
            briefing = briefings[page.locator("#question").text_content()]
            assert page.locator("#briefing").text_content() == briefing
            assert page.get_by_text("What you need to know").is_visible() == bool(briefing)
            page.keyboard.type("x")
            press(page, "Enter", f"{done} / 10")
