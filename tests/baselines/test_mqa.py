import math
from itertools import product

import pytest
import torch

from polgen.baselines.mqa import Mqa, ReluLstm, padded, scaled_tanh
from polgen.baselines.settings import ANSWERERS
from polgen.baselines.text_model import beam_search
from polgen.baselines.words import BOA, EOA, OOV, PAD
from tests.baselines.tiny import tiny_settings

pytestmark = pytest.mark.full

WORDS, SPOKEN, BANNED = 7, (4, 5, 6), (PAD, BOA, OOV)


def network(model="mqa", seed=0):
    torch.manual_seed(seed)
    return Mqa(tiny_settings(model), WORDS, 3).eval().requires_grad_(False)


def guesses(mqa, questions, images, answers):
    return mqa(padded(questions, "cpu"), images, padded(answers, "cpu"), torch.tensor([OOV] * len(questions)))


@pytest.mark.parametrize("model", ANSWERERS)
def test_which_weights_are_the_same_tensors(model):
    mqa = network(model)
    assert (mqa.softmax.weight is mqa.embedding.weight) == (model != "mqa-no-tws")
    assert (mqa.question_lstm is mqa.answer_lstm) == (model == "mqa-same-lstms")
    assert (mqa.question_lstm is None) == (model == "mqa-avg-question")
    assert sum(isinstance(part, torch.nn.Embedding) for part in mqa.modules()) == 1


@pytest.mark.parametrize("model", ["mqa", "mqa-avg-question"])
def test_only_the_average_is_blind_to_word_order(model):
    logits = guesses(network(model), [[4, 5, 6], [6, 5, 4]], torch.ones(2, 3), [[4], [4]]).logits
    assert torch.allclose(logits[:2], logits[2:], atol=1e-6) == (model == "mqa-avg-question")


@pytest.mark.parametrize("model", ["mqa", "mqa-avg-question"])
def test_padding_changes_nothing(model):
    alone = guesses(network(model), [[4]], torch.ones(1, 3), [[5]])
    beside = guesses(network(model), [[4], [6, 5, 4]], torch.ones(2, 3), [[5], [4, 4, 6]])
    assert beside.targets.tolist() == [5, EOA, 4, 4, 6, EOA]
    assert torch.allclose(alone.logits, beside.logits[:2], atol=1e-5)


def test_scaled_tanh_keeps_one_at_one():
    assert scaled_tanh(torch.tensor([-1.0, 1, 99])).tolist() == pytest.approx([-1, 1, 1.7159], abs=1e-4)


def test_the_cell_has_sigmoid_gates_and_relu():
    lstm = ReluLstm(1, 1).requires_grad_(False)
    lstm.from_output.weight.zero_()
    # The gates stand at 3/4, 1/2 and 1/4. The memory takes 3/4 of 8, then halves, as ReLU stops the -8.
    drives = torch.tensor([[[math.log(3), 0, -math.log(3), word] for word in (8, -8)]])
    assert lstm(drives).flatten().tolist() == pytest.approx([6 / 4, 3 / 4])


def likeliest(mqa, question, image, longest):
    """Scores every sentence by the path that training takes, which the search does not use."""
    sentences = [list(words) for length in range(1, longest + 1) for words in product(SPOKEN, repeat=length)]
    found = guesses(mqa, [question] * len(sentences), image.expand(len(sentences), -1), sentences)
    losses = torch.nn.functional.cross_entropy(found.logits, found.targets, reduction="none")
    totals = [part.sum() for part in losses.split([len(words) + 1 for words in sentences])]
    return sentences[totals.index(min(totals))]


def test_a_wide_beam_finds_what_exhaustive_search_finds():
    questions, best, greedy = [[4], [5, 6], [6, 6, 4], [4, 5]], [], []
    for seed in range(12):
        mqa, images = network("mqa-no-tws", seed), torch.randn(4, 3)
        # Sharp choices that depend on the words so far, so that long sentences can win.
        mqa.softmax.weight *= 12
        mqa.softmax.weight[list(BANNED)] = 0
        mqa.answering.from_sentence.weight[:, :6] *= 10
        expected = [
            likeliest(mqa, question, image, 4) for question, image in zip(questions, images, strict=True)
        ]
        step, states = mqa.answerer(padded(questions, "cpu"), images)
        assert beam_search(step, states, 200, 4, BANNED) == expected
        best += expected
        greedy += beam_search(step, states, 1, 4, BANNED)
    assert greedy != best
    assert len({len(words) for words in best}) > 2
