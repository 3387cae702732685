"""Writes docs/gallery.md and its pictures from the bundled tasks: python -m tools.draw_gallery."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path
from statistics import mean

from PIL import Image, ImageDraw, ImageFont, ImageOps

import polgen
from polgen import bundled

DOCS = Path(__file__).parent.parent / "docs"
SHOWN_LEVELS = (1, 3, 5)
HEIGHT, TILE, CAPTION, GAP, COLUMNS = 380, 210, 30, 10, 10
BORDER = "#cbd2d9"
PAGE = """# Gallery

Each bundled task at levels 1, 3 and 5, with the question and the answer of the picture on the left.
Where a question lists no answers, chance is the share of the commonest among 1,000.
[Tasks](tasks.md) says how to use them. `python -m tools.draw_gallery` makes this page.
"""


def header(task: str) -> dict[str, str]:
    """What the comment that opens the grammar says after "A level raises:" and "After:"."""
    comment = bundled.tasks()[task].read_text(encoding="utf-8").partition("\n\n")[0]
    fields = re.findall(r"^# (A level raises|After): (.*(?:\n#  +.*)*)", comment, re.MULTILINE)
    return {key: re.sub(r"\n# +", " ", text) for key, text in fields}


def chance(task: str, level: int) -> str:
    problems = polgen.problems(task, level=level, n=1000)
    counts = [len(problems[index].options) for index in range(12)]
    if all(counts):
        return f"{mean(1 / count for count in counts):.0%}"
    share = max(Counter(problem.answer for problem in problems).values()) / len(problems)
    return f"about {share:.0%}" if share >= 0.01 else "under 1%"


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(256, dither=Image.Dither.NONE).save(DOCS / "images" / f"{name}.png", optimize=True)


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    fitted = [
        ImageOps.contain(one, (round(1.3 * HEIGHT), HEIGHT), Image.Resampling.LANCZOS) for one in pictures
    ]
    framed = [ImageOps.expand(one, 1, BORDER) for one in fitted]
    size = sum(one.width + GAP for one in framed) - GAP, max(one.height for one in framed)
    row, left = Image.new("RGB", size, "white"), 0
    for one in framed:
        row.paste(one, (left, 0))
        left += one.width + GAP
    return row


def overview(pictures: dict[str, Image.Image]) -> Image.Image:
    across, down = TILE + GAP, TILE + CAPTION + GAP
    sheet = Image.new("RGB", (COLUMNS * across + GAP, -(-len(pictures) // COLUMNS) * down + GAP), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(22)
    for index, (task, picture) in enumerate(pictures.items()):
        x, y = GAP + index % COLUMNS * across, GAP + index // COLUMNS * down
        tile = ImageOps.pad(picture, (TILE - 2, TILE - 2), Image.Resampling.LANCZOS, "white")
        sheet.paste(ImageOps.expand(tile, 1, BORDER), (x, y))
        draw.text((x + TILE / 2, y + TILE + CAPTION / 2), task, "#222222", font, "mm")
    return sheet


def section(task: str, problem: polgen.Problem) -> str:
    facts = header(task)
    easiest, hardest = chance(task, 1), chance(task, 5)
    odds = easiest if easiest == hardest else f"{easiest} at level 1, and {hardest} at level 5"
    lines = [
        f"### {task}\n\n![The task {task} at levels 1, 3 and 5](images/tasks/{task}.png)\n",
        f"> {' '.join(problem.question['question'].split())}\n",
        f"- **Answer:** {problem.answer}. {problem.sentence}",
        f"- **Chance:** {odds}.",
        *(f"- **{key}:** {text}" for key, text in facts.items()),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    (DOCS / "images" / "tasks").mkdir(exist_ok=True)
    parts, middles = [PAGE], {}
    for group, tasks in bundled.suites().items():
        if group != "all":
            parts.append(f"## {group.capitalize()}\n")
            for task in tasks:
                problems = list(
                    polgen.problems(task, level=SHOWN_LEVELS, split="gallery", n=len(SHOWN_LEVELS))
                )
                save(side_by_side([problem.image for problem in problems]), f"tasks/{task}")
                middles[task] = problems[1].image
                parts.append(section(task, problems[0]))
    save(overview(middles), "suite")
    (DOCS / "gallery.md").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main()
