"""Builds HTML in which text stays text: whatever is not already `Html` is escaped."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path

from polgen.errors import printable

_VOID = ("img", "meta")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Html(str):
    """Markup, which is not escaped again."""


def tag(name: str, /, *content: str | Iterable[str], **attributes: str) -> Html:
    """`name` may end in classes, as in "td.number"."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    start = "".join(f' {key}="{escape(printable(value))}"' for key, value in attributes.items())
    pieces = (piece for item in content for piece in ([item] if isinstance(item, str) else item))
    inner = "".join(piece if isinstance(piece, Html) else escape(printable(piece)) for piece in pieces)
    return Html(f"<{element}{start}>" + ("" if element in _VOID else f"{inner}</{element}>"))


def document(title: str, style: Path, body: Html) -> bytes:
    """A whole page, which loads nothing and runs nothing. `style` adds to the rules that all pages have."""
    rules = (path.read_text(encoding="utf-8") for path in (Path(__file__).with_suffix(".css"), style))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        tag("title", title),
        tag("style", map(Html, rules)),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', body), lang='en')}\n".encode()


def table(head: Iterable[str], rows: Iterable[Iterable[str]], left: int = 1) -> Html:
    """The first `left` columns are set left, and the others right."""

    def row(cell: str, values: Iterable[str]) -> Html:
        return tag("tr", (tag(cell + ".number" * (at >= left), value) for at, value in enumerate(values)))

    body = tag("tbody", (row("td", values) for values in rows))
    return tag("div.scroll", tag("table", tag("thead", row("th", head)), body))
