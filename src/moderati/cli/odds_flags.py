"""The flags of `moderati odds`, and the query that they spell."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from moderati.cli.options import option
from moderati.errors import ModeratiError

SOURCE = "The command line"

_volley = partial(option, under="The volley")
_target = partial(option, under="The target, or with --titan that Titan")
_card = partial(option, under="Cards in play")
_titan = partial(option, under="A reactor and repairs, in place of a volley")

_WEAPON = (
    "A weapon to fire, in order; repeatable. Add +drain, +maximal or @LOCATION, as in laser-blaster+drain@body."
    " Left out, the attacker's usual weapons."
)
_FACT = (
    "What a card needs to know; repeatable: near-forge, through-geyser, target-vented, target-fired, near-convoy,"
    " near-radiation, near-facility, forge-dread, in-conflagration. It brings its card or mission into play."
)
_STRUCTURE = "Its Structure lost, as in body=2; for a Banner, a number."
_MERGED = "A squadron mate that merges shields with it; warhound=1 has lost a level. Repeatable."
_DARKNESS = "Tunnel War: how far units see with the lights out, from the 2D10."

# A query's places, where the flag has another name.
_FLAGS = {
    "attacker.chassis": "attacker",
    "target.chassis": "target",
    "titan.chassis": "titan",
    "attacker.knights": "attacker-knights",
    "target.weapons": "target-weapon",
    "titan.weapons": "target-weapon",
    "weapons": "weapon",
    "effects": "effect",
    "facts": "fact",
    "needs": "need",
}

Word = str | None
Words = list[str] | None
Count = int | None


@dataclass(frozen=True, kw_only=True)
class Flags:
    attacker: Annotated[Word, _volley("--attacker", "-a", takes="CHASSIS", text="Who fires, such as reaver.")] = None
    weapons: Annotated[Words, _volley("--weapon", "-w", takes="ID", text=_WEAPON)] = None
    target: Annotated[Word, _volley("--target", "-t", takes="CHASSIS", text="Who is fired at.")] = None
    distance: Annotated[Word, _volley("--range", "-r", takes="INCHES", text="From base to base.")] = None
    arc: Annotated[Word, _volley(takes="WHICH", text="The arc struck: front, flank or rear.")] = None
    obscured: Annotated[Count, _volley(takes="N", text="The cover penalty, 0 to 2; 3 is out of sight.")] = None
    attacker_knights: Annotated[Count, _volley(takes="N", text="The models in an attacking Banner.")] = None
    heat: Annotated[Count, _volley(takes="N", text="The heat of the attacker, or of --titan.")] = None
    rounds: Annotated[Count, _volley(takes="N", text="Fire it in each of so many rounds.")] = None

    shields_lost: Annotated[Count, _target(takes="N", text="Shield levels that it has lost.")] = None
    structure_lost: Annotated[Words, _target(takes="WHERE=N", text=_STRUCTURE)] = None
    critical: Annotated[Words, _target(takes="WHERE=N", text="Its Critical Damage, as in legs=1.")] = None
    carried: Annotated[Words, _target("--target-weapon", takes="ID", text="A weapon that it has. Repeatable.")] = None
    disabled: Annotated[Words, _target(takes="ID", text="A weapon that is disabled. Repeatable.")] = None
    knights: Annotated[Count, _target(takes="N", text="The models in a Banner.")] = None
    merged_with: Annotated[Words, _target(takes="CHASSIS", text=_MERGED)] = None
    defence: Annotated[Word, _target(takes="HOW", text="none, voids-to-full or overload.")] = None
    repairs: Annotated[bool, _target("--repairs", text="Between rounds it repairs its shields.")] = False

    effects: Annotated[Words, _card("--effect", "-e", takes="ID", text="A card, mission or option. Repeatable.")] = None
    facts: Annotated[Words, _card("--fact", takes="ID", text=_FACT)] = None
    darkness: Annotated[Count, _card(takes="INCHES", text=_DARKNESS)] = None

    titan: Annotated[Word, _titan(takes="CHASSIS", text="The Titan to ask about.")] = None
    pushes: Annotated[Count, _titan(takes="N", text="The pushes that it plans.")] = None
    maximal_dice: Annotated[Count, _titan(takes="N", text="Its Hit dice on Maximal Fire.")] = None
    emergency: Annotated[bool, _titan("--emergency", text="It is on Emergency Repairs.")] = False
    needs: Annotated[Words, _titan("--need", takes="REPAIR", text="One roll must pay for it. Repeatable.")] = None

    def query(self) -> dict[str, Any]:
        """As a query file has it; empty if no flag is given."""
        damage = _given(
            weapons=self.carried,
            shields_lost=self.shields_lost,
            structure_lost=_by_location("--structure-lost", self.structure_lost),
            critical=_by_location("--critical", self.critical),
            disabled=self.disabled,
        )
        terminal = _given(
            pushes=self.pushes, maximal_dice=self.maximal_dice, emergency_repairs=self.emergency, needs=self.needs
        )
        volley = _given(
            attacker=_given(chassis=self.attacker, knights=self.attacker_knights, heat=not self.titan and self.heat),
            weapons=self.weapons,
            target=_given(chassis=self.target, knights=self.knights, **({} if self.titan else damage)),
            merged_with=[_mate(each) for each in self.merged_with or ()],
            range=self.distance and _figure(self.distance),
            arc=self.arc,
            obscured=self.obscured,
            defence=self.defence,
            rounds=self.rounds,
            repairs=self.repairs,
        )
        if self.titan and volley:
            raise ModeratiError("--titan asks about a reactor and repairs, and goes with none of a volley's flags.")
        if terminal and not self.titan:
            raise ModeratiError("--pushes, --maximal-dice, --emergency and --need go with --titan CHASSIS.")
        titan = self.titan and _given(chassis=self.titan, heat=self.heat, **damage)
        return volley | terminal | _given(titan=titan, effects=self.effects, facts=self.facts, darkness=self.darkness)


def by_flag(message: str) -> str:
    """A reader's message, with the flag that was typed in place of the query's key."""
    place = re.match(rf"{SOURCE}, ((?:(?:attacker|target|titan)\.)?\w+)\S*: ", message)
    if place is None:
        return message
    flag = _FLAGS.get(place[1]) or place[1].rpartition(".")[2].replace("_", "-")
    return f"--{flag}: {message[place.end() :]}"


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value or (value == 0 and value is not False)}


def _by_location(flag: str, entries: list[str] | None) -> dict[str, object] | float | str | None:
    pairs = [pair.partition("=") for entry in entries or () for pair in entry.split(",")]
    if len(pairs) == 1 and pairs[0][0].isdecimal() and not pairs[0][1]:
        return _figure(pairs[0][0])
    found: dict[str, object] = {}
    for where, sign, count in pairs:
        if not sign or (where := where.strip().lower()) in found:
            raise ModeratiError(f"{flag}: name each location once, as in head=1,body=2.")
        found[where] = _figure(count)
    return found


def _mate(typed: str) -> dict[str, object]:
    chassis, _, lost = typed.partition("=")
    return _given(chassis=chassis, shields_lost=_figure(lost))


def _figure(text: str) -> float | str:
    """A plain number as a number. The reader judges anything else."""
    if not re.fullmatch(r"\d{1,9}(\.\d{1,9})?", text):
        return text
    return float(text) if "." in text else int(text)
