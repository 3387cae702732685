"""What terminals are made of: pixmaps, SVG drawings, shapes and text, behind one interface."""

from polgen.drawables.assets import Artwork, Assets, pictures_in
from polgen.drawables.drawable import Drawable, DrawableError
from polgen.drawables.kinds import KINDS, Attribute, check_attribute, check_given
from polgen.geometry import MAX_BLUR

__all__ = [
    "KINDS",
    "MAX_BLUR",
    "Artwork",
    "Assets",
    "Attribute",
    "Drawable",
    "DrawableError",
    "check_attribute",
    "check_given",
    "pictures_in",
]
