import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support import CASES

pytest_plugins = ["tests.tiers"]

# No test may fail for the machine's being busy.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that a test starts and then interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

PRIMITIVES = """
primitive bar "bar.png" { point a = (0, 4)  point b = (40, 4) }
primitive disc "disc.png"
primitive post "post.png"
"""


@pytest.fixture
def plex(tmp_path):
    """Saves a grammar beside a 40 x 8 `bar`, a 10 x 60 `post` and a `disc` 20 across in 24 x 24, all white."""
    folder = tmp_path / "world"
    shutil.copytree(CASES / "primitives", folder)
    (folder / "shapes.plex").write_text(PRIMITIVES)

    def save(text, name="world.plex"):
        (folder / name).write_text(f'include "shapes.plex"\n{text}\n', encoding="utf-8")
        return folder / name

    return save
