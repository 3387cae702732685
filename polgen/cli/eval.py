"""polgen eval"""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click
from click.core import ParameterSource

from polgen.cli import console
from polgen.cli.eval_report import run_paragraphs
from polgen.cli.options import PATH, format_option, name_value_pairs
from polgen.cli.selecting import selection_options
from polgen.errors import Diagnostic, PolgenError, counted
from polgen.evaluation.endpoint import DEFAULT_KEY_ENV, Endpoint, read_key, split_url
from polgen.extras import require_extra

if TYPE_CHECKING:
    from polgen.evaluation.job import LoadModel
    from polgen.evaluation.model import Model
    from polgen.evaluation.runs import RunSettings
    from polgen.evaluation.selection import Selection

_SERVER_ONLY = ("key_env", "retries", "timeout", "no_picture_check")
_LOCAL_ONLY = ("device", "processor_option")
_OWN_FIELDS = ("model", "messages", "stream", "n", "num_return_sequences", "return_dict_in_generate")


def _json_values(context: click.Context, parameter: click.Parameter, texts: Any) -> dict[str, Any]:
    values = {}
    for name, text in name_value_pairs(context, parameter, texts):
        if name in _OWN_FIELDS:
            raise click.BadParameter(f"polgen sets '{name}' itself")
        try:
            values[name] = json.loads(text.lower() if text in ("True", "False") else text)
        except ValueError:
            if text[0] in '{["':
                raise click.BadParameter(f"the value of '{name}' is not valid JSON") from None
            values[name] = text
    if not isinstance(values.get("temperature"), int | float | None):
        raise click.BadParameter("the temperature must be a number, or null")
    return values


@click.command("eval")
@click.option(
    "--model",
    required=True,
    metavar="NAME",
    help="The model's name on the server, or a name or folder that transformers can load.",
)
@click.option("--url", metavar="URL", help="An OpenAI-compatible server, such as http://localhost:8000/v1.")
@click.option(
    "--out", required=True, type=PATH, metavar="RUN", help="The folder for the replies and the report."
)
@selection_options("reason", default=50)
@click.option("--blind", is_flag=True, help="Leave the picture out, to see what the prompt alone gives away.")
@click.option(
    "--twins",
    is_flag=True,
    help="Also ask each problem's twin, whose picture differs a little and has another answer.",
)
@click.option(
    "--max-tokens",
    type=click.IntRange(1),
    metavar="N",
    help="The longest reply.  [default: the server's; 2048 with transformers]",
)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 1000),
    default=8,
    metavar="K",
    help="How many requests at once; with transformers, the batch size.",
)
@click.option(
    "--option",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_json_values,
    help="A field of each request, or an argument of transformers' generate. May be repeated.",
)
@click.option(
    "--key-env",
    default=DEFAULT_KEY_ENV,
    metavar="NAME",
    help="The environment variable that holds the server's key.",
)
@click.option(
    "--retries",
    type=click.IntRange(0, 100),
    default=5,
    metavar="N",
    help="How often to try a failed request again.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 86400),
    default=600,
    metavar="SECONDS",
    help="How long each try of a request may take.",
)
@click.option(
    "--no-picture-check",
    is_flag=True,
    help="Do not check that the server sees pictures. For one that does not count their tokens.",
)
@click.option("--device", default="cpu", metavar="NAME", help="For transformers: cpu, cuda, cuda:N or mps.")
@click.option(
    "--processor-option",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_json_values,
    help="An option of transformers' image processor. May be repeated.",
)
@format_option()
def command(selection: Selection, url: str | None, out: Path, form: str, **given: Any) -> None:
    """Score a vision-language model by task and level, and write a report.

    A TASK is a task or world from 'polgen list', a suite of tasks such as 'all', or a .plex file.
    With --url, the model is behind a server, and this needs the extra 'eval'. Without it,
    transformers runs the model, and this needs the extra 'learn'.

    \b
      polgen eval all --model my-model --url http://localhost:8000/v1 --out run
      polgen eval clock --level 1-3 --model HuggingFaceTB/SmolVLM-256M-Instruct --out run

    Each reply is saved as it arrives. If the run stops, give the same command again to finish it.
    """
    from polgen.evaluation.job import evaluate

    context, served = click.get_current_context(), url is not None
    for name in _LOCAL_ONLY if served else _SERVER_ONLY:
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise click.UsageError(
                f"--{name.replace('_', '-')} {'cannot go with' if served else 'needs'} --url"
            )
    own = {
        name: given[name] for name in ("model", "blind", "twins", "max_tokens", "option", "processor_option")
    }
    settings = cast("RunSettings", selection.settings | own | {"served": served})
    url, load = (None, _local_model(given)) if url is None else _server_model(url, given)
    run, report = evaluate(selection, settings, url, load, out, console.warn, console.progress)
    console.print_report(form, report, [*run_paragraphs(report), f"the page is {out / 'report.html'}"])
    if run.failures:
        message = f"{counted(len(run.failures), 'request')} failed"
        notes = tuple(dict.fromkeys(run.failures.values()))[:3]
        raise PolgenError(Diagnostic("failed", message, hint="the same command asks them again", notes=notes))


def _server_model(url: str, given: dict[str, Any]) -> tuple[str, LoadModel]:
    require_extra("eval --url", "eval", "openai")
    endpoint = Endpoint(
        *split_url(url),
        key=read_key(given["key_env"]),
        checks_picture=not given["no_picture_check"],
        **{name: given[name] for name in ("key_env", "concurrency", "retries", "timeout")},
    )

    def load(has_replied: bool) -> Model:
        from polgen.evaluation.server_model import ServerModel

        return ServerModel(
            given["model"], endpoint, given["max_tokens"], given["option"], has_replied, console.warn
        )

    return endpoint.url, load


def _local_model(given: dict[str, Any]) -> LoadModel:
    try:
        require_extra("eval", "learn", "torch", "transformers")
    except PolgenError as error:
        raise error.noting("for a model behind a server, give --url") from None

    def load(has_replied: bool) -> Model:
        from polgen.baselines.context import find_device
        from polgen.evaluation.local_model import LocalModel

        others = (
            given[name] for name in ("concurrency", "blind", "max_tokens", "option", "processor_option")
        )
        return LocalModel(given["model"], find_device(given["device"]), *others)

    return load
