import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.judge.serving import serving
from tests.scoring.asked import make_dataset, questions_of, read_jsonl, write_answers, write_jsonl
from tests.support import run


def verdicts_in(path):
    return [line for line in read_jsonl(path) if "verdict" in line]


def discerning(item):
    return "person" if item["answer"].endswith("+") else "machine"


def test_both_passes_reach_the_report_and_the_careless_do_not(study):
    with serving(*study) as client:
        client.work(discerning, "ann")
        client.work(discerning, "bo", "zh")
        client.work(lambda item: "person", "hasty")
    with serving(*study, "--mode", "score") as client:
        client.work(lambda item: 2, "lenient")
    verdicts = verdicts_in(study[-1])
    assert Counter(v["expected"] for v in verdicts if v["judge"] == "lenient") == {None: 20, 0: 2, 2: 2}
    asked = {(q["id"], q["lang"]): q for split in ("train", "val") for q in questions_of(study[0], split)}
    for check in (verdict for verdict in verdicts if verdict["source"] is None):
        question = asked[check["id"], check["lang"]]
        assert (check["answer"] in (question["answer"], question["sentence"])) is (check["expected"] == 2)
    report = json.loads(run("judge-report", study[-1], "--format", "json").stdout)
    assert report["left_out"] == ["hasty", "lenient"]
    assert {name: (own["pass_rate"], own["judged"]) for name, own in report["sources"].items()} == {
        "oracle": (1, 20),
        "dunce": (0, 20),
    }


def test_judges_share_the_answers_and_meet_no_question_twice(study):
    with serving(*study, "--per-judge", 5, "--screening", 0) as client:
        for judge in "abcd":
            client.work(discerning, judge)
    verdicts = verdicts_in(study[-1])
    assert len(verdicts) == len({(v["id"], v["source"]) for v in verdicts}) == 20
    assert len({(v["id"], v["judge"]) for v in verdicts}) == 20


