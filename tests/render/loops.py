from polgen.render import painter, raster, sprites


def use_numpy(monkeypatch):
    """Paints as an install without a C compiler does."""
    monkeypatch.setattr(sprites, "sample", raster.sample)
    monkeypatch.setattr(painter, "lay", raster.lay)
    monkeypatch.setattr(painter, "cover", raster.cover)
