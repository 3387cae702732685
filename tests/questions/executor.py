"""Runs a question's program on a tree file, as docs/programs.md describes it. It uses nothing of polgen's."""

import colorsys

from PIL import ImageColor

NAMED = {"navy": "blue", "skyblue": "blue", "saddlebrown": "brown", "lime": "green", "gold": "yellow"} | {
    name: name
    for name in ("red", "orange", "yellow", "green", "blue", "purple", "pink", "black", "gray", "white")
}
HUES = [
    (15, "red"),
    (45, "orange"),
    (70, "yellow"),
    (175, "green"),
    (255, "blue"),
    (315, "purple"),
    (361, "red"),
]
# What each word measures of a box: the more, the better the word fits. y grows downwards.
MEASURES = {
    ("left", "leftmost"): lambda x0, y0, x1, y1: -(x0 + x1),
    ("right", "rightmost"): lambda x0, y0, x1, y1: x0 + x1,
    ("above", "highest"): lambda x0, y0, x1, y1: -(y0 + y1),
    ("below", "lowest"): lambda x0, y0, x1, y1: y0 + y1,
    ("wider", "widest"): lambda x0, y0, x1, y1: x1 - x0,
    ("narrower", "narrowest"): lambda x0, y0, x1, y1: x0 - x1,
    ("taller", "tallest"): lambda x0, y0, x1, y1: y1 - y0,
    ("shorter", "shortest"): lambda x0, y0, x1, y1: y0 - y1,
}


def color_name(color):
    """Hex codes are taken to be bright and strong, as those of the tests' grammars are."""
    if not color or not color.startswith("#"):
        return NAMED.get(color)
    hue = colorsys.rgb_to_hsv(*ImageColor.getrgb(color))[0] * 360
    return next(name for limit, name in HUES if hue < limit)


def measure(node, way):
    return only(of(*node["bbox"]) for words, of in MEASURES.items() if way in words)


def beats(first, second, way):
    return measure(first, way) > measure(second, way)


def only(items):
    (item,) = items
    return item


def text(value):
    return (
        str(value).lower()
        if isinstance(value, bool)
        else f"{value:g}"
        if not isinstance(value, str)
        else value
    )


def functions(tree):
    nodes = tree["nodes"]
    canvas = {"bbox": [0, 0, tree["canvas"]["width"], tree["canvas"]["height"]]}

    def above(node):
        return [] if node["parent"] is None else [nodes[node["parent"]], *above(nodes[node["parent"]])]

    def parts(node):
        return [other for other in nodes if any(whole is node for whole in above(other))]

    def color(node):
        leaves = [node] if node["rule"] is None else [other for other in parts(node) if other["rule"] is None]
        names = {color_name(leaf["attributes"]["color"]) for leaf in leaves}
        return names.pop() if len(names) == 1 else None

    def attribute(node, name):
        return text(node["rule"] if name == "rule" else node["attributes"][name])

    def attached(node):
        joints = [{number for number, _ in joint["ends"]} for joint in tree["joints"]]
        others = {number for ends in joints if node["id"] in ends for number in ends} - {node["id"]}
        return [nodes[number] for number in others if nodes[number]["rule"] is None]

    def relation(node, anchor, axis):
        if axis == "horizontal":
            return "left" if beats(node, anchor, "left") else "right"
        return "above" if beats(node, anchor, "above") else "below"

    def which(*arguments):
        half = len(arguments) // 2
        return only(name for holds, name in zip(arguments[:half], arguments[half:], strict=True) if holds)

    return {
        "scene": lambda: nodes,
        "terminals": lambda: [node for node in nodes if node["rule"] is None],
        "parts": parts,
        "attached": attached,
        "part": lambda node, name: only(n for n in nodes if (n["parent"], n["name"]) == (node["id"], name)),
        "filter_symbol": lambda found, *symbols: [n for n in found if n["symbol"] in symbols],
        "filter_color": lambda found, name: [n for n in found if color(n) == name],
        "filter_attribute": lambda found, name, value: [n for n in found if attribute(n, name) == value],
        "filter_relation": lambda found, anchor, way: [n for n in found if beats(n, anchor, way)],
        "filter_side": lambda found, way: [n for n in found if beats(n, canvas, way)],
        "filter_extreme": lambda found, end: [max(found, key=lambda n: measure(n, end))],
        "filter_having": lambda found, wanted: [n for n in found if any(n in above(w) for w in wanted)],
        "select_color": lambda a, b, name: only(n for n in (a, b) if color(n) == name),
        "select_size": lambda a, b, way: a if beats(a, b, way) else b,
        "unique": only,
        "count": len,
        "exist": bool,
        "query_color": color,
        "common_color": lambda found: only(set(map(color, found))),
        "query_symbol": lambda node: node["symbol"],
        "query_attribute": attribute,
        "query_label": lambda name: tree["labels"][name],
        "query_relation": relation,
        "query_side": lambda node, axis: relation(node, canvas, axis),
        "is_mirrored": lambda node: sum(n["attributes"]["flip"] for n in [node, *above(node)]) % 2 == 1,
        "has_color": lambda node, name: color(node) == name,
        "same_color": lambda a, b: color(a) == color(b),
        "compare_size": beats,
        "greater_than": lambda a, b: a > b,
        "equal_number": lambda a, b: a == b,
        "is_number": lambda number, value: number == int(value),
        "is_value": lambda found, value: found == value,
        "both": lambda a, b: a and b,
        "negate": lambda a: not a,
        "which": which,
    }


def trace(program, tree):
    """What every step gives."""
    known, results = functions(tree), []
    for step in program:
        inputs = [results[position] for position in step["inputs"]]
        results.append(known[step["function"]](*inputs, *step["value_inputs"]))
    return results


def execute(program, tree):
    result = trace(program, tree)[-1]
    return "yes" if result is True else "no" if result is False else str(result)
