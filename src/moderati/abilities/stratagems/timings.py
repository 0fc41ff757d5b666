"""The moments at which Stratagems are played."""

from typing import Literal, NamedTuple

from moderati.abilities.stratagems.base import Stratagem
from moderati.engine.state import State
from moderati.rules.sequence import PHASES


class Timing(NamedTuple):
    when: str  # completes "Play it ..."
    event: str = ""  # tells the player what has just happened to the unit
    about: Literal["", "own", "enemy"] = ""  # at a table, the player says which unit it answers
    fallen: bool = False  # that unit is destroyed
    waits: bool = False  # it breaks into a roll or an attack, so at a table it is shown first, and waits for that
    phases: tuple[str, ...] = tuple(PHASES)  # none if it needs no tap at a table


TIMINGS = {
    "deployment": Timing("before deployment", phases=()),
    "deployed": Timing("after deployment, before the First Player is decided", phases=("strategy",)),
    "strategy": Timing("before orders", phases=("strategy",)),
    "any-phase": Timing("as the phase opens"),
    "own": Timing("when its text says"),
    "mid-phase": Timing("as the phase opens, or as one of your units activates"),
    "scoring": Timing("as the battle ends", phases=()),
    "order": Timing("after one of your Titans is given an order", "{} has its order.", "own"),
    "activation": Timing("as one of your units activates", "{} activates.", "own"),
    "wounding": Timing("after one of your Titans deals Critical Damage", "{} has dealt Critical Damage.", "own"),
    "enemy-charge": Timing("as an enemy Titan on Charge activates", "{} is about to charge.", "enemy"),
    "enemy-move": Timing("after an enemy moves or turns", about="enemy"),
    "enemy-strays": Timing("after an enemy Titan moves outside its Front arc", about="enemy"),
    "friend-lost": Timing("after one of your Titans is destroyed", "{} is destroyed.", "own", fallen=True),
    "kill": Timing("after you destroy an enemy", "{} is destroyed.", "enemy", fallen=True),
    "failed-check": Timing("when a Command check fails", "{} has failed its check.", waits=True),
    "push": Timing("before the Reactor die is rolled", "{} pushes its reactor.", waits=True),
    "spirit-stirs": Timing("when a Machine Spirit wakes", "{} fails to master its spirit.", waits=True),
    "spirit-wakes": Timing("before an awakened Machine Spirit is rolled for", "{}'s spirit is awake.", waits=True),
    "collapse": Timing("when one of your Titans' shields collapse", "{}'s shields collapse.", waits=True),
    "critical": Timing("when one of your Titans takes Critical Damage", "{} takes Critical Damage.", waits=True),
    "fatal-hit": Timing("when a hit would destroy one of your Titans", "A hit would destroy {}.", waits=True),
    "catastrophe": Timing("before Catastrophic Damage is rolled", "{} takes Catastrophic Damage.", waits=True),
    "fall": Timing("when one of your Titans falls", "{} is falling.", waits=True),
    "explosion": Timing("when one of your Titans explodes", "{} explodes.", waits=True),
    "enemy-stratagem": Timing("as the enemy plays a Stratagem", waits=True),
}


def phases_of(card: type[Stratagem] | Stratagem) -> list[str]:
    return [phase for phase in TIMINGS[card.timing].phases if phase in card.phases]


def is_due(card: type[Stratagem] | Stratagem, state: State) -> bool:
    """Whether its moment can come in this phase."""
    return state.phase in phases_of(card) and (state.round == 1 or not card.first_round)


def when_played(card: type[Stratagem] | Stratagem) -> str:
    """A sentence for the players."""
    if card.timing == "scoring":
        return "It scores by itself as the battle ends."
    phases = [PHASES[phase] for phase in phases_of(card)]
    where = "" if not phases else " in any phase," if len(phases) == len(PHASES) else f" in {' or '.join(phases)},"
    return f"Play it{' in round 1,' * card.first_round}{where} {TIMINGS[card.timing].when}."
