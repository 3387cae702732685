"""What is sent to a server, and what is made of each thing that it can send back."""

import itertools
import socket
import sys
import threading

import pytest

import polgen
from tests.evaluation.stand_in import DOTS, completion, counts_right, error, replies, report
from tests.support import contents, run

KEY = "sk-very-secret-1234"


def test_it_asks_the_first_problems_of_each_level_and_keeps_the_replies(server, out):
    printed = run(*server.command(out, "--seed", 3, level="1,3", n=3)).stdout
    wanted = {
        one.id: one
        for level in (1, 3)
        for one in polgen.problems(DOTS, level=level, n=3, seed=3, style="reason")
    }
    assert sorted((one.prompt, one.image.convert("RGB").tobytes()) for one in server.asked) == sorted(
        (one.prompt, one.image.tobytes()) for one in wanted.values()
    )
    assert {(one.path, one.body["model"], one.body["temperature"]) for one in server.asked} == {
        ("/v1/chat/completions", "m", 0)
    }
    assert sorted(line["id"] for line in replies(out)) == sorted(wanted)
    for line in replies(out):
        problem = wanted[line["id"]]
        assert (line["prompt"], line["reply"]) == (problem.prompt, f"I count them.\nAnswer: {problem.answer}")
        assert (line["read"], line["answer"], line["correct"]) == (problem.answer, problem.answer, True)
        assert (line["prompt_tokens"], line["completion_tokens"]) == (900, 7)
    assert "accuracy 100.0% (95% interval 61.0% to 100.0%): 6 of 6 problems; chance 25.0%" in printed


def test_a_blind_run_sends_no_picture(server, out):
    server.respond = lambda asked: completion("2")
    run(*server.command(out, "--blind", n=12))
    assert [one.image for one in server.asked] == [None] * 12
    assert report(out)["correct"] == sum(one.answer == "2" for one in polgen.problems(DOTS, level=1, n=12))


def test_requests_go_together_but_no_more_than_asked(server, out):
    together, now, most = threading.Barrier(3, timeout=60), set(), []

    def respond(asked):
        now.add(asked.number)
        most.append(len(now))
        if asked.number:
            together.wait()
        now.remove(asked.number)
        return counts_right(asked)

    server.respond = respond
    run(*server.command(out, "--concurrency", 3, n=10))
    assert max(most) == 3 and report(out)["correct"] == 10


def test_the_key_comes_only_from_its_variable_and_is_never_written(server, tmp_path, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "not-for-this-server")
    run(*server.command(tmp_path / "keyless", n=1))
    assert "Authorization" not in server.asked[0].headers

    monkeypatch.setenv("MY_KEY", f"{KEY}\n")
    server.respond = lambda asked: (
        error(500, f"no luck for {KEY}") if asked.number == 2 else counts_right(asked)
    )
    server.url += f"/chat/completions?code={KEY}"
    result = run(*server.command(tmp_path / "keyed", "--key-env", "MY_KEY", "--retries", 0), status=1)
    assert server.asked[1].headers["Authorization"] == f"Bearer {KEY}"
    assert server.asked[1].path == f"/v1/chat/completions?code={KEY}"
    assert not any("not-for-this-server" in str(one.headers) for one in server.asked)
    assert "no luck for [key]" in result.stderr and KEY not in result.output
    assert not any(data and KEY.encode() in data for data in contents(tmp_path).values())


@pytest.mark.parametrize("fault", [error(429, "slow down"), error(500, "oops"), (503, "<h1>busy</h1>"), None])
def test_a_passing_fault_is_retried(server, out, fault):
    server.respond = lambda asked: fault if asked.number == 0 else counts_right(asked)
    run(*server.command(out, n=2))
    assert (len(server.asked), report(out)["correct"], report(out)["failed"]) == (3, 2, 0)


@pytest.mark.full
def test_a_request_that_times_out_is_retried(server, out):
    def respond(asked):
        return counts_right(asked) if asked.number else threading.Event().wait(10) or None

    server.respond = respond
    run(*server.command(out, "--timeout", 2, n=1))
    assert report(out)["correct"] == 1 and len(server.asked) > 1


