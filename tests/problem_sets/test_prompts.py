from collections import Counter

import pytest

import polgen
from polgen.problem_sets.prompts import can_be_lettered, prompt_for


@pytest.mark.parametrize(("lang", "label"), [("en", "Answer: "), ("zh", "答案：")])
@pytest.mark.parametrize("style", ["short", "choice", "reason"])
def test_a_reply_in_the_form_asked_for_is_marked_rightly(lang, label, style):
    for problem in polgen.problems("policeman", lang=lang, style=style, n=20):
        assert problem.question["question"] in problem.prompt
        assert (label.strip() in problem.prompt) == (style == "reason")
        assert ("choices" in problem.question) == (style == "choice")
        for option in problem.options:
            reply = option
            if style == "choice":
                reply = next(line[0] for line in problem.prompt.split("\n") if line[1:] == f". {option}")
            elif style == "reason":
                reply = f"{' '.join(problem.options)}?\n{label}{option}"
            for strict in (False, True):
                assert problem.check(reply, strict) == (option == problem.answer)
        assert not problem.check(problem.prompt, strict=True)


def test_the_order_of_choices_is_drawn_and_the_same_in_every_language():
    english, chinese = (
        polgen.problems("policeman", style="choice", lang=code, n=60) for code in ("en", "zh")
    )
    orders = Counter()
    for pair in zip(english, chinese, strict=True):
        one, other = ([one.options.index(choice) for choice in one.question["choices"]] for one in pair)
        assert one == other
        orders[tuple(one)] += 1
    assert orders[0, 1] > 8 and orders[1, 0] > 8


def test_a_prompt_has_the_briefing_only_if_it_needs_it():
    signals = [one for one in polgen.problems("policeman", family="action", n=20) if "go" in one.options]
    assert signals and all("Both arms lowered" in one.prompt for one in signals)
    assert not any("lowered" in one.prompt for one in polgen.problems("policeman", family="size", n=3))


@pytest.mark.parametrize(
    ("options", "answer", "is_number", "form"),
    [
        (["red", "blue"], "red", False, "Possible answers: red, blue. "),
        (["1, 2", "2, 1"], "1, 2", False, 'Possible answers: "1, 2", "2, 1". '),
        (["2", "3", "4", "5"], "3", True, "Give a whole number from 2 to 5. "),
        (["2", "3", "4", "8"], "3", True, "Possible answers: 2, 3, 4, 8. "),
        ([], "17", True, "Give a whole number. "),
        ([], "110", False, ""),
        ([], "3:05", False, "Write the time as H:MM. "),
    ],
)
def test_a_short_prompt_says_what_form_the_answer_takes(options, answer, is_number, form):
    line = {"lang": "en", "briefing": "", "question": "Well?", "options": options, "answer": answer}
    assert (
        prompt_for(line, "short", is_number)
        == f"Well?\n{form}Reply with the answer alone, and no explanation."
    )


def test_letters_and_long_lists_are_not_lettered():
    assert can_be_lettered(list(map(str, range(26))))
    assert not can_be_lettered(list(map(str, range(27)))) and not can_be_lettered(["A", "B", "C"])
