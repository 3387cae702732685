"""DIR/questions/: how it is written, replaced and checked."""

import hashlib
import os
import shutil

import pytest

from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.questions import job
from polgen.questions.balancer import QuestionBalancer
from polgen.questions.store import has_questions, question_problems, read_questions
from tests.questions.asking import ask, generate, lines_of
from tests.support import contents, run, run_process


def regenerate(folder, count, *options):
    generate(folder.parent / "world" / "world.plex", folder, count, *options)


def test_what_is_written_is_read_back_and_verified(toys):
    folder = DatasetFolder(toys)
    assert not has_questions(folder) and question_problems(folder) == []
    with pytest.raises(PolgenError, match="has no questions"):
        read_questions(folder)
    ask(toys)
    assert has_questions(folder) and question_problems(folder) == []
    run("verify", toys)
    assert sorted(read_questions(folder), key=lambda line: line["id"]) == lines_of(toys)
    assert {line["image"].split("/")[1] for line in read_questions(folder, "val")} == {"val"}
    files = contents(toys / "questions")
    sums = files.pop("checksums.sha256").decode().splitlines()
    assert sums == [f"{hashlib.sha256(files[name]).hexdigest()}  {name}" for name in sorted(files)]
    assert sorted(files) == ["questions.json", "test.jsonl", "train.jsonl", "val.jsonl"]
    assert not (toys / ".polgen").exists()


@pytest.mark.full
def test_the_bytes_do_not_depend_on_workers_or_hashing(toys):
    regenerate(toys, 210, "--resume")
    written = []
    for number in (1, 2):
        run_process("questions", toys, "--workers", number, env=os.environ | {"PYTHONHASHSEED": str(number)})
        written.append(contents(toys))
    assert written[0] == written[1]


def test_the_seed_decides(toys):
    ask(toys, "--seed", 1)
    first = lines_of(toys)
    ask(toys, "--seed", -1)
    assert lines_of(toys) != first
    ask(toys, "--seed", 1)
    assert lines_of(toys) == first


def test_questions_of_an_extended_dataset_are_stale_and_then_begin_the_same(toys):
    ask(toys)
    before = lines_of(toys)
    regenerate(toys, 80, "--resume")
    with pytest.raises(PolgenError, match=r"cover 30 samples.*now has 80"):
        read_questions(DatasetFolder(toys))
    assert "out of date" in run("verify", toys, status=1).output
    ask(toys)
    assert lines_of(toys)[: len(before)] == before


def test_questions_of_another_dataset_are_stale(toys, tmp_path):
    ask(toys)
    shutil.copytree(toys / "questions", tmp_path / "kept")
    regenerate(toys, 30, "--overwrite", "--seed", 1)
    assert not (toys / "questions").exists()
    shutil.copytree(tmp_path / "kept", toys / "questions")
    with pytest.raises(PolgenError, match="has changed since"):
        read_questions(DatasetFolder(toys))


@pytest.mark.full
@pytest.mark.parametrize("name", ["train.jsonl", "questions.json", "checksums.sha256"])
@pytest.mark.parametrize("harm", [os.remove, lambda path: os.truncate(path, 20)], ids=["removed", "cut"])
def test_damage_is_reported_and_a_rerun_mends_it(toys, name, harm):
    ask(toys)
    whole = contents(toys)
    harm(toys / "questions" / name)
    assert any(name in problem for problem in question_problems(DatasetFolder(toys)))
    if name != "checksums.sha256":
        with pytest.raises(PolgenError, match=name):
            list(read_questions(DatasetFolder(toys)))
    ask(toys)
    assert contents(toys) == whole


def test_a_run_that_fails_leaves_the_earlier_questions(toys, monkeypatch):
    ask(toys)
    before = contents(toys)

    def fail(*arguments):
        raise PolgenError("no more")

    monkeypatch.setattr(QuestionBalancer, "choose", fail)
    ask(toys, "--seed", 1, status=1)
    assert contents(toys) == before


def test_a_run_killed_between_its_two_renames_loses_nothing(toys):
    ask(toys)
    (toys / "questions" / "notes.txt").write_text("mine")
    before = contents(toys)
    (toys / ".polgen" / "new-questions").mkdir(parents=True)
    (toys / "questions").rename(toys / ".polgen" / "old-questions")
    ask(toys)
    assert contents(toys) == before


def test_a_file_of_the_users_is_never_replaced(toys):
    (toys / "questions").mkdir()
    (toys / "questions" / "train.jsonl").write_text("mine")
    assert "which polgen did not write" in ask(toys, status=1).stderr
    assert contents(toys / "questions") == {"train.jsonl": b"mine"}


@pytest.mark.full
def test_a_second_run_at_the_same_time_is_refused(toys):
    refusals = []

    def meddle(done):
        refusals.append(run_process("questions", toys, status=1).stderr)

    job.write_questions(DatasetFolder(toys), job.Request(workers=1), meddle)
    assert "another run of polgen" in refusals[0]
    assert question_problems(DatasetFolder(toys)) == []
