"""The dataset card: what the dataset is, for people, and where its images are, for Hugging Face."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from polgen.dataset.checksums import digest
from polgen.dataset.hugging_face import card_header
from polgen.dataset.layout import CARD
from polgen.dataset.manifest import Manifest, encode_manifest
from polgen.errors import Diagnostic, counted, listing

Tally = Mapping[tuple[str, str], int]  # samples by split and class

_LOADING = """\
Hugging Face's `load_dataset(DIR)` and `polgen.open(DIR, split=SPLIT)` give a class the same number in every split.
torchvision's `ImageFolder` numbers the folders that it finds, so its numbers disagree between splits if one lacks a
class. With these lines, run in the dataset's folder, they agree:

```python
import json
from pathlib import Path
from torchvision.datasets import ImageFolder

class Split(ImageFolder):
    def find_classes(self, directory):
        classes = json.loads((Path(directory) / "../../dataset.json").read_bytes())["classes"]
        return classes, {name: i for i, name in enumerate(classes) if Path(directory, name).is_dir()}

samples = Split("images/%s")
```"""


def write_card(manifest: Manifest, tally: Tally, command: str) -> bytes:
    splits = [name for name, count in manifest["splits"].items() if count]
    identity = digest(encode_manifest(manifest))  # which holds all that bears on the samples
    header = card_header(
        manifest["splits"],
        ["images/SPLIT/*/*.png"],
        identity,
        task="image-classification",
        setting="drop_labels: false",
    )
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
    return f"""{header}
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

{_LOADING % splits[-1]}

To make it again, run this in the dataset's folder:

{fence}sh
{command}
{fence}
""".encode()


def missing_class_warnings(manifest: Manifest, tally: Tally, root: Path) -> list[Diagnostic]:
    """One warning for all the splits that have samples, but not of every class."""
    lacking = {
        split: missing
        for split, count in manifest["splits"].items()
        if count and (missing := [name for name in manifest["classes"] if not tally.get((split, name))])
    }
    if not lacking:
        return []
    which = "; ".join(f"'{split}' lacks {listing(names, most=4)}" for split, names in lacking.items())
    message = f"not every split has every class, so torchvision's ImageFolder may misnumber them: {which}"
    hint = f"polgen.open and load_dataset number them rightly, and '{root / CARD}' has lines for ImageFolder"
    return [Diagnostic("missing-class", message, hint=hint, severity="warning")]


def _literal(text: str) -> str:
    """Markdown that shows this text and does nothing else."""
    return re.sub(r"([\\`*\[\]<>|#&!~$]|\b_|_\b)", r"\\\1", text)
