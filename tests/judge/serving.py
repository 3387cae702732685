"""A real `polgen judge` process, and a client that talks to it as the page does."""

import json
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support import POLGEN


class Client:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), process.stderr.read()
        self.port = urlsplit(self.url).port

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, {key: value for key, value in headers.items() if value})
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def post(self, path, judge="ann", lang="en", status=200, headers=(), **fields):
        headers = {"Origin": self.url.rstrip("/"), "Content-Type": "application/json", **dict(headers)}
        found, _, body = self.request(
            "POST", path, json.dumps({"judge": judge, "lang": lang, **fields}), **headers
        )
        assert found == status, body
        return json.loads(body)

    def work(self, reply, judge="ann", lang="en", most=10_000, **fields):
        """Replies to item after item, and gives those that were shown."""
        shown, turn = [], self.post("/next", judge, lang)
        while (item := turn["item"]) and len(shown) < most:
            shown.append(item)
            turn = self.post("/reply", judge, lang, token=item["token"], reply=reply(item), **fields)
        return shown

    def picture(self, item):
        return self.request("GET", f"/pictures/{item['token']}")[2]


@contextmanager
def serving(*arguments, name="judge"):
    """It ends by being killed, so whatever a test finds on disk was put there at once."""
    command = [*POLGEN, name, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            yield Client(process)
        finally:
            process.kill()
