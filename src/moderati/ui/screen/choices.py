"""Choices that are made on the map, or that need more than a list: units, orders and targets."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from moderati.armoury.traits import title
from moderati.engine.asks import Ask, Choose, Option, Pick
from moderati.engine.situations import CommandCheck
from moderati.engine.state import State
from moderati.engine.table import Terrain
from moderati.engine.units import Banner, Titan, Unit
from moderati.engine.view import View
from moderati.games.screen.preview import bearings, rehearsal, weapon_ask
from moderati.render.text import inches
from moderati.rules import command, targets
from moderati.rules.log_text import counted
from moderati.ui.controls import Control, Offer, control_of
from moderati.ui.screen.field import Spot, spots_of
from moderati.ui.screen.names import with_short_names

_COVER = ("in the open", "a quarter hidden", "half hidden", "out of sight")


class Sizing(NamedTuple):
    """How the guns of a "target" ask stand to one enemy."""

    summary: str
    offers: list[Offer]  # the guns that bear, with their odds
    refused: list[Option]


def _things(option: Option) -> Iterator[str]:
    """The ids on the map that an option may stand for."""
    if isinstance(option.value, list):
        yield from (each.id for each in option.value if isinstance(each, Titan | Banner))
    elif isinstance(option.value, Terrain):
        yield option.value.id
    else:
        yield option.id


def answer_spots(state: State, ask: Ask[Any] | None) -> list[Spot]:
    """The spots that each stand for one option. A Titan that is in several possible squadrons stands for none."""
    if not isinstance(ask, Choose | Pick):
        return []
    named = [(thing, option.id) for option in ask.options for thing in _things(option)]
    things = [thing for thing, _ in named]
    return [
        spot._replace(answer=answer)
        for thing, answer in named
        if things.count(thing) == 1
        for spot in spots_of(state, thing)
    ]


def option_control(view: View, ask: Ask[Any]) -> Control:
    """A list of one's own units need not say whose they are."""
    control, state = control_of(ask, view.state, view.hooks), view.state
    if any(offer.side not in ("", ask.side) for offer in control.offers):
        return control
    own = state.units_of(ask.side) if ask.side else []
    offers = [offer._replace(label=with_short_names(offer.label, own), side="") for offer in control.offers]
    return replace(control, offers=offers)


def orderable(ask: Choose) -> list[Unit]:
    return list({option.value[0].id: option.value[0] for option in ask.options if option.value}.values())


def order_control(view: View, ask: Choose, unit: Unit) -> Control:
    """One unit's orders, each with what its Command check needs."""
    tags = tuple(rehearsal(view).tape.auras("command", unit))
    offers = []
    for option in ask.options:
        if option.value and option.value[0].id == unit.id:
            order = option.value[1]
            need = command.passes_on(CommandCheck(unit, "order", order, tags=tags), view.hooks)
            offers.append(Offer(option.id, f"{title(order)}, on {need}+" if need <= 10 else title(order), option.note))
    return Control(ask=ask, offers=offers)


def target_control(view: View, ask: Choose) -> Control:
    """The targets, nearest first, each with its range and cover, and how many of the guns bear."""
    step, plain = rehearsal(view), control_of(ask, view.state, view.hooks)
    unit, notes, distances = step.state.units[ask.unit], {}, {}
    for option in ask.options:
        if option.value and (found := bearings(step, unit, option.value, ask.about)):
            count, shot = sum(not each.refusal for each in found), found[0].shot
            distances[option.id] = shot.distance
            notes[option.id] = f"{inches(shot.distance)}, {_COVER[shot.sight.obscured]}; {counted(count, 'weapon')}"
    offers = sorted(plain.offers, key=lambda offer: distances.get(offer.id, inf))
    return replace(plain, offers=[offer._replace(note=notes.get(offer.id, "")) for offer in offers])


def sizing(view: View, ask: Choose, target_id: str) -> Sizing | None:
    step = rehearsal(view)
    unit = step.state.units[ask.unit]
    target = next((each for each in targets.enemy_targets(step, unit) if each.id == target_id), None)
    if target is None or not (found := bearings(step, unit, target, ask.about)):
        return None
    shot = next((each for each in found if not each.refusal), found[0]).shot
    summary = f"{inches(shot.distance)} away, {_COVER[shot.sight.obscured]}"
    summary += f"; you face its {shot.arc}." if isinstance(target, Titan) else "."
    if (weapons := weapon_ask(step, unit, target, ask.about)) is None:
        return Sizing(summary, [], [Option(each.gun.key, each.gun.weapon.name, each.refusal) for each in found])
    offers = control_of(weapons, step.state, step.hooks).offers
    return Sizing(summary, [offer for offer in offers if offer.id != weapons.decline], list(weapons.refused))
