"""A grammar file with all that it names, read once, and laid flat so that it can travel.

The flat copy is what a dataset keeps in `source/` and what workers are sent. In it every file
lies beside the grammar, and a string that named a file elsewhere names the copy.
"""

from __future__ import annotations

import glob
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from polgen import bundled
from polgen.errors import Diagnostic, PolgenError, Source, Span, did_you_mean
from polgen.language.limits import MAX_GRAMMAR_BYTES
from polgen.language.parse import syntax
from polgen.language.parse.parser import parse_file
from polgen.names import file_name_fault
from polgen.pixmaps import Pixmap

_COMPANION = re.compile(r"\.([a-z]{2,3}([-_][A-Za-z0-9]+)?|questions)\.yaml")
_INCLUDED = (syntax.Include, syntax.Global, syntax.Primitive, syntax.Nape)


@dataclass(eq=False)
class Sources:
    main: Source
    name: str  # of the main file, among `files`
    files: dict[str, bytes] = field(default_factory=dict)
    companions: dict[str, bytes] = field(default_factory=dict)  # vocabularies: they bear on no sample
    shown: dict[str, str] = field(default_factory=dict)  # each grammar file's name in messages
    items: list[syntax.Item] = field(default_factory=list)  # includes are replaced by what they bring
    pixmap_files: dict[syntax.Word, str] = field(default_factory=dict)
    pixmaps: dict[tuple[str, object], Pixmap] = field(default_factory=dict)  # decoded once for all splits
    problems: list[Diagnostic] = field(default_factory=list)

    @property
    def hashes(self) -> dict[str, str]:
        return {name: hashlib.sha256(data).hexdigest() for name, data in sorted(self.files.items())}

    def __reduce__(self) -> tuple[Any, ...]:
        contents = (self.files, self.companions, self.shown)
        return _restore, (self.name, *(tuple(content.items()) for content in contents))


def read_sources(path: Path) -> Sources:
    """Raises for a file that cannot be parsed; other faults wait in `problems` for the checker."""
    return _Reader().read(path)


@lru_cache(maxsize=8)
def _restore(name: str, files: Any, companions: Any, shown: Any) -> Sources:
    sources = _MemoryReader(dict(files), dict(shown)).read(Path(name))
    sources.companions = dict(companions)
    return sources


