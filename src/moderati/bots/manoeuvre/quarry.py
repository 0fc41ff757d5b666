"""The foe that a unit would close with, and what closing gains it in the rounds to come."""

from math import hypot
from typing import NamedTuple

from moderati.bots.figure import Figure
from moderati.bots.manoeuvre.foes import Foe

SEEN = (1, 0.8, 0.55, 0.05)  # what is left of a salvo, by how obscured its target is
_USUALLY_SEEN = 0.85  # once a unit has had two moves in which to find a line of fire
FIRST_FIRE = 1.35  # a round's fire when standing on that order, as a multiple of a salvo
LATER = 0.75  # a salvo's worth, beside one a round sooner: by then either unit may be dead
_COMES = 0.5  # the share of its Speed by which a foe is expected to come nearer


class Quarry(NamedTuple):
    foe: Foe
    salvo: float  # what a salvo at it is worth
    stand_off: float  # the range to close to

    def gain_of_a_move(self, gap: float, speed: float, obscured: int, rounds: int) -> float:
        """What this round's move toward it adds to the salvos of so many later rounds."""
        foe = self.foe
        gap -= _COMES * foe.figure.speed if foe.figure else 0
        salvos = []
        for moves in range(rounds + 2):
            seen = SEEN[obscured] + max(0.0, _USUALLY_SEEN - SEEN[obscured]) * min(1.0, moves / 2)
            salvos.append(seen * foe.out.harm(foe.condition, max(self.stand_off, gap - moves * speed))[0])
        return foe.worth * (_best_course(salvos[1:]) - _best_course(salvos[:-1]))


def _best_course(salvos: list[float]) -> float:
    """The fire of a unit that walks on for the best number of rounds, and then stands. A salvo for each number."""
    weights = [LATER**number for number in range(1, len(salvos))]
    best, walking = 0.0, 0.0
    for moves, salvo in enumerate(salvos):
        walking += salvo * weights[moves - 1] if moves else 0
        best = max(best, walking + FIRST_FIRE * salvo * sum(weights[moves:]))
    return best


def pick_quarry(me: Figure, foes: list[Foe]) -> Quarry | None:
    """The foe most worth closing with."""
    found, top = None, 0.0
    for foe in foes:
        stand_off, harm = foe.out.favoured(foe.condition)
        inches = max(0.0, hypot(foe.x - me.x, foe.y - me.y) - me.radius - foe.radius - stand_off)
        if (appeal := harm * foe.worth / (1 + inches / (me.speed + 1))) > top:
            found, top = Quarry(foe, harm * foe.worth, stand_off), appeal
    return found
