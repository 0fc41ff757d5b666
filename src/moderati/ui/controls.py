"""What the controls for an ask need, worked out: bands of dice, bands of range, options with their odds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import hypot, inf
from typing import Any, NamedTuple

from moderati.abilities.stratagems.purchase import Purchase
from moderati.engine.asks import Ask, Choose, Option
from moderati.engine.codec import encode
from moderati.engine.effects import Hooks
from moderati.engine.proposals import Lay
from moderati.engine.questions import Listing, Passage, Sighting, Under
from moderati.engine.rolls import Roll
from moderati.engine.state import State
from moderati.engine.units import unit_of
from moderati.rules import targets
from moderati.rules.attack_profile import attack_profile
from moderati.rules.weapon_choice import Fire, attacks_of
from moderati.ui.stratagem_list import Section, already_ticked, sections_of

DASH = "\N{EN DASH}"
_MOST_TAPPED_ONE_BY_ONE = 6


class Faces(NamedTuple):
    """A band of a roll, with the raw faces that fall in it."""

    lowest: int
    label: str
    faces: str  # empty if it says no more than the label, or if no face of the die gives it


class Reach(NamedTuple):
    label: str
    inches: float  # a distance inside the band
    near: float = 0
    far: float = inf  # the band holds what is beyond `near`, and not beyond this


class Thing(NamedTuple):
    id: str
    name: str
    side: str = ""


class Offer(NamedTuple):
    id: str
    label: str
    note: str = ""
    odds: str = ""
    side: str = ""
    aimed: Sequence["Offer"] = ()  # the same attack, at each location


@dataclass(frozen=True, slots=True, kw_only=True)
class Control:
    ask: Ask[Any]
    offers: list[Offer] = field(default_factory=list)
    bands: list[Faces] = field(default_factory=list)
    entry: str = ""  # of a roll: "one" die, a "split" in two, a "keypad" tapped for each die, or "counts"
    reaches: list[Reach] = field(default_factory=list)
    things: dict[str, Thing] = field(default_factory=dict)  # all that the ask names, by id
    knights: tuple[str, ...] = ()  # the models of a Banner that is sighted
    sections: list[Section] = field(default_factory=list)  # of a long list to pick from
    ticked: tuple[str, ...] = ()
    layouts: list[Any] = field(default_factory=list)  # in their JSON form


def control_of(ask: Ask[Any], state: State, hooks: Hooks, *, odds: bool = True) -> Control:
    """`state` is the one that the ask's step has reached, as the viewer may see it."""
    if isinstance(ask, Roll):
        return Control(ask=ask, bands=_bands(ask), entry=_entry(ask))
    if isinstance(ask, Choose):
        return Control(ask=ask, offers=_offers(ask, state, hooks, odds))
    if isinstance(ask, Purchase):
        return Control(ask=ask, sections=sections_of(ask), ticked=already_ticked(ask))
    if isinstance(ask, Sighting):
        target = state.units.get(ask.target)
        knights = targets.models_of(target) if target else ()
        things = things_of(state, (*ask.models, *knights))
        return Control(ask=ask, reaches=reaches_of(ask, state), things=things, knights=knights * (len(knights) > 1))
    if isinstance(ask, Listing | Under):
        return Control(ask=ask, things=things_of(state, ask.among))
    if isinstance(ask, Passage):
        return Control(ask=ask, things=things_of(state, (*ask.models, *ask.underfoot, *ask.obstacles, *ask.hazards)))
    return Control(ask=ask, layouts=encode(list(ask.layouts)) if isinstance(ask, Lay) else [])


def things_of(state: State, ids: Sequence[str]) -> dict[str, Thing]:
    plain = {"terrain": "Terrain", "dangerous": "Dangerous terrain", "deadly": "Deadly terrain"}
    plain |= {piece.rule: piece.name for piece in reversed(state.table.terrain) if piece.rule}
    things = {}
    for each in ids:
        unit, name = state.units.get(unit_of(each)), state.name_of(each)
        things[each] = Thing(each, plain.get(each, name) if name == each else name, unit.side if unit else "")
    return things


def _bands(roll: Roll) -> list[Faces]:
    bands, shown = roll.meanings(), []
    for band, after in zip(bands, [*(each.lowest for each in bands[1:]), roll.sides + 1], strict=True):
        low, high = max(band.lowest, 1), min(after - 1, roll.sides)
        faces = "" if low > high else str(low) if low == high else f"{low}{DASH}{high}"
        label = band.label.removeprefix(f"{faces}: ")
        if label.replace("-", DASH) == faces:
            label, faces = faces, ""
        shown.append(Faces(band.lowest, label, faces))
    return shown


def _entry(roll: Roll) -> str:
    bands = len(roll.meanings())
    if roll.count == 1 or bands == 1:
        return "one"
    if bands == 2:
        return "split"
    return "keypad" if roll.count <= 2 or (bands > 4 and roll.count <= _MOST_TAPPED_ONE_BY_ONE) else "counts"


def reaches_of(ask: Sighting, state: State) -> list[Reach]:
    longest = hypot(state.table.width, state.table.depth)
    marks = [inches for inches in ask.ranges if 0 < inches < longest]
    bands = [
        Reach(f'{near:g}{DASH}{far:g}"' if near else f'to {far:g}"', (near + far) / 2, near, far)
        for near, far in zip([0, *marks], marks, strict=False)
    ]
    return [*bands, Reach(f'over {marks[-1]:g}"', marks[-1] + 0.25, marks[-1])] if marks else [Reach("Any range", 12)]


def _offers(ask: Choose, state: State, hooks: Hooks, odds: bool) -> list[Offer]:
    aimed = [option for option in ask.options if isinstance(option.value, Fire) and option.value.location]
    plain = [option for option in ask.options if not (isinstance(option.value, Fire) and option.value.location)]
    chances = _chances(replace(ask, options=plain), state, hooks) if odds else {}
    offers = []
    for option in plain:
        unit = state.units.get(unit_of(option.id))
        places = [
            Offer(each.id, each.label.removeprefix(f"{option.label}, at "), _to_hit(each, state, hooks))
            for each in aimed
            if each.id.startswith(f"{option.id} @")
        ]
        note = _to_hit(option, state, hooks) if isinstance(option.value, Fire) else option.note
        offers.append(
            Offer(option.id, option.label, note, chances.get(option.id, ""), unit.side if unit else "", places)
        )
    return offers


def _chances(ask: Choose, state: State, hooks: Hooks) -> dict[str, str]:
    if ask.topic not in ("weapon", "defence"):
        return {}
    from moderati.odds.prompts import option_odds  # it brings in NumPy

    return {option: preview.text for option, preview in option_odds(state, hooks, ask).items()}


def _to_hit(option: Option, state: State, hooks: Hooks) -> str:
    fire: Fire = option.value
    attacks = [attack for _, attack in attacks_of(fire, state, hooks)] or [fire.attack]
    profile = attack_profile(attacks[0], hooks, state.tables)
    if profile.lost:
        return f"The shot is lost to {profile.lost}"
    need = " and ".join(str(pool) for pool in profile.pools) if profile.rolls_to_hit else "no roll to hit"
    return f"S{profile.strength}, {need}"
