"""What a problem costs beside a sample, and how much its words give away.

python benchmarks/problems.py [WORLD...] [-n 10000]
"""

import argparse
import time
from collections import Counter, defaultdict

import polgen

MOST_SAMPLES = 5  # that a problem of the policeman may cost
MOST_POINTS = 2  # above chance, for the blind guess
TURN = 200  # pictures


def seconds(make, indexes):
    start = time.process_time()
    for index in indexes:
        make(index).image.load()
    return time.process_time() - start


def cost(world, count):
    """Each with its picture. The first problem also learns what can be asked, and that is counted.

    The two take turns, so that both meet the same drift in the machine's speed.
    """
    grammar, problems = polgen.load(world), polgen.problems(world, seed=1)
    turns = [range(first, min(first + TURN, count)) for first in range(0, count, TURN)]
    spent = [(seconds(grammar.sample, turn), seconds(problems.__getitem__, turn)) for turn in turns]
    of_samples, of_problems = map(sum, zip(*spent, strict=True))
    return of_problems / of_samples


def blind_guess(world, count):
    """The commonest training answer to each wording, and chance. A wording that training lacks scores its chance."""
    seen = defaultdict(Counter)
    for problem in polgen.problems(world, split="train", n=count):
        seen[problem.question["question"]][problem.answer] += 1
    right = chance = 0
    for problem in polgen.problems(world, split="test", n=count):
        answers, even = seen.get(problem.question["question"]), 1 / len(problem.options)
        right += answers.most_common(1)[0][0] == problem.answer if answers else even
        chance += even
    return 100 * right / count, 100 * chance / count


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("worlds", nargs="*", default=["policeman"], metavar="WORLD")
    parser.add_argument("-n", type=int, default=10_000, help="problems in each split")
    arguments = parser.parse_args()
    print("| World | Samples a problem | Blind guess | Chance | Has a twin |\n|---|---|---|---|---|")
    missed = False
    for world in arguments.worlds:
        ratio = cost(world, min(arguments.n, 3000))
        guess, chance = blind_guess(world, arguments.n)
        some = polgen.problems(world, n=min(arguments.n, 200))
        twins = sum(problem.twin is not None for problem in some) / len(some)
        print(f"| {world} | {ratio:.1f} | {guess:.1f}% | {chance:.1f}% | {twins:.0%} |", flush=True)
        missed |= guess - chance > MOST_POINTS or (world == "policeman" and ratio > MOST_SAMPLES)
    if missed:
        raise SystemExit(
            f"The bounds are {MOST_SAMPLES} samples for the policeman, and {MOST_POINTS} points."
        )


if __name__ == "__main__":
    main()
