"""Nothing is lost: refusals, --overwrite, --resume and verify."""

import json
import os
import shutil

import pytest

import polgen
from polgen.generation.generator import SampleGenerator
from tests.support import contents, run

SMALL = ("--size", 24, "--masks")


def generate(out, count, *flags, status=0, grammar="policeman"):
    return run("generate", grammar, "-n", count, "--out", out, *SMALL, *flags, status=status)


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh") / "data"
    generate(folder, 40)
    return folder


@pytest.fixture
def out(fresh, tmp_path):
    return shutil.copytree(fresh, tmp_path / "out")


def first(out, pattern):
    return min(out.glob(pattern))


def test_a_folder_that_is_not_empty_is_refused_and_untouched(out, fresh, tmp_path):
    assert "not empty" in generate(out, 40, status=1).stderr
    assert contents(out) == contents(fresh)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/README.md").write_text("my notes")
    for flags in ([], ["--overwrite"], ["--resume"], ["--shard", "0/2"]):
        assert "not empty" in generate(tmp_path / "mine", 3, *flags, status=1).stderr
        assert contents(tmp_path / "mine") == {"README.md": b"my notes"}


def test_overwrite_replaces_what_polgen_wrote_and_keeps_the_rest(out, tmp_path):
    mine = {"notes.txt": b"1", "source/idea.plex": b"2", "images/train/go/mine.png": b"3"}
    for path, data in mine.items():
        (out / path).write_bytes(data)
    assert "mine.png" in generate(out, 5, "--overwrite", grammar="ship").stderr
    generate(tmp_path / "ships", 5, grammar="ship")
    assert contents(out) == contents(tmp_path / "ships") | mine | {"images/train/go": False}


def test_overwrite_refuses_to_replace_a_file_that_polgen_did_not_write(out):
    (out / "source/ship.plex").write_text("my own")
    before = contents(out)
    assert "ship.plex" in generate(out, 5, "--overwrite", grammar="ship", status=1).stderr
    assert contents(out) == before


def test_a_failed_overwrite_loses_nothing_even_from_the_datasets_own_grammar(out):
    grammar = out / "source/policeman.plex"
    clean = grammar.read_text()
    grammar.write_text(clean + "global rare = randint(0, 30)\nlabel late = 0 / rare")
    before = contents(out)
    message = generate(out, 300, "--overwrite", grammar=grammar, status=1).stderr
    assert "divides by zero" in message and "in sample 0000" in message and "is kept" in message
    assert contents(out) == before
    grammar.write_text(clean + "label added = 1")
    generate(out, 4, "--overwrite", grammar=grammar)
    assert grammar.read_text() == clean + "label added = 1"
    run("verify", out)


@pytest.mark.parametrize("moves", [1, 5, 12, 20])
def test_an_overwrite_cut_short_in_its_last_step_is_completed_by_resume(out, tmp_path, monkeypatch, moves):
    real_replace, left = os.replace, [moves]

    def failing_replace(source, target):
        if ".polgen" not in str(target):
            left[0] -= 1
            if left[0] < 0:
                raise OSError(5, "Input/output error")
        real_replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", failing_replace)
        generate(out, 5, "--overwrite", "--seed", 9, status=1)
    run("verify", out, status=1)
    generate(out, 5, "--resume", "--seed", 9)
    generate(tmp_path / "direct", 5, "--seed", 9)
    assert contents(out) == contents(tmp_path / "direct")


def test_resume_extends_a_finished_dataset_without_making_its_samples_again(out, tmp_path):
    assert "(35 made now)" in generate(out, 75, "--resume").stdout
    generate(tmp_path / "direct", 75)
    assert contents(out) == contents(tmp_path / "direct")


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--seed", 1], "seed was 0, and is now 1"),
        (["--balance"], "balance was false, and is now true"),
        (["--where", "true"], "where was []"),
        (["--split", "train=0.5,test=0.5"], "split train"),
        (["-n", 39], "-n is 39"),
    ],
)
def test_resume_refuses_other_options_and_names_them(out, fresh, flags, named):
    assert named in generate(out, 50, "--resume", *flags, status=1).stderr
    assert contents(out) == contents(fresh)


def test_resume_refuses_another_grammar_or_other_libraries(out, tmp_path):
    other = shutil.copytree(out / "source", tmp_path / "other")
    shutil.copy(other / "hand.png", other / "sign.png")
    assert "'sign.png'" in generate(out, 50, "--resume", grammar=other / "policeman.plex", status=1).stderr
    manifest = json.loads((out / "dataset.json").read_text())
    manifest["versions"]["pillow"] = "9.0"
    (out / "dataset.json").write_text(json.dumps(manifest))
    assert 'version of pillow was "9.0"' in generate(out, 50, "--resume", status=1).stderr


def flip_a_bit(path):
    data = path.read_bytes()
    path.write_bytes(data[:70] + bytes([data[70] ^ 1]) + data[71:])


