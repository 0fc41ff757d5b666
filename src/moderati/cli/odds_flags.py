"""The flags of `moderati odds`, and the query that they spell."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from moderati.cli.options import option
from moderati.errors import ModeratiError
from moderati.inputs.ids import plain_id

SOURCE = "The command line"

_volley = partial(option, under="The volley")
_target = partial(option, under="The target, or with --titan that Titan")
_more = partial(option, under="More units, and a second loadout")
_rules = partial(option, under="Army rules and corrections")
_card = partial(option, under="Cards in play")
_titan = partial(option, under="A reactor and repairs, in place of a volley")

_WEAPON = (
    "A weapon to fire, in order; repeatable. Add +drain, +maximal, +WARGEAR or @LOCATION, as in"
    " laser-blaster+drain@body. Left out, the attacker's own weapons."
)
_ATTACKER = "Who fires: a chassis such as reaver, or a unit of a preset or a list, as in axiom:2 or mine.rosz:Bellator."
_TARGET = "Who is fired at: a unit, as for --attacker, or hell-forge, urban-terrain and the like, or an Asset's id."
_THEN = "A unit that fires next, with any weapons, as in warhound=plasma-blastgun,inferno-gun. Repeatable."
_BY_HAND = (
    "A correction to the rolls, as in hit=1,reroll-armour=1s. The attackers take hit, dice, strength, armour, command,"
    " reroll-hit and reroll-armour; the target save, reroll-save and repair."
)
_TARGETS_ROLLS = ("save", "reroll-save", "repair")
_FACT = (
    "What a card needs to know; repeatable: near-forge, through-geyser, target-vented, target-fired, near-convoy,"
    " near-radiation, near-facility, forge-dread, in-conflagration. It brings its card or mission into play."
)
_STRUCTURE = "Its Structure lost, as in body=2; for a Banner or the Hell Forge, a number."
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
    "attacker.force": "attacker",
    "attacker.unit": "attacker",
    "target.force": "target",
    "target.unit": "target",
    "titan.force": "titan",
    "titan.unit": "titan",
    "attacker.rules": "rule",
    "titan.rules": "rule",
    "target.rules": "target-rule",
    "versus.weapons": "versus-weapon",
    "versus.attacker": "versus",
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
    attacker: Annotated[Word, _volley("--attacker", "-a", takes="UNIT", text=_ATTACKER)] = None
    weapons: Annotated[Words, _volley("--weapon", "-w", takes="ID", text=_WEAPON)] = None
    target: Annotated[Word, _volley("--target", "-t", takes="UNIT", text=_TARGET)] = None
    distance: Annotated[Word, _volley("--range", "-r", takes="INCHES", text="From base to base.")] = None
    arc: Annotated[Word, _volley(takes="WHICH", text="The arc struck: front, flank or rear.")] = None
    obscured: Annotated[Count, _volley(takes="N", text="The cover penalty, 0 to 2; 3 is out of sight.")] = None
    attacker_knights: Annotated[Count, _volley(takes="N", text="The models in an attacking Banner.")] = None
    heat: Annotated[Count, _volley(takes="N", text="The heat of the attacker, or of --titan.")] = None
    rounds: Annotated[Count, _volley(takes="N", text="Fire it in each of so many rounds.")] = None

    then: Annotated[Words, _more(takes="UNIT", text=_THEN)] = None
    coordinated_strike: Annotated[bool, _more("--coordinated-strike", text="All have +1 on Armour rolls.")] = False
    versus: Annotated[Word, _more(takes="UNIT", text="Set this unit beside the attacker, in its place.")] = None
    versus_weapon: Annotated[Words, _more(takes="ID", text="A weapon of the second loadout. Repeatable.")] = None

    rule: Annotated[Words, _rules(takes="ID", text="An army rule of the attacker, or of --titan. Repeatable.")] = None
    target_rule: Annotated[Words, _rules(takes="ID", text="An army rule of the target. Repeatable.")] = None
    by_hand: Annotated[Words, _rules(takes="ROLL=N", text=_BY_HAND)] = None

    shields_lost: Annotated[Count, _target(takes="N", text="Shield levels that it has lost.")] = None
    structure_lost: Annotated[Words, _target(takes="WHERE=N", text=_STRUCTURE)] = None
    critical: Annotated[Words, _target(takes="WHERE=N", text="Its Critical Damage, as in legs=1.")] = None
    carried: Annotated[Words, _target("--target-weapon", takes="ID", text="A weapon that it has. Repeatable.")] = None
    disabled: Annotated[Words, _target(takes="ID", text="A weapon that is disabled. Repeatable.")] = None
    knights: Annotated[Count, _target(takes="N", text="The models in a Banner.")] = None
    armour: Annotated[Count, _target(takes="N", text="The Armour value of terrain.")] = None
    size: Annotated[Word, _target(takes="WxD", text="The inches that terrain covers, as in 3x6.")] = None
    merged_with: Annotated[Words, _target(takes="UNIT", text=_MERGED)] = None
    defence: Annotated[Word, _target(takes="HOW", text="none, voids-to-full or overload.")] = None
    repairs: Annotated[bool, _target("--repairs", text="Between rounds it repairs its shields.")] = False

    effects: Annotated[Words, _card("--effect", "-e", takes="ID", text="A card, mission or option. Repeatable.")] = None
    facts: Annotated[Words, _card("--fact", takes="ID", text=_FACT)] = None
    darkness: Annotated[Count, _card(takes="INCHES", text=_DARKNESS)] = None

    titan: Annotated[Word, _titan(takes="UNIT", text="The Titan to ask about.")] = None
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
        corrections = _by_name("--by-hand", self.by_hand, "roll", "hit=1,save=-1")
        theirs = {roll: amount for roll, amount in corrections.items() if roll in _TARGETS_ROLLS}
        ours = {roll: amount for roll, amount in corrections.items() if roll not in theirs}
        attacker = {} if self.titan else _given(heat=self.heat, rules=self.rule, by_hand=ours)
        target = {} if self.titan else damage | _given(by_hand=theirs)
        size = self.size and [_figure(side) for side in self.size.lower().split("x")]
        rival = self.versus and _unit(self.versus) | _given(by_hand=ours)
        volley = _given(
            attacker=_unit(self.attacker) | _given(knights=self.attacker_knights) | attacker,
            weapons=self.weapons,
            coordinated_strike=self.coordinated_strike,
            then=[_later(each, ours, strike=self.coordinated_strike) for each in self.then or ()],
            versus=_given(attacker=rival, weapons=self.versus_weapon),
            target=_unit(self.target)
            | _given(knights=self.knights, rules=self.target_rule, armour=self.armour, size=size)
            | target,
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
        titan = self.titan and _unit(self.titan) | _given(heat=self.heat, rules=self.rule, by_hand=corrections) | damage
        return volley | terminal | _given(titan=titan, effects=self.effects, facts=self.facts, darkness=self.darkness)


def by_flag(message: str) -> str:
    """A reader's message, with the flag that was typed in place of the query's key."""
    place = re.match(rf"{SOURCE}, ((?:(?:attacker|target|titan|versus)\.)?\w+)\S*: ", message)
    if place is None:
        return message
    flag = _FLAGS.get(place[1]) or place[1].rpartition(".")[2].replace("_", "-")
    return f"--{flag}: {message[place.end() :]}"


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value or (value == 0 and value is not False)}


def _by_location(flag: str, entries: list[str] | None) -> dict[str, object] | float | str | None:
    if entries and len(entries) == 1 and entries[0].isdecimal():
        return _figure(entries[0])
    return _by_name(flag, entries, "location", "head=1,body=2")


def _by_name(flag: str, entries: list[str] | None, what: str, example: str) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, sign, count in [pair.partition("=") for entry in entries or () for pair in entry.split(",")]:
        if not sign or (name := plain_id(name)) in found:
            raise ModeratiError(f"{flag}: name each {what} once, as in {example}.")
        found[name] = _figure(count)
    return found


def _unit(typed: str | None) -> dict[str, object]:
    """A chassis, or FORCE:UNIT."""
    force, sign, unit = (typed or "").rpartition(":")
    return {"force": force, "unit": unit} if sign else _given(chassis=unit)


def _later(typed: str, corrections: dict[str, object], *, strike: bool) -> dict[str, object]:
    unit, _, weapons = typed.partition("=")
    attacker = _unit(unit) | _given(by_hand=corrections)
    return _given(attacker=attacker, weapons=weapons and weapons.split(","), coordinated_strike=strike)


def _mate(typed: str) -> dict[str, object]:
    chassis, _, lost = typed.partition("=")
    return _unit(chassis) | _given(shields_lost=_figure(lost))


def _figure(text: str) -> float | str:
    """A plain number as a number. The reader judges anything else."""
    if not re.fullmatch(r"-?\d{1,9}(\.\d{1,9})?", text):
        return text
    return float(text) if "." in text else int(text)
