"""The odds to show beside the options of a game's "weapon" and "defence" asks."""

from dataclasses import replace
from typing import Any, NamedTuple

from moderati.battlefield.auras import auras_around
from moderati.engine.asks import Ask, Choose
from moderati.engine.effects import Hooks
from moderati.engine.situations import Attack, Defence, Hits
from moderati.engine.state import State
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.odds import dice
from moderati.odds.outcome import BannerOutcome, TitanOutcome, UnitOutcome, percent
from moderati.odds.voids import after_saves
from moderati.odds.volley import volley_odds
from moderati.rules.weapon_choice import Fire, attacks_of

_LEAST_MEAN = 0.05  # less would be shown as 0.0


class Preview(NamedTuple):
    text: str  # a short line for the option's button
    destroyed: float = 0.0
    shields_down: float = 0.0  # the chance that shields which are up now end collapsed
    shields_lost: float = 0.0  # levels, on average
    structure_lost: float = 0.0  # on average; a destroyed unit loses all that it had


def option_odds(state: State, hooks: Hooks, ask: Ask[Any]) -> dict[str, Preview]:
    """A preview by option id. Other asks, "cease" and attacks on what is no unit have none."""
    if not isinstance(ask, Choose) or ask.topic not in ("weapon", "defence"):
        return {}
    previews = {}
    for option in ask.options:
        if isinstance(option.value, Defence) and isinstance(titan := state.units.get(ask.unit), Titan):
            saves, hits = ask.about
            previews[option.id] = defence_preview(titan, saves, hits, hooks, option.value)
        elif isinstance(option.value, Fire) and not isinstance(target := option.value.attack.target, Fixture):
            outcome = volley_odds(target, _attacks(option.value, target, state, hooks), hooks, state.tables)
            previews[option.id] = _preview(target, outcome)
    return previews


def _attacks(fire: Fire, target: Unit, state: State, hooks: Hooks) -> list[Attack]:
    """Those that an option stands for, with what is known of the auras around the target's shields."""
    tags = auras_around(state, hooks, "save", target)
    attacks = [attack for _, attack in attacks_of(fire, state, hooks)]
    return [replace(each, shot=replace(each.shot, tags=each.shot.tags + tags)) for each in attacks]


def defence_preview(titan: Titan, saves: int, hits: Hits, hooks: Hooks, defence: Defence) -> Preview:
    after = after_saves(titan, hits, hooks, dice.as_array({saves: 1.0}), defence)
    down = dice.tidy(sum(chance for voids, chance in after.items() if not voids.on(titan).shield_save))
    lost = sum(chance * (voids.lost - titan.shields_lost) for voids, chance in after.items())
    if defence.burns_out:
        text = f"{percent(dice.tidy(1 - down))} to lose nothing, {percent(down)} to burn out for good"
    else:
        text = f"{percent(dice.tidy(1 - down))} to hold; loses {lost:.1f} levels on average"
    return Preview(text, shields_down=down, shields_lost=lost)


def _preview(target: Titan | Banner, outcome: UnitOutcome) -> Preview:
    # The last entry of `structure_left` is what the target has now.
    structure = max(len(outcome.structure_left) - 1 - outcome.mean_structure_left, 0)
    parts = [f"{percent(outcome.destroyed)} to destroy"] if outcome.destroyed else []
    down = levels = 0.0
    if isinstance(outcome, BannerOutcome):
        if (knights := len(target.standing) - outcome.mean_knights_left) >= _LEAST_MEAN:
            parts.append(f"{knights:.1f} Knights")
    elif isinstance(target, Titan):
        parts += _disabling(target, outcome)
        if target.shield_save:
            down = outcome.shields_down
            levels = max(len(outcome.shields_left) - 1 - target.shields_lost - outcome.mean_shields_left, 0)
            parts += [f"{percent(down)} to collapse shields"] if down else []
            parts += [f"{levels:.1f} shield levels"] if levels >= _LEAST_MEAN and outcome.unscathed == 1 else []
    if structure >= _LEAST_MEAN:
        parts.append(f"{structure:.1f} Structure")
    harmless = outcome.unscathed == 1 and not dice.tidy(levels)
    text = ", ".join(parts) or ("no effect" if harmless else "almost no effect")
    return Preview(text, outcome.destroyed, down, levels, structure)


def _disabling(target: Titan, outcome: TitanOutcome) -> list[str]:
    """Worth saying only of a Targeted Attack, which puts one working weapon at risk."""
    at_risk = [chance for index, chance in enumerate(outcome.disabled) if chance and index not in target.disabled]
    return [f"{percent(at_risk[0])} to disable"] if len(at_risk) == 1 else []
