"""The sheets of `polgen preview`: of a grammar's samples, or of one of its symbols."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from polgen.drawables.pictures import Picture
from polgen.drawables.svg import Drawing
from polgen.errors import OptionError, PolgenError, Warn, counted
from polgen.generation import recipes
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import source_from
from polgen.language.limits import LEVELS
from polgen.language.parse import syntax
from polgen.language.sources import Sources
from polgen.render.painter import paint
from polgen.scene import BUILT_IN_ATTRIBUTES, Tree, resized
from polgen.views.closeups import nape_closeup, primitive_closeup
from polgen.views.points import KEY, marks_of, with_marks
from polgen.views.saving import check_spares_pixmaps, save_picture
from polgen.views.sheet import Cell, contact_sheet
from polgen.views.symbol_preview import SymbolInstance, SymbolInstances
from polgen.views.wording import assignments

_MOST_PIXELS = 2**26  # in all the pictures of a sheet


@dataclass(frozen=True)
class SheetLayout:
    """None leaves a choice to the kind of sheet."""

    count: int | None = None
    side: int | None = None  # a picture's longer side
    columns: int | None = None
    points: bool = False

    def count_and_side(self, count: int, size: int) -> tuple[int, int]:
        count, size = self.count or count, self.side or size
        if count * size**2 > _MOST_PIXELS:
            message = f"a sheet of {counted(count, 'picture')} of {size} pixels would be too large"
            raise PolgenError(message, hint="lower -n or --size")
        return count, size


def write_preview(
    grammar: str, overrides: recipes.Overrides, symbol: str | None, layout: SheetLayout, out: Path, warn: Warn
) -> Image.Image:
    for option in ("balance", "where", "label"):
        if symbol is not None and getattr(overrides, option):
            raise OptionError("{} is about whole samples, and cannot go with {}", option, "symbol")
    recipe = recipes.load(grammar)
    check_spares_pixmaps(out, recipe.sources)
    if symbol is None:
        generator = recipe.generator(overrides)
        for warning in generator.warnings:
            warn(warning)
        if _has_open_level(generator):
            settings = [(*overrides.settings, ("level", str(level))) for level in LEVELS]
            sheet = levels_sheet(
                [recipe.generator(overrides._replace(settings=one)) for one in settings], layout
            )
        else:
            sheet = samples_sheet(generator, layout)
    else:
        options, request = recipe.options_with(overrides), source_from("--symbol", symbol)
        sheet = symbol_sheet(SymbolInstances(recipe.sources, request, options.settings, options.seed), layout)
    save_picture(sheet, out)
    return sheet


def samples_sheet(generator: SampleGenerator, layout: SheetLayout) -> Image.Image:
    """The first ids, as `polgen generate` makes them."""
    shorter, longer = sorted((generator.grammar.width, generator.grammar.height))
    stretch = min(2, math.sqrt(longer / shorter))  # a long picture gets the area of a square one
    usual = 24, min(max(generator.options.size or longer, 128), round(384 * stretch))
    if generator.grammar.has_questions:
        usual = 6, _legible_side(generator)
    count, size = layout.count_and_side(*((6, round(512 * stretch)) if layout.points else usual))
    cells = [_cell(generator, number, size, layout) for number in range(count)]
    return contact_sheet(_title(generator, layout), cells, layout.columns)


def levels_sheet(generators: list[SampleGenerator], layout: SheetLayout) -> Image.Image:
    """A column for each level, with the first ids from the top down."""
    count, size = layout.count_and_side(len(LEVELS), max(map(_legible_side, generators)))
    cells = []
    for place in range(count):
        number, column = divmod(place, len(LEVELS))
        generator = generators[column]
        cell = _cell(generator, number, size if layout.side else _legible_side(generator), layout)
        cells.append(cell._replace(caption=f"Level {LEVELS[column]}. {cell.caption}"))
    return contact_sheet(_title(generators[0], layout), cells, layout.columns or len(LEVELS))


def _has_open_level(generator: SampleGenerator) -> bool:
    """Whether it is a task whose level neither a flag nor a recipe has chosen."""
    splits = (setting for split in generator.options.splits for setting in split.settings)
    chosen = (name.text for name, _ in (*generator.options.settings, *splits))
    return generator.grammar.has_questions and generator.grammar.has_levels and "level" not in chosen


def _legible_side(generator: SampleGenerator) -> int:
    return min(
        max(generator.options.size or max(generator.grammar.width, generator.grammar.height), 256), 1024
    )


def _title(generator: SampleGenerator, layout: SheetLayout) -> str:
    return f"{generator.sources.name}, seed {generator.options.seed}" + f": {KEY}" * layout.points


def _cell(generator: SampleGenerator, number: int, size: int, layout: SheetLayout) -> Cell:
    tree = resized(_made(generator, number), size)
    picture, note = paint(tree, generator.assets).image, f"{tree['id']}  {tree['split']}"
    if layout.points:
        picture = with_marks(picture, marks_of(tree, _declared_points(generator.sources)))
    asked = [question for question in tree.get("questions", []) if question["asked"]]
    if not asked:
        return Cell(picture, tree["label"], note)
    question = asked[number % len(asked)]
    worded = question["languages"].get("en") or next(iter(question["languages"].values()))
    return Cell(picture, f"Answer: {tree['labels'][question['label']]}", note, worded["wordings"][0])


def _made(generator: SampleGenerator, number: int) -> Tree:
    try:
        return generator.make(number).tree
    except PolgenError as error:
        if error.diagnostics[0].code != "never-fits":
            raise
        raise error.noting(
            f"to see the whole figure: --symbol {generator.grammar.start.symbol.name}"
        ) from None


def symbol_sheet(instances: SymbolInstances, layout: SheetLayout) -> Image.Image:
    definition, assets = instances.definition, instances.grammar.assets
    declared = _declared_points(instances.sources)
    cells = []
    if isinstance(definition, syntax.Primitive):
        count, size = layout.count_and_side(1, 640)
        for instance in instances.made(count):
            node = instance.tree["nodes"][0]
            drawable = assets.drawable_of(node)
            caption = (
                node.get("kind") or node.get("file") or (definition.file.text if definition.file else "")
            )
            caption += ", {:g} x {:g} pixels".format(*drawable.size) if drawable.size else ""
            # One that declares no point can be joined only by the built-in ones.
            named = (declared[instances.name] or node["points"]) if layout.points else ()
            if isinstance(drawable, Picture | Drawing):
                picture = primitive_closeup(node, drawable, size, named)
            else:
                picture = nape_closeup(
                    instance.tree, assets, size, {instances.name: named} if named else None
                )
            cells.append(Cell(picture, caption, _note(instance)))
        return contact_sheet(f"primitive {instances.name}", cells, layout.columns)
    count, size = layout.count_and_side(6, 448)
    for instance in instances.made(count):
        picture = nape_closeup(instance.tree, assets, size, declared if layout.points else None)
        caption = f"rule {instance.tree['nodes'][0]['rule']}" + (
            "" if instance.is_in_use else " (made by itself)"
        )
        cells.append(Cell(picture, caption, _note(instance)))
    return contact_sheet(f"nape {instances.name}" + f": {KEY}" * layout.points, cells, layout.columns)


def _note(instance: SymbolInstance) -> str:
    attributes = instance.tree["nodes"][0]["attributes"]
    shown = {name: value for name, value in attributes.items() if name not in BUILT_IN_ATTRIBUTES}
    return "  ".join(assignments(shown | ({"color": attributes["color"]} if attributes["color"] else {})))


def _declared_points(sources: Sources) -> dict[str, set[str]]:
    declared = {}
    for item in sources.items:
        if isinstance(item, syntax.Primitive):
            declared[item.name.text] = {point.name.text for point in item.points}
        elif isinstance(item, syntax.Nape):
            declared[item.name.text] = {point.text for point in item.points}
    return declared
