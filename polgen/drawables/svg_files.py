"""Reads an SVG file, and has resvg render it.

resvg is given only what was parsed and checked here, so it never opens another file. It sets no limit on its
time or memory, so a drawing that could need much of either is first tried in a process that has limits.
"""

from __future__ import annotations

import math
import re
import struct
import subprocess
import sys
import zlib
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py

from polgen.drawables.drawable import DrawableError
from polgen.geometry import Point

MAX_SVG_BYTES = 8 * 2**20
MAX_ELEMENTS = 50_000
MAX_DEPTH = 100

_SVG = "{http://www.w3.org/2000/svg}"
_OPTIONS: dict[str, Any] = {"skip_system_fonts": True, "dpi": 96.0}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "em": 16,
    "ex": 8,
}
_COSTLY_TAGS = {"filter", "pattern", "marker", "mask", "image"}
_COSTLY_STYLE = re.compile(r"dasharray\W++(?!none)|filter\W++(?!none)")
_PLAIN_BYTES, _PLAIN_ELEMENTS = 200_000, 1_000

_TRIAL_SECONDS = 5
_TRIAL = f"""
import sys
sys.path[:0] = sys.argv[1:]
try:
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, ({_TRIAL_SECONDS}, {_TRIAL_SECONDS}))
    resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
except (ImportError, OSError, ValueError):
    pass
import resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), **{_OPTIONS}))
"""


class SvgFile:
    def __init__(self, data: bytes) -> None:
        root = _parse(data)
        _check_contents(root)
        text = _as_text(root)
        self._is_plain = len(text) <= _PLAIN_BYTES and not _COSTLY_STYLE.search(text) and _is_plain(root)
        self.size = width, height = _size(root)
        if not (min(width, height) >= 1e-3 and max(width, height) <= 1e6):
            raise DrawableError(
                f"the SVG drawing is {width:g} x {height:g} pixels; a side may be 0.001 to 1,000,000"
            )
        for name in (
            "x",
            "y",
            "overflow",
        ):  # they mean nothing on the outermost element, which this ceases to be
            root.attrib.pop(name, None)
        root.attrib.update(width=repr(width), height=repr(height))
        self._text = _as_text(root)

    def png(self, zoom: float, *, is_trial: bool = False) -> bytes:
        """With `zoom` pixels to each of its own, exactly."""
        width, height = (max(1, math.ceil(side * zoom - 1e-6)) for side in self.size)
        text = (
            f'<svg xmlns="{_SVG[1:-1]}" width="{width}" height="{height}">'
            f'<g transform="scale({zoom!r})">{self._text}</g></svg>'
        )
        return _tried(text) if is_trial and not self._is_plain else _rendered(text)


def _parse(data: bytes) -> Element:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(31).decompress(data, MAX_SVG_BYTES + 1)
        if len(data) > MAX_SVG_BYTES:
            raise DrawableError("the SVG file is larger than 8 MB, which is the limit")
        parser = ElementTree.XMLParser(target=_Builder())
        data = data.lstrip()
        for start in range(0, len(data), 2**16):  # so that a refusal need not wait for the end
            parser.feed(data[start : start + 2**16])
        root: Element = parser.close()
    except (ElementTree.ParseError, zlib.error, LookupError, ValueError) as error:
        raise DrawableError(f"the SVG file is malformed: {error}") from None
    if root.tag != f"{_SVG}svg":
        raise DrawableError("the file is XML, but not an SVG drawing")
    return root


