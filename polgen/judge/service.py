"""All that the page can ask for. It learns of an item only its texts and a token that says nothing."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from polgen.judge.sessions import ItemKey, Person, Refusal, Session
from polgen.judge.sharing import LONGEST_ANSWER
from polgen.judge.study import digest
from polgen.scoring.lexicon import fold

_LONGEST_NAME = 60
_MOST_SECONDS = 10**7


class JudgeService:
    """Safe to call from several threads. A Refusal says what is wrong with a request."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._lock = threading.Lock()
        self._shown: dict[str, tuple[Person, ItemKey]] = {}
        # Tokens rest on this, so they outlive a restart of the same study, and mean nothing in another.
        self._secret = digest([session.mode, session.identity])
        self._stamp = digest(["study", self._secret, session.languages])[:16]

    def close(self) -> None:
        with self._lock:
            self._session.close()

    def outline(self) -> dict[str, Any]:
        return {
            "study": self._stamp,
            "mode": self._session.mode,
            "languages": self._session.languages,
            "longest_name": _LONGEST_NAME,
            "longest_answer": LONGEST_ANSWER,
        }

    def who(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """The languages that a name has replies in, or else whether it may be a slip for one that has."""
        name = self._person(request).name
        with self._lock:
            people = [person for person in self._session.people() if person.lang in self._session.languages]
        own = sorted(person.lang for person in people if person.name == name)
        is_near = not own and get_close_matches(name, [person.name for person in people], 1, 0.6)
        return {"languages": own, "is_like_another": bool(is_near)}

    def next(self, request: Mapping[str, Any]) -> dict[str, Any]:
        with self._lock:
            return self._turn(self._person(request))

    def reply(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """`stale` is set where the token is for no item of this person's, and so the reply could not be kept."""
        person, seconds = self._person(request), request.get("seconds")
        if seconds is not None and not (type(seconds) in (int, float) and 0 <= seconds < _MOST_SECONDS):
            raise Refusal("failed", "'seconds' must be a time")
        with self._lock:
            key = self._key(person, str(request.get("token")))
            if key is None:
                return self._turn(person) | {"stale": True}
            notice = self._session.record(person, key, request.get("reply"), seconds)
            return self._turn(person) | {"notice": notice}

    def leave(self, request: Mapping[str, Any]) -> dict[str, Any]:
        with self._lock:
            self._session.leave(self._person(request))
        return {}

    def picture(self, token: str) -> bytes | None:
        with self._lock:
            return self._session.png(*self._shown[token]) if token in self._shown else None

    def _person(self, request: Mapping[str, Any]) -> Person:
        if request.get("study", self._stamp) != self._stamp:
            raise Refusal("changed", "the server now has another study")
        name, lang = request.get("judge"), request.get("lang")
        name = " ".join(fold(name).split()) if isinstance(name, str) else ""
        if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
            raise Refusal("badName", f"a name has from 1 to {_LONGEST_NAME} printable characters")
        if not isinstance(lang, str) or lang not in self._session.languages:
            raise Refusal("failed", "there are no questions in that language")
        return Person(name, lang)

    def _token(self, person: Person, key: ItemKey) -> str:
        return digest([self._secret, person, key])[:32]

    def _key(self, person: Person, token: str) -> ItemKey | None:
        keys = self._session.items_of(person)
        owner, key = self._shown.get(token, (None, None))
        if owner == person and key in keys:
            return key
        return next((key for key in keys if self._token(person, key) == token), None)

    def _turn(self, person: Person) -> dict[str, Any]:
        key, done, total = self._session.turn(person)
        shown = None
        if key is not None:
            token = self._token(person, key)
            self._shown[token] = person, key
            shown = {"token": token, **self._session.texts(person, key)}
        return {"item": shown, "done": done, "total": total}
