"""How time and memory grow with a tree, and how soon a grammar past each limit is refused.

Usage: python benchmarks/limits.py
"""

import tempfile
from pathlib import Path

from speed import generate, measure, race

DOT = 'canvas { clip = true }  primitive dot "face.png" { scale = 0.05 }\n'


def chain(depth: object) -> str:
    return f"""{DOT} nape chain {{ points top  n = {depth}
        rule more when n > 1 {{ part dot  part chain(n = n - 1, rotate = 0.4)
            join dot.center + (0, 1), chain.top  tie top = dot.center }}
        rule last when n == 1 {{ }} }}  start chain"""


def crowd(size: object, more: str = "") -> str:
    return f"""{DOT} nape crowd {{ rule only {{ for i in range({size}) {{
        part d[i]: dot  place d[i].center at (uniform(0, 250), uniform(0, 250)) }} {more} }} }}  start crowd"""


PAST_A_LIMIT = {
    "a grammar of 3 MB": "# padding\n" * 300_000,
    "an expression nested 5,000 deep": f"global g = {'(' * 5000}1{')' * 5000}",
    "a canvas of 9,000 pixels": crowd(1).replace("clip = true", "width = 9000"),
    "always over 2,000 deep": chain("randint(2001, 3000)"),
    "always over 50,000 nodes": crowd(60_000),
    "a loop of a trillion": crowd(1, "for j in range(1e12) { }"),
    "a count of triples among 2,000": crowd(2000)
    + " label n = count(a: dot, b: dot, c: dot where x(a) < x(b))",
    "a require that never holds": crowd(10) + " require count(dot) == 0",
    "an ensure that never holds": crowd(10, "ensure x(d[0]) < 0"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:

        def job_for(grammar: str, count: int) -> list[object]:
            place = Path(tempfile.mkdtemp(dir=folder))
            (place / "world.plex").write_text(grammar)
            return generate(count, place / "out", "--workers", 1, grammar=place / "world.plex")

        for name, grammar, size in (("chain, depth", chain, 1500), ("crowd, nodes", crowd, 20_000)):
            # Ten times as many of the small ones, so that both jobs have as many nodes and end together.
            jobs = [job_for(crowd(1), 1), job_for(grammar(size // 10), 200), job_for(grammar(size), 20)]
            idle, small, large = race({str(number): (job, 0.2) for number, job in enumerate(jobs)}).values()
            time = 10 * (large.seconds - idle.seconds) / (small.seconds - idle.seconds)
            memory = (large.megabytes - idle.megabytes) / (small.megabytes - idle.megabytes)
            print(
                f"{name} {size:,} over {size // 10:,}, less start-up: time {time:.1f}, memory {memory:.1f} "
                f"({large.seconds / 20:.2f} s a sample, {large.megabytes:.0f} MB)"
            )
        for name, grammar in PAST_A_LIMIT.items():
            cost = measure(job_for(grammar, 1), status=1)
            print(f"{name}: refused in {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
