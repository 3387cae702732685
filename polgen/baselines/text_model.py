"""An mQA network with its words: text in, text out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

import torch
from torch import Tensor

from polgen.baselines.decoding import beam_search, sample
from polgen.baselines.mqa import Mqa, padded
from polgen.baselines.settings import TrainingSettings
from polgen.baselines.words import WordIndex


class EncoderRecord(TypedDict):
    name: str
    revision: str | None  # None for a folder
    fingerprint: str
    features: int


class Inputs(TypedDict):
    """What run.json keeps of the training data."""

    languages: list[str]
    longest_question: int
    longest_answer: int
    encoder: EncoderRecord | None
    words: list[str]


class TextModel:
    def __init__(self, settings: TrainingSettings, inputs: Inputs) -> None:
        self.settings, self.inputs = settings, inputs
        self.vocabulary = WordIndex(inputs["words"])
        self.network = Mqa(
            settings, len(self.vocabulary), inputs["encoder"]["features"] if inputs["encoder"] else 0
        )

    @torch.no_grad()
    def answer(self, questions: Sequence[Sequence[int]], images: Tensor, beam: int) -> list[str]:
        step, states = self.network.answerer(padded(questions, images.device), images)
        found = beam_search(step, states, beam, self.inputs["longest_answer"], self.vocabulary.unspoken())
        return [self.vocabulary.decode(words) for words in found]

    @torch.no_grad()
    def make_up_question(self, image: Tensor, language: str, seed: int) -> list[int]:
        step, state = self.network.asker(image)
        opening, banned = self.vocabulary.opening(language), self.vocabulary.unspoken()
        return sample(step, state, opening, self.inputs["longest_question"], banned, seed)
