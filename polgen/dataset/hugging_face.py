"""The header of a README.md, by which Hugging Face's `load_dataset` finds, checks and caches a folder."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping


def card_header(
    rows: Mapping[str, int],
    paths: list[str],
    identity: str,
    *,
    task: str = "",
    setting: str = "",
    features: Iterable[str] = (),
) -> str:
    """`rows` is by split, and `paths` have SPLIT for its name. `setting` and `features` are lines of YAML.

    The client keys its cache by this header and the folder's last name, and never looks at the files again.
    So `identity` must change with them. The counts make it refuse a folder with files missing or astray.
    """
    splits = {name: count for name, count in rows.items() if count}
    lines = ["task_categories:", f"- {task}"] if task else []
    lines += ["configs:", "- config_name: default", f'  description: "polgen {identity}"']
    lines += [f"  {setting}"] * bool(setting) + ["  data_files:"]
    for name in splits:
        found = [path.replace("SPLIT", name) for path in paths]
        lines += [f'  - split: "{name}"', f"    path: {json.dumps(found) if found[1:] else found[0]}"]
    lines += ["dataset_info:", *(f"  {line}" for line in features), "  splits:"]
    for name, count in splits.items():
        # The size must be there, and 0 is the client's own word for unknown.
        lines += [f'  - name: "{name}"', f"    num_examples: {count}", "    num_bytes: 0"]
    return "\n".join(["---", *lines, "---", ""])
