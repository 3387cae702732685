"""Makes a sample and encodes it, the same for a folder as for a shard."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from polgen.dataset.layout import Row
from polgen.dataset.trees import encode_derivation, encode_tree
from polgen.derivation.tree import to_layers
from polgen.generation.generator import SampleGenerator
from polgen.render.painter import Mask, paint, paint_layers
from polgen.render.png import encode_painting

if TYPE_CHECKING:
    from polgen.generation.twins import TwinGenerator


class EncodedSample(NamedTuple):
    row: Row
    png: bytes
    tree: bytes
    mask: Mask | None
    oversize: int = 0  # attempts thrown away for the size of their trees


def encode_sample(generator: SampleGenerator | TwinGenerator, number: int, with_mask: bool) -> EncodedSample:
    """The tree says what is `visible` only if the options ask for masks, whatever `with_mask` is."""
    if isinstance(generator, SampleGenerator) and not (generator.options.masks or generator.options.size):
        row, derivation, oversize = generator.derive(number)
        painting = paint_layers(to_layers(derivation), generator.assets, with_mask=with_mask)
        encoded = encode_derivation(derivation, row)
        derivation.release()
        return EncodedSample(row, encode_painting(painting), encoded, painting.mask, oversize)
    tree, derivation, oversize = generator.make(number)
    derivation.release()
    painting = paint(tree, generator.assets, with_mask=with_mask or generator.options.masks)
    if generator.options.masks:
        for node_id, fraction in painting.visible.items():
            tree["nodes"][node_id]["visible"] = fraction
    return EncodedSample(Row.of(tree), encode_painting(painting), encode_tree(tree), painting.mask, oversize)
