"""Grammars that were not written with questions in mind."""

import re

import pytest
from PIL import Image

from tests.questions.asking import ask, generate, lines_of, tree_of
from tests.questions.executor import execute, trace
from tests.support import CASES, run

pytestmark = pytest.mark.usefixtures("short_pilot")

ALSO = {"gray": {"grey"}, "above": {"top", "higher"}, "below": {"bottom", "lower"}}


def answered(folder, *options):
    """The English lines, each checked against the executor."""
    ask(folder, *options)
    lines = lines_of(folder, "en")
    assert lines
    for line in lines:
        result = execute(line["program"], tree_of(folder, line))
        assert line["answer"].replace(" ", "") in {result.replace("_", ""), *ALSO.get(result, ())}, line
    return lines


def scene(body, canvas="", before=""):
    return f"""{before}
        canvas {{ width = 96  height = 96  {canvas} }}
        nape toys {{ rule some {{
            part post(color = choice("red", "blue"))
            place post.center at (choice(10, 86), 40)
            {body}
        }} }}
        start toys place origin at (0, 0)"""


def about(lines, word):
    return [line for line in lines if word in line["question"]]


@pytest.mark.full
@pytest.mark.parametrize("grammar", sorted((CASES / "good").glob("*.plex")), ids=lambda path: path.stem)
def test_a_grammar_with_no_draws_is_asked_about_with_a_warning(grammar, tmp_path):
    folder = generate(grammar, tmp_path / "data", 3)
    assert "can be answered blind" in ask(folder).stderr
    answered(folder)


def test_english_comes_from_the_names(plex, tmp_path):
    before = 'primitive ice_box "disc.png"  primitive 帽子 "bar.png"'
    body = """for i in range(randint(0, 2)) { part b[i]: ice_box(color = "green")
              place b[i].center at (36 + 24 * i, 20) }
              part 帽子(color = choice("red", "green"))  place 帽子.center at (48, 85)"""
    folder = generate(plex(scene(body, before=before)), tmp_path / "data", 60)
    assert "no question is in Chinese" in ask(folder).stderr
    texts = {line["question"] for line in answered(folder, "--per-image", 10)}
    assert {"How many ice boxes are there?", "Can you see an ice box?", "What colour is the 帽子?"} <= texts


@pytest.mark.parametrize(
    ("disc", "canvas"),
    [
        ('part disc(color = choice("red", "green"), z = -1, scale = 0.4)  join post.center, disc.center', ""),
        ('part disc(color = choice("red", "green"))  place disc.center at (48, 101)', "clip = true"),
        ('part disc(color = choice("red", "green"), scale = 0.15)  place disc.center at (48, 48)', ""),
        ('part disc(color = "white")  place disc.center at (48, choice(20, 76))', ""),
    ],
    ids=["hidden", "clipped", "tiny", "like the background"],
)
def test_nothing_is_asked_that_rests_on_a_part_out_of_sight(plex, tmp_path, disc, canvas):
    folder = generate(plex(scene(f"when chance(0.5) {{ {disc} }}", canvas)), tmp_path / "data", 40)
    assert not about(answered(folder, "--per-image", 20), "disc")


def test_a_part_is_asked_about_where_it_is_in_sight(plex, tmp_path):
    body = 'part disc(color = choice("red", "green"))  place disc.center at (48, choice(48, 101))'
    folder = generate(plex(scene(body, "clip = true")), tmp_path / "data", 40)
    lines = about(answered(folder, "--per-image", 20), "disc")
    assert lines and all(tree_of(folder, line)["nodes"][2]["bbox"][3] < 96 for line in lines)


@pytest.mark.parametrize("other", ["spare_disc", "disc2"])
def test_a_name_that_also_fits_another_primitive_is_not_used_beside_it(plex, tmp_path, other):
    body = f"""part disc(color = choice("red", "green"))  place disc.center at (48, 20)
               when chance(0.5) {{ part {other}(color = "green")  place {other}.center at (48, 76) }}"""
    folder = generate(plex(scene(body, before=f'primitive {other} "disc.png"')), tmp_path / "data", 30)
    lines = answered(folder, "--per-image", 20)
    named = [line for line in lines if ["disc"] in [step["value_inputs"] for step in line["program"]]]
    assert {len(tree_of(folder, line)["nodes"]) for line in named} == {3}


def test_shapes_that_merge_are_not_counted(plex, tmp_path):
    body = """let step = choice(8, 24)
              for i in range(randint(1, 2)) { part d[i]: disc(color = "red")
              place d[i].center at (48, 20 + step * i) }"""
    folder = generate(plex(scene(body)), tmp_path / "data", 60)
    lines = [line for line in about(answered(folder, "--per-image", 20), "discs") if line["answer"] == "2"]
    assert lines and all(tree_of(folder, line)["nodes"][3]["points"]["center"][1] == 44 for line in lines)


def test_only_colours_that_people_name_alike_are_asked(plex, tmp_path):
    body = "part disc(color = hsv(choice(0, 15, 120, 180, 240), 1, 1))  place disc.center at (48, 48)"
    folder = generate(plex(scene(body)), tmp_path / "data", 60)
    lines = [line for line in about(answered(folder, "--per-image", 20), "disc") if line["family"] == "color"]
    colors = {tree_of(folder, line)["nodes"][2]["attributes"]["color"] for line in lines}
    assert colors == {"#ff0000", "#00ff00", "#0000ff"}


