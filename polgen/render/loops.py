"""The loops over pixels that the painter uses: the compiled ones, where the install had a C compiler."""

from __future__ import annotations

from typing import TYPE_CHECKING

from polgen.render import raster

if TYPE_CHECKING:
    from polgen.render.raster import cover, lay, sample
else:
    try:
        from polgen.render._raster import cover, lay, sample
    except ImportError:
        from polgen.render.raster import cover, lay, sample

ARE_COMPILED = lay is not raster.lay

__all__ = ["ARE_COMPILED", "cover", "lay", "sample"]
