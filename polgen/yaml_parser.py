"""Parses YAML within limits, and objects wherever YAML would drop or regroup what the user wrote."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import yaml

from polgen.errors import MAX_YAML_MEGABYTES, Diagnostic, PolgenError, Source, Span

# An alias counts as a copy of what it names.
MAX_VALUES = 50_000
MAX_CHARACTERS = MAX_YAML_MEGABYTES * 2**20
MAX_DEPTH = 50

_MOST_WARNINGS = 20
# These only name the type that a value is read as anyway.
_HARMLESS_TAGS = {
    None,
    *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map")),
}
_QUOTE = "put the whole text in single quotes"
_TAG_HINT = f"to negate a condition, write 'not (...)'; if the '!' is part of a text, {_QUOTE}"
# By what PyYAML says, and the character that it points at: what to say instead, and a hint.
_EXPLANATIONS = (
    (r".*\|\t", "a tab cannot stand here", "use spaces"),
    (r"while (scanning|parsing) a tag|.*tag handle", "a value cannot start with '!'", _TAG_HINT),
    (
        r"while scanning an anchor",
        "a value cannot start with '&'",
        f"write 'and' between conditions, or {_QUOTE}",
    ),
    (
        r"while scanning an alias|.*undefined alias",
        "'*' starts an alias, and no '&' above has this name",
        _QUOTE,
    ),
    (r"found duplicate anchor", "an earlier '&' has the same name", "give each anchor a name of its own"),
    (r"expected a single document", "a second document starts here", "remove the '---', or make two files"),
    (r"while parsing a flow.*\|\?", "inside { } or [ ], text that holds a '?' needs quotes", _QUOTE),
    (
        r"while parsing a flow",
        None,
        "inside { } or [ ], text that holds a comma, a colon or a bracket needs quotes",
    ),
    (r"while scanning a double.*escape", None, "in single quotes, a '\\' is only a character"),
    (r"while scanning a simple key", "this line is no 'key: value'", "a key needs ':' and then a space"),
    (
        r".*\|`",
        "a value cannot start with '`'",
        "remove the Markdown fences, or put the text in single quotes",
    ),
    (r".*special characters", None, "remove the control character"),
    (r"", None, "put text in single quotes if it starts with a quote or a bracket, or holds ': ' or ' #'"),
)
_SENTENCE_ENDS = tuple(".?!。？！")


def parse_yaml(source: Source) -> tuple[yaml.Node | None, list[Diagnostic]]:
    """The document, if there is one, and warnings."""
    if len(source.text) > MAX_CHARACTERS:
        message = f"the file is larger than {MAX_YAML_MEGABYTES} MB, which is the limit for YAML"
        raise PolgenError(Diagnostic("yaml-limit", message, Span(source, 0, 1)))
    try:
        parser = _Parser(source)
        node = parser.get_single_node()
    except yaml.YAMLError as error:
        raise PolgenError(_explained(error, source)) from None
    if parser.bare_key:
        raise PolgenError(parser.bare_key)
    return node, parser.warnings()


def _explained(error: yaml.YAMLError, source: Source) -> Diagnostic:
    context = getattr(error, "context", None) or ""
    problem = getattr(error, "problem", None) or getattr(error, "reason", "")
    mark = getattr(error, "context_mark" if re.search("tag|simple key", context) else "problem_mark", None)
    start = mark.index if mark else getattr(error, "position", 0)
    said = f"{context} {problem}|{source.text[start : start + 1]}"
    cause, hint = next((cause, hint) for sign, cause, hint in _EXPLANATIONS if re.match(sign, said))
    return Diagnostic(
        "yaml", f"this is not valid YAML: {cause or problem}", Span(source, start, start + 1), hint
    )


class _Size(NamedTuple):
    values: int
    characters: int
    depth: int


class _Parser(yaml.BaseLoader):
    def __init__(self, source: Source) -> None:
        super().__init__(source.text)
        self._source = source
        self.bare_key: Diagnostic | None = None  # it waits, since a fault of syntax may explain it
        self._doubts: list[Diagnostic] = []
        self._sizes: dict[str, _Size] = {}  # of each anchor's value, once it has ended
        self._unused_anchors: dict[str, Span] = {}
        self._values = self._characters = self._depth = self._deepest = 0

    def warnings(self) -> list[Diagnostic]:
        for name, span in self._unused_anchors.items():
            message = (
                f"YAML drops '&{name}' from this text, as the name of an anchor, and no '*{name}' uses it"
            )
            self._doubt(message, span, f"remove it, or {_QUOTE}")
        return self._doubts

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        span = self._span(event)
        if isinstance(event, yaml.AliasEvent):
            node = super().compose_node(parent, index)
            if event.anchor not in self._sizes:
                raise PolgenError(
                    Diagnostic("yaml", f"'{span.text}' stands inside the value that it names", span)
                )
            self._unused_anchors.pop(event.anchor, None)
            self._count(self._sizes[event.anchor], span)
            return node
        if event.tag not in _HARMLESS_TAGS:
            message = "YAML takes a '!' at the start of a value for a tag, and drops it"
            raise PolgenError(Diagnostic("yaml-tag", message, span, _TAG_HINT))
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = 0
        self._count(_Size(1, len(getattr(event, "value", "")), 1), span)
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor:
            size = _Size(self._values - values, self._characters - characters, self._deepest - self._depth)
            self._sizes[event.anchor] = size
        self._deepest = max(deepest, self._deepest)
        if _is_unquoted(node):
            self._check_unquoted(event.value, span)
            if event.anchor:
                self._unused_anchors[event.anchor] = span
        elif isinstance(node, yaml.CollectionNode) and node.flow_style:
            self._check_commas(node)
        if isinstance(node, yaml.MappingNode):
            for merge in [key for key, _ in node.value if key.value == "<<"][1:]:
                message = "this '<<' overrules the one above it, wherever they bring the same key"
                self._doubt(message, self._span(merge), "write one '<<: [*first, *second]': the first wins")
        return node

    def scan_flow_scalar(self, style: str) -> Any:
        start = self.index
        try:
            return super().scan_flow_scalar(style)
        except (ValueError, OverflowError):  # from chr()
            span = Span(self._source, start, self.index + 8)
            raise PolgenError(
                Diagnostic("yaml", "this text has an escape that is no character", span)
            ) from None

    def _count(self, size: _Size, span: Span) -> None:
        self._values += size.values
        self._characters += size.characters
        self._deepest = max(self._deepest, self._depth + size.depth)
        for count, limit, unit in (
            (self._values, MAX_VALUES, "keys and values"),
            (self._characters, MAX_CHARACTERS, "characters"),
            (self._deepest, MAX_DEPTH, "levels of nesting"),
        ):
            if count > limit:
                message = f"here the file passes {limit:,} {unit}, which is the limit for YAML"
                notes = ("each '*' alias counts as a copy of what it names",) if self._sizes else ()
                raise PolgenError(Diagnostic("yaml-limit", message, span, notes=notes))

    def _check_unquoted(self, text: str, span: Span) -> None:
        if re.search(r"\n\s*+- ", span.text):
            hint = "indent the items of a list alike, and give the first a '-' too"
            self._doubt("YAML joins these lines into one text, with the '-' in it", span, hint)
        comment = re.compile(r" (#.*)").match(self._source.text, span.end)
        if comment and not re.fullmatch(r"[-+._0-9]+|true|false|yes|no|on|off", text, re.IGNORECASE):
            is_cut = not text[0].islower() and _ends_sentence(comment[1]) and not _ends_sentence(text)
            if is_cut or re.match(r"#[^\s#]", comment[1]):
                cut = Span(self._source, *comment.span(1))
                hint = f"{_QUOTE}; or, if it is a comment, put two spaces before it"
                self._doubt(
                    f"YAML takes '{cut.brief()}' for a comment, and reads only '{span.brief()}'", cut, hint
                )

    def _check_commas(self, node: yaml.CollectionNode) -> None:
        hint = f"inside {{ }} or [ ], a comma ends a value: {_QUOTE}"
        if isinstance(node, yaml.SequenceNode):
            for first, second in zip(node.value, node.value[1:], strict=False):
                if _is_unquoted(first) and _is_unquoted(second):
                    is_cut = _ends_sentence(second.value) and not _ends_sentence(first.value)
                    if is_cut or first.value.count("(") > first.value.count(")"):
                        span = self._span(first).to(self._span(second))
                        self._doubt(f"YAML reads '{span.brief()}' as two items", span, hint)
            return
        for number, (key, value) in enumerate(node.value):
            if value.value == "" and _is_unquoted(key):
                span = self._span(key)
                if ":" not in self._source.text[span.end : value.start_mark.index]:
                    if ":" in span.text:
                        hint = "put a space after the ':'"
                    elif not number:
                        hint = "text that starts with '{' needs quotes round it"
                    message = f"YAML takes '{span.brief()}' for a key, and it has no value"
                    self.bare_key = self.bare_key or Diagnostic("yaml-key", message, span, hint)

    def _doubt(self, message: str, span: Span, hint: str) -> None:
        if len(self._doubts) < _MOST_WARNINGS:
            self._doubts.append(Diagnostic("yaml-doubt", message, span, hint, severity="warning"))

    def _span(self, marked: Any) -> Span:
        return Span(self._source, marked.start_mark.index, marked.end_mark.index)


def _is_unquoted(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.style is None and node.value != ""


def _ends_sentence(text: str) -> bool:
    return text.rstrip().endswith(_SENTENCE_ENDS)
