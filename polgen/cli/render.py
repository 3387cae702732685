from __future__ import annotations

from pathlib import Path

import click

from polgen.cli.options import FILE, PATH
from polgen.errors import listing
from polgen.geometry import MAX_SIDE


def picture_path(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    from polgen.views.saving import PICTURE_FORMATS

    if path.suffix.lower() not in PICTURE_FORMATS:
        raise click.BadParameter(f"'{path}' must end in {listing(PICTURE_FORMATS, 'or')}")
    return path


picture_option = click.option(
    "--out",
    required=True,
    type=FILE,
    callback=picture_path,
    metavar="FILE",
    help="The picture to write. Its extension gives the format: .png, .jpg, .webp, .pdf and others.",
)


@click.command("render")
@click.argument("tree", metavar="TREE.json", type=PATH)
@picture_option
@click.option("--size", type=click.IntRange(1, MAX_SIDE), metavar="PX", help="Scale the longer side to PX.")
@click.option(
    "--dataset",
    type=PATH,
    metavar="DIR",
    help="The dataset that the tree came from.  [default: the one that contains it]",
)
@click.option("--allow-edits", is_flag=True, help="Paint a tree that you have edited.")
def command(tree: Path, out: Path, size: int | None, dataset: Path | None, allow_edits: bool) -> None:
    """Paint a sample again from its tree file, for example at a larger size.

    It uses the images in the dataset's source/ folder. Without --size, the result has the same
    pixels as the stored picture.

    \b
      polgen render data/trees/train/stop/000123.json --out large.png --size 1024
    """
    from polgen.views.repainting import repaint
    from polgen.views.saving import save_picture

    picture = repaint(tree, dataset, size, allow_edits)
    save_picture(picture, out)
    click.echo(f"{picture.width} x {picture.height} pixels in {click.format_filename(out)}")
