"""Keeps `make test` (pytest -m "not full") light, and has it say what it leaves out. No test may be skipped.

A file with the line `pytestmark = pytest.mark.full` is not imported then, so it may import anything.
"""

import configparser
import re
import sys
from pathlib import Path

import pytest

_left = set()


def _is_quick(config):
    return config.option.markexpr == "not full"


class _HeavyPackages:
    """Refuses the packages that only `make test-all` installs, so that a test fares the same with them here."""

    def __init__(self):
        setup = configparser.ConfigParser()
        setup.read(Path(__file__).parent.parent / "setup.cfg")
        extras = {
            extra: {name.replace("-", "_") for name in re.findall(r"^[\w-]+", lines, re.MULTILINE)}
            for extra, lines in setup["options.extras_require"].items()
        }
        self.names = set().union(*extras.values()) - extras["test"]

    def find_spec(self, name, path=None, target=None):
        if name in self.names:
            message = f"'make test' has no '{name}': mark the test 'full', and import it there"
            raise ModuleNotFoundError(message, name=name)


class _LeftModule(pytest.File):
    def collect(self):
        names = re.findall(r"^def (test_\w+)", self.path.read_text(encoding="utf-8"), re.MULTILINE)
        _left.update(f"{self.nodeid}::{name}" for name in names)
        return []


def pytest_configure(config):
    if _is_quick(config):
        sys.meta_path.insert(0, _HeavyPackages())


def pytest_pycollect_makemodule(module_path, parent):
    if _is_quick(parent.config) and b"\npytestmark = pytest.mark.full\n" in module_path.read_bytes():
        return _LeftModule.from_parent(parent, path=module_path)
    return None


def pytest_deselected(items):
    _left.update(item.nodeid.partition("[")[0] for item in items if item.get_closest_marker("full"))


def pytest_sessionfinish(session):
    if hasattr(session.config, "workeroutput"):
        session.config.workeroutput["left"] = sorted(_left)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    _left.update(getattr(node, "workeroutput", {}).get("left", ()))


def pytest_terminal_summary(terminalreporter, config):
    if _is_quick(config):
        terminalreporter.write_line(
            f"{len(_left)} test functions, slow or in need of more than this, are left to 'make test-all'."
        )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr[-1]}"
    return report


pytest_make_collect_report = pytest_runtest_makereport
