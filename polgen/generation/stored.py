"""Makes the samples of a stored dataset again, from the dataset alone."""

from __future__ import annotations

from pathlib import Path

from polgen.dataset.layout import Row
from polgen.dataset.manifest import HOW_TO_MEND
from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import Options
from polgen.generation.twins import TwinFinder, TwinGenerator
from polgen.language.limits import MAX_ATTEMPTS
from polgen.sample import SampleSource

# --max-attempts is not recorded, and every sample is known to have been found.
_ATTEMPTS = 100 * MAX_ATTEMPTS


def stored_generator(source: SampleSource) -> SampleGenerator | TwinGenerator:
    manifest = source.manifest
    options = Options.from_json(manifest["seed"], manifest["options"])
    generator = SampleGenerator(source.grammar_files, options, _ATTEMPTS)
    if "twins" not in manifest:
        return generator
    finder = TwinFinder(generator, manifest["twins"]["keep_label"], manifest["twins"]["change"])
    return TwinGenerator(finder, [_original(source, number) for number in source.numbers()])


def _original(source: SampleSource, number: int) -> int:
    twin = source.sample(number, lazy=True)
    sample_id = twin.tree.get("twin_of")
    if not (isinstance(sample_id, str) and sample_id.isdecimal()):  # the audit reads altered trees
        path = Path(source.name, Row(twin.id, twin.split, twin.label, {}).tree)
        raise PolgenError(f"'{path}' has no id in 'twin_of'", hint=HOW_TO_MEND)
    return int(sample_id)
