"""What `judge` and `eval-people` share: some options, and serving the page until Ctrl-C."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from polgen.cli import console
from polgen.cli.options import Command
from polgen.errors import Diagnostic

if TYPE_CHECKING:
    from polgen.judge.sessions import Session

port_option = click.option(
    "--port",
    metavar="PORT",
    type=click.IntRange(0, 65535),
    help="The port on 127.0.0.1.  [default: a free one]",
)


def screen_first_option(purpose: str) -> Callable[[Command], Command]:
    return click.option("--screen-first", metavar="N", type=click.IntRange(0, 1000), default=0, help=purpose)


def min_screening_option(purpose: str) -> Callable[[Command], Command]:
    return click.option(
        "--min-screening", metavar="SHARE", type=click.FloatRange(0, 1), default=0.75, help=purpose
    )


def serve(session: Session, port: int | None, summary: str, out: Path) -> None:
    from polgen.judge.server import JudgeServer
    from polgen.judge.service import JudgeService

    with closing(JudgeService(session)) as service, JudgeServer(service, port or 0, _warn) as server:
        console.say(f"{summary}. Open this address in a browser, and stop with Ctrl-C.")
        try:
            click.echo(server.url)
            server.serve_forever()
        except KeyboardInterrupt:
            pass
    lines = [f"every reply is in '{out}'; the same command goes on", *session.remarks()]
    raise KeyboardInterrupt("\n".join(lines))


def _warn(message: str) -> None:
    console.report([Diagnostic("judge", message).as_warning()])
