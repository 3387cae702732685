"""Reads a file of predictions: JSON lines, or CSV as any spreadsheet saves it."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from polgen.errors import Diagnostic, PolgenError, Source, Span, counted
from polgen.names import from_spreadsheet_text
from polgen.scoring.lexicon import fold

Task = Literal["classes", "questions"]

_COLUMNS = ("id", "label", "lang", "answer")
_OTHER_NAMES = {"question_id": "id", "language": "lang"}
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 20
_SHAPE = "predictions have 'id' and 'label' for classes, or 'id', 'lang' and 'answer' for questions"


class Prediction(NamedTuple):
    id: str
    lang: str  # empty where none is given
    text: str
    span: Span


class Predictions(NamedTuple):
    path: Path
    task: Task
    lines: list[Prediction]


def id_key(text: str) -> str:
    """What is left of an id whatever a spreadsheet does to it: 000123, 123 and 123.0 are one."""
    text = fold(text).lstrip("'").removesuffix(".png").rpartition("/")[2]
    if re.fullmatch(r"[1-9][0-9]{0,2}([,. '][0-9]{3})+", text) and not text.endswith(".000"):
        text = re.sub("[^0-9]", "", text)
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", text)


def read_predictions(path: Path) -> Predictions:
    source = Source.read(path)
    if re.match(r"\s*\[", source.text):
        message = "this is a JSON list, and predictions are JSON lines or CSV"
        raise _fault(message, source.line(1), "write one object on each line, with no brackets round them")
    is_json = re.match(r"\s*\{", source.text) or path.suffix.lower() == ".jsonl"
    task: Task | None = None
    lines = []
    for cells, span in _json_records(source) if is_json else _csv_records(source):
        task = task or ("questions" if "answer" in cells else "classes")
        column = "answer" if task == "questions" else "label"
        if column not in cells or not cells.get("id"):
            raise _fault(f"this line has no '{column if cells.get('id') else 'id'}'", span, _SHAPE)
        lines.append(Prediction(cells["id"], cells.get("lang", ""), cells[column], span))
    if task is None:
        raise PolgenError(f"'{path}' has no predictions", hint=_SHAPE)
    return Predictions(path, task, lines)


def _json_records(source: Source) -> Iterator[tuple[Mapping[str, str], Span]]:
    for number, text in enumerate(source.text.split("\n"), 1):
        if not text.strip():
            continue
        span = source.line(number)
        try:
            record = json.loads(
                text,
                parse_int=str,
                parse_float=str,
                parse_constant=lambda name: None,
                object_pairs_hook=tuple,
            )
        except json.JSONDecodeError as error:
            place = Span(source, span.start + error.pos, span.start + error.pos + 1)
            message = f"this is not valid JSON: {error.msg.removesuffix(' at')}"
            raise _fault(message, place, "each line must be one whole object") from None
        except RecursionError:
            record = None
        if not isinstance(record, tuple):
            raise _fault("this line is not a JSON object", span, _SHAPE)
        cells: dict[str, str] = {}
        for key, value in record:
            if (name := _column(key)) not in _COLUMNS:
                continue
            if name in cells:
                raise _fault(f"'{name}' is given twice", span)
            if isinstance(value, list | tuple):
                raise _fault(f"'{key}' must be text or a number", span)
            cells[name] = (
                "" if value is None else (value if isinstance(value, str) else json.dumps(value)).strip()
            )
        yield cells, span


def _csv_records(source: Source) -> Iterator[tuple[Mapping[str, str], Span]]:
    lines = source.text.split("\n")
    if not source.text.strip():
        return
    first, delimiter, header = _find_header(source, lines)
    for name in _COLUMNS:
        if header.count(name) > 1:
            raise _fault(f"there are two columns '{name}'", source.line(first))
    csv.field_size_limit(max(csv.field_size_limit(), len(source.text)))  # a model may think at any length
    rows = csv.reader(
        (line + "\n" for line in lines[first:]), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        span = source.line(first + rows.line_num + 1)
        try:
            row = [from_spreadsheet_text(cell.strip()) for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            hint = 'a cell in quotes ends with its closing quote, and a quote inside it is written ""'
            raise _fault(f"this is not valid CSV: {error}", span, hint) from None
        if any(row[len(header) :]):
            message = f"this row has {counted(len(row), 'cell')}, and the header has {len(header)}"
            raise _fault(message, span, f"put a cell that holds {delimiter!r} in double quotes")
        if any(row) and list(map(_column, row))[: len(header)] != header:
            yield dict(zip(header, row + [""] * len(header), strict=False)), span


def _find_header(source: Source, lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line, its delimiter and its names. A title may stand above it."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in _DELIMITERS:
            names = [_column(cell) for cell in line.split(delimiter)]
            if "id" in names and ("label" in names or "answer" in names):
                cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter))
                names = [_column(cell) for cell in cells]
                while not names[-1]:
                    names.pop()
                return number, delimiter, names
    number = next(number for number, line in enumerate(lines, 1) if line.strip())
    raise _fault("there is no header with 'id', and 'label' or 'answer'", source.line(number), _SHAPE)


def _column(name: str) -> str:
    name = fold(name).strip("\"' \ufeff").replace(" ", "_")
    return _OTHER_NAMES.get(name, name)


def _fault(message: str, span: Span, hint: str | None = None) -> PolgenError:
    return PolgenError(Diagnostic("predictions", message, span, hint))
