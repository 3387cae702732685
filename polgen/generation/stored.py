"""Makes the samples of a stored dataset again, from the dataset alone."""

from __future__ import annotations

from polgen.dataset.layout import Row
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import Options
from polgen.generation.twins import TwinFinder, TwinGenerator
from polgen.language.limits import MAX_ATTEMPTS
from polgen.samples.stored import stored_sources

# --max-attempts is not recorded, and every sample is known to have been found.
_ATTEMPTS = 100 * MAX_ATTEMPTS


def stored_generator(folder: DatasetFolder) -> SampleGenerator | TwinGenerator:
    manifest = folder.manifest
    generator = SampleGenerator(
        stored_sources(folder), Options.from_json(manifest["seed"], manifest["options"]), _ATTEMPTS
    )
    if "twins" not in manifest:
        return generator
    finder = TwinFinder(generator, manifest["twins"]["keep_label"], manifest["twins"]["change"])
    return TwinGenerator(finder, [_original(folder, row) for row in folder.rows()])


def _original(folder: DatasetFolder, twin: Row) -> int:
    sample_id = folder.tree(twin).get("twin_of")
    if not (isinstance(sample_id, str) and sample_id.isdecimal()):
        raise PolgenError(f"'{folder.root / twin.tree}' has no id in 'twin_of'", hint="run 'polgen verify'")
    return int(sample_id)
