import datasets
import pytest

import polgen
from polgen.evaluation import lmms_eval_task
from tests.evaluation.stand_in import DOTS
from tests.support import contents, run

pytestmark = pytest.mark.full


def load(folder):
    return datasets.load_dataset(str(folder), cache_dir=str(folder.parent / "cache"))


def test_the_rows_are_those_of_to_dataset(out):
    run(
        "problems",
        DOTS,
        "-n",
        60,
        "--level",
        "2,4",
        "--style",
        "choice",
        "--split",
        "train",
        "--seed",
        5,
        "--out",
        out,
    )
    wanted = polgen.problems(DOTS, level=[2, 4], style="choice", split="train", seed=5, n=120).to_dataset()
    found = load(out)
    assert list(found) == ["train"] and found["train"].features == wanted.features
    assert found["train"].to_list() == wanted.to_list()
    row = found["train"][7]
    letters = dict(zip(row["choices"], "ABCD", strict=True))
    marks = {
        choice: lmms_eval_task.process_results(row, [f"({letter})"]) for choice, letter in letters.items()
    }
    assert marks == {
        choice: dict.fromkeys(["accuracy", "accuracy_dots"], choice == row["answer"]) for choice in letters
    }


def test_overwriting_replaces_only_its_own_files_and_the_client_sees_the_new_rows(out):
    command = ["problems", DOTS, "-n", 2, "--level", 1, "--out", out]
    run(*command)
    before = contents(out)
    assert "seed0" in load(out)["test"][0]["id"]
    assert "is not empty" in run(*command, "--seed", 1, status=1).stderr
    (out / "notes.txt").write_text("mine")
    run(*command, "--seed", 1, "--overwrite")
    assert "seed1" in load(out)["test"][0]["id"]
    run(*command, "--overwrite")
    assert contents(out) == before | {"notes.txt": b"mine"}
    (out / "polgen.yaml").unlink()
    assert "which polgen did not write" in run(*command, "--overwrite", status=1).stderr
