"""The page and the script, for a few real steps of a tiny model that stands where SmolVLM would be downloaded to."""

import runpy
import sys

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForImageTextToText, AutoProcessor

from tests.doc_examples import examples
from tests.evaluation.models import SMOL, save_tiny_model
from tests.evaluation.stand_in import DOTS, replies
from tests.support import ROOT, run

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trl")
    save_tiny_model(folder / SMOL)
    return folder


@pytest.fixture(scope="module")
def guesser(home):
    """Its weights are set so that it says a digit from 1 to 4, and so some of its replies earn a reward."""
    model = AutoModelForImageTextToText.from_pretrained(home / SMOL)
    processor = AutoProcessor.from_pretrained(home / SMOL)
    with torch.no_grad():
        model.get_input_embeddings().weight[:, 0] = 1
        model.lm_head.weight[processor.tokenizer.convert_tokens_to_ids(list("1234")), 0] = 10
    for part in (model, processor):
        part.save_pretrained(home / "guesser")
    return home / "guesser"


def test_the_page(home, monkeypatch):
    monkeypatch.chdir(home)
    names = {}
    for _, _, code in examples(ROOT / "docs/trl.md"):
        exec(code, names)
    assert names["grpo"].state.global_step == names["sft"].state.global_step == 2
    assert names["grpo"].state.log_history[-1]["rewards/reward/mean"] == 0
    batch = names["sft"].data_collator([names["rows"][0]])
    taught = names["sft"].processing_class.decode(batch["labels"][batch["labels"] != -100])
    assert names["rows"][0]["sentence"] in taught and "pixel_values" in batch


@pytest.mark.parametrize(
    ("goal", "levels"), [(0.01, ["level 1: 2 steps", "level 2: 1 steps"]), (0.99, ["level 1: 3 steps"])]
)
def test_the_script_learns_from_rewards_and_raises_the_level(
    guesser, out, tmp_path, monkeypatch, capsys, goal, levels
):
    arguments = [
        DOTS,
        "--model",
        guesser,
        "--out",
        tmp_path / "trained",
        "--style",
        "short",
        "--max-tokens",
        1,
    ]
    arguments += ["--steps", 3, "--window", 2, "--goal", goal, "--problems", 2, "--learning-rate", 1e-3]
    monkeypatch.setattr(sys, "argv", ["grpo.py", *map(str, arguments)])
    runpy.run_path(str(ROOT / "examples/grpo.py"), run_name="__main__")
    printed = capsys.readouterr().out.splitlines()
    assert [line.partition(",")[0] for line in printed if line.startswith("level ")] == levels
    before, after = (load_file(folder / "model.safetensors") for folder in (guesser, tmp_path / "trained"))
    assert any("vision" in name and not torch.equal(before[name], after[name]) for name in before)
    run(
        "eval",
        DOTS,
        "--model",
        tmp_path / "trained",
        "--style",
        "short",
        "--max-tokens",
        1,
        "-n",
        1,
        "--out",
        out,
    )
    assert [line["reply"] in list("1234") for line in replies(out)] == [True] * 5
