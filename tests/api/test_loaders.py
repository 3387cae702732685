import subprocess
import sys

import pytest

pytestmark = pytest.mark.full

SCRIPT = """
import sys
import numpy as np
import polgen
from torch.utils.data import ConcatDataset, DataLoader

if __name__ == "__main__":
    made = polgen.load("policeman").dataset(30, seed=5, balance=True, size=64, transform=np.array)
    stored = polgen.open(sys.argv[1], transform=np.array)
    for method, workers in (("fork", 2), ("spawn", 1)):
        loader = DataLoader(
            ConcatDataset([made, stored]), batch_size=15, num_workers=workers, multiprocessing_context=method
        )
        images, targets = (np.concatenate(batches) for batches in zip(*loader))
        assert np.array_equal(images, [image for image, _ in stored] * 2)
        assert list(targets) == [target for _, target in stored] * 2
        print(method, images.shape)
"""


def test_forked_and_spawned_workers_give_the_same_items(folders, tmp_path):
    (tmp_path / "load.py").write_text(SCRIPT)
    result = subprocess.run(
        [sys.executable, tmp_path / "load.py", folders / "plain"], capture_output=True, text=True
    )
    assert result.stdout == "fork (60, 64, 64, 3)\nspawn (60, 64, 64, 3)\n", result.stderr
