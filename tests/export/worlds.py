"""Small grammars that are awkward to export, and datasets of them, made once."""

from tests.support import CASES, run

PRIMITIVES = f"""
primitive post "{CASES.as_posix()}/primitives/post.png" {{ color = "gray" }}
primitive disc "{CASES.as_posix()}/primitives/disc.png" {{ color = "red" }}
"""

ODD_CLASSES = ["10", "2", "a b", "a_b", "it's", "no. #1", "été", "停 止"]

GRAMMARS = {
    # Names that need quoting everywhere, texts that would run, and a label named as a global is.
    "odd": f"""
        canvas {{ width = 48  height = 80 }}
        global kind = choice({", ".join(f'"{name}"' for name in ODD_CLASSES)})
        global formula = choice("=1+1", "@SUM(A1)", "-x")
        global image = -uniform(1, 2)
        global twin_of = chance(0.5)
        primitive 帽子 "{CASES.as_posix()}/primitives/disc.png" {{ note = "a\\b'). halt. %"  tiny = 1e-7 }}
        primitive Table "{CASES.as_posix()}/primitives/post.png" {{
            color = "Navy"  operator = "dynamic"  said = '"x"	\\'
        }}
        nape figure {{
            secret = kind
            rule hidden_rule {{
                part Table(rotate = uniform(-9, 9))
                part cap: 帽子(color = hsv(uniform(0, 360), 1, 1), flip = true, rotate = 30)
                join Table.top, cap.center
            }}
        }}
        start figure
        label name = kind
        label formula = "+" if twin_of else "=2+2"
    """,
    # A hidden part, one half off the canvas, one wholly off it, an empty nape, and groups that are not joined.
    "awkward": """
        canvas { width = 64  height = 40  clip = true }
        nape nothing { points spot  rule empty { } }
        nape heap {
            rule all {
                part hidden: disc(scale = 0.5, color = "blue")
                part cover: disc(scale = 1.5)
                part tall: post(scale_x = 1.5)
                part lost: disc
                part nothing
                join hidden.center, cover.center, nothing.spot
                place cover.center at (20, uniform(19, 21))
                place tall.center at (62, 20)
                place lost.center at (-50, -50)
            }
        }
        start heap place origin at (0, 0)
    """,
    # Graphs of no node, one and two.
    "sparse": """
        canvas { width = 32  height = 80 }
        nape some {
            rule none { }
            rule one { part disc }
            rule two { part post  part disc  join post.top, disc.center }
        }
        start some
    """,
    # As deep as a tree may be, so that its masks need 16 bits.
    "deep": """
        canvas { width = 64  height = 64 }
        nape chain {
            points foot
            links = 0
            rule last when links == 0 { part disc(scale = 0.5)  tie foot = disc.center }
            rule link when links > 0 {
                part disc(scale = 0.5)
                part rest: chain(links = links - 1)
                join disc.center + (0, -0.02), rest.foot
                tie foot = disc.center
            }
        }
        start chain(links = 1990)
    """,
}


def generate(folder, grammar, *flags):
    """`grammar` is one of those above, or whatever `polgen generate` takes."""
    if grammar in GRAMMARS:
        path = folder.with_name(f"{grammar}.plex")
        path.write_text(PRIMITIVES + GRAMMARS[grammar], encoding="utf-8")
        grammar = path
    run("generate", grammar, "--out", folder, "--workers", 1, *flags)
    return folder
