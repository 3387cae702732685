"""The page's charts, as plain HTML that needs no script, and its example pictures."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterable, Mapping, Sequence

from PIL import Image

from polgen.markup import Html, tag
from polgen.scene import Node

# Okabe and Ito's colours, which colour-blind readers can tell apart, and then some lighter ones.
_COLORS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#555555"),
    *("#a6cee3", "#b2df8a", "#cab2d6", "#8c6d31"),
)
_REST = "#bbbbbb"
_WIDEST, _HIGHEST = 480, 256


def class_bars(classes: Sequence[str], groups: Mapping[str, Iterable[tuple[str, Mapping[str, int]]]]) -> Html:
    """Under each heading, a bar for each row, divided among the classes as its counts are."""
    colors = dict(zip(classes, _COLORS, strict=False))
    keys = [*colors.items(), *([("other classes", _REST)] if len(classes) > len(colors) else [])]
    legend = tag(
        "p.legend", (tag("span", tag("i", style=f"background:{color}"), name) for name, color in keys)
    )
    charts = [
        tag(
            "div",
            tag("h4", heading) if heading else "",
            tag("div.bars", *(_bar(*row, colors) for row in rows)),
        )
        for heading, rows in groups.items()
    ]
    return tag("figure.chart", legend, tag("div.panels", charts))


def _bar(title: str, counts: Mapping[str, int], colors: Mapping[str, str]) -> list[Html]:
    total = sum(counts.values())
    rest = sum(count for name, count in counts.items() if name not in colors)
    shares = [
        *((name, counts.get(name, 0), color) for name, color in colors.items()),
        ("others", rest, _REST),
    ]
    segments = [
        tag("i", style=f"flex:{count};background:{color}", title=f"{name}: {count:,} ({count / total:.1%})")
        for name, count, color in shares
        if count
    ]
    return [tag("span.name", title), tag("span.stack", segments), tag("span.count", f"{total:,}")]


def gauge(value: float, mark: float, kind: str) -> Html:
    """A share, with a tick at the one to compare it with."""
    return tag(f"span.gauge.{kind}", tag("i", style=f"width:{value:.1%}"), tag("b", style=f"left:{mark:.1%}"))


def picture(image: Image.Image, caption: Iterable[str], outlined: Iterable[Node] = ()) -> Html:
    width, height = image.size
    small = image.convert("RGB")
    small.thumbnail((_WIDEST, _HIGHEST))
    data = io.BytesIO()
    small.save(data, "PNG")
    lines = list(caption)
    source = f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"
    boxes = [
        tag("i", style=f"inset:{y0 / height:.1%} {1 - x1 / width:.1%} {1 - y1 / height:.1%} {x0 / width:.1%}")
        for x0, y0, x1, y1 in (node["bbox"] for node in outlined if node["bbox"])
    ]
    framed = tag("span.frame", tag("img", src=source, alt=", ".join(lines)), boxes)
    wide = ".wide" * (width > 1.5 * height)
    return tag(f"figure.picture{wide}", framed, tag("figcaption", (tag("span", line) for line in lines)))
