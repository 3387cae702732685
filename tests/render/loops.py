from polgen.drawables import shapes
from polgen.raster import blit, filler, sprites
from polgen.render import painter


def use_numpy(monkeypatch):
    """Paints as an install without a C compiler does."""
    monkeypatch.setattr(sprites, "sample", blit.sample)
    monkeypatch.setattr(shapes, "fill", filler.fill)
    monkeypatch.setattr(painter, "lay", blit.lay)
    monkeypatch.setattr(painter, "cover", blit.cover)
