"""Makes the samples of a stored dataset again, from the dataset alone."""

from __future__ import annotations

from polgen.dataset.reader import DatasetFolder
from polgen.generation.maker import Maker
from polgen.generation.options import Options
from polgen.generation.twins import TwinFinder, TwinMaker
from polgen.language.limits import MAX_ATTEMPTS
from polgen.samples.stored import stored_sources

# --max-attempts is not recorded, and every sample is known to have been found.
_ATTEMPTS = 100 * MAX_ATTEMPTS


def stored_maker(folder: DatasetFolder) -> Maker | TwinMaker:
    manifest = folder.manifest
    maker = Maker(stored_sources(folder), Options.from_json(manifest["seed"], manifest["options"]), _ATTEMPTS)
    if "twins" not in manifest:
        return maker
    finder = TwinFinder(maker, manifest["twins"]["keep_label"], manifest["twins"]["change"])
    return TwinMaker(finder, [int(folder.tree(row)["twin_of"]) for row in folder.rows()])
