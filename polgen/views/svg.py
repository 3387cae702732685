"""A sample's picture beside its tree, as one SVG file. Pointing at a node frames it in the picture."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator
from html import escape

from polgen.colors import hex_color, parse_color
from polgen.errors import display_width
from polgen.scene import Node, Tree
from polgen.views.outline import outline_rows, wrapped
from polgen.views.wording import facts, headline, node_details, node_title, plain

_MARGIN = 24
_PICTURE = 384  # its longer side
_TOP = 64
_ROW = 24
_FACT_ROW = 18
_INDENT = 24
_LETTER = 7.9  # a little more than the width of a 13-pixel monospace letter
_TREE_LEFT = _MARGIN + _PICTURE + 64

_STYLE = """
text { font: 13px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; fill: #1f2933; white-space: pre }
.headline { font-size: 18px; font-weight: bold }
.title { font-weight: bold }
.rule { fill: #2b5fb0 }
.detail { fill: #52606d }
.faint { fill: #7b8794 }
.id { fill: #9aa5b1; font-size: 11px; text-anchor: end }
.node:hover .band { fill: #fff3c4 }
.node:hover .frame { stroke: #e12d39 }
"""


def tree_svg(tree: Tree, png: bytes) -> str:
    canvas = tree["canvas"]
    zoom = _PICTURE / max(canvas["width"], canvas["height"])
    picture_height = canvas["height"] * zoom
    place = f'x="{_MARGIN}" y="{_TOP}" width="{canvas["width"] * zoom:g}" height="{picture_height:g}"'
    notes = list(_fact_lines(tree))
    notes_top = _TOP + picture_height + _ROW
    rows, branches, right = _rows(tree, zoom)
    width = round(max(right, 2 * _MARGIN + display_width(headline(tree)) * _LETTER * 18 / 13))
    height = round(max(_TOP + len(rows) * _ROW, notes_top + len(notes) * _FACT_ROW) + _MARGIN)
    sharp = ' style="image-rendering: pixelated"' * (zoom >= 2)
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" xml:space="preserve">',
            f"<title>{escape(headline(tree))}</title>",
            f"<style>{_STYLE}</style>",
            f'<rect width="{width}" height="{height}" fill="white"/>',
            f'<text class="headline" x="{_MARGIN}" y="40">{escape(headline(tree))}</text>',
            f'<image {place}{sharp} xlink:href="data:image/png;base64,{b64encode(png).decode()}"/>',
            f'<rect {place} fill="none" stroke="#cbd2d9"/>',
            *(
                f'<text x="{_MARGIN}" y="{notes_top + number * _FACT_ROW:g}">{line}</text>'
                for number, line in enumerate(notes)
            ),
            *branches,
            *rows,
            "</svg>",
        ]
    )


def _fact_lines(tree: Tree) -> Iterator[str]:
    room = int(_PICTURE / _LETTER) - 8
    for heading, items in facts(tree).items():
        pieces = (item[start : start + room] for item in items for start in range(0, len(item), room))
        for number, line in enumerate(wrapped(pieces, room)):
            yield _span("faint", f"{'' if number else heading:9}") + escape(line)


def _rows(tree: Tree, zoom: float) -> tuple[list[str], list[str], float]:
    """A group for each node, the lines that link them, and how far right they reach."""
    rows, branches, right = [], [], 0.0
    lefts: list[int] = []
    for node, skipped, goes_on in outline_rows(tree):
        x, y = _TREE_LEFT + len(goes_on) * _INDENT, _middle(node["id"])
        lefts.append(x)
        if (parent := node["parent"]) is not None:
            # Where the indent starts again, the line comes from above and not from the parent.
            start = (
                f"{lefts[parent]} {_middle(parent) + 7}" if lefts[parent] < x else f"{x - _INDENT} {y - 9}"
            )
            branches.append(f'<path d="M{start}V{y}H{x - 7}" fill="none" stroke="#b8c2cc"/>')
        pieces = {
            "faint": f"+{skipped} " * bool(skipped),
            "title": node_title(node),
            "rule": "" if node["rule"] is None else f" ({plain(node['rule'])})",
            "detail": "".join(f"  {detail}" for detail in node_details(node)),
        }
        width = display_width("".join(pieces.values())) * _LETTER + 28
        right = max(right, x + width + _MARGIN)
        rows.append(
            f'<g class="node"><rect class="band" x="{x - 10}" y="{y - 11}" width="{width:g}" height="22" '
            'rx="4" fill="none" pointer-events="all"/>'
            f'<text class="id" x="{_TREE_LEFT - 20}" y="{y + 4}">{node["id"]}</text>{_marker(node, x, y)}'
            f'<text x="{x + 13}" y="{y + 4}">{"".join(_span(*piece) for piece in pieces.items())}</text>'
            f"{_frame(node, zoom)}</g>"
        )
    return rows, branches, right


def _middle(row: int) -> int:
    return _TOP + row * _ROW + _ROW // 2


def _span(kind: str, text: str) -> str:
    return text and f'<tspan class="{kind}">{escape(text)}</tspan>'


def _marker(node: Node, x: int, y: int) -> str:
    """A ring for a nape, and a square of its own colour for a terminal."""
    if node["rule"] is not None:
        return f'<circle cx="{x}" cy="{y}" r="5" fill="white" stroke="#2b5fb0" stroke-width="2"/>'
    fill = hex_color(*parse_color(node["attributes"]["color"] or "white") or (255, 255, 255))
    return f'<rect x="{x - 6}" y="{y - 6}" width="12" height="12" rx="2" fill="{fill}" stroke="#52606d"/>'


def _frame(node: Node, zoom: float) -> str:
    if node["bbox"] is None:
        return ""
    x0, y0, x1, y1 = (value * zoom for value in node["bbox"])
    place = f'x="{_MARGIN + x0:.1f}" y="{_TOP + y0:.1f}" width="{x1 - x0:.1f}" height="{y1 - y0:.1f}"'
    return f'<rect class="frame" {place} fill="none" stroke-width="2" pointer-events="none"/>'
