"""Speed, size and memory, as ratios within one run. docs/performance.md has the method and the results.

Usage: python benchmarks/speed.py [--images 10000] [--rounds 3]
Context Free (`cfdg`, in Debian's package contextfree) is measured if it is installed.
"""

import argparse
import io
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from PIL import Image

HERE = Path(__file__).parent
POLGEN = [str(Path(sys.executable).with_name("polgen"))]
FRAMES = 500  # Context Free starts slowly, so its fastest way is an animation of this many figures


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def measure(*commands: list[object], status: int = 0) -> Cost:
    os.sync()
    start, peak = time.perf_counter(), 0
    for command in commands:
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, code, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(code) != status:
            raise SystemExit(f"this did not exit {status}: {command}")
        peak = max(peak, usage.ru_maxrss)
    return Cost(time.perf_counter() - start, peak / 1024)


def generate(count: int, out: Path, *flags: object) -> list[object]:
    return [*POLGEN, "generate", "policeman", "-n", count, "--out", out, *flags]


def context_free(count: int, out: Path) -> list[list[object]]:
    out.mkdir()
    codes = [chr(65 + n // 26) + chr(65 + n % 26) for n in range(count // FRAMES)]
    flags = ["-q", "-s", 256, f"-DNF={FRAMES}", "-a", FRAMES, HERE / "figures.cfdg"]
    return [["cfdg", *flags, "-v", code, "-o", out / f"{code}%f.png"] for code in codes]


def size_against_pillow(dataset: Path) -> float:
    ours = theirs = 0
    for path in sorted(dataset.glob("images/*/*/*.png"), key=lambda path: path.name)[:500]:
        default = io.BytesIO()
        Image.open(path).save(default, "PNG")
        ours, theirs = ours + path.stat().st_size, theirs + default.tell()
    return ours / theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    count = arguments.images
    jobs = {
        "plain Pillow": lambda out: [[sys.executable, HERE / "plain_pillow.py", count, out]],
        "Context Free": lambda out: context_free(count, out),
        "one worker": lambda out: [generate(count, out, "--workers", 1)],
        "two workers": lambda out: [generate(count, out, "--workers", 2)],
        "--masks": lambda out: [generate(count, out, "--workers", 1, "--masks")],
        "--balance": lambda out: [generate(count, out, "--workers", 1, "--balance")],
        "questions": lambda out: [[*POLGEN, "questions", out.with_name("one worker"), "--workers", 1]],
    }
    if not shutil.which("cfdg"):
        del jobs["Context Free"]

    # Nothing is removed until the end: a file system is slow for a while after many deletions.
    with tempfile.TemporaryDirectory() as folder:
        costs: dict[str, list[Cost]] = {name: [] for name in jobs}
        for number in range(arguments.rounds):
            (Path(folder) / str(number)).mkdir()
            for name, commands in jobs.items():
                costs[name].append(measure(*commands(Path(folder) / str(number) / name)))
                print(f"round {number + 1}, {name}: {costs[name][-1].seconds:.2f} s", file=sys.stderr)
        large = measure(generate(10 * count, Path(folder) / "large", "--workers", 2))
        size = size_against_pillow(Path(folder) / "0" / "one worker")

    def ratio(slower: str, faster: str) -> str:
        each = [one.seconds / other.seconds for one, other in zip(costs[slower], costs[faster], strict=True)]
        return f"{statistics.median(each):.2f} ({min(each):.2f} to {max(each):.2f})"

    def typical(*words: str) -> float:
        return statistics.median(measure([*POLGEN, *words]).seconds for _ in range(5))

    for name, each in costs.items():
        seconds, peak = statistics.median(cost.seconds for cost in each), max(cost.megabytes for cost in each)
        print(f"{name}: {1000 * seconds / count:.2f} ms an image, {peak:.0f} MB")
    for peer in [name for name in ("plain Pillow", "Context Free") if name in jobs]:
        print(f"one worker's rate over {peer}'s: {ratio(peer, 'one worker')}")
    print(f"two workers' rate over one's: {ratio('one worker', 'two workers')}")
    for name in ("--masks", "--balance", "questions"):
        print(f"time of {name} over one worker's: {ratio(name, 'one worker')}")
    print(f"PNG size over Pillow's default: {size:.2f}")
    growth = large.megabytes / costs["two workers"][0].megabytes
    print(f"memory at {10 * count:,} images over that at {count:,}: {growth:.2f}")
    print(f"--help: {typical('--help'):.2f} s; validate policeman: {typical('validate', 'policeman'):.2f} s")


if __name__ == "__main__":
    main()
