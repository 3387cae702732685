"""The command line: arguments, printing and exit codes. Each command has a file, loaded only when it is run."""

from __future__ import annotations

import atexit
import builtins
import gc
import importlib
import io
import os
import signal
import sys
from typing import Any

import click

from polgen.errors import OptionError, PolgenError, did_you_mean
from polgen.version import VERSION

# Each command's line in --help. Its code is `command` in the module of its name.
COMMANDS = {
    "generate": "Make a dataset from a grammar or a recipe.",
    "validate": "Find the faults in grammars, and report on the valid ones.",
    "parse-tree": "Print the parse tree of a sample.",
    "verify": "Check that a dataset is whole and unaltered.",
    "list": "List the bundled grammars and recipes.",
    "init": "Start a new world from a small working one.",
    "preview": "Make a contact sheet of a grammar's pictures.",
    "render": "Paint a stored tree again.",
    "twins": "Make counterfactual twins of a dataset's samples.",
    "audit": "Look for duplicates, imbalance and shortcuts in a dataset.",
    "export": "Write a dataset in another tool's format.",
    "questions": "Write questions and answers about every picture.",
    "score": "Score predicted classes or answers.",
    "eval": "Ask a vision-language model problems, and report on its replies.",
    "eval-report": "Report on runs of eval, side by side.",
    "problems": "Write problems as Parquet, for Hugging Face and lmms-eval.",
    "train": "Train a reference learner.",
    "ask": "Ask a trained model about a picture.",
    "judge": "Serve the Visual Turing Test to human judges.",
    "judge-report": "Report the judges' verdicts.",
}

_stopped_by = signal.SIGINT


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> builtins.list[str]:  # `list` is a command here
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            hint = did_you_mean(cmd_name, COMMANDS)
            ctx.fail(f"there is no command '{cmd_name}'" + (f": {hint}" if hint else ""))
        command: click.Command = importlib.import_module(f"polgen.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        from polgen.cli.console import report, say

        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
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


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True},
)
@click.version_option(VERSION, "-V", "--version", prog_name="polgen", message="%(prog)s %(version)s")
def cli() -> None:
    """Make image benchmarks with exact ground truth from attributed plex grammars.

    \b
      polgen generate policeman -n 10000 --out data
      polgen parse-tree 000123
      polgen validate my.plex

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