@pytest.mark.parametrize(
    ("fault", "tries", "said"),
    [
        (error(500, "oops"), 3, "status 500: oops"),
        (error(400, "this one is too long"), 1, "status 400: this one is too long"),
        ((200, "<h1>Log in</h1>"), 1, "no chat completion, but: <h1>Log in</h1>"),
        ((200, {"error": {"message": "upstream"}}), 1, "upstream"),
        ((200, {"choices": []}), 1, "no chat completion"),
        (completion("Answer: 1", finish="error"), 1, "no chat completion"),
    ],
)
def test_a_failed_request_is_no_wrong_answer_and_is_asked_again(server, out, fault, tries, said):
    server.respond = lambda asked: fault if asked.level == 2 else counts_right(asked)
    command = server.command(out, "--retries", 2, level="1-3", n=1)
    result = run(*command, status=1)
    assert "1 request failed" in result.stderr and said in result.stderr
    assert [report(out)[key] for key in ("accuracy", "count", "failed", "missing")] == [1, 2, 1, 1]
    assert len(server.asked) == 2 + tries

    server.respond = counts_right
    run(*command)
    assert len(server.asked) == 3 + tries and not (out / "failures.json").exists()
    assert [report(out)[key] for key in ("count", "failed", "missing")] == [3, 0, 0]


def test_a_run_of_failures_alone_has_no_accuracy(server, out):
    server.respond = lambda asked: error(500, "oops")
    assert "no problem has a reply" in run(*server.command(out, "--retries", 0, "--twins"), status=1).stdout
    assert (report(out)["accuracy"], report(out)["failed"]) == (None, 8)


def test_it_gives_up_on_a_server_that_has_gone_bad(server, out):
    server.respond = lambda asked: error(500, "oops") if asked.number else counts_right(asked)
    result = run(*server.command(out, "--retries", 0, "--concurrency", 1, n=500), status=1)
    assert "30 failed requests in a row" in result.stderr and "has 1 reply" in result.stderr
    assert len(server.asked) == 31


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (error(401, "Incorrect API key provided"), "wants a key, and POLGEN_API_KEY is not set"),
        (error(403, "Forbidden"), "wants a key"),
        (error(404, "The model `m` does not exist."), "does not know the model 'm'"),
        (error(429, "You exceeded your quota", "insufficient_quota"), "no credit left"),
        (error(400, "image_url is only supported by certain models."), "takes no pictures"),
        (error(400, "m is not a multimodal model"), "takes no pictures"),
        (error(400, "this model does not support image input"), "takes no pictures"),
        (error(500, "image input is not supported - hint: provide the mmproj"), "takes no pictures"),
        (error(404, "No endpoints found that support image input"), "takes no pictures"),
        ((422, {"detail": "Unexpected fields"}), "Unexpected fields"),
    ],
)
def test_a_lasting_fault_stops_it_at_once_and_leaves_nothing(server, out, fault, said):
    server.respond = lambda asked: fault
    assert said in run(*server.command(out, "--retries", 0), status=1).stderr
    assert len(server.asked) == 1 and not out.exists()


@pytest.mark.parametrize(("name", "warns"), [("other", True), ("org/M", False)])
def test_a_server_that_answers_with_another_model(server, out, name, warns):
    assert run(*server.command(out, model=name)).stderr.count("says that the model is 'm'") == warns
    assert replies(out)[0]["served_model"] == "m"


def test_a_server_that_is_not_there(server, out):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        server.url = f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"
        assert f"cannot reach {server.url}" in run(*server.command(out, "--retries", 0), status=1).stderr


@pytest.mark.parametrize(
    ("for_picture", "flags", "status"), [(0, [], 1), (0, ["--no-picture-check"], 0), (16, [], 0)]
)
def test_a_picture_that_is_dropped_in_silence_is_found_by_its_tokens(server, out, for_picture, flags, status):
    def respond(asked):
        return completion("2", prompt_tokens=20 + len(asked.prompt.split()) + for_picture * bool(asked.image))

    server.respond = respond
    assert ("the server drops them" in run(*server.command(out, *flags), status=status).stderr) == bool(
        status
    )
    assert out.exists() != status


