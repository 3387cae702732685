"""A grammar file with all that it names, read once, and laid flat so that it can travel.

The flat copy is what a dataset keeps in `source/` and what workers are sent. In it every file
or folder lies beside the grammar, and a string that named a file elsewhere names the copy.
"""

from __future__ import annotations

import glob
import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from polgen import bundled
from polgen.drawables import Assets, DrawableError, pictures_in
from polgen.errors import MAX_FILE_MEGABYTES, Diagnostic, PolgenError, Source, Span, did_you_mean
from polgen.language.limits import MAX_GRAMMAR_BYTES
from polgen.language.parse import syntax
from polgen.language.parse.parser import parse_file
from polgen.names import file_name_fault

_COMPANION = re.compile(r"\.([a-z]{2,3}([-_][A-Za-z0-9]+)?|questions)\.yaml")
_FONT = re.compile(r"\.[ot]tf$", re.IGNORECASE)
_INCLUDED = (syntax.Include, syntax.Global, syntax.Function, syntax.Primitive, syntax.Nape)


@dataclass(eq=False)
class Sources:
    main: Source
    name: str  # of the main file, among `files`
    files: dict[str, bytes] = field(default_factory=dict)
    companions: dict[str, bytes] = field(default_factory=dict)  # vocabularies: they bear on no sample
    shown: dict[str, str] = field(default_factory=dict)  # each grammar file's name in messages
    items: list[syntax.Item] = field(default_factory=list)  # includes are replaced by what they bring
    picture_files: dict[syntax.Word, str] = field(default_factory=dict)  # or folders, as written and as kept
    prefix_of: dict[Source, str] = field(default_factory=dict)  # a file is parsed anew for each `as`
    prefixes: dict[str, list[str]] = field(default_factory=dict)  # by grammar file; "" for a plain include
    problems: list[Diagnostic] = field(default_factory=list)
    is_checked: bool = False  # in a worker, which need not decode a whole folder again

    @cached_property
    def assets(self) -> Assets:
        """Decoded once for all splits."""
        return Assets(self.files, is_checked=self.is_checked)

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
    sources.companions, sources.is_checked = dict(companions), True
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
        stack = [(path, "", self._parse(path, name, None))]
        sources = Sources(self.texts[name], name, prefixes={name: [""]}, problems=self.problems)
        sources.companions.update(self.companions(path, name))
        paths = {sources.main: path}
        while stack:
            naming, prefix, items = stack[-1]
            item = next(items, None)
            if item is None:
                stack.pop()
            elif isinstance(item, syntax.Include):
                found = self._find(item.file, naming, bundled.GRAMMARS)
                assert found
                name = self._rename(item.file, found)
                prefix += f"{item.alias.text}_" if item.alias else ""
                if prefix in sources.prefixes.setdefault(name, []):
                    continue
                if name in (self._flat_name(outer) for outer, _, _ in stack):
                    message = f"'{item.file.text}' includes itself under a prefix, which would never end"
                    raise PolgenError(Diagnostic("include-cycle", message, item.file.span))
                stack.append((found, prefix, self._parse(found, name, item.file.span)))
                sources.prefixes[name].append(prefix)
                sources.prefix_of[self.texts[name]], paths[self.texts[name]] = prefix, found
                sources.companions.update(self.companions(found, name))
            elif len(stack) == 1 or isinstance(item, _INCLUDED):
                if prefix and isinstance(item, _INCLUDED):
                    item = item._replace(name=item.name._replace(text=prefix + item.name.text))
                sources.items.append(item)
                self._read_pictures(item, naming, sources)
        if any("font" in source.text for source in paths):
            self._read_fonts(paths, sources)
        for name, source in self.texts.items():
            sources.files[name] = self._flat_text(source).encode()
            sources.shown[name] = source.name
        return sources

    def _read_pictures(self, item: syntax.Item, naming: Path, sources: Sources) -> None:
        if isinstance(item, syntax.Primitive) and item.file:
            self._read_picture(item.file, naming, sources)
        elif isinstance(item, syntax.Canvas):
            for image in (value for name, value in item.attributes if name.text == "image"):
                for written in _outcomes(image):
                    word = syntax.Word(str(written.value), written.span)
                    written.value = self._read_picture(word, naming, sources) or word.text

    def _read_picture(self, file: syntax.Word, naming: Path, sources: Sources) -> str | None:
        found = self._find(file, naming, bundled.PRIMITIVES)
        if found is None:
            return None
        try:
            inside = [] if self.is_file(found) else self.pictures(found)
        except DrawableError as error:
            self.problems.append(Diagnostic("bad-pixmap", f"cannot use '{file.text}': {error}", file.span))
            return None
        name = sources.picture_files[file] = self._rename(file, found)
        for key, path in {f"{name}/{one}": found / one for one in inside}.items() or [(name, found)]:
            if key not in sources.files:
                sources.files[key] = self.content(path, file.span)
        return name

    def _read_fonts(self, paths: dict[Source, Path], sources: Sources) -> None:
        """A font's name can reach `font` by any way that text can, so each string that names one is read."""
        if all(name.text != "font" for name, _ in syntax.find_all(syntax.Attribute, sources.items)):
            return
        for written in syntax.find_all(syntax.Literal, sources.items):
            if isinstance(written.value, str) and _FONT.search(written.value):
                file = syntax.Word(written.value, written.span)
                found = self._located(file.text, paths[file.span.source], bundled.PRIMITIVES)
                if found and self.is_file(found):
                    written.value = self._rename(file, found)
                    sources.files[written.value] = self.content(found, file.span)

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

    def _located(self, written: str, naming: Path, bundled_folder: Path) -> Path | None:
        """A file, or else a folder of pictures."""
        written = written.replace("\\", "/")
        spellings = (written, unicodedata.normalize("NFD", written))
        places = [folder / spelling for folder in _folders(naming, bundled_folder) for spelling in spellings]
        tests = (
            [self.is_file, self.is_folder]
            if written and bundled_folder != bundled.GRAMMARS
            else [self.is_file]
        )
        return next((place for test in tests for place in places if test(place)), None)

    def _find(self, file: syntax.Word, naming: Path, bundled_folder: Path) -> Path | None:
        if found := self._located(file.text, naming, bundled_folder):
            return found
        written, folders = file.text.replace("\\", "/"), _folders(naming, bundled_folder)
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
            wanted = Path(unicodedata.normalize("NFC", os.path.basename(os.path.abspath(path))))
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
        for span, name in sorted(self.renames.get(source, []), key=lambda rename: rename[0].start):
            pieces += [source.text[position : span.start], f'"{name}"']
            position = span.end
        return "".join(pieces) + source.text[position:]

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)

    def pictures(self, folder: Path) -> list[str]:
        return pictures_in(folder)

    def shown(self, path: Path) -> str:
        return str(path)

    def content(self, path: Path, named_at: Span | None, most: int = -1) -> bytes:
        try:
            if most < 0 and path.stat().st_size > MAX_FILE_MEGABYTES * 2**20:
                message = (
                    f"'{path}' is larger than {MAX_FILE_MEGABYTES:,} MB, which is the limit for any file"
                )
                raise PolgenError(Diagnostic("missing-file", message, named_at))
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

    def is_file(self, path: Path) -> bool:
        return path.as_posix() in self.files

    def is_folder(self, path: Path) -> bool:
        return bool(self.pictures(path))

    def pictures(self, folder: Path) -> list[str]:
        start = folder.as_posix() + "/"
        return sorted(name.removeprefix(start) for name in self.files if name.startswith(start))

    def shown(self, path: Path) -> str:
        return self.shown_names[str(path)]

    def content(self, path: Path, named_at: Span | None, most: int = -1) -> bytes:
        return self.files[path.as_posix()]

    def companions(self, path: Path, name: str) -> Iterator[tuple[str, bytes]]:
        return iter(())


def _folders(naming: Path, bundled_folder: Path) -> tuple[Path, ...]:
    return naming.parent, naming.parent / ".." / "primitives", bundled_folder


def _outcomes(expression: syntax.Expression) -> list[syntax.Literal]:
    """The strings that a `choice` or an `if` can give."""
    match expression:
        case syntax.Literal(value=str()):
            return [expression]
        case syntax.Conditional():
            inner = [*(value for value, _ in expression.cases), expression.otherwise]
        case syntax.Call() if expression.function.text == "choice":
            inner = [argument.value for argument in expression.arguments]
        case _:
            inner = []
    return [found for one in inner for found in _outcomes(one)]


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
