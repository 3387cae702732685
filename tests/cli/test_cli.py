import os
import pty
import re
import subprocess
import sys

import pytest

from polgen.cli import COMMANDS
from polgen.version import VERSION
from tests.support import POLGEN, ROOT, run, run_process

C_LOCALE = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    assert name in run("--help").stdout
    assert f"Usage: polgen {name}" in run(name, "--help").stdout


def test_every_command_is_in_one_group_of_the_help():
    modules = [
        path for path in (ROOT / "polgen/cli").glob("*.py") if "\ndef command(" in path.read_text("utf-8")
    ]
    sections = run("--help").stdout.partition("Make a dataset:\n")[2]
    listed = re.findall(r"^  (\S+)  ", sections, re.MULTILINE)
    assert sorted(listed) == sorted(path.stem.replace("_", "-") for path in modules)


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("evaluate", 2, "did you mean 'eval'?"),
        ("gen", 2, "did you mean 'generate'?"),
        ("eval-reports", 2, "did you mean 'eval-report'?"),
        ("valdate", 2, "did you mean 'validate'?"),
        ("eval all", 2, "Missing option '--model'. For example:\n  polgen eval all --model "),
        ("verify", 2, "Missing argument 'DIR'. For example:\n  polgen verify data\n"),
        ("generate policeman -n 10k --out new", 2, "'10k' is not a whole number."),
        ("generate policeman -n 1 --level 2 --out new", 1, "error: this grammar has no levels"),
        ("preview policeman --level 2 --out new.png", 1, "error: this grammar has no levels"),
        ("preview policeman --set level=2 --out new.png", 1, "--set:1:1: error: there is no global 'level'"),
        ("generate policeman -n 1 --where state==stop --out new", 1, "text stands in double quotes"),
        ("questions policeman", 1, "make one first: polgen generate policeman -n"),
        ("audit mine.plex", 1, "make one first: polgen generate mine.plex -n"),
        ("validate data", 1, "it is a dataset; the grammar that made it is in 'data/source'"),
        ("render data/images/train/go/0.png --out new.png", 1, "give one of the .json files in trees/"),
    ],
)
def test_a_newcomers_slip_is_told_what_to_do(tmp_path, monkeypatch, words, status, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data/images/train/go").mkdir(parents=True)
    (tmp_path / "data/images/train/go/0.png").write_bytes(b"\x89PNG")
    (tmp_path / "data/dataset.json").write_text("{}")
    assert said in run(*words.split(), status=status).stderr


def test_version():
    assert run("--version").stdout == f"polgen {VERSION}\n"


@pytest.mark.parametrize("words", [["--help"], ["generate", "--help"]])
def test_help_imports_nothing_heavy(words):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *POLGEN[1:], *words], capture_output=True, text=True
    )
    modules = {line.split("|")[-1].strip() for line in imports.stderr.splitlines()}
    assert "click" in modules and not modules & {"numpy", "PIL", "lark", "rich", "torch", "yaml"}


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["-n", 0],
        ["-n", 1, "--size", 8193],
        ["-n", 1, "--split", "train=0.5"],
        ["-n", 1, "--split", "all=1"],
        ["-n", 1, "--split", "a=0.5,A=0.5"],
        ["-n", 1, "--split", "../up=1"],
        ["-n", 1, "--split", "a=nan"],
        ["-n", 1, "--set", "depth"],
        ["-n", 1, "--shard", "2/2"],
        ["-n", 1, "--resume", "--overwrite"],
    ],
)
def test_a_wrong_call_exits_2_and_writes_nothing(tmp_path, flags):
    run("generate", "policeman", "--out", tmp_path / "out", *flags, status=2)
    assert not (tmp_path / "out").exists()


def test_a_fault_in_a_flags_expression_points_into_it(tmp_path):
    result = run("generate", "policeman", "-n", 1, "--out", tmp_path, "--where", "1 < statue", status=1)
    assert result.stderr.startswith("--where:1:5: error: there is no 'statue' here")


def test_a_late_fault_in_a_worker_is_reported_at_its_line_with_the_samples_id(plex, tmp_path):
    grammar = plex("global k = randint(0, 40)\nnape n { rule r { } } start n\nlabel one = k / k")
    message = run_process(
        "generate", grammar, "-n", 500, "--out", tmp_path / "out", "--workers", 2, status=1
    ).stderr
    assert "world.plex:4:15: error: 'k / k' divides by zero" in message
    assert "k = 0" in message and "in sample 000" in message


@pytest.mark.full
def test_progress_shows_on_a_terminal_and_not_in_a_pipe(tmp_path):
    job = ["generate", "policeman", "-n", "60", "--size", "24", "--out"]
    piped = run_process(*job, tmp_path / "piped")
    assert piped.stderr == "" and piped.stdout.splitlines()[-1].split() == ["total", "48", "6", "6", "60"]
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    process = subprocess.Popen(
        [*POLGEN, *job, tmp_path / "shown"], stderr=terminal, stdout=subprocess.DEVNULL, env=environment
    )
    os.close(terminal)
    shown = b""
    with pytest.raises(OSError):  # how a terminal's end shows
        while data := os.read(screen, 4096):
            shown += data
    assert process.wait() == 0 and b"samples/s" in shown and b"left" in shown


@pytest.mark.full
def test_the_c_locale_writes_the_same_names(plex, tmp_path):
    grammar = plex('nape n { rule r { part bar } } start n label kind = "停 é"')
    assert "停 é" in run_process("generate", grammar, "-n", 1, "--out", tmp_path / "out", env=C_LOCALE).stdout
    assert (tmp_path / "out/images/train/停 é/000000.png").exists()
    run_process("verify", tmp_path / "out", env=C_LOCALE)


def test_a_closed_pipe_is_no_error(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*POLGEN, "generate", "ship", "-n", "1", "--out", tmp_path], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