def test_replies_that_are_not_whole_answers_are_counted_and_never_credited(server, out):
    kinds = itertools.cycle(
        [
            lambda right: completion(right, finish="length"),
            lambda right: completion(None, finish="length", reasoning=right),
            lambda right: completion(None, reasoning_content=right),
            lambda right: completion(" \n"),
            lambda right: completion(None, refusal="I cannot help with that."),
            lambda right: completion(right, finish="content_filter"),
            lambda right: error(400, "It was filtered", "content_filter"),
            lambda right: completion("What a nice picture \ud800."),
            lambda right: completion(right, reasoning_content="Answer: 9"),
            lambda right: completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": right}]),
        ]
    )
    server.respond = lambda asked: next(kinds)(f"Answer: {asked.dots}")
    printed = run(*server.command(out, "--concurrency", 1, n=10)).stdout
    assert [line["correct"] for line in replies(out)] == [False] * 8 + [True] * 2
    counts = {
        "cut_off": 2,
        "empty": 2,
        "refused": 3,
        "unread": 8,
        "with_reasoning": 3,
        "failed": 0,
        "count": 10,
    }
    assert {key: report(out)[key] for key in counts} == counts
    assert replies(out)[8]["reasoning"] == "Answer: 9"
    assert "2 cut off at the token limit (see --max-tokens), 3 refused, 2 empty, 1 with no answer" in printed


def test_it_suits_its_fields_to_a_reasoning_model(server, out):
    def respond(asked):
        if "max_tokens" in asked.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in asked.body:
            return error(400, "Unsupported value: 'temperature' does not support 0 with this model.")
        return counts_right(asked)

    server.respond = respond
    result = run(
        *server.command(out, "--max-tokens", 99, "--option", "reasoning_effort=low", "--option", "seed=1")
    )
    assert result.stderr.count("refuses temperature 0") == 1 and len(server.asked) == 2 + 4
    sent = {key: value for key, value in server.asked[-1].body.items() if key != "messages"}
    assert sent == {"model": "m", "max_completion_tokens": 99, "reasoning_effort": "low", "seed": 1}
    assert {line["temperature"] for line in replies(out)} == {None}


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        (["--url", "localhost:8000"], 1, "one looks like http://"),
        (["--url", f"http://me:{KEY}@localhost/v1"], 1, "holds a user's name or password"),
        (["--key-env", "NO_SUCH_KEY"], 1, "the variable 'NO_SUCH_KEY' that --key-env names is not set"),
        (["--key-env", KEY], 1, "the variable that --key-env names"),
        (["--level", "0-3"], 1, "not a choice of the levels"),
        (["--level", "3-1"], 1, "not a choice of the levels"),
        (["--lang", "english"], 1, "did you mean 'en'"),
        (["--device", "cuda"], 2, "--device cannot go with --url"),
        (["--option", "stream=true"], 2, "sets 'stream' itself"),
        (["--option", "extra={a: 1}"], 2, "not valid JSON"),
        (["--option", "temperature=hot"], 2, "must be a number"),
    ],
)
def test_wrong_arguments_ask_nothing(server, out, flags, status, said):
    result = run(*server.command(out, *flags), status=status)
    assert said in result.stderr and KEY not in result.output
    assert not server.asked and not out.exists()


def test_a_missing_extra_is_named(server, out, monkeypatch):
    for library in ("openai", "torch", "transformers", "datasets"):
        monkeypatch.setitem(sys.modules, library, None)
    assert "needs the extra 'eval'" in run(*server.command(out), status=1).stderr
    assert "needs the extra 'learn'" in run("eval", DOTS, "--model", "m", "--out", out, status=1).stderr
    assert "needs the extra 'datasets'" in run("problems", DOTS, "-n", 1, "--out", out, status=1).stderr
