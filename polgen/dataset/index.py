"""Turns the journal into a finished dataset's labels.csv and checksums, and back."""

from __future__ import annotations

import csv
import io
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby, starmap
from pathlib import Path

import orjson

from polgen.dataset.card import Tally, write_card
from polgen.dataset.checksums import checksum_line, digest, file_digest, read_checksums, trees_digest
from polgen.dataset.journal import (
    CHUNK,
    JournalEntry,
    read_entries,
    unnumbered_journals,
    write_entries,
    write_in_place,
)
from polgen.dataset.layout import CARD, CHECKSUMS, LABELS, MANIFEST, QUESTIONS, RECORD, Row, sample_number
from polgen.dataset.manifest import Manifest, encode_manifest, read_manifest
from polgen.errors import PolgenError
from polgen.files import replacing, write_file
from polgen.locks import WORK
from polgen.names import LEADING_COLUMNS, case_clashes, spreadsheet_text


def journalled(root: Path, count: int) -> Iterator[JournalEntry | None]:
    """Each sample's entry in id order, or None where it has none."""
    journals = unnumbered_journals(root)
    for start in range(0, count, CHUNK):
        entries = read_entries(root, start // CHUNK, journals.get(start // CHUNK, ()))
        yield from map(entries.get, range(start, min(count, start + CHUNK)))


def write_index(
    root: Path,
    manifest: Manifest,
    files: Mapping[str, bytes],
    command: str,
    put: Callable[[str, bytes], None],
) -> tuple[Manifest, Tally]:
    """Finishes a dataset whose samples are all in the journal. `put` writes a file; dataset.json comes last."""
    tally: Counter[tuple[str, str]] = Counter()
    _update_release_1_questions(root, manifest)
    with replacing(root / CHECKSUMS, root / WORK / CHECKSUMS) as sums:
        with (
            replacing(root / LABELS, root / WORK / LABELS) as file,
            io.TextIOWrapper(file, "utf-8", newline="") as labels,
        ):
            table = csv.writer(labels, lineterminator="\n")
            table.writerow([*LEADING_COLUMNS, *manifest["labels"]])
            for number, entry in enumerate(journalled(root, manifest["count"])):
                if entry is None:
                    raise PolgenError(f"sample {number} was not written to '{root}'")
                row, paths = entry.row, entry.paths()
                tally[row.split, row.label] += 1
                table.writerow(
                    [
                        *row[:3],
                        *paths[:2],
                        *(spreadsheet_text(row.labels.get(name, "")) for name in manifest["labels"]),
                    ]
                )
                sums.write(b"".join(map(checksum_line, paths, entry.sums)))
            finished: Manifest = {
                **manifest,
                "complete": True,
                "classes": sorted_classes(label for _, label in tally),
            }
        card, record = write_card(finished, tally, command), encode_manifest(finished)
        for path, data in {**files, CARD: card, MANIFEST: record}.items():
            sums.write(checksum_line(path, digest(data)))
        sums.write(checksum_line(LABELS, file_digest(root / LABELS) or ""))
        put(CARD, card)
    put(MANIFEST, record)
    return finished, tally


def _update_release_1_questions(root: Path, manifest: Manifest) -> None:
    """Release 1 tied them to the bytes of the list of sums. They are tied to its trees before it is replaced."""
    record_file, sums_file = root / QUESTIONS / RECORD, root / QUESTIONS / CHECKSUMS
    sums = dict(filter(None, read_checksums(sums_file)))
    if sums.get(RECORD, "") != file_digest(record_file):
        return
    record = json.loads(record_file.read_bytes())
    if "trees" not in record and record["dataset"] == file_digest(root / CHECKSUMS):
        record["trees"] = trees_digest(root / CHECKSUMS, manifest["sources"])
        data = (json.dumps(record, indent=2) + "\n").encode()
        write_file(record_file, data)
        write_file(sums_file, b"".join(starmap(checksum_line, (sums | {RECORD: digest(data)}).items())))


def journal_intact_samples(root: Path, masks: bool) -> None:
    """Enters the samples of a finished dataset that still match their sums, so that a run can go on from them."""
    for chunk, entries in groupby(_intact(root, masks), key=lambda entry: int(entry.row.id) // CHUNK):
        write_entries(root, chunk, entries)


def restore_manifest(root: Path, unfinished: Manifest) -> None:
    """Writes a damaged dataset.json again, if the checksums show that this is just what it held."""
    with suppress(PolgenError):
        if not read_manifest(root)["complete"]:  # the sums are from before a run that extends it
            return
    classes, recorded = set(), None
    for path, sha256 in filter(None, read_checksums(root / CHECKSUMS)):
        if sample_number(path) is not None:
            classes.add(path.split("/")[2])
        elif path == MANIFEST:
            recorded = sha256
    record = encode_manifest({**unfinished, "complete": True, "classes": sorted(classes)})
    if digest(record) == recorded != file_digest(root / MANIFEST):
        write_in_place(str(root / MANIFEST), record)


def _intact(root: Path, masks: bool) -> Iterator[JournalEntry]:
    lines = (line for line in read_checksums(root / CHECKSUMS) if line)
    for number, group in groupby(lines, key=lambda line: sample_number(line[0])):
        sums = dict(group)
        if number is None or any(file_digest(root / path) != sha256 for path, sha256 in sums.items()):
            continue
        for path in sums:
            if path.endswith(".json"):
                tree = orjson.loads((root / path).read_bytes())
                row = Row.of(tree)
                if tuple(sums) == row.paths(masks):
                    yield JournalEntry(row, list(sums.values()))


def sorted_classes(labels: Iterable[str]) -> list[str]:
    classes = sorted(set(labels))
    for name, other in case_clashes(classes):
        hint = "on macOS and Windows they would share one folder: rename one, and use --overwrite"
        raise PolgenError(f"classes '{name}' and '{other}' differ only by case", hint=hint)
    return classes
