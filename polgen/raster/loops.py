"""The loops over pixels that the painter uses: the compiled ones, where the install had a C compiler."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polgen import native
from polgen.raster import blit

if TYPE_CHECKING:
    from polgen.raster.blit import cover, lay, sample
    from polgen.raster.filler import fill
else:
    try:
        from polgen.raster._blit import cover, lay, sample
        from polgen.raster._filler import fill
    except ImportError:
        from polgen.raster.blit import cover, lay, sample
        from polgen.raster.filler import fill

ARE_COMPILED = lay is not blit.lay and native.compiled is not None

__all__ = ["ARE_COMPILED", "cover", "fill", "lay", "sample"]
