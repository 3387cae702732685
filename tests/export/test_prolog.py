import json
import os
import re
import subprocess

import pytest

from tests.export.reading import joined_pairs, legend, trees_of
from tests.export.worlds import ODD_CLASSES, generate
from tests.support import run
from tests.views.figures import write_grammar

pytestmark = pytest.mark.full


def solutions(folder, template, goal, extra=""):
    """Asks SWI-Prolog, in an ASCII locale. Any warning from loading the files fails the test."""
    (folder / "query.pl").write_text(
        f"""{extra}
        main :- set_stream(user_output, encoding(utf8)),
            findall({template}, ({goal}), Found), json_write(user_output, Found).
        :- use_module(library(http/json)).""",
    )
    command = ["swipl", "-q", "-g", "consult([bk, exs, query]), main", "-t", "halt"]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, env=os.environ | {"LC_ALL": "C"}, input=b""
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)


def test_examples_are_of_the_first_class_unless_another_is_named(policemen, export):
    for flags, positive in [([], "go"), (["--positive", "prepare for stop"], "prepare for stop")]:
        folder = export(policemen, "prolog", *flags) / "train"
        found = solutions(folder, "[S, Sign]", "scene(S), member(Sign, [pos, neg]), call(Sign, target(S))")
        trees = trees_of(policemen, "train")
        assert found == [[f"s{tree['id']}", "pos" if tree["label"] == positive else "neg"] for tree in trees]


@pytest.mark.parametrize("graph", ["tree", "parts"])
def test_the_predicates_of_the_bias_can_state_the_policemans_rule(policemen, export, graph):
    folder = export(policemen, "prolog", "--positive", "stop", "--graph", graph) / "train"
    rule = """
        target(S) :- part(S,A), symbol_sign(A), above(A,B), symbol_mbody(B).
        target(S) :- part(S,A), symbol_arm(A), joined(A,B), symbol_mbody(B), above(A,B), left_of(A,B).
    """
    offered = re.findall(r"_pred\((\w+),", (folder / "bias.pl").read_text())
    assert set(re.findall(r"(\w+)\(", rule)) <= set(offered)
    stops = [f"s{tree['id']}" for tree in trees_of(policemen, "train") if tree["label"] == "stop"]
    assert solutions(folder, "S", "scene(S), once(target(S))", rule) == stops != []


def test_facts_give_the_parse_tree_and_the_joints(awkward, export):
    folder, tree = export(awkward, "prolog") / "train", trees_of(awkward, "train")[0]
    found = solutions(folder, "[C, N, Y]", "child(s000000_0, C), child_order(C, N), symbol(C, Y)")
    assert found == [[f"s000000_{node['id']}", node["id"] - 1, node["symbol"]] for node in tree["nodes"][1:]]
    found = solutions(folder, "[A, B]", "part(s000000, A), joined(A, B)")
    assert found == [[f"s000000_{one}", f"s000000_{other}"] for one, other in sorted(joined_pairs(tree))]
    measures = solutions(
        folder, "[X, Y, W, H, C]", "P = s000000_3, center(P, X, Y), size(P, W, H), color(P, C)"
    )
    assert measures == [[62, 20, 15, 60, "gray"]]


def test_one_colour_is_the_same_however_it_is_spelt(tmp_path, export):
    text = """
        nape row { rule r {
            part a: bar(color = "gray")  part b: bar(color = "Grey")  part c: bar(color = rgb(128, 128, 128))
            part d: bar(color = "red")
            join a.tip, b.tip, c.tip, d.tip
        } }
        start row
    """
    out = export(generate(tmp_path / "data", write_grammar(tmp_path, text), "-n", 1), "prolog")
    found = solutions(out / "train", "P", "same_color(s000000_1, P)")
    assert found == ["s000000_1", "s000000_2", "s000000_3"]


def test_a_deep_tree_loads(deep, export):
    folder = export(deep, "prolog") / "train"
    assert solutions(folder, "N", "aggregate_all(count, child(_, _), N)") == [2 * (2 * 1991 - 1)]


def test_odd_names_stay_data(odd, export):
    folder = export(odd, "prolog", "--attributes", "--rules", "--positive", "停 止") / "fit"
    assert sorted(set(solutions(folder, "V", "attribute(_, secret, V)"))) == ODD_CLASSES
    goal = (
        "P = s000000_2, symbol(P, S), attribute(P, note, N), attribute(P, tiny, T), angle(P, A), mirrored(P)"
    )
    assert solutions(folder, "[S, N, T, A]", goal) == [["帽子", "a\\b'). halt. %", 1e-7, 30]]
    assert solutions(folder, "[R, N]", "took_rule(s000000_0, R), part_name(s000000_2, N)") == [
        ["hidden_rule", "cap"]
    ]


@pytest.mark.parametrize("name, text", [("operator", "dynamic"), ("said", '"x"\t\\')])
def test_operators_quotes_and_tabs_come_back_as_written(odd, export, name, text):
    folder = export(odd, "prolog", "--attributes") / "fit"
    assert solutions(folder, "V", f"attribute(s000000_1, {name}, V)") == [text]


def test_every_predicate_of_the_bias_is_defined_in_every_split(odd, export):
    out = export(odd, "prolog", "--attributes")
    bias = (out / "held_out/bias.pl").read_text()
    assert bias == (out / "fit/bias.pl").read_text()
    declared = re.findall(r"body_pred\(([a-z][A-Za-z0-9_]*),(\d)\)", bias)
    assert len(set(declared)) == bias.count("body_pred")
    assert {("attribute_secret_a_b", "1"), ("attribute_secret_a_b_2", "1"), ("color_navy", "1")} <= set(
        declared
    )
    assert not [
        name for name, _ in declared if name.startswith("color__")
    ]  # each cap has a colour of its own
    pairs = ", ".join(f"{name}/{arity}" for name, arity in declared)
    goal = f"member(N/A, [{pairs}]), functor(G, N, A), ignore(G)"
    assert solutions(out / "held_out", "N", goal) == [name for name, _ in declared]


def test_nothing_gives_the_class_away_unless_asked_for(odd, export):
    facts = (export(odd, "prolog") / "fit/bk.pl").read_text(encoding="utf-8")
    assert not [word for word in ("hidden_rule", "secret", "été", "cap") if word in facts]


def test_a_split_with_no_positive_example_is_reported(odd, tmp_path):
    held_out = {tree["label"] for tree in trees_of(odd, "held_out")}
    absent = next(name for name in ODD_CLASSES if name not in held_out)
    result = run("export", odd, "--to", "prolog", "--out", tmp_path, "--positive", absent)
    assert result.stderr == "warning: the split 'held_out' has no positive example\n"
    assert solutions(tmp_path / "held_out", "S", "pos(target(S))") == []
    assert legend(tmp_path)["positive"] == absent


def test_an_unknown_class_is_refused(policemen, tmp_path):
    result = run(
        "export", policemen, "--to", "prolog", "--out", tmp_path / "out", "--positive", "stopp", status=1
    )
    assert "no class 'stopp'" in result.stderr
    assert "did you mean 'stop'?" in result.stderr
