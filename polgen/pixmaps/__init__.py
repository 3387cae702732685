"""Reads the picture files of primitives."""

from polgen.pixmaps.faults import PixmapError
from polgen.pixmaps.pixmap import Pixmap
from polgen.pixmaps.reader import read_pixmap
from polgen.pixmaps.unseen_ink import unseen_ink

__all__ = ["Pixmap", "PixmapError", "read_pixmap", "unseen_ink"]
