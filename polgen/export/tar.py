"""Writes the bytes that `tarfile` does for plain files with no time and no owner, without its cost for each."""

from __future__ import annotations

import tarfile
from collections.abc import Iterable
from typing import BinaryIO

_BLANK = tarfile.TarInfo("").tobuf(tarfile.USTAR_FORMAT)
# A header is the name, these, the size, the time, a sum of its bytes, and the rest.
_MODE_AND_OWNER, _TIME, _REST = _BLANK[100:124], _BLANK[136:148], _BLANK[156:]
_FIXED_SUM = sum(_MODE_AND_OWNER + _TIME + b" " * 8 + _REST)


def write_tar(file: BinaryIO, members: Iterable[tuple[str, bytes]]) -> None:
    """Each member is a name of at most 100 bytes, and its data."""
    for text, data in members:
        name, size = text.encode(), b"%011o\0" % len(data)
        checksum = b"%06o\0 " % (_FIXED_SUM + sum(name) + sum(size))
        header = name.ljust(100, b"\0") + _MODE_AND_OWNER + size + _TIME + checksum + _REST
        file.writelines((header, data, bytes(-len(data) % tarfile.BLOCKSIZE)))
    file.write(bytes(2 * tarfile.BLOCKSIZE))
    file.write(bytes(-file.tell() % tarfile.RECORDSIZE))
