"""A small dataset with questions, and files of predictions for it."""

import csv
import json

from tests.support import run


def make_dataset(root, count=40, seed=0):
    run("generate", "policeman", "-n", count, "--seed", seed, "--out", root, "--workers", 1)
    run("questions", root, "--lang", "en,zh", "--workers", 1)
    return root


def read_jsonl(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write_jsonl(path, lines):
    path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8")
    return path


def questions_of(root, split="test"):
    return read_jsonl(root / "questions" / f"{split}.jsonl")


def rows_of(root, split=None):
    with (root / "labels.csv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if split in (None, row["split"])]


def wrong_option(question):
    return next(option for option in question["options"] if option != question["answer"])


def write_answers(path, questions, reply):
    return write_jsonl(path, [{"id": q["id"], "lang": q["lang"], "answer": reply(q)} for q in questions])
