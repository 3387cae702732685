"""The dataset card: what the dataset is, for people, and where its images are, for Hugging Face."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from pathlib import Path

from polgen.dataset.manifest import Manifest
from polgen.errors import counted

Tally = Mapping[tuple[str, str], int]  # samples by split and class


def write_card(manifest: Manifest, tally: Tally, command: str) -> bytes:
    splits = [name for name, count in manifest["splits"].items() if count]
    header = ["---", "task_categories:", "- image-classification", "configs:", "- config_name: default"]
    header += ["  drop_labels: false", "  data_files:"]
    for name in splits:
        header += [f"  - split: {json.dumps(name)}", f"    path: images/{name}/*/*.png"]
    table = [["class", *map(_literal, splits)], ["---", *["---:"] * len(splits)]]
    table += [
        [_literal(name), *(str(tally.get((split, name), 0)) for split in splits)]
        for name in manifest["classes"]
    ]
    kind = "counterfactual twin" if "twins" in manifest else "synthetic image"
    masks = (
        "| `masks/SPLIT/CLASS/ID.png` | The id of the terminal seen at each pixel; 0 is the background |\n"
    )
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", command))])
    newline = "\n"
    return f"""{newline.join(header)}
---

# {_literal(Path(manifest["grammar"]).stem)}

{counted(manifest["count"], kind)} with exact ground truth, made by polgen {manifest["versions"]["polgen"]}
from a plex grammar, with seed {manifest["seed"]}.

{newline.join(f"| {' | '.join(cells)} |" for cells in table)}

| Path | What it holds |
| --- | --- |
| `images/SPLIT/CLASS/ID.png` | The picture |
| `trees/SPLIT/CLASS/ID.json` | Its parse tree: symbols, rules, attributes, points, boxes and joints |
{masks if manifest["options"].get("masks") else ""}\
| `labels.csv` | A row for each sample, with all its labels |
| `dataset.json` | The counts, options and versions |
| `source/` | The grammar and its pixmaps |
| `checksums.sha256` | For `polgen verify` or `sha256sum -c` |

To make it again, run this in the dataset's folder:

{fence}sh
{command}
{fence}
""".encode()


def _literal(text: str) -> str:
    """Markdown that shows this text and does nothing else."""
    return re.sub(r"([\\`*\[\]<>|#&!~$]|\b_|_\b)", r"\\\1", text)
