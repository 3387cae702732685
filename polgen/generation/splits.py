"""Draws the samples of one split: balanced, confounded and mislabelled as its options say."""

from __future__ import annotations

from collections.abc import Iterator

from polgen.derivation.attempt import Derivation
from polgen.derivation.sampler import Rejections, derive
from polgen.errors import Diagnostic, PolgenError
from polgen.generation.confounds import class_values
from polgen.generation.options import Options, Split
from polgen.generation.plan import shuffled_cycle, stratified_uniform
from polgen.language.grammar import Grammar
from polgen.scene import Value

# The pilot decides which classes are balanced, so these numbers bear on samples.
_PILOT_SAMPLES = 1000
_PILOT_ATTEMPTS = 20_000
_PILOT_NODES = 300_000


def pilot(grammar: Grammar, max_attempts: int) -> Iterator[Derivation]:
    """The same samples whatever the seed."""
    attempts = nodes = 0
    for number in range(_PILOT_SAMPLES):
        rejections = Rejections()
        derivation = derive(grammar, ("pilot", number), max_attempts=max_attempts, rejections=rejections)
        yield derivation
        attempts += 1 + rejections.counts.total()
        nodes += len(derivation.nodes)
        if attempts > _PILOT_ATTEMPTS or nodes > _PILOT_NODES:
            return


def pilot_classes(grammar: Grammar, max_attempts: int) -> list[str]:
    label, reached = grammar.class_label, set()
    for derivation in pilot(grammar, max_attempts):
        reached.add(derivation.label)
        if label.closed and reached >= label.declared.keys():
            break
    return sorted(reached)


class SplitSampler:
    """`classes` are those of the pilot run, and may be empty where the split has no use for them."""

    def __init__(
        self, grammar: Grammar, options: Options, split: Split, classes: list[str], max_attempts: int
    ) -> None:
        self.grammar = grammar
        self.split = split
        self.classes = classes
        self.balanced = options.balances(split)
        self.max_attempts = max_attempts
        self.address = (options.seed, split.name)
        self.values = class_values(grammar, split.confound, classes) if split.confound else {}
        if split.label_noise and len(classes) < 2:
            message = (
                f"'label_noise' needs another class to give, and split '{split.name}' has only '{classes[0]}'"
            )
            raise PolgenError(Diagnostic("recipe-noise", message, split.span))

    def derive(self, place: int, rejections: Rejections | None = None) -> Derivation:
        address, wanted = (*self.address, place), None
        if self.balanced:
            wanted = self.classes[shuffled_cycle(len(self.classes), place, *self.address, "balance")]
        pinned: dict[str, Value] = {}
        if confound := self.split.confound:
            wanted = wanted or derive(self.grammar, address, max_attempts=self.max_attempts).label
            owners = [name for name in self.values if name != wanted]
            position = self._uniform(place, wanted, "confound")
            # A class too rare for the pilot may have no value of its own.
            strength = confound.strength if wanted in self.values else 0
            owner = (
                wanted
                if position < strength
                else owners[int((position - strength) / (1 - strength) * len(owners))]
            )
            pinned[confound.name.text] = self.values[owner]
        return derive(
            self.grammar,
            address,
            pinned=pinned,
            wanted=wanted,
            max_attempts=self.max_attempts,
            rejections=rejections,
        )

    def given_label(self, place: int, true_class: str) -> str:
        """The class that the sample is filed under: with `label_noise`, sometimes another."""
        noise = self.split.label_noise
        if not noise or (position := self._uniform(place, true_class, "noise")) >= noise:
            return true_class
        others = [name for name in self.classes if name != true_class]
        return others[int(position / noise * len(others))]

    def missed_classes(self) -> list[Diagnostic]:
        label, name = self.grammar.class_label, self.split.name
        return [
            Diagnostic(
                "class-not-balanced",
                f"class '{missed}' did not occur in the pilot run of split '{name}', and is left out of its balance",
                span,
                severity="warning",
            )
            for missed, span in label.declared.items()
            if self.balanced and missed not in self.classes
        ]

    def _uniform(self, place: int, true_class: str, purpose: str) -> float:
        if self.balanced:  # the sample's rank in its class is known, so each class gets the exact rate
            return stratified_uniform(place // len(self.classes), *self.address, purpose, true_class)
        return stratified_uniform(place, *self.address, purpose)
