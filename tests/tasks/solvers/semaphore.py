from tests.tasks.shapes import of_kind
from tests.tasks.solvers.officers import in_rows, letter_under, officers_in


def solve(shapes, question):
    (heading,) = [text for text in of_kind(shapes, "text") if text.text == "MESSAGE"]
    *key, message = in_rows(officers_in(shapes))
    assert key[-1][0].chest[1] < heading.origin[1] < message[0].chest[1]
    word = ""
    for man in message:
        best, second, *_ = sorted((_apart(man, one), letter_under(one, shapes)) for row in key for one in row)
        assert best[0] < 1 and second[0] > 30
        word += best[1]
    return word


def _apart(man, other):
    return max(abs(arm.angle - his.angle) for arm, his in zip(man.arms, other.arms, strict=True))


def clues(shapes, question):
    message = in_rows(officers_in(shapes))[-1]
    return {"message alone": tuple(round(arm.angle) for man in message for arm in man.arms)}
