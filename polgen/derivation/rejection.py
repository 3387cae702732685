"""Why an attempt at a sample is thrown away."""

from __future__ import annotations

from typing import Literal, NamedTuple

from polgen.errors import Diagnostic, Span
from polgen.language.limits import MAX_DEPTH, MAX_NODES


class Reason(NamedTuple):
    kind: Literal["require", "ensure", "ring", "canvas", "depth", "nodes", "class"]
    span: Span
    stage: int = 0  # how far the attempt got: 0 in derivation, and then a stage for each later check

    @property
    def is_oversize(self) -> bool:
        return self.kind in ("depth", "nodes")

    def wording(self) -> str:
        return {
            "require": f"'{self._condition()}' fails",
            "ensure": f"'{self.span.brief()}' fails",
            "ring": "a ring of joins does not close",
            "canvas": "the figure leaves the canvas",
            "depth": f"the tree is more than {MAX_DEPTH:,} deep",
            "nodes": f"the tree has more than {MAX_NODES:,} nodes",
            "class": "the class is not the one wanted",
        }[self.kind]

    def as_error(self, detail: str | None) -> Diagnostic:
        """For a reason that no attempt got past."""
        notes = (detail,) if detail else ()
        if self.kind == "ring":
            hint = "a ring must close to within one canvas pixel: joins move parts, and never turn or stretch them"
            return Diagnostic("open-ring", "this ring of joins never closes", self.span, hint, notes)
        if self.kind == "canvas":
            hint = "make it smaller or the canvas larger, or allow it with 'canvas { clip = true }'"
            return Diagnostic("never-fits", "the figure never fits the canvas", self.span, hint, notes)
        if self.is_oversize:
            return Diagnostic("oversize", f"{self.wording()}, which is the limit", self.span, None, notes)
        if self.kind == "class":
            return Diagnostic(
                "class-not-reached", "the class that is wanted never occurs", self.span, None, notes
            )
        return Diagnostic("never-holds", f"'{self._condition()}' never holds", self.span, None, notes)

    def _condition(self) -> str:
        text = self.span.brief()
        return text if text.startswith(("require", "ensure")) else f"where {text}"


class Rejected(Exception):
    def __init__(self, reason: Reason, detail: str | None = None) -> None:
        self.reason = reason
        self.detail = detail
