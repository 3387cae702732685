"""Serves the judges' page on loopback: its files, the pictures on show, and nothing else."""

from __future__ import annotations

import json
import re
import socketserver
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from polgen.errors import PolgenError
from polgen.judge.service import JudgeService
from polgen.judge.sessions import Refusal

_ADDRESS = "127.0.0.1"
# Any port, since a tunnel may bring the page to another one.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_LARGEST_BODY = 16_384
_ASSETS = {
    "/": ("page.html", "text/html; charset=utf-8"),
    "/page.css": ("page.css", "text/css; charset=utf-8"),
    "/page.js": ("page.js", "text/javascript; charset=utf-8"),
    "/words.js": ("words.js", "text/javascript; charset=utf-8"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class JudgeServer(socketserver.ThreadingTCPServer):
    """`warn` is told of faults that whoever runs the server must mend, such as a full disk."""

    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port
    request_queue_size = 64

    def __init__(self, service: JudgeService, port: int, warn: Callable[[str], None]) -> None:
        self.service, self.warn = service, warn
        try:
            super().__init__((_ADDRESS, port), _Handler)
        except OSError as error:
            hint = "choose another --port, or leave it out to take a free one"
            raise PolgenError(f"cannot listen on port {port}: {error.strerror}", hint=hint) from None

    @property
    def url(self) -> str:
        return f"http://{_ADDRESS}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            self.warn(f"a request failed: {sys.exception()!r}")


class _Handler(BaseHTTPRequestHandler):
    server: JudgeServer
    timeout = 30

    def do_GET(self) -> None:
        if not self._is_own_host():
            return self._refuse(HTTPStatus.FORBIDDEN, "this server answers only to its own address")
        path = self.path.partition("?")[0]
        if path in _ASSETS:
            name, kind = _ASSETS[path]
            return self._send(HTTPStatus.OK, kind, Path(__file__).with_name(name).read_bytes())
        if path == "/outline":
            return self._send_json(HTTPStatus.OK, self.server.service.outline())
        try:
            if picture := self.server.service.picture(path.removeprefix("/pictures/")):
                return self._send(HTTPStatus.OK, "image/png", picture)
        except PolgenError as error:
            self.server.warn(f"{error.diagnostics[0].message}: {error.diagnostics[0].hint}")
        return self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > _LARGEST_BODY:
            return self._refuse(HTTPStatus.BAD_REQUEST, "the request is too long, or has no length")
        body = self.rfile.read(int(length))
        if not self._is_own_host() or self.headers["Origin"] != f"http://{self.headers['Host']}":
            return self._refuse(HTTPStatus.FORBIDDEN, "posts are taken only from this server's own page")
        service = self.server.service
        acts = {"/who": service.who, "/next": service.next, "/reply": service.reply, "/leave": service.leave}
        if (act := acts.get(self.path)) is None:
            return self._refuse(HTTPStatus.NOT_FOUND, "there is no such page")
        try:
            request = json.loads(body) if self.headers.get_content_type() == "application/json" else None
            if not isinstance(request, dict):
                raise ValueError("the request must be a JSON object")
            result = act(request)
        except Refusal as error:
            return self._refuse(HTTPStatus.BAD_REQUEST, str(error), error.code)
        except (PolgenError, OSError) as error:
            why = error.diagnostics[0].message if isinstance(error, PolgenError) else error.strerror
            self.server.warn(f"a reply could not be saved, or the next item made: {why}")
            return self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "it could not be saved")
        except (ValueError, RecursionError) as error:
            return self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        return self._send_json(HTTPStatus.OK, result)

    def log_message(self, format: str, *args: Any) -> None:
        """Silent: the terminal may be in a judge's sight."""

    def version_string(self) -> str:
        return "polgen"

    def _is_own_host(self) -> bool:
        return _OWN_HOST.fullmatch(self.headers.get("Host", "")) is not None

    def _refuse(self, status: HTTPStatus, why: str, code: str = "failed") -> None:
        self._send_json(status, {"error": why, "code": code})

    def _send_json(self, status: HTTPStatus, value: object) -> None:
        self._send(status, "application/json", json.dumps(value).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