@pytest.mark.parametrize(
    "pattern",
    ["images/*/*/*", "trees/*/*/*", "masks/*/*/*", "labels.csv", "README.md", "source/hat.png", "*.sha256"],
)
@pytest.mark.parametrize("harm", [os.remove, flip_a_bit, lambda path: os.truncate(path, 100)])
def test_verify_finds_damage_and_resume_mends_it(out, fresh, pattern, harm):
    path = first(out, pattern)
    harm(path)
    assert path.name in run("verify", out, status=1).stderr
    may_be_an_edit = pattern in ("README.md", "source/hat.png") and path.exists()
    kept = {f"{pattern}.edited": path.read_bytes()} if may_be_an_edit else {}
    generate(out, 40, "--resume")
    assert contents(out) == contents(fresh) | kept


def test_verify_finds_a_stray_picture(out):
    assert "is whole" in run("verify", out).stdout
    shutil.copy(first(out, "images/train/go/*"), out / "images/train/stop/copy.png")
    assert "'images/train/stop/copy.png' is a stray" in run("verify", out, status=1).stderr


def test_verify_finds_a_folder_that_a_loader_would_take_for_a_class(out):
    (out / "images/train/old").mkdir()
    (out / "images/train/old/.DS_Store").touch()
    assert "'images/train/old/' is a stray" in run("verify", out, status=1).stderr


@pytest.mark.parametrize("harm", [os.remove, lambda path: os.truncate(path, 100)])
def test_only_the_command_that_made_it_mends_a_damaged_manifest(out, fresh, harm):
    harm(out / "dataset.json")
    assert "dataset.json" in run("verify", out, status=1).stderr
    generate(out, 40, "--resume", "--seed", 1, status=1)
    generate(out, 40, "--resume")
    assert contents(out) == contents(fresh)


@pytest.mark.full
@pytest.mark.parametrize("flags", [["--resume"], ["--overwrite"], ["--overwrite", "--seed", 1]])
@pytest.mark.parametrize("path", ["README.md", "source/policeman.en.yaml", "source/policeman.plex"])
def test_an_edited_file_is_kept_and_named(out, path, flags):
    edits = [(out / path).read_bytes() + note for note in (b"# first\n", b"# second\n")]
    for edit, copy in zip(edits, [f"{path}.edited", f"{path}.edited-2"], strict=True):
        (out / path).write_bytes(edit)
        assert f"is kept as '{out / copy}'" in generate(out, 41, *flags).stderr
    assert [file.read_bytes() for file in sorted(out.rglob("*.edited*"))] == edits
    run("verify", out)


def test_an_edit_is_kept_when_another_grammar_takes_its_place_and_python_is_warned(out):
    (out / "source/policeman.zh.yaml").write_text("mine")
    with pytest.warns(UserWarning, match="policeman.zh.yaml.edited"):
        polgen.generate("ship", 2, out=out, size=24, overwrite=True)
    assert {file.name: file.read_text() for file in out.rglob("policeman*")} == {
        "policeman.zh.yaml.edited": "mine"
    }


def test_no_copy_is_made_of_what_was_not_edited(out):
    for result in (generate(out, 41, "--resume"), generate(out, 3, "--overwrite", grammar="ship")):
        assert [line for line in result.stderr.splitlines() if "ImageFolder" not in line] == []
    assert not list(out.rglob("*.edited*"))


@pytest.fixture
def late_fault(plex):
    return plex(
        "nape s { k = randint(0, 99) rule r { part disc } }\nstart s\n"
        'label c { "low" when k < 50  "high" when k < 99 }'
    )


@pytest.mark.parametrize("count", [10, 20])
def test_after_a_failed_extension_a_smaller_n_gives_a_whole_dataset(late_fault, tmp_path, count):
    out = tmp_path / "out"
    generate(out, 10, grammar=late_fault)
    assert "--resume with -n 10" in generate(out, 1000, "--resume", grammar=late_fault, status=1).stderr
    assert "complete with 10 samples" in generate(out, 9, "--resume", grammar=late_fault, status=1).stderr
    generate(out, count, "--resume", grammar=late_fault)
    generate(tmp_path / "direct", count, grammar=late_fault)
    assert contents(out) == contents(tmp_path / "direct")


def test_after_ctrl_c_on_a_mistyped_n_the_dataset_and_its_questions_come_back(out, monkeypatch):
    run("questions", out, "--lang", "en", "--per-image", 1)
    before, real_make = contents(out), SampleGenerator.make

    def make(generator, number):
        if number == 100:
            raise KeyboardInterrupt
        return real_make(generator, number)

    monkeypatch.setattr(SampleGenerator, "make", make)
    assert "--resume with -n 40" in generate(out, 40_000, "--resume", "--workers", 1, status=130).stderr
    assert "removed 56 samples" in generate(out, 40, "--resume").stderr
    assert contents(out) == before
    run("verify", out)


def test_journals_with_the_names_of_release_1_are_read(tmp_path):
    job = ("generate", "policeman", "-n", 70, "--size", 8, "--workers", 1, "--out")
    run(*job, tmp_path / "old", "--shard", "0/2")
    for number, journal in enumerate(sorted(tmp_path.glob("old/.polgen/*.journal"))):
        journal.rename(journal.with_name(f"{journal.name.partition('-')[0]}-{number:012x}.journal"))
    assert "(35 made now)" in run(*job, tmp_path / "old", "--resume").stdout
    run(*job, tmp_path / "new")
    assert contents(tmp_path / "old") == contents(tmp_path / "new")
