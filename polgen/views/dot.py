"""A tree in Graphviz's language."""

from __future__ import annotations

from polgen.scene import Tree
from polgen.views.wording import headline, node_details, node_title, plain

# Graphviz reads HTML entities even in a plain label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_LONGEST_LINE = 200  # it refuses a string of more than 16 kB
_NAPE = 'style="rounded,filled", fillcolor="#e8effa", color="#4a6fa5"'
_TERMINAL = 'style="filled", fillcolor="#eaf6ea", color="#3d8b4f"'


def tree_dot(tree: Tree) -> str:
    lines = [
        "digraph tree {",
        f'  graph [label={_label([headline(tree)])}, labelloc="t", ordering="out", fontname="Helvetica"];',
        '  node [shape="box", fontname="Helvetica", fontsize=10];',
        '  edge [arrowhead="none", color="#888888"];',
    ]
    for node in tree["nodes"]:
        rule = node["rule"]
        title = node_title(node) + ("" if rule is None else f" ({plain(rule)})")
        style = _TERMINAL if rule is None else _NAPE
        lines.append(f"  n{node['id']} [label={_label([title, *node_details(node)])}, {style}];")
    lines += [f"  n{node['parent']} -> n{node['id']};" for node in tree["nodes"][1:]]
    return "\n".join([*lines, "}"])


def _label(lines: list[str]) -> str:
    cut = (line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..." for line in lines)
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in cut) + '"'
