import subprocess
import sys

import pytest

import polgen
from tests.support import contents

OPTIONS = {"seed": 5, "balance": True, "size": 64}

# With a second thread, workers cannot be forked: as in a notebook, or on macOS and Windows.
UNGUARDED_SCRIPT = f"""
import threading
import polgen

print("started", flush=True)
threading.Thread(target=threading.Event().wait, daemon=True).start()
print(len(polgen.generate("policeman", n=30, out="data", workers=2, **{OPTIONS})))
try:
    polgen.generate("policeman", n=30, out="data", workers=2)
except polgen.PolgenError as error:
    print("refused", "'data'" in error.diagnostics[0].message)
"""


def test_it_writes_the_command_lines_bytes(folders, tmp_path):
    data = polgen.generate("policeman", n=30, out=tmp_path / "d", masks=True, **OPTIONS)
    assert contents(tmp_path / "d") == contents(folders / "masked")
    assert data.splits == {"train": 24, "val": 3, "test": 3}


def test_resume_and_overwrite(folders, tmp_path):
    grammar = polgen.load("policeman")
    polgen.generate(grammar, 2, out=tmp_path, size=8)
    with pytest.raises(polgen.PolgenError, match="--overwrite"):
        polgen.generate(grammar, 10, out=tmp_path, **OPTIONS)
    with pytest.raises(ValueError, match="not both"):
        polgen.generate(grammar, 10, out=tmp_path, resume=True, overwrite=True)
    assert len(polgen.generate(grammar, 10, out=tmp_path, overwrite=True, **OPTIONS)) == 10
    polgen.generate(grammar, 30, out=tmp_path, resume=True, **OPTIONS)
    assert contents(tmp_path) == contents(folders / "plain")


@pytest.mark.parametrize("options", [{"workers": 0}, {"resume": "yes"}, {"split": "train"}, {"out": ""}])
def test_a_bad_argument_writes_nothing(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(polgen.PolgenError, match=f"'{next(iter(options))}' "):
        polgen.generate("policeman", **{"n": 2, "out": "d", **options})
    assert not contents(tmp_path)


@pytest.mark.full
def test_an_unguarded_script_runs_once(folders, tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    result = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("started\n30\nrefused True\n", "")
    assert contents(tmp_path / "data") == contents(folders / "plain")
