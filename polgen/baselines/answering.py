"""Trains mqa or one of its variants, and answers the questions that it was not trained on."""

from __future__ import annotations

import random
from collections.abc import Sequence
from pathlib import Path

import torch

from polgen.baselines.context import TrainingContext
from polgen.baselines.encoder import Encoder
from polgen.baselines.features import cached_features
from polgen.baselines.fitting import Guesses, fit, measure
from polgen.baselines.mqa import padded
from polgen.baselines.pairs import QaPair, read_pairs
from polgen.baselines.runs import TrainingRun
from polgen.baselines.settings import TrainingSettings
from polgen.baselines.splits import Division, divide
from polgen.baselines.text_model import EncoderRecord, Inputs, TextModel
from polgen.baselines.words import WordIndex, split_words
from polgen.generation.workers import batched

_BEAMS_AT_ONCE = 1024


def train_answerer(
    root: Path, qa_files: Sequence[Path], settings: TrainingSettings, context: TrainingContext
) -> TrainingRun:
    pairs = read_pairs(root, qa_files, settings.languages)
    numbers: dict[Path, int] = {}
    shown = [numbers.setdefault(pair.image, len(numbers)) for pair in pairs]
    division = divide([pair.split for pair in pairs], shown, settings)

    features, record = torch.zeros(len(numbers), 0), None
    if settings.sees:
        encoder = Encoder(settings.encoder, settings, context.device)
        features = cached_features(list(numbers), encoder, context)
        record = EncoderRecord(
            name=encoder.name,
            revision=encoder.revision,
            fingerprint=encoder.fingerprint,
            features=features.shape[1],
        )

    # Only now, since loading the encoder may draw random numbers, and a full cache does not load it.
    torch.manual_seed(settings.seed)
    model = TextModel(settings, _inputs([pairs[position] for position in division.train], record))
    network = model.network
    if settings.sees:
        network.reduction.fit(features, sorted({shown[position] for position in division.train}))
    images = torch.cat([network.reduction(part) for part in torch.split(features, 1024)]).to(context.device)
    network.to(context.device)
    questions = [model.vocabulary.encode(pair.question) for pair in pairs]
    answers = [model.vocabulary.encode(pair.answer) for pair in pairs]
    openings = torch.tensor([model.vocabulary.opening(pair.lang) for pair in pairs], device=context.device)

    def guess(batch: Sequence[int]) -> Guesses:
        asked, answered = (
            padded([texts[p] for p in batch], context.device) for texts in (questions, answers)
        )
        return network.forward(asked, images[[shown[p] for p in batch]], answered, openings[list(batch)])

    def predict(title: str, pictures: Sequence[int]) -> list[dict[str, str]]:
        lines = []
        positions = [position for members in division.predicted.values() for position in members]
        with context.progress(title, len(positions), "questions") as advance:
            for batch in batched(positions, max(1, _BEAMS_AT_ONCE // settings.beam)):
                seen = images[[pictures[p] for p in batch]]
                replies = model.answer([questions[p] for p in batch], seen, settings.beam)
                for position, reply in zip(batch, replies, strict=True):
                    lines.append({"id": pairs[position].id, "lang": pairs[position].lang, "answer": reply})
                advance(len(batch))
        return lines

    context.say(division.describe("question"))
    history = fit(network, guess, division, settings, context)
    measures = {split: measure(network, guess, members) for split, members in division.predicted.items()}
    predictions = predict("Answering", shown)
    control = (
        predict("Answering, shuffled", shuffled(shown, division, settings.seed)) if settings.sees else []
    )
    return TrainingRun(settings, network, dict(model.inputs), history, measures, predictions, control)


def _inputs(training: Sequence[QaPair], encoder: EncoderRecord | None) -> Inputs:
    languages = sorted({pair.lang for pair in training})
    return Inputs(
        languages=languages,
        longest_question=max(len(split_words(pair.question)) for pair in training),
        longest_answer=max(len(split_words(pair.answer)) for pair in training),
        encoder=encoder,
        words=WordIndex.of(
            (text for pair in training for text in (pair.question, pair.answer)), languages
        ).words,
    )


def shuffled(shown: Sequence[int], division: Division, seed: int) -> list[int]:
    """Gives each predicted question another picture of its split, if the split has another."""
    swapped, shuffler = list(shown), random.Random(seed)
    for members in division.predicted.values():
        ring = sorted({shown[position] for position in members})
        shuffler.shuffle(ring)
        following = dict(zip(ring, ring[1:] + ring[:1], strict=True))
        for position in members:
            swapped[position] = following[shown[position]]
    return swapped
