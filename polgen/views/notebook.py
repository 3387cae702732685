"""A sample as HTML for a notebook: its picture, and its tree folded away under the label."""

from __future__ import annotations

from base64 import b64encode
from html import escape

from polgen.scene import Tree
from polgen.views.outline import tree_text

_MOST_LINES = 300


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
