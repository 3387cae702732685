from __future__ import annotations

import os
import re
from pathlib import Path

import click

from polgen.cli.options import PATH
from polgen.errors import PolgenError, listing

_ID = re.compile(r"([0-9]{1,18})(\.png|\.json)?", re.IGNORECASE)


@click.command("parse-tree")
@click.argument("name", metavar="ID")
@click.option(
    "--dataset",
    type=PATH,
    metavar="DIR",
    help="The dataset.  [default: the one that contains ID or the current folder, else the only one here]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "dot", "svg"]),
    default="text",
    help="json is the tree file, dot is for Graphviz, and svg has the picture beside the tree.",
)
def command(name: str, dataset: Path | None, form: str) -> None:
    """Print the parse tree of a sample.

    ID is 123, 000123, 000123.png or the path of the sample's image. Each line has a node's id, its
    name and symbol, its rule in brackets, and the attributes that are not at their built-in defaults.

    \b
      polgen parse-tree 000123
      polgen parse-tree 123 --dataset data --format svg > 123.svg
    """
    from polgen.dataset.reader import DatasetFolder
    from polgen.dataset.trees import encode_tree

    if not (found := _ID.fullmatch(re.split(r"[/\\]", name)[-1])):
        raise click.BadParameter(f"'{name}' is not like 123, 000123.png or an image's path", param_hint="ID")
    folder, number = DatasetFolder(_dataset_of(name, dataset), finished=False), int(found[1])
    sample = folder.sample(number, lazy=True)
    tree = sample.tree
    folder.check_samples([number] * folder.strict)
    if form == "json":
        click.echo(encode_tree(tree), nl=False)
    elif form == "dot":
        from polgen.views.dot import tree_dot

        click.echo(tree_dot(tree).encode())
    elif form == "svg":
        from polgen.views.svg import tree_svg

        click.echo(tree_svg(tree, sample.png).encode())
    else:
        from polgen.views.outline import tree_text

        click.echo(tree_text(tree, color=not os.environ.get("NO_COLOR")))


def _dataset_of(name: str, given: Path | None) -> Path:
    """The one given, else the one that `name` or the current folder lies in, else the only one below."""
    from polgen.dataset.reader import enclosing_dataset, is_dataset

    path, here = Path(name if os.path.exists(name) else name.replace("\\", "/")), Path.cwd()
    root = given or enclosing_dataset(path) or enclosing_dataset(here)
    if root is None:
        below = sorted(filter(is_dataset, Path().iterdir()))
        if not below:
            raise PolgenError(
                "there is no dataset in or directly below this folder", hint="give --dataset DIR"
            )
        if len(below) > 1:
            names = listing(map(str, below), most=100)
            raise PolgenError(
                f"there are several datasets here: {names}", hint="choose one with --dataset DIR"
            )
        root = below[0]
    elif not given and here in root.parents:
        root = root.relative_to(here)
    # A mistyped path must not fetch the same id from some other dataset.
    if len(path.parts) > 1 and not (os.path.exists(path) or os.path.exists(root / path)):
        raise PolgenError(f"there is no file '{name}'")
    return root
