"""A tree as indented text, and that text folded under its picture for a notebook."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

import click

from polgen.errors import display_width
from polgen.scene import Node, Tree, children
from polgen.views.wording import facts, headline, node_details, node_title, plain

# Below this many levels the indent starts again from the left, so that a deep tree's lines stay short.
LEVELS_SHOWN = 24
_WIDTH = 100
_MOST_LINES = 300  # in a notebook


class OutlineRow(NamedTuple):
    node: Node
    skipped: int  # the levels that its indent leaves out
    has_more: list[bool]  # for each level shown, whether a later node hangs from that level's line


def outline_rows(tree: Tree) -> Iterator[OutlineRow]:
    parts = children(tree)
    depths: list[int] = []
    has_more: list[bool] = []
    for node in tree["nodes"]:
        parent = node["parent"]
        depths.append(depth := 0 if parent is None else depths[parent] + 1)
        if parent is not None:
            has_more[depth - 1 :] = [parts[parent][-1] != node["id"]]
        skipped = max(0, depth - 1) // LEVELS_SHOWN * LEVELS_SHOWN
        yield OutlineRow(node, skipped, has_more[skipped:])


def wrapped(items: Iterable[str], width: int) -> list[str]:
    """Lines of whole items."""
    lines: list[str] = []
    for item in items:
        if lines and display_width(f"{lines[-1]}  {item}") <= width:
            lines[-1] += f"  {item}"
        else:
            lines.append(item)
    return lines


def tree_text(tree: Tree, *, color: bool = False) -> str:
    def styled(text: str, fg: str | None = None, bold: bool = False, dim: bool = False) -> str:
        return click.style(text, fg=fg, bold=bold or None, dim=dim or None) if color and text else text

    lines = [styled(headline(tree), bold=True)]
    for heading, items in facts(tree).items():
        for number, line in enumerate(wrapped(items, _WIDTH - 9)):
            lines.append(styled(f"{'' if number else heading:9}", dim=True) + line)
    lines.append("")
    digits = len(str(len(tree["nodes"]) - 1))
    for node, skipped, has_more in outline_rows(tree):
        guides = [f"+{skipped} " * bool(skipped), *("│   " if more else "    " for more in has_more[:-1])]
        guides += ["├── " if more else "└── " for more in has_more[-1:]]
        rule = "" if node["rule"] is None else f" ({plain(node['rule'])})"
        details = "".join(f"  {detail}" for detail in node_details(node))
        margin = styled(f"{node['id']:{digits}}  {''.join(guides)}", dim=True)
        title = styled(node_title(node), fg=None if rule else "green", bold=True)
        lines.append(margin + title + styled(rule, fg="cyan") + details)
    return "\n".join(lines)


def sample_html(tree: Tree, png: bytes) -> str:
    title, *lines = tree_text(tree).split("\n")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES:,} more nodes"]
    outline = escape("\n".join(lines))
    # The class keeps Jupyter from reading text between dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f'<img alt="{escape(title)}" src="data:image/png;base64,{b64encode(png).decode()}">'
        f'<details><summary style="cursor: pointer">{escape(title)}</summary><pre>{outline}</pre></details>'
        "</div>"
    )
