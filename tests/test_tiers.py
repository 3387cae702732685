import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.full

FILES = {
    "test_heavy.py": "import pytest, torch\npytestmark = pytest.mark.full\ndef test_a(): pass\ndef test_b(): pass",
    "test_mixed.py": """import pytest
def test_quick(): pass
@pytest.mark.full
def test_slow(): pass
def test_skipped(): pytest.skip("not today")
def test_unmarked(): import torch
""",
    "test_absent.py": "import pytest\npytest.importorskip('no_such_package')",
}


def test_the_quick_run_counts_what_it_leaves_and_fails_on_a_skip_or_a_heavy_import(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "pytest", "-p", "tests.tiers", "-n", "1", "-m", "not full", tmp_path]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stdout
    assert "\n3 test functions" in printed
    assert "2 failed, 1 passed" in printed and "1 error" in printed
    assert "no test may be skipped: Skipped: not today" in printed
    assert "'make test' has no 'torch'" in printed
