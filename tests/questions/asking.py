"""What the tests of questions share."""

import json

from tests.support import run


def generate(grammar, out, count, *options):
    run("generate", grammar, "-n", count, "--out", out, "--workers", 1, *options)
    return out


def ask(folder, *options, status=0):
    return run("questions", folder, "--workers", 1, *options, status=status)


def lines_of(folder, lang=None):
    files = sorted((folder / "questions").glob("*.jsonl"))
    lines = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    return sorted((line for line in lines if lang in (None, line["lang"])), key=lambda line: line["id"])


def tree_of(folder, line):
    path = line["image"].replace("images/", "trees/", 1).removesuffix(".png") + ".json"
    return json.loads((folder / path).read_bytes())
