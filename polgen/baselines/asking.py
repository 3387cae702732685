"""Puts a question about one picture to a saved run."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, cast

import torch
from torch import Tensor

from polgen.baselines.encoder import Encoder
from polgen.baselines.pictures import read_picture
from polgen.baselines.runs import damaged_record, load_weights, read_run
from polgen.baselines.settings import ANSWERERS
from polgen.baselines.speaker import Inputs, Speaker
from polgen.baselines.words import has_chinese, split_words
from polgen.errors import Diagnostic, PolgenError, listing


class Exchange(NamedTuple):
    question: str
    answer: str
    warnings: list[Diagnostic]


def load_speaker(run: Path) -> Speaker:
    settings, inputs = read_run(run)
    if settings.model not in ANSWERERS:
        raise PolgenError(
            f"'{run}' is a run of '{settings.model}', which answers no questions",
            hint="train one with --model mqa",
        )
    try:
        if not inputs.keys() >= Inputs.__required_keys__:
            raise damaged_record(run)
        speaker = Speaker(settings, cast(Inputs, inputs))
    except (ValueError, KeyError, TypeError, RuntimeError):
        raise damaged_record(run) from None
    load_weights(speaker.network, run)
    speaker.network.eval()
    return speaker


def ask(
    run: Path,
    picture: Path,
    question: str | None,
    *,
    device: torch.device,
    language: str | None = None,
    beam: int | None = None,
    seed: int = 0,
) -> Exchange:
    """With no question, the run makes one up."""
    speaker = load_speaker(run)
    languages = speaker.inputs["languages"]
    if language is not None and language not in languages:
        raise PolgenError(f"'{run}' was not trained on '{language}'", hint=f"it knows {listing(languages)}")
    if question is None and not speaker.settings.asks:
        raise PolgenError(
            f"'{run}' makes up no questions", hint="give a question, or train a run with --asks"
        )
    words, warnings = ([], []) if question is None else read_question(question, speaker)

    image = _see(speaker, picture, device)
    speaker.network.to(device)
    if question is None:
        words = speaker.make_up_question(image, language or languages[0], seed)
        question = speaker.vocabulary.decode(words)
    (answer,) = speaker.answer([words], image, beam or speaker.settings.beam)
    return Exchange(question, answer, warnings)


def read_question(question: str, speaker: Speaker) -> tuple[list[int], list[Diagnostic]]:
    # An LSTM that has always been given a question mark is lost without one.
    mark = "？" if has_chinese(question) else "?"
    if speaker.vocabulary.nearest(mark) and not question.rstrip().endswith((".", "。")):
        question = question.strip().rstrip("?？!！") + mark
    written = split_words(question)
    read = {word: speaker.vocabulary.nearest(word) for word in written}
    if not any(known and known[0].isalnum() for known in read.values()):
        hint = f"it was trained on {listing(speaker.inputs['languages'])}"
        raise PolgenError("the run knows no word of the question", hint=hint)
    messages = [f"'{word}' is read as '{known}'" for word, known in read.items() if known not in (word, None)]
    if unknown := [word for word, known in read.items() if known is None and word[0].isalnum()]:
        messages.append(f"the run was not trained on {listing(unknown, 'or')}")
    warnings = [Diagnostic("unknown-word", message, severity="warning") for message in messages]
    return [speaker.vocabulary.number(read[word]) for word in written], warnings


def _see(speaker: Speaker, picture: Path, device: torch.device) -> Tensor:
    read_picture(picture, 1)  # a bad one is refused before the encoder is loaded, and by blind-qa too
    record = speaker.inputs["encoder"]
    if record is None:
        return torch.zeros(1, 0, device=device)
    encoder = Encoder(record["name"], speaker.settings, device, record["revision"])
    if encoder.fingerprint != record["fingerprint"]:
        raise PolgenError(f"the encoder '{encoder.name}' has changed since the run was trained")
    return speaker.network.reduction.forward(encoder.encode([picture])).to(device)
