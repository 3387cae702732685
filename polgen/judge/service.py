"""All that the page can ask for. It learns of an item only its texts and a random token."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from polgen.append_log import AppendLog
from polgen.judge.assignment import Item
from polgen.judge.sessions import AnswerSession, Person, Session, VerdictSession
from polgen.judge.study import Study
from polgen.scoring.lexicon import fold

_LONGEST_NAME = 60


class JudgeService:
    """Safe to call from several threads. A ValueError says what is wrong with a request."""

    def __init__(self, study: Study, mode: str, out: Path) -> None:
        self._study, self._mode = study, mode
        self._lock = threading.Lock()
        self._tokens: dict[tuple[Person, object], str] = {}
        self._shown: dict[str, tuple[Person, Item]] = {}
        self._log = AppendLog(out, "judge")
        try:
            self._session: Session = (
                AnswerSession(study, self._log)
                if mode == "answer"
                else VerdictSession(study, mode, self._log)
            )
        except BaseException:
            self._log.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._log.close()

    def outline(self) -> dict[str, Any]:
        return {"mode": self._mode, "languages": list(self._study.questions)}

    def next(self, request: Mapping[str, Any]) -> dict[str, Any]:
        with self._lock:
            return self._turn(self._person(request))

    def reply(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """`stale` is set where the token is from before a restart, and so the reply could not be kept."""
        person = self._person(request)
        with self._lock:
            owner, item = self._shown.get(str(request.get("token")), (None, None))
            if item is None or owner != person:
                return self._turn(person) | {"stale": True}
            self._session.record(person, item, request.get("reply"))
            return self._turn(person)

    def picture(self, token: str) -> bytes | None:
        if token not in self._shown:
            return None
        return self._study.question_set.png(self._shown[token][1].question["image_id"])

    def _person(self, request: Mapping[str, Any]) -> Person:
        name, lang = request.get("judge"), request.get("lang")
        name = " ".join(fold(name).split()) if isinstance(name, str) else ""
        if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
            raise ValueError(f"a name has from 1 to {_LONGEST_NAME} printable characters")
        if not isinstance(lang, str) or lang not in self._study.questions:
            raise ValueError("there are no questions in that language")
        return Person(name, lang)

    def _turn(self, person: Person) -> dict[str, Any]:
        item, done, total = self._session.turn(person)
        shown = None
        if item is not None:
            token = self._tokens.setdefault((person, item.key), secrets.token_hex(16))
            self._shown[token] = person, item
            shown = {"token": token, "question": item.question["question"], "answer": item.answer}
            shown["briefing"] = item.question.get("briefing", "")
        return {"item": shown, "done": done, "total": total}
