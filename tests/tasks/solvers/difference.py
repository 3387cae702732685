from tests.tasks.shapes import of_kind, within
from tests.tasks.solvers.officers import letter_under, officers_in


def solve(shapes, question):
    upper, lower = _scenes(shapes)
    assert upper.keys() == lower.keys()
    ((who, part),) = [(who, part) for who in upper for part in _differences(upper[who], lower[who])]
    return part if "which part" in question.lower() else who


def _scenes(shapes):
    scenes = [within(shapes, frame) for frame in of_kind(shapes, "rect")]
    return [{letter_under(man, scene): man for man in officers_in(scene)} for scene in scenes]


def _differences(man, other):
    assert man.faces[0].color == other.faces[0].color
    yield from (name for name, color in man.garments.items() if color != other.garments[name])
    for side, arm, his in zip(("left", "right"), man.arms, other.arms, strict=True):
        if arm.end.color != his.end.color:
            yield f"{side} glove"
        if abs(arm.angle - his.angle) > 0.1:
            assert abs(arm.angle - his.angle) > 30
            yield f"{side} arm"


def clues(shapes, question):
    lower = _scenes(shapes)[1]
    return {
        "steepest arm below": max(lower, key=lambda who: max(abs(arm.angle) for arm in lower[who].arms)),
        "first below": min(lower, key=lambda who: tuple(lower[who].chest.round())),
    }
