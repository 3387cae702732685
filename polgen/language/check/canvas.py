"""Checks the canvas."""

from __future__ import annotations

from typing import Any, NamedTuple

from polgen.drawables import MAX_BLUR, DrawableError
from polgen.errors import Span, listing
from polgen.geometry import MAX_SIDE
from polgen.language.check.expressions import check_expression, checker_for
from polgen.language.check.scope import Context, Scope
from polgen.language.flow import Constant, Site
from polgen.language.parse import syntax
from polgen.language.typed import Formula, literal
from polgen.language.types import ANY_TEXT, COLOR, NUMBER, TRUTH, Constraint, between

_SIDE = Constraint(
    NUMBER, f"a whole number from 1 to {MAX_SIDE}", lambda n: n == int(n) and 1 <= n <= MAX_SIDE
)
_FIXED = {"width": _SIDE, "height": _SIDE, "clip": TRUTH}
_DRAWN = {"background": COLOR, "image": ANY_TEXT, "noise": between(0, 1), "blur": between(0, MAX_BLUR)}


class Canvas(NamedTuple):
    fixed: dict[str, Any]  # `width`, `height` and `clip`
    drawn: dict[str, Formula]  # `background`, and those of the others that are given
    backgrounds: dict[str, tuple[Site, tuple[str, ...]]]


def check_canvas(context: Context, canvases: list[syntax.Canvas]) -> Canvas:
    fixed = {"width": 256, "height": 256, "clip": False}
    drawn = {"background": context.formula(literal("white", context.sources.main.whole))}
    scope = Scope(context, "canvas")
    seen: dict[str, Span] = {}
    for canvas in canvases:
        if not context.is_new(syntax.Word("canvas", canvas.span), seen, "the"):
            continue
        for word, value in canvas.attributes:
            name, known = word.text, [*_FIXED, *_DRAWN]
            if name not in known:
                hint = context.near(name, known) or f"it takes {listing(known)}"
                context.error("unknown-attribute", f"the canvas has no attribute '{name}'", word.span, hint)
            elif not context.is_new(word, seen, "attribute"):
                continue
            elif name in _DRAWN:
                drawn[name] = check_expression(value, scope, name, _DRAWN[name])
            elif constant := checker_for(scope, name).known(value, _FIXED[name], f"the canvas's '{name}'"):
                fixed[name] = constant.value
    return Canvas(fixed, drawn, _backgrounds(context, drawn["image"]) if "image" in drawn else {})


def _backgrounds(context: Context, image: Formula) -> dict[str, tuple[Site, tuple[str, ...]]]:
    site, found = Site("canvas", context.statement_name("canvas", "image"), image.span), {}
    context.sites.append(site)
    for origin in image.tree.origins if image.type else ():
        if not isinstance(origin, Constant):
            hint = """write the name here, in quotes: image = "photos", or choice("a.png", "b.png")"""
            context.error(
                "not-constant", "the canvas's 'image' must name its file or folder", image.span, hint
            )
        elif origin.value in context.sources.picture_files.values():
            try:
                found[str(origin.value)] = site, context.assets.backgrounds(str(origin.value))
            except DrawableError as error:
                context.error(
                    "bad-pixmap", f"cannot read {origin.span.text} as a picture: {error}", origin.span
                )
    return found
