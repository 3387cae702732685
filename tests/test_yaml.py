"""Whatever YAML would drop, regroup or blow up is refused, or read as written, or warned of."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from polgen.errors import PolgenError, Source
from polgen.generation import recipes
from polgen.yaml_source import read_yaml
from tests.support import ROOT, run


def read(text):
    return read_yaml(Source("file.yaml", text), "a file")


def plain(value):
    if value.is_mapping:
        return {key.text(): plain(item) for key, item in value.items()}
    return list(map(plain, value.one_or_more())) if value.is_list else value.source().text


def doubling(first, form, levels):
    lines = [f"a{n}: &a{n} {form.replace('@', f'*a{n - 1}')}" for n in range(1, levels)]
    return "\n".join([f"a0: &a0 {first}", *lines])


@pytest.mark.parametrize(
    "value",
    [
        "! (a and b)",
        "!(a and b)",
        '!(a=="b")',
        "!tall",
        "!tall and b",
        "!!tall",
        "!a!b c",
        "[a, ! b]",
        "\n- ! a",
        "! 'a'",
        "&x ! a",
        "!include {a: b}",
        "!!null a",
        "!!binary YQ==",
    ],
)
def test_a_tag_is_refused_and_not_is_suggested(value):
    with pytest.raises(PolgenError, match=r"(?s)'!'.*write 'not \(\.\.\.\)'"):
        read(f"where: {value}")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nb: && c", 2, "write 'and'"),
        ("```yaml\na: 1\n```", 1, "remove the Markdown fences"),
        ("a: *tall", 1, "no '&' above has this name"),
        ("a: &x [*x]", 1, "'*x' stands inside the value that it names"),
        ("a: &x {<<: *x}", 1, "'*x' stands inside"),
        ("a: &x 1\nb: &x 2", 2, "an earlier '&' has the same name"),
        ("a: 1\n---\nb: 2", 2, "a second document starts here"),
        ("a: 1\nb: {ask: Is it red?}", 2, "text that holds a '?' needs quotes"),
        ("a: [Is it red?]", 1, "text that holds a '?' needs quotes"),
        ("a: {n: 1,000}", 1, "a comma ends a value"),
        ("a: {n:1}", 1, "put a space after the ':'"),
        ("a: 1\nb:2\nc: 3", 2, "a key needs ':' and then a space"),
        ('a: 1\n"a ": 2', 2, "given twice"),
        ("a: #ff0000", 1, "'#' starts a comment"),
        ('a: "\\UFFFFFFFF"', 1, "an escape that is no character"),
        ('a: "\\U00110000"', 1, "an escape that is no character"),
        ('a: "\\ud800"', 1, "an escape that is no character"),
        ('a: "data\\0\\a.plex"', 1, "control character"),
        ('a: "C:\\data"', 1, "in single quotes"),
        ("a: >\n  tall  # first\n  and red", 1, "all after the '#' is a comment"),
        ("a: 'x > 1  # first\n  + 2  # second'", 1, "all after the '#' is a comment"),
        ("a: " + "[" * 200, 1, "passes 50 levels of nesting"),
        (doubling("b", "[@]", 60), 50, "passes 50 levels of nesting"),
        (doubling("b", "[@, @]", 40), 15, "passes 50,000 keys and values"),
        (doubling("{b: c}", "{<<: [@, @, @, @, @, @, @, @, @]}", 20), 6, "passes 50,000 keys and values"),
        (doubling("b" * 10_000, "[@, @]", 10), 8, "passes 2,097,152 characters"),
        ("#" * 2**21 + "\n", 1, "larger than 2 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_cause_and_the_line(text, line, words):
    with pytest.raises(PolgenError) as caught:
        plain(read(text))
    assert words in str(caught.value) and caught.value.diagnostics[0].span.line == line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ask: Is shirt #1 red?", "reads only 'Is shirt'"),
        ("ask: What is the # of hats?", "reads only 'What is the'"),
        ('where: color == "a #b"', "for a comment"),
        ("say: [Yes, it is.]", "reads 'Yes, it is.' as two items"),
        ("where: [x in (1, 2)]", "as two items"),
        ("where:\n  - x > 1\n   - y > 2", "joins these lines"),
        ("where: x > 1\n  - y > 2", "joins these lines"),
        ("where: &tall red", "drops '&tall'"),
        ("a: &a {k: 1}\nb:\n  <<: *a\n  <<: {k: 2}", "this '<<' overrules"),
    ],
)
def test_what_may_not_be_meant_is_warned_of(text, words):
    value = read(text)
    plain(value)
    (warning,) = value.warnings
    assert words in warning.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a: [no, Off, 010, 1:30, 0x1F, 1e3, null, ~, 2001-01-01]",
            ["no", "Off", "010", "1:30", "0x1F", "1e3", "null", "~", "2001-01-01"],
        ),
        ("a: !!str 010", "010"),
        ("a: x != 1  #why", "x != 1"),
        ("a: tall # why not?", "tall"),
        ("a: 100 #200", "100"),
        ("a: Yes. # As a person says it.", "Yes."),
        ("a: '! #1 &x *y'", "! #1 &x *y"),
        ("a: [It is., So it is.]", ["It is.", "So it is."]),
        ("a: |\n  tall  # first\n  and red", "tall  # first\nand red"),
        ('a: >\n  c == "#f00"\n  and tall  # last', 'c == "#f00" and tall  # last'),
        ("a: >  # note\n  tall  # first\n  # second", "tall  # first # second"),
        ("---\nb: &x tall\na: *x\n...", "tall"),
        ("a: &unused {k: 1}", {"k": "1"}),
        ("a: {<<: [{k: 1}, {k: 2, m: 3}], m: 4}", {"k": "1", "m": "4"}),
        (json.dumps({"a": "😀"}), "😀"),
    ],
)
def test_what_is_plain_is_read_as_written_with_no_warning(text, expected):
    value = read(text)
    assert (plain(value)["a"], value.warnings) == (expected, [])


def test_the_bundled_files_get_no_warning():
    paths = [*ROOT.glob("grammars/**/*.yaml"), *ROOT.glob("polgen/**/*.yaml")]
    assert paths and [one for path in paths for one in read_yaml(Source.read(path), "").warnings] == []


@given(st.text("a1 !&*#:,-?[]{}'\"\\U<>|%\n", max_size=25))
def test_any_text_is_read_or_refused_and_what_pyyaml_writes_comes_back(text):
    try:
        plain(read(f"a: {text}"))
    except PolgenError as error:
        assert str(error).startswith("file.yaml:")
    if text.strip():
        assert read(yaml.safe_dump({"a": text})).fields(["a"])["a"].text() == text


def test_a_recipes_warnings_reach_validate_and_generate(tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text("grammar: policeman\nsize: 16\nn: 2.000")
    warning = "recipe.yaml:3:4: warning: 'n' is read as 2"
    assert warning in run("validate", recipe).stderr
    assert warning in run("generate", recipe, "--out", tmp_path / "data").stderr


def test_a_recipe_of_too_many_splits(tmp_path):
    splits = "".join(f"\n  s{number}: {{n: 1}}" for number in range(1001))
    (tmp_path / "recipe.yaml").write_text(f"grammar: policeman\nsplits:{splits}")
    with pytest.raises(PolgenError, match=r":1003:3: .* at most 1,000 splits"):
        recipes.load(tmp_path / "recipe.yaml")
