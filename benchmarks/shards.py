"""Shards straight from a grammar, against a folder of the same samples: time, peak memory, files and size.

Usage: python benchmarks/shards.py [--images 100000 1000000] [--workers 2] [--folder-at-most 100000]

A folder of a million policemen takes 30 GB and two million files, so above --folder-at-most no folder is written.
The first size gives the ratios, and the larger ones show whether the time for a picture and the memory stay flat.
WebDataset always holds masks, so its peer is a folder with --masks. The system's temporary folder needs about 40 GB.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from speed import POLGEN, generate, measure, race

PEERS = {"parquet": "folder", "webdataset": "folder with masks"}
TURN = 1  # seconds


def export(form: str, count: int, out: Path, workers: int) -> list[object]:
    return [*POLGEN, "export", "policeman", "-n", count, "--to", form, "--out", out, "--workers", workers]


def files_and_bytes(folder: Path) -> tuple[int, int]:
    """With no list of them: a child's peak memory counts what this process held when it forked."""
    files = size = 0
    with os.scandir(folder) as entries:
        for entry in entries:
            below = files_and_bytes(Path(entry.path)) if entry.is_dir() else (1, entry.stat().st_size)
            files, size = files + below[0], size + below[1]
    return files, size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--images", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--folder-at-most", type=int, default=100_000)
    arguments = parser.parse_args()
    workers = arguments.workers

    print("| Pictures | To | Seconds | µs a picture | Rate over a folder's | Peak MB | Files | GB |")
    print("|---:|---|---:|---:|---:|---:|---:|---:|")
    # Folders are removed only at the end: a file system is slow for a while after many deletions.
    with tempfile.TemporaryDirectory() as scratch:
        measure(
            export("parquet", 10, Path(scratch, "warm"), 1)
        )  # so that no contestant pays for a first start
        for count in arguments.images:
            outs = {name: Path(scratch, f"{name} {count}") for name in (*PEERS, *PEERS.values())}
            jobs = {form: export(form, count, outs[form], workers) for form in PEERS}
            groups = [[form] for form in PEERS]
            if count <= arguments.folder_at_most:
                for name, flags in zip(PEERS.values(), ([], ["--masks"]), strict=True):
                    jobs[name] = generate(count, outs[name], "--workers", workers, *flags)
                groups = [[peer, form] for form, peer in PEERS.items()]
            for group in groups:
                os.sync()
                costs = race({name: (jobs[name], TURN if group[1:] else 3600) for name in group})
                for name, (seconds, megabytes) in costs.items():
                    peer = costs.get(PEERS.get(name, ""))
                    files, size = files_and_bytes(outs[name])
                    cells = [f"{count:,}", name, f"{seconds:.1f}", f"{1e6 * seconds / count:.0f}"]
                    cells += [f"{peer.seconds / seconds:.2f}" if peer else "", f"{megabytes:.0f}"]
                    print("|", " | ".join([*cells, f"{files:,}", f"{size / 1e9:.2f}"]), "|", flush=True)
                shutil.rmtree(outs[group[-1]])


if __name__ == "__main__":
    main()
