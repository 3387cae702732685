"""Makes any sample of a grammar and options, by its id."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from polgen.dataset.layout import Row, format_id
from polgen.derivation.attempt import Derivation
from polgen.derivation.sampler import Rejections
from polgen.derivation.tree import to_tree
from polgen.errors import Diagnostic, PolgenError, in_order
from polgen.generation.confounds import check_each_pairing, check_is_seen
from polgen.generation.options import Options, Split
from polgen.generation.plan import SplitOrder
from polgen.generation.splits import SplitSampler, pilot, pilot_classes
from polgen.language.compiler import compile_grammar
from polgen.language.grammar import Grammar
from polgen.language.limits import MAX_ATTEMPTS
from polgen.language.sources import Sources
from polgen.scene import Tree, resized


class GeneratedSample(NamedTuple):
    tree: Tree
    derivation: Derivation
    oversize: int  # attempts thrown away for the size of their trees


class SampleGenerator:
    """It pickles as its sources and options, with the pilot's classes so that no worker repeats that run."""

    def __init__(
        self,
        sources: Sources,
        options: Options,
        max_attempts: int = MAX_ATTEMPTS,
        classes: Mapping[str, list[str]] | None = None,
    ) -> None:
        self.sources = sources
        self.options = options
        self.max_attempts = max_attempts
        self.order = SplitOrder([split.weight for split in options.splits])
        self._pilots: dict[Grammar, list[str]] = {}
        grammars = self._compile()
        self.grammar = grammars[0]
        self.assets = self.grammar.assets
        self.samplers = []
        for split, grammar in zip(options.splits, grammars, strict=True):
            needs_pilot = split.weight and (options.balances(split) or split.confound or split.label_noise)
            reached = classes[split.name] if classes else self._pilot(grammar, split) if needs_pilot else []
            self.samplers.append(SplitSampler(grammar, options, split, reached, max_attempts))

    def __reduce__(self) -> tuple[Any, ...]:
        classes = {sampler.split.name: sampler.classes for sampler in self.samplers}
        return SampleGenerator, (self.sources, self.options, self.max_attempts, classes)

    @property
    def warnings(self) -> list[Diagnostic]:
        """Those that hold in every split, and the classes that a balance leaves out."""
        shared = set.intersection(*(set(sampler.grammar.warnings) for sampler in self.samplers))
        missed = [
            warning for sampler in self.samplers if sampler.classes for warning in sampler.missed_classes()
        ]
        return in_order([*(warning for warning in self.grammar.warnings if warning in shared), *missed])

    def classes(self) -> list[str]:
        """Those that the pilot runs reach, without making every sample."""
        used = [sampler for sampler in self.samplers if sampler.split.weight]
        return sorted({name for s in used for name in s.classes or self._pilot(s.grammar, s.split)})

    def split_counts(self, count: int) -> dict[str, int]:
        return dict(zip((split.name for split in self.options.splits), self.order.counts(count), strict=True))

    def derive(self, number: int) -> tuple[Row, Derivation, int]:
        """A sample before its tree is built, with its count of oversize attempts."""
        index, place = self.order.place(number)
        sampler, rejections = self.samplers[index], Rejections()
        try:
            derivation = sampler.derive(place, rejections)
        except PolgenError as error:
            raise error.noting(f"in sample {format_id(number)}, of split '{sampler.split.name}'") from None
        label = sampler.given_label(place, derivation.label)
        return (
            Row(format_id(number), sampler.split.name, label, derivation.labels),
            derivation,
            rejections.oversize,
        )

    def make(self, number: int) -> GeneratedSample:
        row, derivation, oversize = self.derive(number)
        tree = self.tree_of(derivation, number, row.split)
        tree["label"] = row.label
        return GeneratedSample(tree, derivation, oversize)

    def tree_of(self, derivation: Derivation, number: int, split: str) -> Tree:
        tree = to_tree(derivation, format_id(number), split)
        return resized(tree, self.options.size) if self.options.size else tree

    def preflight(self, count: int) -> None:
        """Finds conditions that cannot be met, before anything is written."""
        for sampler, size in zip(self.samplers, self.order.counts(count), strict=True):
            split, grammar = sampler.split, sampler.grammar
            if size and split.confound:
                check_each_pairing(
                    grammar, split.confound, sampler.values, sampler.classes, self.max_attempts
                )
                check_is_seen(split.confound, sampler.values, pilot(grammar, self.max_attempts))
        waiting = {index for index, size in enumerate(self.order.counts(count)) if size}
        for number in range(count):
            if not waiting:
                break
            if (index := self.order.place(number)[0]) in waiting:
                waiting.remove(index)
                try:
                    self.make(number)
                except PolgenError as error:
                    raise _blaming(self.options.splits[index], error) from None

    def _compile(self) -> list[Grammar]:
        options = self.options
        problems: list[Diagnostic] = []
        compiled: dict[object, Grammar] = {}
        for split in options.splits:
            if (split.settings, split.conditions) not in compiled:
                settings, conditions = (
                    options.settings + split.settings,
                    options.conditions + split.conditions,
                )
                try:
                    grammar = compile_grammar(self.sources, settings, conditions, options.label)
                    compiled[split.settings, split.conditions] = grammar
                except PolgenError as error:
                    problems += error.diagnostics
        if problems:
            raise PolgenError(*in_order(problems))
        first, *others = (grammar.class_label for grammar in compiled.values())
        for other in others:
            if other.name != first.name:
                message = f"the class is the label '{first.name}' in one split, and '{other.name}' in another"
                raise PolgenError(Diagnostic("recipe-class", message, other.span, "choose one with 'label'"))
        return [compiled[split.settings, split.conditions] for split in options.splits]

    def _pilot(self, grammar: Grammar, split: Split) -> list[str]:
        if grammar not in self._pilots:
            try:
                self._pilots[grammar] = pilot_classes(grammar, self.max_attempts)
            except PolgenError as error:
                raise _blaming(split, error.noting(f"in the pilot run of split '{split.name}'")) from None
        return self._pilots[grammar]


def _blaming(split: Split, error: PolgenError) -> PolgenError:
    """Points into the recipe too, where a split's own options lead to a fault in the grammar."""
    span = error.diagnostics[0].span
    if split.span is None or not (split.settings or split.conditions) or (span and span.source.host):
        return error
    place = split.settings[0][1].whole if split.settings else split.conditions[0].whole
    message = f"no sample of split '{split.name}' can be made with this"
    return PolgenError(Diagnostic("recipe-split", message, place), *error.diagnostics)
