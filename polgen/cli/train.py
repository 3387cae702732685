from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from polgen.baselines.job import train
from polgen.baselines.settings import CLASSIFIERS, MODELS, MODELS_WITH, RANGES, TrainingSettings
from polgen.cli.console import progress, say, table
from polgen.cli.options import PATH, Command, comma_list
from polgen.errors import listing
from polgen.graphs import GRAPH_KINDS

device_option = click.option(
    "--device", default="cpu", metavar="NAME", help="Where to run: cpu, cuda, cuda:N or mps."
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    default=0,
    metavar="SEED",
    help="The random seed.",
)


def _with_default(name: str, text: str) -> str:
    """Adds to an option's help what each kind of model takes if it is not given."""
    models = [model for model in (*CLASSIFIERS, "mqa") if model in MODELS_WITH.get(name, MODELS)]
    values = {model: getattr(TrainingSettings.chosen(model), name) for model in models}
    if len(set(values.values())) == 1:
        return f"{text}  [default: {values[models[0]]}]"
    return f"{text}  [default: {', '.join(f'{model} {value}' for model, value in values.items())}]"


def _option(name: str, kind: Any, metavar: str | None, text: str) -> Callable[[Command], Command]:
    return click.option(
        f"--{name.replace('_', '-')}", type=kind, metavar=metavar, help=_with_default(name, text)
    )


@click.command("train")
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--model", required=True, type=click.Choice(MODELS), metavar="M", help=f"One of {', '.join(MODELS)}."
)
@click.option(
    "--out",
    required=True,
    type=PATH,
    metavar="RUN",
    help="The folder for the trained model and its predictions.",
)
@click.option("--overwrite", is_flag=True, help="Replace the run in RUN, once the new one is trained.")
@seed_option
@device_option
@_option("epochs", click.IntRange(min=1), "N", "The most passes over the training split.")
@_option(
    "patience", click.IntRange(min=1), "N", "Stop after N epochs in which the validation loss has not fallen."
)
@_option("batch_size", click.IntRange(min=1), "N", "Samples or questions in a step.")
@_option("rate", click.FloatRange(0, 1000, min_open=True), "RATE", "The highest learning rate.")
@_option(
    "schedule",
    click.Choice(["cosine", "paper"]),
    None,
    "AdamW with a cosine decay; or the mQA paper's SGD from rate 1, divided by 10 each epoch, with patience 3.",
)
@_option(
    "width",
    click.IntRange(*RANGES["width"]),
    "N",
    "The size of a node's state, of the CNN's last feature maps, or of a word's embedding.",
)
@_option("train_split", str, "NAME", "The split to learn from.")
@click.option(
    "--val-split",
    metavar="NAME",
    help="The split to stop early on.  [default: val, else a tenth of training]",
)
@_option(
    "graph", click.Choice(GRAPH_KINDS), None, "recursive: read the parse tree, or the graph of joined parts."
)
@_option("size", click.IntRange(*RANGES["size"]), "PX", "cnn, mqa: the side that pictures are scaled to.")
@click.option(
    "--qa",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="mqa: FM-IQA style JSON about the images in DIR. May be repeated.",
)
@click.option(
    "--lang",
    "languages",
    callback=comma_list,
    metavar="LANG,...",
    help="mqa: only these languages.  [default: all]",
)
@click.option("--asks", is_flag=True, default=None, help="mqa: also learn to make up questions.")
@_option("cells", click.IntRange(*RANGES["cells"]), "N", "mqa: the cells in each LSTM.")
@_option("fusion", click.IntRange(*RANGES["fusion"]), "N", "mqa: the size of the fusing layer.")
@_option("beam", click.IntRange(*RANGES["beam"]), "N", "mqa: the width of the beam search.")
@_option("encoder", str, "NAME", "mqa: a CNN on Hugging Face, or its folder.")
@_option("stage", click.IntRange(min=1), "N", "mqa: the encoder's stage that is read, from 1.")
@_option("grid", click.IntRange(*RANGES["grid"]), "N", "mqa: pool that stage to N x N places.")
@_option(
    "components",
    click.IntRange(*RANGES["components"]),
    "N",
    "mqa: how many principal components of those features to keep; 0 for no PCA.",
)
@click.option(
    "--cache",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="FOLDER",
    help="Where the encoder's features are cached.  [default: ~/.cache/polgen]",
)
def command(model: str, out: Path, **options: Any) -> None:
    """Train a small reference model on the dataset in DIR, and predict its other splits.

    recursive learns the class from parse trees, and cnn from pixels. mqa and its variants learn to
    answer the questions that 'polgen questions' wrote, or those of an FM-IQA style file. An option
    whose description starts with a model's name is for that model only. Needs the extra 'learn'.

    \b
      polgen train data --model cnn --out runs/cnn
      polgen train data --model mqa --asks --out runs/mqa
      polgen train coco --qa FM-IQA.json --model mqa --out runs/fm-iqa
      polgen score data runs/cnn/predictions.jsonl
    """
    for name, models in MODELS_WITH.items():
        if model not in models and options[name] not in (None, ()):
            flag = "--lang" if name == "languages" else f"--{name}"
            raise click.UsageError(f"{flag} is an option of {listing(models)}, and not of '{model}'")
    if math.isnan(options["rate"] or 0):
        raise click.BadParameter("it is not a number", param_hint="'--rate'")
    run = train(model=model, out=out, progress=progress, say=say, **options)
    history = run.history
    click.echo(
        f"{model} in {click.format_filename(out)}: epoch {history['best_epoch']} of {len(history['epochs'])}\n"
    )
    if not run.measures:
        click.echo("There is no split to predict but the training one.")
        return
    rows = [[split, f"{found['loss']:.4f}", f"{found['error']:.4f}"] for split, found in run.measures.items()]
    click.echo(table([["split", "loss", "error" if model in CLASSIFIERS else "word error"], *rows]))