def test_nothing_but_the_page_is_served_and_only_the_page_may_post(study):
    with serving(*study) as client:
        turn = client.post("/next")
        token = turn["item"]["token"]
        assert set(turn["item"]) == {"token", "question", "answer", "briefing"}
        _, headers, picture = client.request("GET", f"/pictures/{token}")
        assert picture in [path.read_bytes() for path in study[0].glob("images/*/*/*.png")]
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        image = questions_of(study[0])[0]["image"].replace(" ", "%20")
        for path in (
            "/labels.csv",
            "/v.jsonl",
            "/service.py",
            f"/{image}",
            f"/pictures/{image}",
            "/pictures/../labels.csv",
        ):
            assert client.request("GET", path)[0] == 404
        assert client.request("GET", "/", Host="elsewhere.invalid")[0] == 403
        assert client.request("GET", "/", Host="localhost:8000")[0] == 200
        for headers in (
            {"Origin": "http://elsewhere.invalid"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Origin": None},
            {"Origin": "http://elsewhere.invalid", "Host": "elsewhere.invalid"},
        ):
            client.post("/reply", status=403, headers=headers, token=token, reply="person")
        client.post("/reply", status=400, headers={"Content-Type": "text/plain"}, token=token, reply="person")
        for reply in ("maybe", 1, None, ["person"]):
            client.post("/reply", status=400, token=token, reply=reply)
        client.post("/next", " ", status=400)
        client.post("/next", lang="fr", status=400)
        assert client.post("/reply", "bo", token=token, reply="person")["stale"]
        assert study[-1].read_bytes() == b""

        with ThreadPoolExecutor(4) as pool:
            turns = list(pool.map(lambda _: client.post("/reply", token=token, reply="person"), range(8)))
        assert {turn["done"] for turn in turns} == {1}
        assert len(verdicts_in(study[-1])) == 1

        assert "another 'polgen judge' is writing" in run("judge", *study, status=1).stderr
        other = [*study[:-1], study[-1].with_name("other.jsonl")]
        assert "cannot listen on port" in run("judge", *other, "--port", client.port, status=1).stderr
        client.process.terminate()
        assert client.process.wait(60) == 143
        assert "every reply is in" in client.process.stderr.read()


def test_a_crash_and_a_torn_line_lose_nothing(study):
    with serving(*study) as client:
        client.work(discerning, "bo", "zh", most=1)
        before = client.work(discerning, "Ann Lee", "zh", most=7)
        waiting = client.post("/next", "Ann Lee", "zh")["item"]
    with study[-1].open("ab") as file:
        file.write('{"judge": "ann lee", "answer": "红'.encode()[:-1])
    assert "is unfinished" in run("judge-report", study[-1]).stderr
    with serving(*study) as client:
        turn = client.post("/reply", " ann  LEE", "zh", token=waiting["token"], reply="person")
        assert turn["done"] == 8
        after = [waiting, *client.work(discerning, "ann lee", "zh")]
    own = [verdict for verdict in verdicts_in(study[-1]) if verdict["judge"] == "ann lee"]
    assert [verdict["answer"] for verdict in own] == [item["answer"] for item in before + after]
    assert len(own) == len({(verdict["id"], verdict["source"]) for verdict in own}) == 24


@pytest.mark.full
def test_another_study_is_refused_and_the_file_is_kept(study, tmp_path):
    with serving(*study, "--seed", 1) as client:
        client.post("/next")  # with no verdict given, the options may still change
    with serving(*study) as client:
        client.work(discerning, most=2)
    kept = study[-1].read_bytes()
    assert "--seed was 0" in run("judge", *study, "--seed", 1, status=1).stderr
    assert "its sources were 'dunce' and 'oracle'" in run("judge", study[0], *study[3:], status=1).stderr
    assert "not written by" in run("judge", study[0], *study[-2:], "--mode", "answer", status=1).stderr
    other = make_dataset(tmp_path / "other", 20, seed=1)
    assert "the dataset or its questions" in run("judge", other, *study[1:], status=1).stderr
    write_answers(tmp_path / "dunce.jsonl", questions_of(study[0]), lambda question: "other")
    for mode in ("turing", "score"):
        assert (
            "the answers of 'dunce' are not the same" in run("judge", *study, "--mode", mode, status=1).stderr
        )
    assert study[-1].read_bytes() == kept


@pytest.mark.parametrize("text", ["my notes", '{"id": "1-q0", "answer": "red"}\n{"id', "{my notes"])
def test_a_file_of_another_kind_is_left_alone(study, text):
    study[-1].write_text(text)
    assert "v.jsonl:1:1: error:" in run("judge", *study, status=1).stderr
    assert study[-1].read_text() == text


def test_people_share_the_questions_and_their_answers_are_predictions(judged, tmp_path):
    out = tmp_path / "human.jsonl"
    arguments = [judged, "--mode", "answer", "--lang", "en", "--out", out]
    with serving(*arguments) as client:
        first, second = client.post("/next", "ann")["item"], client.post("/next", "bo")["item"]
        client.post("/reply", "ann", status=400, token=first["token"], reply="  ")
        client.post("/reply", "ann", token=first["token"], reply="one")
        client.post("/reply", "bo", token=second["token"], reply="two")
    with serving(*arguments) as client:
        assert len(client.work(lambda item: "three", "cy")) == 8
    assert sorted(line["id"] for line in read_jsonl(out)) == sorted({q["id"] for q in questions_of(judged)})
    report = json.loads(run("score", judged, out, "--format", "json").stdout)
    assert (report["count"], report["missing"]) == (10, 0)


def test_sources_are_compared_where_all_of_them_answer(judged, tmp_path):
    questions = questions_of(judged)
    few = write_answers(tmp_path / "few.jsonl", questions[:6], lambda question: "x")
    rest = write_answers(tmp_path / "rest.jsonl", questions[6:], lambda question: "y")
    many = write_answers(tmp_path / "many.jsonl", questions, lambda question: "z")
    out = ["--out", tmp_path / "v.jsonl"]
    assert (
        "no question is answered by"
        in run("judge", judged, "--answers", f"a={few}", f"b={rest}", *out, status=1).stderr
    )
    assert (
        "predicts classes"
        in run("judge", judged, "--answers", f"a={judged}/labels.csv", *out, status=1).stderr
    )
    assert "is not NAME=FILE" in run("judge", judged, "--answers", few, *out, status=2).stderr
    assert (
        "two sources are named 'a'"
        in run("judge", judged, "--answers", f"a={few}", f"a={few}", *out, status=2).stderr
    )
    with serving(judged, "--answers", f"a={few}", f"b={many}", "--screening", 0, *out) as client:
        assert client.post("/next")["total"] == 6
        assert "left out 14 answers of 'b'" in client.process.stderr.readline()


def reported(path, *flags):
    return json.loads(run("judge-report", path, "--format", "json", *flags).stdout)


def test_a_seat_that_was_abandoned_or_spoiled_goes_to_the_next_judge(study):
    with serving(*study, "--per-judge", 5) as client:
        client.post("/next", "typo")
        begun = client.work(discerning, "quitter", most=2)
        client.work(lambda item: "person", "careless")
        given = sum(item["answer"][-1] in "+~" for item in begun)
        assert f"has {given} of the 20 verdicts" in run("judge-report", study[-1]).stderr
        for judge in "abcd":
            client.work(discerning, judge)
    good = [v for v in verdicts_in(study[-1]) if v["judge"] in "abcd" and v["source"]]
    assert len({(v["id"], v["source"]) for v in good}) == 20
    assert reported(study[-1])["coverage"]["turing"] == {"given": 20, "needed": 20}


def test_each_group_repeats_the_whole_evaluation(study):
    # Four do not divide the ten questions, so six seats make a group.
    with serving(*study, "--per-judge", 4, "--screening", 0, "--repeats", 3) as client:
        assert "for 18 judges" in client.process.stderr.readline()
        for number in range(18):
            client.work(discerning if number < 12 else lambda item: "person", f"judge {number}")
    for group in range(3):
        assert len({(v["id"], v["source"]) for v in verdicts_in(study[-1]) if v["group"] == group}) == 20
    report = reported(study[-1])
    assert report["sources"]["dunce"]["pass_rate_by_group"] == [0, 0, 1]
    assert report["sources"]["dunce"]["verdict_agreement"] == {"share": 0, "count": 10}
    assert report["sources"]["oracle"]["verdict_agreement"] == {"share": 1, "count": 10}
    assert report["coverage"]["turing"] == {"given": 60, "needed": 60}
    assert "each repeating the whole evaluation" in run("judge-report", study[-1]).stdout
    assert "split by name" in run("judge-report", study[-1], "--groups", 3).stdout


@pytest.mark.full
@pytest.mark.parametrize("is_release_1", [False, True])
def test_answers_in_a_language_that_nobody_has_judged_may_be_added(judged, tmp_path, is_release_1):
    english, chinese = ([q for q in questions_of(judged) if q["lang"] == lang] for lang in ("en", "zh"))
    file, out = tmp_path / "a.jsonl", tmp_path / "v.jsonl"
    arguments = [judged, "--answers", f"a={file}", "--screening", 0, "--out", out]
    for added, lang in [(0, "en"), (1, "en"), (2, "zh")]:
        write_answers(file, english + chinese[:added], lambda question: "x")
        with serving(*arguments) as client:
            client.work(discerning, "ann", lang, most=1)
        if is_release_1 and not added:
            heading, verdict = read_jsonl(out)
            keys = ("format", "mode", "dataset", "sources", "settings")
            write_jsonl(out, [{key: heading[key] for key in keys}, verdict])
    assert reported(out)["sources"]["a"]["judged"] == 3
    write_answers(file, english + chinese[:3], lambda question: "x")
    assert "the answers of 'a' are not the same" in run("judge", *arguments, status=1).stderr


def test_those_who_answer_are_screened_and_only_what_was_asked_is_scored(judged, tmp_path):
    out = tmp_path / "human.jsonl"
    arguments = [judged, "--mode", "answer", "--lang", "en", "-n", 2, "--screen-first", 4, "--out", out]
    every = [q for split in ("train", "val", "test") for q in questions_of(judged, split)]
    known = {((judged / q["image"]).read_bytes(), q["question"]): q["sentence"] for q in every}

    def careful(item):
        return known[client.picture(item), item["question"]]

    with serving(*arguments) as client:
        assert len(client.work(lambda item: "whatever", "careless")) == 4
        client.work(careful, "ann", most=3)
        assert out.read_bytes() == b""
    with serving(*arguments) as client:
        assert client.post("/next", "careless")["item"] is None
        assert len(client.work(careful, "ann")) == 3
        client.process.terminate()
        assert "1 person failed screening: 'careless'" in client.process.stderr.read()
    assert [line["judge"] for line in read_jsonl(out)] == ["ann", "ann"]
    assert "--skip-missing" in run("score", judged, out).stderr
    result = run("score", judged, out, "--skip-missing", "--format", "json")
    report = json.loads(result.stdout)
    assert (report["accuracy"], report["count"], report["skipped"], report["ignored"]) == (1, 2, 8, 0)
    assert result.stderr == ""
    assert "outside the study" in run("judge", *arguments, "--screen-first", 999, status=1).stderr
