"""The mQA network of Gao et al. (2015), and its variants."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from polgen.baselines.features import Reduction
from polgen.baselines.fitting import Guesses
from polgen.baselines.settings import TrainingSettings
from polgen.baselines.words import BOA, EOA, OOV, PAD

# From the last word of each sentence and its state, to the next word's log-probabilities and the new state.
DecodingStep = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]

_IMAGE_DROPOUT = 0.1
_WORD_DROPOUT = 0.02  # of a question's words to <OOV>, which would otherwise never be learnt


def scaled_tanh(values: Tensor) -> Tensor:
    return 1.7159 * torch.tanh(values * (2 / 3))


def padded(sentences: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    length = max(map(len, sentences))
    return torch.tensor([[*words, *[PAD] * (length - len(words))] for words in sentences], device=device)


class ReluLstm(nn.Module):
    """An LSTM with sigmoid gates, and ReLU where tanh is usual."""

    def __init__(self, width: int, cells: int) -> None:
        super().__init__()
        self.cells = cells
        self.from_word = nn.Linear(width, 4 * cells)
        self.from_output = nn.Linear(cells, 4 * cells, bias=False)
        with torch.no_grad():
            self.from_word.bias[cells : 2 * cells] += 1  # begin by remembering

    def step(self, drive: Tensor, output: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """`drive` is `from_word` of the word."""
        gates, candidate = (drive + self.from_output(output)).split([3 * self.cells, self.cells], 1)
        admit, keep, emit = gates.sigmoid().chunk(3, 1)
        memory = keep * memory + admit * candidate.relu()
        return emit * memory, memory  # the memory is never negative, so it is its own ReLU

    def forward(self, drives: Tensor) -> Tensor:
        """The output after each word: sentences x words x cells."""
        output = memory = drives.new_zeros(len(drives), self.cells)
        outputs = []
        for drive in drives.unbind(1):
            output, memory = self.step(drive, output, memory)
            outputs.append(output)
        return torch.stack(outputs, 1)


class Fusion(nn.Module):
    """Component 4: the fusing layer and the intermediate layer, which is as wide as a word."""

    def __init__(self, context: int, cells: int, width: int, fusion: int) -> None:
        super().__init__()
        self.from_context = nn.Linear(context, fusion)  # V_Q and V_I, side by side
        self.from_sentence = nn.Linear(cells + width, fusion, bias=False)  # V_A and V_w
        self.intermediate = nn.Linear(fusion, width)

    def forward(self, context: Tensor, output: Tensor, word: Tensor) -> Tensor:
        """`context` has been through `from_context`, since it is the same for every word."""
        fused = scaled_tanh(context + self.from_sentence(torch.cat([output, word], 1)))
        return scaled_tanh(self.intermediate(fused))


class Mqa(nn.Module):
    """Images are rows of `reduction`'s output; for blind-qa those rows have no columns."""

    def __init__(self, settings: TrainingSettings, words: int, features: int) -> None:
        super().__init__()
        model, width, cells = settings.model, settings.width, settings.cells
        self.reduction = Reduction(features, settings.components if features else 0)
        self.image_dropout = nn.Dropout(_IMAGE_DROPOUT)
        self.embedding = nn.Embedding(words, width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.answer_lstm = ReluLstm(width, cells)
        self.question_lstm: ReluLstm | None = None
        if model != "mqa-avg-question":
            self.question_lstm = self.answer_lstm if model == "mqa-same-lstms" else ReluLstm(width, cells)
        context = (cells if self.question_lstm else width) + self.reduction.width
        self.answering = Fusion(context, cells, width, settings.fusion)
        self.asking = Fusion(self.reduction.width, cells, width, settings.fusion) if settings.asks else None
        self.softmax = nn.Linear(width, words)
        if model != "mqa-no-tws":
            self.softmax.weight = self.embedding.weight  # a Linear multiplies by its weight transposed

    def forward(self, questions: Tensor, images: Tensor, answers: Tensor, openings: Tensor) -> Guesses:
        """Each word of the answers, given those before it. `openings` mark the languages, for --asks."""
        images = self.image_dropout(images)
        context = self._context(questions, images)
        answers = nn.functional.pad(answers, (1, 0), value=BOA)
        guesses = self._guess(self.answer_lstm, self.answering, context, answers)
        if not (self.asking and self.question_lstm and self.training):
            return guesses
        questions = torch.cat([openings[:, None], questions], 1)
        asked = self._guess(self.question_lstm, self.asking, self.asking.from_context(images), questions)
        return guesses._replace(extra_loss=nn.functional.cross_entropy(asked.logits, asked.targets))

    def answerer(self, questions: Tensor, images: Tensor) -> tuple[DecodingStep, Tensor]:
        """The step that writes answers, and a first state for each."""
        return self._writer(self.answer_lstm, self.answering, self._context(questions, images))

    def asker(self, images: Tensor) -> tuple[DecodingStep, Tensor]:
        assert self.asking and self.question_lstm
        return self._writer(self.question_lstm, self.asking, self.asking.from_context(images))

    def _embed(self, words: Tensor) -> Tensor:
        return scaled_tanh(self.embedding(words) * self.embedding.embedding_dim**0.5)

    def _read(self, lstm: ReluLstm, sentences: Tensor) -> Tensor:
        # A batch has few different words, so each goes through the input weights once.
        distinct, places = torch.unique(sentences, return_inverse=True)
        outputs: Tensor = lstm(nn.functional.embedding(places, lstm.from_word(self._embed(distinct))))
        return outputs

    def _context(self, questions: Tensor, images: Tensor) -> Tensor:
        """V_Q r_Q + V_I I."""
        is_word = questions != PAD
        lengths = is_word.sum(1)
        if self.training:
            is_dropped = torch.rand(questions.shape, device=questions.device) < _WORD_DROPOUT
            questions = questions.masked_fill(is_dropped & is_word, OOV)
        if self.question_lstm:
            outputs = self._read(self.question_lstm, questions)
            meaning = outputs[torch.arange(len(questions), device=questions.device), lengths - 1]
        else:
            meaning = (self._embed(questions) * is_word[..., None]).sum(1) / lengths[:, None]
        return self.answering.from_context.forward(torch.cat([meaning, images], 1))

    def _guess(self, lstm: ReluLstm, fusion: Fusion, context: Tensor, sentences: Tensor) -> Guesses:
        rows, columns = (sentences != PAD).nonzero(as_tuple=True)
        following = nn.functional.pad(sentences, (0, 1), value=PAD)[rows, columns + 1]
        outputs = (
            self._read(lstm, sentences).flatten(0, 1).index_select(0, rows * sentences.shape[1] + columns)
        )
        meanings = fusion(context.index_select(0, rows), outputs, self._embed(sentences[rows, columns]))
        return Guesses(self.softmax(meanings), following.where(following != PAD, EOA))

    def _writer(self, lstm: ReluLstm, fusion: Fusion, contexts: Tensor) -> tuple[DecodingStep, Tensor]:
        def step(words: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
            output, memory, context = torch.split(states, [lstm.cells, lstm.cells, contexts.shape[1]], 1)
            embedded = self._embed(words)
            output, memory = lstm.step(lstm.from_word(embedded), output, memory)
            logits = self.softmax(fusion(context, output, embedded))
            return logits.log_softmax(1), torch.cat([output, memory, context], 1)

        return step, nn.functional.pad(contexts, (2 * lstm.cells, 0))
