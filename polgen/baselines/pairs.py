"""Questions and their answers, from a polgen dataset or from FM-IQA style JSON."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from polgen.baselines.words import has_chinese
from polgen.dataset.layout import MANIFEST
from polgen.dataset.reader import DatasetFolder, is_dataset
from polgen.errors import Diagnostic, PolgenError, Source, Span, listing
from polgen.questions.store import read_questions, read_record

_IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".ppm", ".pgm"}
_SHAPE = '{"train": [{"image_id": "123", "Question": "...", "Answer": "..."}], "val": [...]}'


class QaPair(NamedTuple):
    id: str
    split: str
    lang: str
    image: Path
    question: str
    answer: str


def read_pairs(root: Path, files: Sequence[Path], languages: Sequence[str]) -> list[QaPair]:
    """From `files`; without them, from the dataset's own questions or the one JSON file in `root`."""
    if not root.is_dir():
        raise PolgenError(f"there is no folder '{root}'")
    if files or not (root / MANIFEST).exists():
        if is_dataset(root):
            folder = DatasetFolder(root)
            folder.check_samples(folder.numbers())
        files = files or [_only_json(root)]
        images = _Images(root / "images" if is_dataset(root) else root)
        pairs = [pair for path in files for pair in _read_fm_iqa(path, images)]
    else:
        folder = DatasetFolder(root)
        record = read_record(folder)
        folder.check_samples(folder.numbers())
        pairs = [
            QaPair(line["id"], split, line["lang"], root / line["image"], line["question"], line["sentence"])
            for split in folder.splits
            for line in read_questions(folder, split, record)
        ]
    if not pairs:
        raise PolgenError(f"there are no questions in {listing(map(str, files or [root]))}")
    found = sorted({pair.lang for pair in pairs})
    if missing := [language for language in languages if language not in found]:
        raise PolgenError(
            f"there are no questions in {listing(missing, 'or')}", hint=f"there are in {listing(found)}"
        )
    return [pair for pair in pairs if not languages or pair.lang in languages]


def _only_json(root: Path) -> Path:
    found = sorted(root.glob("*.json"))
    if len(found) != 1:
        has = f"it has {listing(path.name for path in found)}" if found else "it has no JSON file"
        raise PolgenError(
            f"'{root}' is not a polgen dataset, and {has}", hint="name the FM-IQA style file with --qa"
        )
    return found[0]


class _Images:
    """Finds an image by its path, its name, or the number that ends its name, as in COCO_val2014_000000000042."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._by_name: dict[str, set[Path]] = defaultdict(set)
        self._by_number: dict[str, set[Path]] = defaultdict(set)
        for folder, subfolders, names in os.walk(root, followlinks=True):
            subfolders[:] = [name for name in subfolders if not name.startswith((".", "__"))]
            for path in (Path(folder, name) for name in names if not name.startswith(".")):
                if path.suffix.lower() in _IMAGE_SUFFIXES:
                    for name in (path.stem, path.name, path.relative_to(root).as_posix()):
                        self._by_name[name].add(path)
                    if number := re.search(r"[0-9]+$", path.stem):
                        self._by_number[number[0].lstrip("0")].add(path)

    def find(self, image_id: str, place: str) -> Path:
        found = self._by_name.get(image_id) or self._by_number.get(image_id.lstrip("0"))
        if not found:
            raise PolgenError(
                f"{place}: there is no image '{image_id}' in '{self.root}'",
                hint="an image's name should be its image_id, or end in that number",
            )
        if len(found) > 1:
            raise PolgenError(
                f"{place}: the image '{image_id}' could be {listing(sorted(map(str, found)), 'or')}"
            )
        return min(found)


def _read_splits(path: Path) -> dict[str, list[Any]]:
    source = Source.read(path)
    try:
        document = orjson.loads(source.text)
    except orjson.JSONDecodeError as error:
        span = Span(source, error.pos, error.pos + 1)
        raise PolgenError(Diagnostic("json", f"this is not JSON: {error.msg}", span)) from None
    entries = document if isinstance(document, dict) else {"train": document}
    splits = {name: items for name, items in entries.items() if isinstance(items, list)}
    if not splits:
        raise PolgenError(f"'{path}' is not an FM-IQA style file", hint=f"it should be like {_SHAPE}")
    return splits


def _read_fm_iqa(path: Path, images: _Images) -> Iterator[QaPair]:
    for split, items in _read_splits(path).items():
        for number, item in enumerate(items, 1):
            place = f"'{path}', item {number} of '{split}'"
            if not isinstance(item, dict):
                raise PolgenError(f"{place}: it is not an object", hint=f"the file should be like {_SHAPE}")
            fields = {key.lower(): _whole(value) for key, value in item.items() if value is not None}
            image_id, question, answer = (
                _text(fields, key, place) for key in ("image_id", "Question", "Answer")
            )
            language = fields.get("lang") or ("zh" if has_chinese(question) else "en")
            pair_id = fields.get("id", fields.get("question_id", f"{split}-{number}"))
            yield QaPair(str(pair_id), split, str(language), images.find(image_id, place), question, answer)


def _whole(value: Any) -> Any:
    """A data frame writes 42 as 42.0, once its column has a gap."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _text(fields: dict[str, Any], key: str, place: str) -> str:
    if key.lower() not in fields:
        raise PolgenError(f"{place}: it has no '{key}'")
    value = fields[key.lower()]
    if type(value) not in (str, int, float) or not str(value).strip():
        raise PolgenError(f"{place}: its '{key}' is empty, or is not text")
    return str(value).strip()
