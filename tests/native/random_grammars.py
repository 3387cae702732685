"""Grammars that reach all of layout, trees and painting, with the odd fault."""

import random

HEAD = """
    canvas {{ width = {width}  height = {height}  clip = true  background = "#{background:06x}"  {effect} }}
    global mood = "calm"
    primitive arm "arm.png" {{ point tip = (94, 17)  scale = 0.3 }}
    primitive face "face.png" {{ point tip = (0.5, 3)  scale = 0.4  note = 'say "é" \\\\ 漢' }}
    primitive tile "tile.png" {{ point tip = (8, 0) }}
    primitive dust "dust" {{ point tip = (1, 1) }}
    primitive leaf "leaf.svg" {{ point tip = (10, 5) }}
    primitive 点: circle {{ radius = uniform(0, 9)  point tip = (radius, 0) }}
"""
PRIMITIVES = ["arm", "face", "tile", "tile", "tile", "dust", "leaf", "点"]
SHAPES = [
    "rect(size = (uniform(0, 30), 7)",
    "circle(radius = 6, thickness = 0",
    "polygon(sides = randint(3, 50), radius = uniform(1, 20), thickness = 2.5",
    "polygon(through = [(0, 0), (uniform(5, 20), 3), (4, 17)]",
    "line(through = [polar(i / 2, 40 * i) for i in range(randint(2, 60))]",
    "line(through = [(0, 0), (30, 9)], dash = [3, 2]",
    "curve(through = [(0, 0), (9, uniform(-9, 9)), (20, 4)]",
    "text(text = choice('Ag', ' ', '7 x'), size = uniform(4, 20)",
]
LOOKS = [
    "color = choice(hsv(uniform(0, 360), 1, 0.8): 3, '#ff000080': 1, '#0000ff30': 1, 'white': 1)",
    "scale = choice(1, 2, 0.5, 0.00002, 9, uniform(0.3, 2))",
    "scale_x = uniform(0.5, 2)",
    "scale_y = choice(1, 3)",
    "flip = chance(0.5)",
    "rotate = choice(90, -180, 0.001, uniform(-720, 720))",
    "z = choice(-1, 0.5, 2)",
]
RARE_LOOKS = ["z = choice(1e17, 3)", "scale = choice(1e7, 1e13, 1e16)"]
EFFECTS = ["", "", "", "blur = 0.8", "noise = 0.05", 'image = "tile.png"']


def random_grammar(seed):
    rng = random.Random(seed)
    size = {"width": rng.randint(1, 120), "height": rng.randint(40, 120)}
    text = HEAD.format(**size, background=rng.getrandbits(24), effect=rng.choice(EFFECTS))
    napes = []
    for number in range(rng.randint(1, 4)):
        text += f"nape n{number} {{ points tip\n rule only {{\n{_rule(rng, napes)}\n}} }}\n"
        napes.append(f"n{number}")
    return f"{text}start {napes[-1]} {rng.choice(['', 'place tip at (20, 30.5)'])}"


def _rule(rng, napes):
    lines, points = [], []

    def end(part):
        return f"p{part}.{rng.choice(points[part])}" + rng.choice(["", "", "", " + (0.25, -3)"])

    for part in range(rng.randint(1, 5)):
        looks = (
            [look for look in LOOKS if rng.random() < 0.3]
            if rng.random() < 0.95
            else [rng.choice(RARE_LOOKS)]
        )
        if part and rng.random() < 0.1:
            lines.append(f"part p{part} = p0({', '.join(looks)})")
            points.append(points[0])
        elif rng.random() < 0.3:
            lines.append(f"part p{part}: {', '.join([rng.choice(SHAPES), *looks])})")
            points.append(["origin", "center", "left", "top"])
        else:
            symbol = rng.choice(PRIMITIVES + 3 * napes)
            rebound = rng.choice(["", "", "", " with (mood = 'wild')"])
            lines.append(f"part p{part}: {symbol}({', '.join(looks)}){rebound}")
            points.append(["origin", "tip"] + ["left", "right", "top", "bottom"] * (symbol not in napes))
        if part and rng.random() < 0.7:
            lines.append(f"join {end(rng.randrange(part))}, {end(part)}")
        elif part or rng.random() < 0.3:
            lines.append(f"place {end(part)} at (uniform(-30, 30), randint(-30, 30))")
    for _ in range(rng.choice([0, 0, 0, 0, 1])):  # a ring, or a second `place` for a group
        lines.append(f"when chance(0.3) {{ join {end(0)}, {end(len(points) - 1)} }}")
    if rng.random() < 0.5:  # three whose edges are flush
        lines += [f"part {name}: tile(z = randint(-1, 1))" for name in "abc"]
        lines += ["join a.right, b.left, c.left", "place a.origin at (uniform(0, 9), uniform(0, 9))"]
    if rng.random() < 0.3:
        lines.append("ensure width(p0) >= 0")
    return "\n".join([*lines, f"tie tip = {end(rng.randrange(len(points)))}"])