class _Reader:
    def __init__(self) -> None:
        self.flat_names: dict[str, str] = {}
        self.taken: set[str] = set()
        self.texts: dict[str, Source] = {}
        self.renames: dict[Source, list[tuple[Span, str]]] = {}
        self.problems: list[Diagnostic] = []
        self.bytes_left = MAX_GRAMMAR_BYTES

    def read(self, path: Path) -> Sources:
        try:
            return self._read(path)
        except PolgenError as error:
            raise PolgenError(*self.problems, *error.diagnostics) from None

    def _read(self, path: Path) -> Sources:
        name = self._flat_name(path)
        stack = [(path, self._parse(path, name, None))]
        sources = Sources(self.texts[name], name, problems=self.problems)
        sources.companions.update(self.companions(path, name))
        while stack:
            naming, items = stack[-1]
            item = next(items, None)
            if item is None:
                stack.pop()
            elif isinstance(item, syntax.Include):
                found = self._find(item.file, naming, bundled.GRAMMARS)
                if found and (name := self._rename(item.file, found)) not in self.texts:
                    stack.append((found, self._parse(found, name, item.file.span)))
                    sources.companions.update(self.companions(found, name))
            elif len(stack) == 1 or isinstance(item, _INCLUDED):
                sources.items.append(item)
                if isinstance(item, syntax.Primitive):
                    self._read_pixmap(item.file, naming, sources)
        for name, source in self.texts.items():
            sources.files[name] = self._flat_text(source).encode()
            sources.shown[name] = source.name
        return sources

    def _read_pixmap(self, file: syntax.Word, naming: Path, sources: Sources) -> None:
        if found := self._find(file, naming, bundled.PRIMITIVES):
            name = sources.pixmap_files[file] = self._rename(file, found)
            if name not in sources.files:
                sources.files[name] = self.content(found, file.span)

    def _parse(self, path: Path, name: str, named_at: Span | None) -> Iterator[syntax.Item]:
        data = self.content(path, named_at, self.bytes_left + 1)
        self.bytes_left -= len(data)
        if self.bytes_left < 0:
            start = Source(self.shown(path), data.decode(errors="replace"))
            message = "the grammar, with its includes, is larger than 2 MB, which is the limit"
            span = named_at or start.line(start.text.count("\n") + 1)
            raise PolgenError(Diagnostic("grammar-size", message, span))
        source = self.texts[name] = Source.decode(self.shown(path), data)
        return iter(parse_file(source, self.problems))

    def _find(self, file: syntax.Word, naming: Path, bundled_folder: Path) -> Path | None:
        written = file.text.replace("\\", "/")
        folders = (naming.parent, naming.parent / ".." / "primitives", bundled_folder)
        for folder in folders:
            for spelling in (written, unicodedata.normalize("NFD", written)):
                if self.exists(folder / spelling):
                    return folder / spelling
        inner = PurePosixPath(written).parent
        near = [str(inner / name) for folder in folders for name in _names_in(folder / inner)]
        note = "looked beside the grammar, in '../primitives' from there, and among the bundled files"
        hint = did_you_mean(written, near)
        missing = Diagnostic("missing-file", f"cannot find '{file.text}'", file.span, hint, (note,))
        if bundled_folder == bundled.GRAMMARS:
            raise PolgenError(missing)  # without it, every name that it brings would be reported too
        self.problems.append(missing)
        return None

    def _rename(self, file: syntax.Word, path: Path) -> str:
        name = self._flat_name(path)
        if name != file.text:
            self.renames.setdefault(file.span.source, []).append((file.span, name))
        return name

    def _flat_name(self, path: Path) -> str:
        identity = os.path.realpath(path)
        if identity not in self.flat_names:
            wanted = Path(unicodedata.normalize("NFC", path.name))
            if file_name_fault(wanted.name):
                wanted = Path("file" + re.sub(r"[^.\w]", "", wanted.suffix)[:10].rstrip("."))
            name, number = wanted.name, 1
            while name.casefold() in self.taken:
                number += 1
                name = f"{wanted.stem}-{number}{wanted.suffix}"
            self.taken.add(name.casefold())
            self.flat_names[identity] = name
        return self.flat_names[identity]

    def _flat_text(self, source: Source) -> str:
        pieces, position = [], 0
        for span, name in self.renames.get(source, []):
            pieces += [source.text[position : span.start], f'"{name}"']
            position = span.end
        return "".join(pieces) + source.text[position:]

    def exists(self, path: Path) -> bool:
        return os.path.isfile(path)

    def shown(self, path: Path) -> str:
        return str(path)

    def content(self, path: Path, named_at: Span | None, most: int = -1) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(most)
        except OSError as error:
            message = f"cannot read '{path}': {error.strerror}"
            raise PolgenError(Diagnostic("missing-file", message, named_at)) from None

    def companions(self, path: Path, name: str) -> Iterator[tuple[str, bytes]]:
        for file in sorted(path.parent.glob(f"{glob.escape(path.stem)}.*.yaml")):
            ending = file.name.removeprefix(path.stem)
            if _COMPANION.fullmatch(ending) and file.is_file():
                yield Path(name).stem + ending, self.content(file, None)


class _MemoryReader(_Reader):
    def __init__(self, files: dict[str, bytes], shown: dict[str, str]) -> None:
        super().__init__()
        self.files = files
        self.shown_names = shown

    def exists(self, path: Path) -> bool:
        return str(path) in self.files

    def shown(self, path: Path) -> str:
        return self.shown_names[str(path)]

    def content(self, path: Path, named_at: Span | None, most: int = -1) -> bytes:
        return self.files[str(path)]

    def companions(self, path: Path, name: str) -> Iterator[tuple[str, bytes]]:
        return iter(())


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
