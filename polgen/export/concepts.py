"""A table for concept-bottleneck models: each sample's labels, globals and counts of parts."""

from __future__ import annotations

import csv
import json
from collections import Counter

from polgen.export.job import Job, Legend
from polgen.names import spreadsheet_text
from polgen.scene import Value


def write(job: Job) -> Legend:
    labels, names, symbols = (
        job.source.manifest["labels"],
        list(job.source.grammar.globals),
        sorted(job.source.grammar.symbols),
    )
    is_twins = "twins" in job.source.manifest
    leading = ["id", "split", "label", "image", *["twin_of"] * is_twins]
    # No name in a grammar has a dot, so a column with one can clash with no other.
    columns = {
        "labels": [f"label.{name}" if name in leading else name for name in labels],
        "globals": [f"global.{name}" if name in leading or name in labels else name for name in names],
        "counts": [f"count.{symbol}" for symbol in symbols],
    }
    for split in job.source.splits:
        with job.text_file(f"{split}.csv") as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow([*leading, *columns["labels"], *columns["globals"], *columns["counts"]])
            for sample in job.samples(split):
                tree = sample.tree
                counts = Counter(node["symbol"] for node in tree["nodes"])
                values: list[Value] = [sample.id, split, sample.label, sample.image_path]
                values += [tree.get("twin_of")] * is_twins
                values += [tree["labels"].get(name) for name in labels]
                values += [tree["globals"][name] for name in names]
                table.writerow([*map(_cell, values), *(counts[symbol] for symbol in symbols)])
    return {"columns": columns}


def _cell(value: Value) -> Value:
    if isinstance(value, bool | list):
        return json.dumps(value, ensure_ascii=False)
    return spreadsheet_text(value) if isinstance(value, str) else value
