"""Puts a question about one picture to a saved run."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, cast

import torch
from torch import Tensor

from polgen.baselines.context import find_device
from polgen.baselines.encoder import Encoder, read_picture
from polgen.baselines.runs import damaged_record, load_weights, read_run
from polgen.baselines.settings import ANSWERERS
from polgen.baselines.text_model import Inputs, TextModel
from polgen.baselines.words import has_chinese, split_words
from polgen.errors import Diagnostic, PolgenError, listing


class Exchange(NamedTuple):
    question: str
    answer: str
    warnings: list[Diagnostic]


def load_model(run: Path) -> TextModel:
    settings, inputs = read_run(run)
    if settings.model not in ANSWERERS:
        raise PolgenError(
            f"'{run}' is a run of '{settings.model}', which answers no questions",
            hint="train one with --model mqa",
        )
    try:
        if not inputs.keys() >= Inputs.__required_keys__:
            raise damaged_record(run)
        model = TextModel(settings, cast(Inputs, inputs))
    except (ValueError, KeyError, TypeError, RuntimeError):
        raise damaged_record(run) from None
    load_weights(model.network, run)
    model.network.eval()
    return model


def ask(
    run: Path,
    picture: Path,
    question: str | None,
    *,
    device: str,
    language: str | None = None,
    beam: int | None = None,
    seed: int = 0,
) -> Exchange:
    """With no question, the run makes one up."""
    processor, model = find_device(device), load_model(run)
    languages = model.inputs["languages"]
    if language is not None and language not in languages:
        raise PolgenError(f"'{run}' was not trained on '{language}'", hint=f"it knows {listing(languages)}")
    if question is None and not model.settings.asks:
        raise PolgenError(
            f"'{run}' makes up no questions", hint="give a question, or train a run with --asks"
        )
    words, warnings = ([], []) if question is None else read_question(question, model)

    image = _picture_features(model, picture, processor)
    model.network.to(processor)
    if question is None:
        words = model.make_up_question(image, language or languages[0], seed)
        question = model.vocabulary.decode(words)
    (answer,) = model.answer([words], image, beam or model.settings.beam)
    return Exchange(question, answer, warnings)


def read_question(question: str, model: TextModel) -> tuple[list[int], list[Diagnostic]]:
    # An LSTM that has always been given a question mark is lost without one.
    mark = "？" if has_chinese(question) else "?"
    if model.vocabulary.nearest(mark) and not question.rstrip().endswith((".", "。")):
        question = question.strip().rstrip("?？!！") + mark
    written = split_words(question)
    read = {word: model.vocabulary.nearest(word) for word in written}
    if not any(known and known[0].isalnum() for known in read.values()):
        hint = f"it was trained on {listing(model.inputs['languages'])}"
        raise PolgenError("the run knows no word of the question", hint=hint)
    messages = [f"'{word}' is read as '{known}'" for word, known in read.items() if known not in (word, None)]
    if unknown := [word for word, known in read.items() if known is None and word[0].isalnum()]:
        messages.append(f"the run was not trained on {listing(unknown, 'or')}")
    warnings = [Diagnostic("unknown-word", message, severity="warning") for message in messages]
    return [model.vocabulary.number(read[word]) for word in written], warnings


def _picture_features(model: TextModel, picture: Path, device: torch.device) -> Tensor:
    read_picture(picture, 1)  # a bad one is refused before the encoder is loaded, and by blind-qa too
    record = model.inputs["encoder"]
    if record is None:
        return torch.zeros(1, 0, device=device)
    encoder = Encoder(record["name"], model.settings, device, record["revision"])
    if encoder.fingerprint != record["fingerprint"]:
        raise PolgenError(f"the encoder '{encoder.name}' has changed since the run was trained")
    return model.network.reduction.forward(encoder.encode([picture])).to(device)
