"""Runs a page's examples in order.

A `sh` or `python` block must succeed. A block with title="NAME" is saved under that name first.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)

# One process for a page, since a Python block may use the names of those before it.
RUNNER = """
def run_page():
    import json, pathlib, subprocess, sys

    for kind, title, code in json.loads(sys.argv[1]):
        if title:
            pathlib.Path(title).parent.mkdir(parents=True, exist_ok=True)
            pathlib.Path(title).write_text(code, encoding="utf-8")
        elif kind == "python":
            exec(code, globals())
        else:
            subprocess.run(["bash", "-eo", "pipefail", "-c", code], check=True)

run_page()
"""


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(kind, title, code) for kind, title, code in blocks if title or kind in ("sh", "python")]


def run_examples(page, folder, **variables):
    environment = (
        os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"} | variables
    )
    environment["HF_DATASETS_OFFLINE"] = "1"
    command = [sys.executable, "-c", RUNNER, json.dumps(examples(page))]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout
