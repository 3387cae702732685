"""What replays have shown: which draws decide the class, and which features follow from each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from polgen.audit.audited import AuditedDataset
from polgen.audit.features import Feature, Owner, differences, owners
from polgen.audit.replay import DrawName, Replay
from polgen.language.flow import Fact, Site
from polgen.language.grammar import Grammar

_CHANGES_TO_RULE_OUT_A_DRAW = 60


@dataclass
class Influence:
    tried: Counter[DrawName] = field(default_factory=Counter)
    free: set[DrawName] = field(default_factory=set)  # some change of it was allowed
    decisive: set[DrawName] = field(default_factory=set)  # some change of it changed the class
    followers: dict[DrawName, set[Feature]] = field(default_factory=dict)
    lost: set[Owner] = field(default_factory=set)  # what a change of class took away,
    kept: set[Owner] = field(default_factory=set)  # and what one left in place
    samples: int = 0
    work: int = 0

    def add(self, other: Influence) -> None:
        self.tried += other.tried
        self.free |= other.free
        self.decisive |= other.decisive
        self.lost |= other.lost
        self.kept |= other.kept
        self.samples += other.samples
        self.work += other.work
        for draw, features in other.followers.items():
            self.followers.setdefault(draw, set()).update(features)

    def following(self, features: Collection[Feature]) -> set[Feature]:
        """Those that follow from a deciding draw.

        A part that every change of class takes away is bound to its class, and all its features with it.
        """
        moved = set[Feature]().union(*(self.followers.get(draw, ()) for draw in self.decisive))
        bound = self.lost - self.kept
        return {feature for feature in features if feature in moved or feature.owner in bound}

    def locked(self) -> set[bytes]:
        """The sites that may bear on the class, and that a rule never lets change alone."""
        return {draw.site for draw in self.tried} - {draw.site for draw in self.free}

    def irrelevant(self, candidates: Collection[Feature]) -> set[DrawName]:
        """Draws that have been changed often, and have moved neither the class nor a candidate."""
        return {
            draw
            for draw, count in self.tried.items()
            if count >= _CHANGES_TO_RULE_OUT_A_DRAW
            and draw not in self.decisive
            and self.followers.get(draw, set()).isdisjoint(candidates)
        }


@dataclass
class InfluenceTest:
    """Replays one sample. `sites` are the addresses of the only ones to change."""

    dataset: AuditedDataset
    paths: frozenset[str]
    sites: set[bytes] | None = None
    irrelevant: Collection[DrawName] = ()

    def __call__(self, number: int) -> Influence:
        replay, found = Replay(self.dataset, number), Influence(samples=1)
        present = {owner for owner in owners(replay.tree) if owner[0] in self.paths}
        for draw, _, result in replay.changes(
            lambda draw: (
                (self.sites is None or draw.site.address in self.sites)
                and DrawName.of(draw) not in self.irrelevant
            )
        ):
            name = DrawName.of(draw)
            found.tried[name] += 1
            if result is None:
                continue
            tree = replay.tree_of(result)
            found.free.add(name)
            found.followers.setdefault(name, set()).update(differences(replay.tree, tree, self.paths))
            if result.label != replay.source.label:
                found.decisive.add(name)
                remaining = owners(tree)
                found.kept |= present & remaining
                found.lost |= present - remaining
        found.work = replay.work
        return found


def sites_behind(grammars: Collection[Grammar], feature: Feature) -> set[bytes]:
    """The addresses of the draws that can bear on a feature, to judge by the grammars' text."""
    if feature.kind not in ("global", "background", "attribute") or feature.name.startswith("with."):
        return {site.address for grammar in grammars for site in grammar.sites}
    found, declared = set(), re.split(r"[.\[]", feature.name)[0]  # of the list, for one of its items
    for grammar in grammars:
        facts = [Fact("global", None, declared)]
        if feature.kind == "attribute":
            facts = [
                Fact(stage, name, declared) for name in grammar.symbols for stage in ("initial", "final")
            ]
        elif feature.kind == "background":
            facts = [Fact("global", None, name) for name in grammar.globals]
            found |= {site.address for site in grammar.sites if site.scope == "canvas"}
        found |= {cause.address for cause in grammar.flow.behind(facts) if isinstance(cause, Site)}
    return found
