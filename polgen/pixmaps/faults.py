"""What can be wrong with a picture file, whatever its format."""

from __future__ import annotations

from polgen.geometry import MAX_SIDE


class PixmapError(Exception):
    """A file that cannot be a pixmap. The message is the cause alone; the caller knows the place."""


def check_size(width: int, height: int) -> None:
    """Every reader calls this on the header, before it decodes anything."""
    if width > MAX_SIDE or height > MAX_SIDE:
        raise PixmapError(f"the picture is {width} x {height} pixels, and the limit is {MAX_SIDE} a side")
    if width < 1 or height < 1:
        raise PixmapError(f"the picture is {width} x {height} pixels, so it is empty")


def ends_early(whole_rows: int, height: int) -> PixmapError:
    return PixmapError(f"the file ends in row {whole_rows + 1} of {height}")


def quoted(text: bytes) -> str:
    """A piece of a file, short and free of control characters, for a message."""
    return repr(text[:40].decode("latin-1") + ("..." if len(text) > 40 else ""))
