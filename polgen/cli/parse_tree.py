from __future__ import annotations

import os
from pathlib import Path

import click


@click.command("parse-tree")
@click.argument("name", metavar="ID")
@click.option(
    "--dataset",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="[default: the one that ID or the current folder lies in, else the only one directly below]",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "dot", "svg"]),
    default="text",
    show_default=True,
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
    from polgen.samples.tree_files import dataset_of, id_in, read_sound_tree

    if (number := id_in(name)) is None:
        raise click.BadParameter(f"'{name}' is not like 123, 000123.png or an image's path", param_hint="ID")
    folder = dataset_of(name, dataset)
    path = folder.tree_path(number)
    tree = read_sound_tree(path)
    if form == "json":
        click.echo(path.read_bytes(), nl=False)
    elif form == "dot":
        from polgen.views.dot import tree_dot

        click.echo(tree_dot(tree).encode())
    elif form == "svg":
        from polgen.views.svg import tree_svg

        image = folder.root / "images" / path.relative_to(folder.root / "trees").with_suffix(".png")
        click.echo(tree_svg(tree, image.read_bytes()).encode())
    else:
        from polgen.views.outline import tree_text

        click.echo(tree_text(tree, color=not os.environ.get("NO_COLOR")))
