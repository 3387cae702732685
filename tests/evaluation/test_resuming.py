import json
import shutil
import signal
import subprocess
import threading

import pytest

from tests.evaluation.stand_in import DOTS, StandIn, counts_right, replies, report
from tests.support import POLGEN, contents, run, wait_until


@pytest.mark.full
def test_a_finished_run_asks_nothing_more(server, out):
    first, before = run(*server.command(out, "--twins")).stdout, contents(out)
    server.asked.clear()
    assert run(*server.command(out, "--twins", "--concurrency", 2)).stdout == first
    assert not server.asked and contents(out) == before


@pytest.mark.parametrize("kept", [0, 1, 3])
def test_only_what_has_no_whole_line_is_asked_again(server, out, kept):
    command = server.command(out, "--twins", "--concurrency", 1, n=3)
    run(*command)
    ids, lines = [line["id"] for line in replies(out)], (out / "replies.jsonl").read_bytes().splitlines(True)
    (out / "replies.jsonl").write_bytes(b"".join(lines[:kept]) + lines[kept][:50])
    server.asked.clear()
    run(*command)
    assert len(server.asked) == 6 - kept and [line["id"] for line in replies(out)] == ids


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--model", "other"], "with --model m, and this has --model other"),
        (["-n", 5], "with -n 1, and this has -n 5"),
        (["--level", "1-2"], "with --level 1, and this has --level 1,2"),
        (["--blind"], "with no --blind, and this has --blind"),
        (["--max-tokens", 5], "with no --max-tokens"),
        (["--option", "temperature=1"], "this has --option temperature=1"),
        (["--seed", 1], "--seed 1"),
        (["--style", "short"], "--style short"),
        (["--lang", "zh"], "--lang zh"),
    ],
)
def test_other_settings_are_refused(server, out, flags, said):
    run(*server.command(out, n=1))
    before = contents(out)
    assert said in run(*server.command(out, *flags, n=1), status=1).stderr
    assert contents(out) == before and len(server.asked) == 1


def test_an_edited_grammar_is_another_task(server, out, tmp_path):
    command = server.command(out, n=1)
    command[1] = shutil.copy(DOTS, tmp_path)
    run(*command)
    (tmp_path / DOTS.name).write_text(DOTS.read_text().replace("(0, 20)", "(0, 19)"))
    assert "is a run with the tasks dots@" in run(*command, status=1).stderr


def test_a_run_of_another_release_goes_on_only_with_the_same_wording(server, out):
    run(*server.command(out, "--concurrency", 1))
    record, lines = json.loads((out / "eval.json").read_text()), replies(out)
    (out / "eval.json").write_text(json.dumps(record | {"polgen": "0.9"}))
    run(*server.command(out))
    lines[2]["prompt"] = "How many?"
    (out / "replies.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert f"the prompt of {lines[2]['id']} is not what it was" in run(*server.command(out), status=1).stderr


def test_the_server_may_move(server, out):
    run(*server.command(out))
    with StandIn() as moved:
        assert f"was begun at {server.url}" in run(*moved.command(out)).stderr


def test_a_damaged_line_is_named(server, out):
    run(*server.command(out, n=1))
    line = (out / "replies.jsonl").read_text()
    for extra, said in [("oops\n", "damaged"), ('{"id": "x"}\n', "not a reply"), (line, "a second reply")]:
        (out / "replies.jsonl").write_text(line + extra)
        for command in (server.command(out, n=1), ["eval-report", out]):
            message = run(*command, status=1).stderr
            assert "replies.jsonl:2" in message and said in message


@pytest.mark.parametrize("name", ["notes.txt", "replies.jsonl", "eval.json"])
def test_a_folder_of_other_things_is_left_alone(server, out, name):
    out.mkdir()
    (out / name).write_text('{"mine": 1}')
    run(*server.command(out), status=1)
    assert contents(out) == {name: b'{"mine": 1}'}


@pytest.mark.full
@pytest.mark.parametrize(("stop", "status", "kept"), [(signal.SIGKILL, -9, 5), (signal.SIGINT, 130, 7)])
def test_a_stopped_run_loses_no_reply(server, out, stop, status, kept):
    release = threading.Event()
    server.respond = lambda asked: (asked.number < 5 or release.wait(120)) and counts_right(asked)
    command = server.command(out, "--concurrency", 2, n=12)
    with subprocess.Popen([*POLGEN, *map(str, command)], stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: len(server.asked) == 7)
            assert "another 'polgen eval' is writing" in run(*command, status=1).stderr
            assert "unfinished: 7 problems" in run("eval-report", out).stdout
            process.send_signal(stop)
            assert ("waiting for 2 requests" in process.stderr.readline()) == (stop == signal.SIGINT)
        finally:
            release.set()
        assert process.wait() == status and "Traceback" not in process.stderr.read()
    assert len(replies(out)) == kept
    server.asked.clear()
    run(*command)
    assert len(server.asked) == 12 - kept and report(out)["correct"] == 12
