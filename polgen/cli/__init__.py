"""The command line: arguments, printing and exit codes. Each command has a file, loaded only when it is run."""

from __future__ import annotations

import atexit
import builtins
import gc
import importlib
import io
import os
import re
import signal
import sys
from typing import Any

import click

from polgen.errors import OptionError, PolgenError, did_you_mean
from polgen.version import VERSION

# The sections of --help, with each command's line. Its code is `command` in the module of its name.
GROUPS = {
    "Make a dataset": {
        "list": "List the bundled worlds, recipes and tasks.",
        "generate": "Make a dataset of pictures, parse trees and labels.",
        "questions": "Add questions and answers to a dataset.",
        "twins": "Make a counterfactual twin of each sample.",
        "export": "Write a dataset in another tool's format.",
    },
    "Check a dataset": {
        "audit": "Look for duplicates, uneven classes and shortcuts.",
        "verify": "Check that no file is missing or altered.",
        "parse-tree": "Print the parse tree of a sample.",
        "render": "Paint a sample again from its tree, at any size.",
    },
    "Evaluate a model": {
        "eval": "Score a vision-language model on the tasks.",
        "eval-report": "Report on runs of eval, or compare them.",
        "problems": "Save problems as Parquet, for Hugging Face and lmms-eval.",
        "score": "Score your own predictions or replies.",
    },
    "Run a study with people": {
        "eval-people": "Measure people's accuracy and time on the tasks.",
        "judge": "Serve a page on which people judge answers.",
        "judge-report": "Report the judges' verdicts.",
    },
    "Train a baseline": {
        "train": "Train a small reference model on a dataset.",
        "ask": "Ask a trained reference model about a picture.",
    },
    "Write a task or a world": {
        "init": "Start from a small working grammar.",
        "preview": "Show a grammar's pictures on one sheet.",
        "validate": "Find the faults in a grammar.",
    },
}
COMMANDS = [name for group in GROUPS.values() for name in group]

_stopped_by = signal.SIGINT


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> builtins.list[str]:  # `list` is a command here
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            hint = _nearest_command(cmd_name)
            ctx.fail(f"there is no command '{cmd_name}'" + (f": {hint}" if hint else ""))
        command: click.Command = importlib.import_module(f"polgen.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, group in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), line) for name, line in group.items()])

    def invoke(self, ctx: click.Context) -> Any:
        from polgen.cli.console import report, say

        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except click.MissingParameter as error:
            raise _with_example(error) from None
        except click.BadParameter as error:
            message = re.sub(r"valid integer( range)?\.$", "whole number.", error.message)
            message = re.sub(r"valid float( range)?\.$", "number.", message)
            raise click.BadParameter(message, error.ctx, error.param, error.param_hint) from None
        except OptionError as error:
            name = ctx.invoked_subcommand or ""
            usage = click.Context(self.get_command(ctx, name) or self, ctx, name)
            raise click.UsageError(error.with_flags, usage) from None
        except PolgenError as error:
            report(error.diagnostics)
        except KeyboardInterrupt as interrupt:
            say(f"\ninterrupted: {interrupt}" if interrupt.args else "\ninterrupted")
            ctx.exit(128 + _stopped_by)
        except BrokenPipeError:
            # Whoever was reading has all that they wanted.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            place = f"'{error.filename}': " if error.filename else ""
            report(PolgenError(f"{place}{error.strerror or error}").diagnostics)
        raise click.exceptions.Exit(1)


def _nearest_command(word: str) -> str | None:
    """One that the word shortens or lengthens comes first: 'evaluate' is spelt more like 'validate' than 'eval'."""
    begun = [name for name in COMMANDS if name.startswith(word) or word.startswith(name)]
    if not begun:
        return did_you_mean(word, COMMANDS)
    return f"did you mean '{min(begun, key=lambda name: abs(len(name) - len(word)))}'?"


def _with_example(error: click.MissingParameter) -> click.UsageError:
    """Adds the first example in the command's help."""
    context = error.ctx
    found = context and re.search(
        rf"^ *(polgen {context.info_name} .*)", context.command.help or "", re.MULTILINE
    )
    return (
        click.UsageError(f"{error.format_message()} For example:\n  {found[1]}", context) if found else error
    )


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True},
)
@click.version_option(VERSION, "-V", "--version", prog_name="polgen", message="%(prog)s %(version)s")
def cli() -> None:
    """Make image benchmarks with exact ground truth from grammars, and test models on them.

    \b
      polgen generate policeman -n 10000 --out data
      polgen eval all --model MODEL --url http://localhost:8000/v1 --out run
      polgen init --task mine

    'polgen COMMAND --help' describes each command.
    """


def _stop_as_on_ctrl_c(number: int, frame: object) -> None:
    global _stopped_by
    _stopped_by = signal.Signals(number)
    raise KeyboardInterrupt


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode:
        # Classes become folders, whose names must be the same bytes in every locale.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGTERM, _stop_as_on_ctrl_c)  # a batch system sends it when a job's time is up
    gc.set_threshold(5000)  # a sample's nodes form cycles, and are best swept several samples at a time
    atexit.register(gc.freeze)  # or Python would sweep all that it has loaded, for a tenth of a second
    cli(prog_name="polgen")
