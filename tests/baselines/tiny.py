import json

from polgen.baselines.settings import TrainingSettings

TINY_MQA = (
    *("--size", 64, "--components", 24, "--width", 24, "--cells", 16, "--fusion", 48),
    *("--epochs", 12, "--batch-size", 32, "--rate", 0.01),
)


def tiny_settings(model="mqa", **options):
    return TrainingSettings.chosen(
        model, **{"width": 8, "cells": 6, "fusion": 10, "components": 0, **options}
    )


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def record(run):
    return json.loads((run / "run.json").read_bytes())
