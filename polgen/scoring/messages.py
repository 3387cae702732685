"""The text of a reply that may be given as chat messages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from numbers import Number
from typing import Any

from polgen.errors import PolgenError

Reply = str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None


def reply_text(reply: Any) -> str:
    """Of chat messages, only the assistant's last is its reply."""
    if reply is None or isinstance(reply, str):
        return reply or ""
    if getattr(reply, "ndim", None) == 0:  # one value of an array or a tensor
        return str(reply.item())
    if isinstance(reply, Number):
        return str(reply)
    messages = reply if isinstance(reply, list | tuple) else [reply]
    if not all(isinstance(message, Mapping) and message.keys() & {"role", "content"} for message in messages):
        message = f"a reply must be a text or chat messages, and not this {type(reply).__name__}"
        raise PolgenError(message, hint="a chat message is a mapping with 'role' and 'content'")
    own = [message for message in messages if message.get("role", "assistant") in ("assistant", "model")]
    content = own[-1].get("content") if own else None
    return "\n".join(map(_part_text, content if isinstance(content, list | tuple) else [content]))


def _part_text(part: object) -> str:
    if isinstance(part, Mapping):
        part = part.get("text") if part.get("type", "text") in ("text", "output_text") else None
    return "" if part is None else str(part)
