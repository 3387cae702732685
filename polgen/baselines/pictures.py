"""Picture files as tensors."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from polgen.errors import PolgenError, read_file
from polgen.pixmaps.faults import PixmapError
from polgen.pixmaps.reader import read_pixmap


def read_picture(path: Path, size: int) -> Tensor:
    """Bytes, 3 x size x size. The whole picture is kept, stretched if need be, over white."""
    try:
        picture = Image.fromarray(read_pixmap(read_file(path)).rgba)
    except PixmapError as error:
        raise PolgenError(f"cannot read '{path}': {error}") from None
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    return picture_tensor(flat, size)


def picture_tensor(picture: Image.Image, size: int) -> Tensor:
    return torch.from_numpy(np.array(picture.resize((size, size), Image.Resampling.BILINEAR))).permute(
        2, 0, 1
    )
