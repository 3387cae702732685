"""Image benchmarks with exact ground truth, from attributed plex grammars.

`load` reads a grammar and makes samples on demand, `generate` writes a dataset, and `open` reads one.
`export_dataset` writes other tools' formats. `problems` gives pictures with prompts and exact answers, by index.
"""

from polgen.version import VERSION as _VERSION

__version__ = _VERSION
__all__ = [
    "Dataset",
    "Diagnostic",
    "Grammar",
    "PolgenError",
    "Problem",
    "Problems",
    "Sample",
    "check_answer",
    "export_dataset",
    "generate",
    "load",
    "open",
    "problem",
    "problems",
    "reward",
]

# Each name is imported when it is first used, so that `import polgen` costs nothing.
_HOMES = {
    "Dataset": "polgen.api.dataset",
    "Diagnostic": "polgen.errors",
    "Grammar": "polgen.api.grammar",
    "PolgenError": "polgen.errors",
    "Problem": "polgen.problem_sets.problem",
    "Problems": "polgen.problem_sets.mixture",
    "Sample": "polgen.sample",
    "check_answer": "polgen.scoring.answers",
    "export_dataset": "polgen.api.exporting",
    "generate": "polgen.api.writing",
    "load": "polgen.api.grammar",
    "open": "polgen.api.dataset",
    "problem": "polgen.api.problems",
    "problems": "polgen.api.problems",
    "reward": "polgen.scoring.answers",
}

TYPE_CHECKING = False  # checkers take it for typing's, which is slow to import
if TYPE_CHECKING:
    from polgen.api.dataset import Dataset, open
    from polgen.api.exporting import export_dataset
    from polgen.api.grammar import Grammar, load
    from polgen.api.problems import problem, problems
    from polgen.api.writing import generate
    from polgen.errors import Diagnostic, PolgenError
    from polgen.problem_sets.mixture import Problems
    from polgen.problem_sets.problem import Problem
    from polgen.sample import Sample
    from polgen.scoring.answers import check_answer, reward
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'polgen' has no attribute {name!r}")
        from importlib import import_module

        value = globals()[name] = getattr(import_module(_HOMES[name]), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