class _Builder(ElementTree.TreeBuilder):
    """Holds a file to the limits while it is read, with its entities expanded."""

    depth = elements = characters = 0

    def start(self, tag: Any, attributes: Any, /) -> Element:
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise DrawableError(f"the SVG file nests more than {MAX_DEPTH} elements, which is the limit")
        if self.elements > MAX_ELEMENTS:
            raise DrawableError(f"the SVG file has more than {MAX_ELEMENTS:,} elements, which is the limit")
        self._count(sum(map(len, attributes.values())))
        return super().start(_qualified(tag), attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(_qualified(tag))

    def data(self, text: str, /) -> None:
        self._count(len(text))
        super().data(text)

    def _count(self, characters: int) -> None:
        self.characters += characters
        if self.characters > MAX_SVG_BYTES:
            raise DrawableError("the SVG file, with its entities, is larger than 8 MB, which is the limit")


def _qualified(tag: str) -> str:
    """A drawing cut from a web page has no namespace."""
    return tag if tag.startswith("{") else _SVG + tag


def _as_text(root: Element) -> str:
    return ElementTree.tostring(root, "unicode")


def _links(element: Element) -> list[str]:
    return [value.strip() for name, value in element.items() if name.rpartition("}")[2] == "href"]


def _check_contents(root: Element) -> None:
    """resvg would leave these out without a word."""
    for element in root.iter():
        tag = element.tag.removeprefix(_SVG)
        if tag == "text" and (words := " ".join("".join(element.itertext()).split())):
            raise DrawableError(
                f"the SVG drawing has the text {words[:30]!r}, and no system font is used; "
                "convert the text to paths (in Inkscape: Path > Object to Path)"
            )
        for link in _links(element) if tag in ("image", "feImage", "use") else ():
            is_own = link.startswith("#") and tag != "image"
            if link and not is_own and not re.match("data:[^,#]*,", link):
                raise DrawableError(
                    f"the SVG drawing refers to {link[:60]!r}, but may read no other file or address; embed it"
                )


def _is_plain(root: Element) -> bool:
    """Whether it is a few simple elements, with each copy and clip counted as often as it is used."""
    named: dict[str, list[Element]] = {}
    for element in root.iter():
        named.setdefault(element.get("id", ""), []).append(element)
    waiting = [root]
    for _ in range(_PLAIN_ELEMENTS):
        element = waiting.pop()
        tag = element.tag.removeprefix(_SVG)
        if tag in _COSTLY_TAGS or (tag == "style" and "clip-path" in "".join(element.itertext())):
            return False
        clips = re.findall(r"#([^)'\"\s]+)", element.get("clip-path", "") + element.get("style", ""))
        names = [link[1:] for link in _links(element) if link[1:]] + clips
        waiting += [*element, *(target for name in set(names) for target in named.get(name, ()))]
        if not 0 < len(waiting) <= _PLAIN_ELEMENTS:
            break
    return not waiting


def _size(root: Element) -> Point:
    """From `width` and `height`, else from `viewBox`, else from what is drawn."""
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    if width is not None and height is not None:
        return width, height
    view = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]
    if len(view) != 4 or min(view[2:]) <= 0:
        across, down = struct.unpack_from(">II", _tried(_as_text(root)), 16)
        return width or float(across), height or float(down)
    if width is not None:
        return width, width * view[3] / view[2]
    return (view[2], view[3]) if height is None else (height * view[2] / view[3], height)


def _pixels(length: str) -> float | None:
    """None for a percentage, too."""
    found = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z]*)\s*", length[:100].lower())
    return float(found[1]) * _PIXELS[found[2]] if found and found[2] in _PIXELS else None


def _rendered(text: str) -> bytes:
    try:
        return resvg_py.svg_to_bytes(text, **_OPTIONS)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in Rust is no Exception
        raise DrawableError(f"the SVG drawing cannot be rendered: {error}") from None


def _tried(text: str) -> bytes:
    command = [sys.executable, "-I", "-S", "-c", _TRIAL, f"{resvg_py.__path__[0]}/.."]
    try:
        trial = subprocess.run(command, input=text.encode(), capture_output=True, timeout=12 * _TRIAL_SECONDS)
    except subprocess.TimeoutExpired:
        trial = None
    if trial and trial.returncode == 0:
        return trial.stdout
    if trial and trial.returncode == 1 and b"MemoryError" not in trial.stderr:
        cause = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2].partition(": ")[2]
        raise DrawableError(f"the SVG drawing cannot be rendered: {cause}")
    raise DrawableError(
        f"the SVG drawing takes more than {_TRIAL_SECONDS} seconds or 512 MB to render, which are the limits"
    )
