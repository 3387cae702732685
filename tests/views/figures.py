"""Small grammars whose parts are a white bar of 20 x 10 pixels."""

from PIL import Image

BAR = 'primitive bar "bar.png" { point tip = (20, 5) }\n'
AWKWARD = '</text><b>&amp; \\N \\ [bold]x[/] "停" $a$ ]]>'


def write_grammar(folder, text):
    Image.new("RGBA", (20, 10), "white").save(folder / "bar.png")
    path = folder / "world.plex"
    path.write_text(BAR + text, encoding="utf-8")
    return path


def awkward_grammar(folder):
    return write_grammar(
        folder,
        f"""
        global motto = '{AWKWARD}'
        nape 图 {{ note = motto  rule 规则 {{ part 横: bar(color = "red") with (motto = "other") }} }}
        start 图
        label kind = "停 & 'go' [b]"
        label said = motto
        """,
    )


def bare_tree(parents):
    """A tree of napes with no picture, from each node's parent."""
    attributes = {"color": None, "z": 0}
    node = {"name": "n", "symbol": "n", "rule": "r", "attributes": attributes, "bbox": None, "points": {}}
    return {
        "id": "000000",
        "split": "train",
        "label": "x",
        "labels": {},
        "globals": {},
        "canvas": {"width": 8, "height": 8, "background": "white"},
        "nodes": [{"id": index, "parent": parent, **node} for index, parent in enumerate(parents)],
        "joints": [],
    }
