"""The grammar that a dataset keeps in source/."""

from __future__ import annotations

from polgen.dataset.checksums import file_digest
from polgen.dataset.layout import SOURCE
from polgen.dataset.reader import HOW_TO_FINISH, DatasetFolder
from polgen.errors import PolgenError
from polgen.language.compiler import compile_grammar
from polgen.language.grammar import Grammar
from polgen.language.sources import Sources, read_sources


def stored_sources(folder: DatasetFolder) -> Sources:
    """Refuses files that are no longer those that the samples were made from."""
    source = folder.root / SOURCE
    for name, sha256 in folder.manifest["sources"].items():
        if file_digest(source / name) != sha256:
            message = f"'{source / name}' is missing, or is not the file that the dataset was made from"
            raise PolgenError(message, hint=f"to mend it, {HOW_TO_FINISH}")
    return read_sources(source / folder.manifest["grammar"])


def stored_grammar(folder: DatasetFolder) -> Grammar:
    """For its symbols and pixmaps: the dataset's --set and --where are not applied."""
    return compile_grammar(stored_sources(folder))
