"""Which names can be folders on every system, and cells in a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

LEADING_COLUMNS = ("id", "split", "label", "image", "tree")

_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ud800-\udfff]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?")


def is_formula(text: str) -> bool:
    return text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)


@lru_cache(maxsize=1024)
def spreadsheet_text(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run, or that already looks so marked."""
    return "'" + text if is_formula(text.lstrip("'")) else text


def from_spreadsheet_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and is_formula(cell.lstrip("'")) else cell


def file_name_fault(name: str) -> str | None:
    """Why Linux, macOS or Windows would refuse this name, if one would."""
    if not name:
        return "it is empty"
    if found := _NOT_IN_FILE_NAMES.search(name):
        return f"a folder's name cannot hold {found.group()!r}"
    if name.endswith((" ", ".")):
        return "Windows drops a space or a dot at the end of a folder's name"
    if _WINDOWS_DEVICE.fullmatch(name):
        return "Windows keeps that name for a device"
    if len(name.encode()) > 255:
        return "a folder's name has at most 255 bytes"
    return None


@lru_cache(maxsize=1024)
def class_name_fault(name: str) -> str | None:
    if fault := file_name_fault(name):
        return fault
    if name.startswith((".", "__")):
        return "Hugging Face silently drops a folder that starts with '.' or '__'"
    if is_formula(name):
        return "a spreadsheet would take it for a formula"
    return None


def case_clashes(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name that macOS and Windows would take for an earlier one, with that one."""
    by_case: dict[str, str] = {}
    for name in names:
        if (other := by_case.setdefault(name.casefold(), name)) != name:
            yield name, other


def split_name_fault(name: str) -> str | None:
    if not re.fullmatch(r"[A-Za-z0-9_]+", name):
        return "a split's name has only ASCII letters, digits and '_'"
    if name.lower() == "all":
        return "Hugging Face keeps 'all' for the union of the splits"
    return file_name_fault(name)
