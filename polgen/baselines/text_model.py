"""An mQA network with its words: text in, text out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import takewhile
from typing import TypedDict

import torch
from torch import Tensor

from polgen.baselines.mqa import DecodingStep, Mqa, padded
from polgen.baselines.settings import TrainingSettings
from polgen.baselines.words import BOA, EOA, WordIndex

_TEMPERATURE = 0.6  # below 1, so that a made-up question seldom strays into nonsense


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
        found = beam_search(step, states, beam, self.inputs["longest_answer"], self.vocabulary.banned_marks())
        return [self.vocabulary.decode(words) for words in found]

    @torch.no_grad()
    def make_up_question(self, image: Tensor, language: str, seed: int) -> list[int]:
        step, state = self.network.asker(image)
        generator, banned = torch.Generator().manual_seed(seed), self.vocabulary.banned_marks()
        words = [self.vocabulary.opening(language)]
        while len(words) <= self.inputs["longest_question"]:
            chances, state = step(torch.tensor(words[-1:], device=state.device), state)
            chances[0, [*banned] if len(words) > 1 else [*banned, EOA]] = -math.inf
            word = int(
                torch.multinomial((chances[0].cpu() / _TEMPERATURE).softmax(0), 1, generator=generator)
            )
            if word == EOA:
                break
            words.append(word)
        return words[1:]


def beam_search(
    step: DecodingStep, states: Tensor, width: int, longest: int, banned: Sequence[int]
) -> list[list[int]]:
    """For each row of `states`, the likeliest sentence found of 1 to `longest` words, less its <EOA>."""
    count, device = len(states), states.device
    scores = states.new_zeros(count, 1)
    sentences = torch.full((count, 1), BOA, device=device)  # a row for each beam of each search
    for length in range(longest + 1):
        last = sentences[:, -1]
        chances, states = step(last, states)
        chances[:, list(banned)] = -math.inf
        # A sentence that has ended stays in the beam, and repeats its <EOA> at no cost.
        ending = chances[:, EOA].where(last != EOA, 0)
        chances[(last == EOA) | (length == longest)] = -math.inf
        chances[:, EOA] = ending if length else -math.inf

        beams, words = scores.shape[1], chances.shape[1]
        scores, best = (scores.view(-1, 1) + chances).view(count, -1).topk(min(width, beams * words))
        sources = (best // words + beams * torch.arange(count, device=device)[:, None]).flatten()
        sentences = torch.cat([sentences[sources], (best % words).view(-1, 1)], 1)
        states = states[sources]
        leaders = sentences[:: scores.shape[1]]
        if (leaders[:, -1] == EOA).all():  # more words can only lower the others' scores
            break
    return [list(takewhile(lambda word: word != EOA, words[1:])) for words in leaders.tolist()]
