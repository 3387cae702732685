"""Holds a real run midway, so that a test never races it to the end."""

import os

from tests.support import wait_until

_ON_START_UP = """
import os, re, sys, time

def hold(event, arguments):
    if event == {event!r} and re.search({pattern!r}, str(arguments[0])) and os.path.exists({flag!r}):
        open({flag!r} + "-by-" + str(os.getpid()), "w").close()
        while os.path.exists({flag!r}):
            time.sleep(0.01)

sys.addaudithook(hold)
"""


class Hold:
    """A process that has `environment` stops before it writes sample 100, until it is released.

    Or before another audit event, on a path that matches `pattern`.
    """

    def __init__(self, folder, pattern=r"000100\.png$", event="open"):
        self._flag = folder / "held"
        self._flag.touch()
        (folder / "sitecustomize.py").write_text(
            _ON_START_UP.format(flag=str(self._flag), pattern=pattern, event=event)
        )
        self.environment = os.environ | {"PYTHONPATH": str(folder)}

    def wait(self):
        """Returns the id of the process that is held."""
        wait_until(self._holders)
        return self._holders()[0]

    def release(self):
        self._flag.unlink(missing_ok=True)

    def _holders(self):
        return [int(path.name.rpartition("-")[2]) for path in self._flag.parent.glob("held-by-*")]
