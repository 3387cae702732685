"""A server for the faults that a real one does not make on demand. Its model counts the dots of dots.plex."""

import base64
import io
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from PIL import Image

DOTS = Path(__file__).with_name("dots.plex")


def completion(content, finish="stop", prompt_tokens=900, **message):
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish,
    }
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 7, "total_tokens": prompt_tokens + 7}
    return 200, {
        "id": "1",
        "object": "chat.completion",
        "created": 0,
        "model": "m",
        "choices": [choice],
        "usage": usage,
    }


def error(status, message, code=None):
    return status, {"error": {"message": message, "type": "error", "param": None, "code": code}}


class Asked:
    def __init__(self, number, path, headers, body):
        self.number, self.path, self.headers, self.body = number, path, headers, body
        content = body["messages"][0]["content"]
        self.prompt, self.image = content, None
        if not isinstance(content, str):
            start, _, data = content[0]["image_url"]["url"].partition(",")
            assert start == "data:image/png;base64"
            self.prompt, self.image = content[1]["text"], Image.open(io.BytesIO(base64.b64decode(data)))

    @property
    def dots(self):
        return round((np.asarray(self.image.convert("L")) < 128).sum() / 16)

    @property
    def level(self):
        return (self.image.height - 16) // 4


def counts_right(asked):
    return completion(f"I count them.\nAnswer: {asked.dots}")


class StandIn(ThreadingHTTPServer):
    """`respond` gives a status and a body, or None to hang up. `asked` lists the requests."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.asked, self.lock = counts_right, [], threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *fault):
        self.shutdown()
        self.server_close()

    def command(self, out, *more, level="1", n=4, model="m"):
        return [
            "eval",
            DOTS,
            "--model",
            model,
            "--url",
            self.url,
            "--out",
            out,
            "--level",
            level,
            "-n",
            n,
            *more,
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            asked = Asked(len(self.server.asked), self.path, self.headers, body)
            self.server.asked.append(asked)
        if response := self.server.respond(asked):
            status, body = response
            data = (body if isinstance(body, str) else json.dumps(body)).encode()
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
                self.send_header("Content-Length", str(len(data)))
                self.send_header("Retry-After", "0.01")
                self.end_headers()
                self.wfile.write(data)

    def do_GET(self):
        self.send_error(404)

    def log_message(self, *arguments):
        pass


def replies(folder):
    return [json.loads(line) for line in (folder / "replies.jsonl").read_bytes().splitlines()]


def report(folder):
    return json.loads((folder / "report.json").read_bytes())