def test_a_pixmap_with_colours_of_its_own_is_not_named_by_its_tint(plex, tmp_path):
    body = 'part tile(color = choice("red", "green"))  place tile.center at (48, 48)'
    grammar = plex(scene(body, before='primitive tile "tile.png"'))
    Image.new("RGB", (20, 20), "blue").save(grammar.parent / "tile.png")
    lines = about(answered(generate(grammar, tmp_path / "data", 30), "--per-image", 20), "tile")
    assert lines and not [
        line for line in lines if re.search("(red|green) tile|tile (red|green)|colour", line["question"])
    ]


def test_comparisons_have_a_margin(plex, tmp_path):
    body = """part bar(color = "green", scale_x = uniform(0.2, 1))  place bar.center at (uniform(36, 60), 84)
              part disc(color = "purple")  place disc.center at (uniform(30, 66), 20)"""
    folder = generate(plex(scene(body)), tmp_path / "data", 80)
    checked = set()
    for line in answered(folder, "--per-image", 20):
        results = trace(line["program"], tree_of(folder, line))
        for step in line["program"]:
            if step["value_inputs"] in (["wider"], ["narrower"], ["horizontal"]) and len(step["inputs"]) == 2:
                (a0, _, a1, _), (b0, _, b1, _) = (results[position]["bbox"] for position in step["inputs"])
                small, large = sorted([a1 - a0, b1 - b0])
                assert (
                    abs(a0 + a1 - b0 - b1) >= large if line["family"] == "position" else large >= 1.2 * small
                )
                checked.add(line["family"])
    assert checked == {"position", "size"}


def test_a_slanted_bar_is_neither_wide_nor_tall(plex, tmp_path):
    body = 'part bar(color = "green", rotate = choice(0, 45, 90))  place bar.center at (48, 48)'
    body += '  part disc(color = "purple", scale = 0.8)  place disc.center at (48, 86)'
    folder = generate(plex(scene(body)), tmp_path / "data", 40)
    lines = [line for line in about(answered(folder, "--per-image", 20), "bar") if line["family"] == "size"]
    assert {tree_of(folder, line)["nodes"][2]["attributes"]["rotate"] for line in lines} == {0, 90}


def test_attachment_follows_the_joints(plex, tmp_path):
    grammar = """canvas { width = 96  height = 96 }
        nape toy {
            rule on_post { part disc(color = "green")  part post(color = "red")  join post.top, disc.center }
            rule on_bar { part disc(color = "green")  part bar(color = "blue")  join bar.a, disc.center }
        }
        start toy"""
    folder = generate(plex(grammar), tmp_path / "data", 30)
    lines = about(answered(folder, "--per-image", 20), "What is the disc attached to?")
    assert {(tree_of(folder, line)["label"], line["answer"]) for line in lines} == {
        ("on_post", "post"),
        ("on_bar", "bar"),
    }


def test_pictures_too_small_to_ask_about_are_an_error(toys, tmp_path):
    folder = generate(toys / "source" / "world.plex", tmp_path / "small", 5, "--size", 8)
    assert "no question can be asked" in ask(folder, status=1).stderr
    assert not (folder / "questions").exists() and not (folder / ".polgen").exists()


@pytest.mark.parametrize("options", [["--masks"], ["--size", 64], ["--size", 200], ["--balance"]], ids=str)
def test_the_options_of_generate(toys, tmp_path, options):
    answered(generate(toys / "source" / "world.plex", tmp_path / "other", 12, *options))


def test_a_noisy_class_does_not_reach_the_answers(toys, tmp_path):
    (tmp_path / "noisy.yaml").write_text(
        "grammar: toys/source/world.plex\nsplits: {train: {n: 60, label_noise: 0.5}}\n"
    )
    (tmp_path / "x.questions.yaml").write_text(
        "questions: {class: {family: action, program: query_label(discs)}}"
    )
    (tmp_path / "x.en.yaml").write_text("questions: {class: {ask: 'Which class?', say: 'It is {answer}.'}}")
    run("generate", tmp_path / "noisy.yaml", "--out", tmp_path / "noisy")
    words = ["--words", tmp_path / "x.questions.yaml", "--words", tmp_path / "x.en.yaml"]
    lines = about(answered(tmp_path / "noisy", *words), "Which class?")
    trees = [tree_of(tmp_path / "noisy", line) for line in lines]
    assert [line["answer"] for line in lines] == [str(len(tree["nodes"]) - 2) for tree in trees]
    assert any(line["answer"] != tree["label"] for line, tree in zip(lines, trees, strict=True))


def test_what_never_varies_within_a_split_is_not_asked_there(toys, tmp_path):
    (tmp_path / "apart.yaml").write_text(
        "grammar: toys/source/world.plex\nsplits: {train: {n: 30}, test: {n: 30, where: 'count(disc) == 2'}}\n"
    )
    run("generate", tmp_path / "apart.yaml", "--out", tmp_path / "apart")
    lines = about(answered(tmp_path / "apart", "--per-image", 10), "How many discs are there?")
    assert {line["image"].split("/")[1] for line in lines} == {"train"}
