"""Speed, size and memory, as ratios within one run. docs/performance.md has the method and the results.

Usage: python benchmarks/speed.py [--images 10000] [--rounds 2]
Context Free (`cfdg`, in Debian's package contextfree) is measured if it is installed.
"""

import argparse
import io
import os
import shlex
import shutil
import signal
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
WITHOUT_THE_MODULE = (
    "import sys; sys.modules['polgen.raster._blit'] = sys.modules['polgen.native._compiled'] = None\n"
    "from polgen.cli import main; main()"
)
IN_MEMORY = (
    "import sys, polgen\nfor image, _ in polgen.load('policeman').dataset(int(sys.argv[1])): image.load()"
)
FRAMES = 500  # Context Free starts slowly, so its fastest way is an animation of this many figures


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process


def measure(command: list[object], status: int = 0) -> Cost:
    return race({"only": (command, 3600)}, status)["only"]


def race(jobs: dict[str, tuple[list[object], float]], status: int = 0) -> dict[str, Cost]:
    """Runs commands one at a time, in turns of so many seconds each, and adds up the wall time of their turns.

    A shared machine's speed drifts by tens of percent within a minute. Taking turns gives all the same drift.
    """
    started: dict[str, subprocess.Popen[bytes]] = {}
    seconds, costs = dict.fromkeys(jobs, 0.0), {}
    try:
        while len(costs) < len(jobs):
            for name, (command, turn) in jobs.items():
                if name in costs:
                    continue
                start = time.perf_counter()
                if name in started:
                    os.killpg(started[name].pid, signal.SIGCONT)
                else:
                    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                    started[name] = subprocess.Popen(list(map(str, command)), process_group=0, **quiet)
                while (
                    not (end := os.wait4(started[name].pid, os.WNOHANG))[0]
                    and time.perf_counter() < start + turn
                ):
                    time.sleep(0.005)
                seconds[name] += time.perf_counter() - start
                if not end[0]:
                    os.killpg(started[name].pid, signal.SIGSTOP)
                    continue
                costs[name] = Cost(seconds[name], end[2].ru_maxrss / 1024)
                if os.waitstatus_to_exitcode(end[1]) != status:
                    raise SystemExit(f"this did not exit {status}: {command}")
    finally:
        for name in started.keys() - costs.keys():
            os.killpg(started[name].pid, signal.SIGKILL)
    return {name: costs[name] for name in jobs}


def generate(count: int, out: Path, *flags: object, grammar: object = "policeman") -> list[object]:
    return [*POLGEN, "generate", grammar, "-n", count, "--out", out, *flags]


def context_free(count: int, out: Path) -> list[object]:
    codes = [chr(65 + n // 26) + chr(65 + n % 26) for n in range(count // FRAMES)]
    flags = ["-q", "-s", "256", f"-DNF={FRAMES}", "-a", str(FRAMES), str(HERE / "figures.cfdg")]
    commands = [["cfdg", *flags, "-v", code, "-o", f"{out}/{code}%f.png"] for code in codes]
    return ["sh", "-c", " && ".join(map(shlex.join, [["mkdir", str(out)], *commands]))]


def contestants(count: int, out: Path, dataset: Path) -> dict[str, tuple[list[object], float]]:
    """Turns are about in proportion to the jobs, so that all end at about the same time."""
    out.mkdir()
    uncompiled = [sys.executable, "-P", "-c", WITHOUT_THE_MODULE]
    jobs = {
        "plain Pillow": ([sys.executable, HERE / "plain_pillow.py", count, out / "pillow"], 0.5),
        "one worker": (generate(count, out / "one", "--workers", 1), 0.11),
        "two workers": (generate(count, out / "two", "--workers", 2), 0.06),
        "in memory": ([sys.executable, "-P", "-c", IN_MEMORY, 2 * count], 0.1),
        "--masks": (generate(count, out / "masks", "--workers", 1, "--masks"), 0.16),
        "--balance": (generate(count, out / "balance", "--workers", 1, "--balance"), 0.13),
        "not compiled": ([*uncompiled, *generate(count, out / "numpy", "--workers", 1)[1:]], 0.43),
        "questions": ([*POLGEN, "questions", dataset, "--workers", 1], 0.35),
    }
    return jobs | ({"Context Free": (context_free(count, out / "cfdg"), 0.6)} if shutil.which("cfdg") else {})


def size_against_pillow(dataset: Path) -> float:
    ours = theirs = 0
    for path in sorted(dataset.glob("images/*/*/*.png"), key=lambda path: path.name)[:500]:
        default = io.BytesIO()
        Image.open(path).save(default, "PNG")
        ours, theirs = ours + path.stat().st_size, theirs + default.tell()
    return ours / theirs


def print_ratios(rounds: list[dict[str, Cost]], count: int) -> None:
    def each(costs: dict[str, Cost], name: str) -> float:
        return costs[name].seconds / (2 * count if name == "in memory" else count)

    def ratio(slower: str, faster: str) -> str:
        return ", ".join(f"{each(costs, slower) / each(costs, faster):.2f}" for costs in rounds)

    for name in rounds[0]:
        seconds = statistics.mean(each(costs, name) for costs in rounds)
        print(f"{name}: {1000 * seconds:.2f} ms an image, {rounds[0][name].megabytes:.0f} MB")
    print(f"the rate in memory over plain Pillow's: {ratio('plain Pillow', 'in memory')}")
    for peer in [name for name in ("plain Pillow", "Context Free") if name in rounds[0]]:
        print(f"one worker's rate over {peer}'s: {ratio(peer, 'one worker')}")
    print(f"two workers' rate over one's: {ratio('one worker', 'two workers')}")
    for name in ("--masks", "--balance", "not compiled", "questions"):
        print(f"time of {name} over one worker's: {ratio(name, 'one worker')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--images", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    count = arguments.images

    # Nothing is removed until the end: a file system is slow for a while after many deletions.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for words in (["--help"], ["validate", "policeman"]):
            seconds = statistics.median(measure([*POLGEN, *words]).seconds for _ in range(5))
            print(f"polgen {' '.join(words)}: {seconds:.2f} s")
        usual = measure(generate(count, folder / "usual", "--workers", 2))
        rounds = []
        for number in range(arguments.rounds):
            os.sync()
            rounds.append(race(contestants(count, folder / str(number), folder / "usual")))
            print({name: round(cost.seconds, 2) for name, cost in rounds[-1].items()}, file=sys.stderr)
        print_ratios(rounds, count)
        print(f"PNG size over Pillow's default: {size_against_pillow(folder / 'usual'):.2f}")
        large = measure(generate(10 * count, folder / "large", "--workers", 2))
        print(
            f"memory at {10 * count:,} images over that at {count:,}: {large.megabytes / usual.megabytes:.2f}"
        )


if __name__ == "__main__":
    main()
