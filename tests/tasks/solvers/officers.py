"""Puts policemen together from the sprites that touch, for the solvers of the traffic tasks."""

import math
from typing import NamedTuple

import numpy as np

from tests.tasks.shapes import Shape, of_kind

# Places in the sprites' own pixels.
_CHEST, _NECK, _WAIST, _SHOULDERS = (46, 45), (46, 5), (46, 94), [(84, 23), (8, 23)]
_ARM_ROOT, _CUFF = (16, 17), (94, 17)
_JOINTS = {
    "hand": (3, 25),
    "sign": (3, 33),
    "arm": _ARM_ROOT,
    "face": (40, 66),
    "hat": (50, 42),
    "leg": (2, 6),
}


class Arm(NamedTuple):
    sleeve: Shape
    end: Shape  # a hand or a sign
    angle: float  # degrees from square to his body, towards his head

    @property
    def is_raised(self):
        assert abs(self.angle) > 20
        return self.angle > 0


class Officer(NamedTuple):
    jacket: Shape
    chest: np.ndarray
    leftward: np.ndarray  # one pixel towards his own left
    arms: list  # his own left first
    hats: list
    faces: list
    legs: list

    @property
    def shows_sign(self):
        return any(arm.is_raised and arm.end.kind == "sign" for arm in self.arms)

    @property
    def signal(self):
        raised = sum(arm.is_raised for arm in self.arms)
        return "stop" if self.shows_sign else ["go", "prepare for stop", "stop"][raised]

    @property
    def garments(self):
        (trousers,) = {leg.color for leg in self.legs}
        return {"coat": self.jacket.color, "hat": self.hats[0].color, "trousers": trousers}


def officers_in(shapes):
    parts = of_kind(shapes, *_JOINTS)
    joints = np.array([part.at(_JOINTS[part.kind]) for part in parts])

    def joined(point, *kinds):
        return [
            parts[i] for i in np.flatnonzero(np.hypot(*(joints - point).T) < 0.5) if parts[i].kind in kinds
        ]

    def officer(jacket):
        chest, neck = jacket.at(_CHEST), jacket.at(_NECK)
        up = (neck - chest) / math.dist(neck, chest)
        leftward = np.array([-up[1], up[0]])
        arms = []
        for shoulder in sorted(jacket.at(_SHOULDERS), key=lambda point: -point @ leftward):
            (sleeve,) = joined(shoulder, "arm")
            (end,) = joined(sleeve.at(_CUFF), "hand", "sign")
            reach = sleeve.at(_CUFF) - shoulder
            arms.append(Arm(sleeve, end, math.degrees(math.atan2(reach @ up, abs(reach @ leftward)))))
        hats = joined(neck + 55 * jacket.scale * up, "hat")
        legs = joined(jacket.at(_WAIST) - 28 * jacket.scale * up, "leg")
        return Officer(jacket, chest, leftward, arms, hats, joined(neck, "face"), legs)

    return [officer(jacket) for jacket in of_kind(shapes, "jacket")]


def in_rows(officers):
    """From the top, and each from the left."""
    heights = sorted({round(one.chest[1]) for one in officers})
    return [
        sorted((one for one in officers if round(one.chest[1]) == height), key=lambda one: one.chest[0])
        for height in heights
    ]


def letter_under(officer, shapes):
    below = [text for text in of_kind(shapes, "text") if text.origin[1] > officer.chest[1]]
    text = min(below, key=lambda text: math.dist(text.origin, officer.chest))
    assert abs(text.origin[0] - officer.chest[0]) < 1
    return text.text
