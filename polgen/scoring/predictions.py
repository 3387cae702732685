"""Reads a file of predictions: JSON lines, or CSV as any spreadsheet saves it."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from polgen.errors import Diagnostic, PolgenError, Source, Span, counted, file_errors
from polgen.names import from_spreadsheet_text
from polgen.scoring.columns import KEYS, choose_column, column_name, sounds_like_a_prediction
from polgen.scoring.lexicon import fold
from polgen.scoring.messages import reply_text

Task = Literal["classes", "questions"]
_Record = tuple[list[tuple[str, object]], Span]  # each column's name with its cell

MOST_MEGABYTES = 256
MOST_LINES = 5_000_000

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
    column: str  # that holds them
    others: list[str]  # the other columns, if it was not named

    @property
    def rivals(self) -> list[str]:
        """The other columns whose names say that they may hold the predictions."""
        return list(filter(sounds_like_a_prediction, self.others))


def id_key(text: str) -> str:
    """What is left of an id whatever a spreadsheet does to it: 000123, 123 and 123.0 are one."""
    text = fold(text).lstrip("'").removesuffix(".png").rpartition("/")[2]
    if re.fullmatch(r"[1-9][0-9]{0,2}([,. '][0-9]{3})+", text) and not text.endswith(".000"):
        text = re.sub("[^0-9]", "", text)
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", text)


def read_predictions(path: Path, named: str | None = None) -> Predictions:
    """`named` is the column that holds them."""
    source = _read(path)
    if re.match(r"\s*\[", source.text):
        message = "this is a JSON list, and predictions are JSON lines or CSV"
        raise _fault(message, source.line(1), "write one object on each line, with no brackets round them")
    is_json = re.match(r"\s*\{", source.text) or path.suffix.lower() == ".jsonl"
    records = _json_records if is_json else _csv_records
    first = next(records(source), None)
    if first is None:
        raise PolgenError(f"'{path}' has no predictions", hint=_SHAPE)
    # Any line may bring a key of its own. A column that is always empty holds no predictions.
    filled: dict[str, bool] = {}
    for cells, _ in records(source):
        filled.update((name, filled.get(name) or cell not in ("", None)) for name, cell in cells)
    is_question = re.search("-q[0-9]+$", fold(_cell(first, "id") or ""))
    has_only_answers = "answer" in filled and "label" not in filled and named is None
    task: Task = "questions" if is_question or has_only_answers else "classes"
    column = choose_column(str(path), filled, "answer" if task == "questions" else "label", named)
    lines = []
    for record in records(source):
        sample, text = _cell(record, "id"), _cell(record, column)
        if not sample or text is None:
            raise _fault(f"this line has no '{column if sample else 'id'}'", record[1], _SHAPE)
        lines.append(Prediction(sample, _cell(record, "lang") or "", text, record[1]))
    others = [name for name in filled if filled[name] and name not in (*KEYS, column) and named is None]
    return Predictions(path, task, lines, column, others)


def _read(path: Path) -> Source:
    with file_errors("read", path), path.open("rb") as file:
        data = file.read(MOST_MEGABYTES * 2**20 + 1)
    if len(data) > MOST_MEGABYTES * 2**20 or max(map(data.count, b"\r\n")) > MOST_LINES:
        message = (
            f"'{path}' is past the limit for predictions, of {MOST_MEGABYTES} MB and {MOST_LINES:,} lines"
        )
        raise PolgenError(
            message, hint="keep only 'id', 'lang' and the predictions, or score one split at a time"
        )
    return Source.decode(str(path), data)


def _cell(record: _Record, column: str) -> str | None:
    cells, span = record
    found = [cell for name, cell in cells if name == column]
    if len(found) != 1:
        if found:
            raise _fault(f"'{column}' is given twice", span)
        return None
    if isinstance(found[0], list | tuple):
        # The record's objects are pairs, which show a repeated key. Chat messages must be mappings.
        value = next(
            value for key, value in json.loads(span.text, parse_int=str).items() if column_name(key) == column
        )
        try:
            return reply_text(value)
        except PolgenError:
            raise _fault(
                f"'{column}' must be text or a number", span, "a reply may also be chat messages"
            ) from None
    return json.dumps(found[0]) if isinstance(found[0], bool) else str(found[0] or "").strip()


def _json_records(source: Source) -> Iterator[_Record]:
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
        yield [(column_name(key), value) for key, value in record], span


def _csv_records(source: Source) -> Iterator[_Record]:
    lines = source.text.split("\n")
    if not source.text.strip():
        return
    first, delimiter, header = _find_header(source, lines)
    for name in (*KEYS, "label", "answer"):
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
        if any(row) and not _is_header(row, header):
            yield list(zip(header, row + [""] * len(header), strict=False)), span


def _is_header(row: list[str], header: list[str]) -> bool:
    """It is there again where two files were joined."""
    return len(row) >= len(header) and all(
        column_name(cell) == name for cell, name in zip(row, header, strict=False)
    )


def _find_header(source: Source, lines: list[str]) -> tuple[int, str, list[str]]:
    """Its line, its delimiter and its names. A title may stand above it."""
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in _DELIMITERS:
            names = [column_name(cell) for cell in line.split(delimiter)]
            if "id" in names and len(names) > 1:
                cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter))
                names = [column_name(cell) for cell in cells]
                while names and not names[-1]:
                    names.pop()
                return number, delimiter, names
    number = next(number for number, line in enumerate(lines, 1) if line.strip())
    raise _fault("there is no header with 'id' and a column of predictions", source.line(number), _SHAPE)


def _fault(message: str, span: Span, hint: str | None = None) -> PolgenError:
    return PolgenError(Diagnostic("predictions", message, span, hint))
