"""What a seed promises."""

import os
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from polgen import bundled
from polgen.generation.options import splits_from
from polgen.generation.plan import SplitOrder
from tests.support import contents, grammar_trees, run, run_process

POLICEMAN = bundled.locate("policeman").read_text()


def samples_in(folder):
    return {
        path: data
        for path, data in contents(folder).items()
        if data and path[:5] in ("image", "trees", "masks")
    }


@pytest.mark.full
def test_workers_hash_seed_and_locale_change_no_byte(tmp_path):
    flags = ("generate", "policeman", "-n", 70, "--balance", "--masks")
    run(*flags, "--out", tmp_path / "here", "--workers", 1)
    environment = os.environ | {
        "PYTHONHASHSEED": "123",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    run_process(*flags, "--out", tmp_path / "there", "--workers", 3, env=environment)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


@pytest.mark.parametrize("what", [["policeman"], ["policeman", "--balance"], ["confounded"]])
def test_a_small_dataset_is_the_start_of_a_large_one(tmp_path, what):
    for count in (13, 40):
        run("generate", *what, "-n", count, "--out", tmp_path / str(count), "--size", 32)
    small, large = samples_in(tmp_path / "13"), samples_in(tmp_path / "40")
    assert len(small) == 26 and small.items() <= large.items()


def test_comments_layout_and_an_added_label_change_no_draw(tmp_path):
    squeezed = " ".join(line.partition("#")[0] for line in POLICEMAN.splitlines())
    (tmp_path / "other.plex").write_text(f"# a new comment\n\n{squeezed}\nlabel added = count(hand)")
    for before, after in zip(
        grammar_trees("policeman", 20), grammar_trees(tmp_path / "other.plex", 20), strict=True
    ):
        del after["labels"]["added"]
        assert before == after


def test_a_draw_does_not_depend_on_its_cousins(plex):
    grammar = "nape n { rule r { %s part bar(rotate = uniform(0, 90)) place bar.a at (0, 0) } } start n"
    before = grammar_trees(plex(grammar % ""), 5)
    after = grammar_trees(plex(grammar % "let k = normal(0, 1) part disc(scale = uniform(1, 2))"), 5)
    assert [tree["nodes"][-1]["attributes"] for tree in before] == [
        tree["nodes"][-1]["attributes"] for tree in after
    ]


def test_seeds_and_splits_share_no_stream(plex):
    grammar = plex("global u = uniform(0, 1)  nape n { rule r { } }  start n")
    drawn = [
        tree["globals"]["u"] for seed in (0, 1, 2, -1) for tree in grammar_trees(grammar, 200, seed=seed)
    ]
    assert len(set(drawn)) == 800


def test_a_sample_depends_on_its_place_in_its_split_and_not_on_its_id():
    def of_test(fractions):
        trees = grammar_trees("policeman", 30, splits=splits_from(fractions))
        return [tree["nodes"] for tree in trees if tree["split"] == "test"][:3]

    assert of_test([("train", 0.9), ("test", 0.1)]) == of_test([("test", 0.5), ("train", 0.5)])


@pytest.mark.full
@given(st.lists(st.integers(0, 400), min_size=1, max_size=6).filter(any))
@settings(max_examples=40)
def test_splits_follow_their_fractions_to_within_one_sample(weights):
    order, counts = SplitOrder([Fraction(weight) for weight in weights]), [0] * len(weights)
    for number in range(700):
        split, place = order.place(number)
        assert place == counts[split]
        counts[split] += 1
        shares = (
            abs(count - (number + 1) * weight / sum(weights))
            for count, weight in zip(counts, weights, strict=True)
        )
        assert max(shares) < 1
    assert order.counts(700) == counts


def test_balance_holds_at_every_count_and_an_id_says_nothing_of_its_class(plex):
    grammar = plex("nape n { rule a weight 20 { } rule b weight 5 { } rule c { } }  start n")
    trees = grammar_trees(grammar, 1500, balance=True)
    seen = {split: Counter(a=0, b=0, c=0) for split in ("train", "val", "test")}
    for tree in trees:
        counts = seen[tree["split"]]
        counts[tree["label"]] += 1
        assert max(counts.values()) - min(counts.values()) <= 1
    for modulus in (3, 30):
        table = stats.contingency.crosstab(
            [n % modulus for n in range(1500)], [tree["label"] for tree in trees]
        )
        assert stats.chi2_contingency(table.count).pvalue > 1e-4


def test_balance_serves_a_class_that_needs_layout(plex):
    grammar = plex("""nape n { rule r { part bar(scale = uniform(1, 2)) } }  start n
        label wide = width(bar) > 75  label again = wide == "true" """)
    for label in ("wide", "again"):
        trees = grammar_trees(grammar, 40, balance=True, label=label)
        assert Counter(tree["label"] for tree in trees) == {"true": 20, "false": 20}
        assert all(
            (tree["nodes"][1]["attributes"]["scale"] > 75 / 40) == (tree["label"] == "true") for tree in trees
        )
