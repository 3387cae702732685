import pytest

from polgen import bundled
from polgen.analysis.validation import validate_file
from tests.support import run


@pytest.fixture
def validated(plex):
    return lambda text: validate_file(plex(text))


def codes(validation):
    return [problem.code for problem in validation.diagnostics]


@pytest.mark.full
@pytest.mark.parametrize("name", bundled.grammars())
def test_bundled_grammar_is_valid_with_no_warning(name):
    result = run("validate", name)
    assert result.stdout.startswith(f"{name} is valid\n") and result.stderr == ""


def test_class_probabilities_are_exact_given_the_requires(validated):
    report = validated("""global a = randint(1, 6)  global b = randint(1, 6)  nape n { rule r { } }  start n
        require a != b  label sum { "seven" when a + b == 7  otherwise "other" }""").report
    assert report.classes_are_enumerated and report.enumerated == ["sum"]
    assert report.classes == pytest.approx({"seven": 6 / 30, "other": 24 / 30})
    assert report.acceptance_rate == pytest.approx(5 / 6, abs=0.05)


def test_a_check_that_rests_on_a_continuous_draw_is_called_sampled(plex):
    printed = run(
        "validate", plex("global u = uniform(0, 1)  nape n { rule r { } }  start n  label low = u < 0.25")
    ).stdout
    assert "sampled" in printed and "enumerated" not in printed and "proof" not in printed


@pytest.mark.full
def test_a_rare_hole_is_found_among_many_choices_that_do_not_bear_on_it(validated):
    parts = " ".join(f"part c{n}: coin  place c{n}.origin at (0, 0)" for n in range(40))
    flags = " ".join(f"global g{n} = chance(0.001)" for n in range(9))
    result = validated(f"""{flags}  nape coin {{ rule heads {{ }} rule tails {{ }} }}
        nape n {{ rule r {{ {parts} }} }}  start n
        label most {{ "not all" when not ({" and ".join(f"g{n}" for n in range(9))}) }}""")
    assert codes(result) == ["label-hole"]
    assert "g0 = true" in result.diagnostics[0].notes[0] and "heads" not in result.diagnostics[0].notes[0]


def test_a_fault_at_the_end_of_a_chain_of_rare_rules_is_found(validated):
    chain = " ".join(
        f"nape n{n} {{ rule stop weight 1e9 {{ }} rule on {{ part n{n + 1} }} }}" for n in range(30)
    )
    result = validated(
        f"global zero = 0  {chain}  nape n30 {{ rule r {{ part bar(scale = zero) }} }}  start n0"
    )
    assert codes(result) == ["range"]


def test_the_end_of_a_range_is_tried(validated):
    assert codes(validated("nape n { rule r { part bar(scale = uniform(-0.000001, 1)) } } start n")) == [
        "range"
    ]
    assert codes(validated("nape n { rule r { part bar(scale = uniform(0, 1)) } } start n")) == []


def test_a_rare_condition_that_can_hold_is_no_error(validated):
    assert not codes(
        validated("""nape n { rule usual weight 1e6 { }
            rule rare { let u = uniform(0, 1)  require 0.3 < u < 0.31
                when chance(0.5) { require false } } } start n""")
    )


def test_a_rule_that_rejection_has_moved_is_reported(validated):
    report = validated(
        "nape n { k = randint(1, 4)  rule picky { require k == 1 }  rule easy { } }  start n"
    ).report
    moved = {drift.rule: (drift.declared, drift.real) for drift in report.drifts}
    assert moved == {
        "picky": (0.5, pytest.approx(0.2, abs=0.06)),
        "easy": (0.5, pytest.approx(0.8, abs=0.06)),
    }


@pytest.mark.parametrize(
    ("napes", "expected"),
    [
        ("nape n { rule end weight 3 { } rule more { part n } }", ("unbounded", None)),
        ("nape n { d = 3  rule end { } rule more when d > 0 { part n(d = d - 1) } }", ("exact", 4)),
        (
            "nape n { rule r { for i in range(randint(0, 4)) { part p[i]: bar place p[i].a at (0, 0) } } }",
            ("exact", 5),
        ),
        (
            "nape c { rule a { } rule b { } rule c { } } nape n { rule r { "
            + " ".join(f"part c{n}: c place c{n}.origin at (0, 0)" for n in range(20))
            + " } }",
            ("exact", 3**20),
        ),
    ],
)
def test_structures_are_counted(validated, napes, expected):
    assert validated(f"{napes} start n").report.structures == expected


@pytest.mark.parametrize("condition", ["require u > 0.7", "ensure u > 0.7"])
def test_a_rejection_before_the_deciding_draws_hides_no_hole(validated, condition):
    result = validated(f"""nape early {{ rule r {{ let u = uniform(0, 1)  {condition} }} }}
        nape n {{ p = false  q = false  rule r {{ part early  set p = chance(0.001)  set q = chance(0.001) }} }}
        start n  label c {{ "x" when not p  "y" when not q }}""")
    assert codes(result) == ["label-hole"]


@pytest.mark.full
def test_a_require_on_discrete_draws_is_an_error_only_if_all_were_tried(validated):
    grammar = """global a = randint(1, {0})  global b = randint(1, {0})
        nape n {{ rule usual {{ }}  rule other {{ require a == 7 and b == 777 }} }}  start n"""
    assert validated(grammar.format(9)).report is None
    assert validated(grammar.format(1000)).report is not None


def test_a_rule_that_is_kept_for_another_level_is_not_missed(validated):
    text = "global {0} = 1  nape n {{ hard = {0} > 3  rule a {{ }}  rule b when hard {{ }} }}  start n  label k = 1"
    assert codes(validated(text.format("level"))) == []
    assert codes(validated(text.format("other"))) == ["rule-never-occurs"]


def test_a_fault_at_another_level_is_a_warning_until_that_level_is_asked_for(plex):
    path = plex("""
        global level = 1  nape n { rule r { } }  start n
        label a = [7, 8, 9][level - 1] with (en = "Which?")
    """)
    (warning,) = validate_file(path).diagnostics
    assert (warning.severity, warning.code, warning.notes[-1]) == (
        "warning",
        "index-range",
        "that is at level 4",
    )
    assert validate_file(path, 3).report and not validate_file(path, 4).report
