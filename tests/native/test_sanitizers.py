"""Builds all the C under the address and undefined-behaviour sanitizers, and runs its tests on that build."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.full

SANITIZERS = "-fsanitize=address,undefined,float-cast-overflow"
TESTS = ["native/test_refusals.py", "native/test_same_output.py", "raster"]
# Those that start another process, those of numpy's loops, and one that needs Python's own allocator.
LEFT_OUT = "not compiler and not numpy and not keep_no_memory"


def test_the_c_reads_and_writes_only_what_it_may(tmp_path):
    for name in ("polgen", "grammars", "primitives"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("*.so"))
    for name in ("setup.py", "setup.cfg", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "tests", tmp_path / "tests", ignore=shutil.ignore_patterns("stored", "cases"))
    flags = {"CFLAGS": f"-O0 -g -fno-wrapv {SANITIZERS} -fno-sanitize-recover=all", "LDFLAGS": SANITIZERS}
    run([sys.executable, "setup.py", "-q", "build_ext", "--inplace"], tmp_path, flags)
    modules = list((tmp_path / "polgen").rglob("*.so"))
    assert len(modules) == 3 and all(b"__asan_report" in module.read_bytes() for module in modules)

    compiler = sysconfig.get_config_var("CC").split()[0]
    checked = {
        "LD_PRELOAD": run([compiler, "-print-file-name=libasan.so"], tmp_path, {}).strip(),
        "ASAN_OPTIONS": "detect_leaks=0",  # Python itself frees little at its end
        "PYTHONMALLOC": "malloc",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    where = run(
        [sys.executable, "-c", "from polgen.native import compiled; print(compiled)"], tmp_path, checked
    )
    assert str(tmp_path) in where
    tests = [f"tests/{name}" for name in TESTS]
    run([sys.executable, "-m", "pytest", "-xq", "--capture=sys", "-k", LEFT_OUT, *tests], tmp_path, checked)


def run(command, folder, variables):
    result = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-5000:]
    return result.stdout
