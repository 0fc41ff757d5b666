"""The odds in words, for the terminal and the page alike."""

from collections.abc import Sequence

from moderati.abilities import by_hand
from moderati.engine.effects import Hooks
from moderati.engine.situations import Attack
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.odds.counted import COUNTED, NO_EFFECT, NOT_COUNTED, RuleNote
from moderati.odds.landing import Shooting
from moderati.odds.outcome import BannerOutcome, FixtureOutcome, Outcome, TitanOutcome
from moderati.odds.query import Query
from moderati.odds.reactor import ReactorOutcome
from moderati.odds.repairs import RepairOdds
from moderati.odds.targets import FixtureTarget, Target
from moderati.rules.attack import location_name
from moderati.rules.log_text import counted
from moderati.rules.shields import NO_DEFENCE

Bars = list[tuple[str, float]]

_RULE_HEADINGS = {COUNTED: "Counted", NOT_COUNTED: "Not counted", NO_EFFECT: "No effect on these odds"}


def points(gain: float) -> str:
    figure = f"{100 * gain:.1f}"
    return f"+{figure} points" if float(figure) else "no difference"


def weapon_label(attack: Attack) -> str:
    manner = [trait.title() for trait in attack.weapon.needs_draining if attack.drain]
    manner += ["Maximal Fire"] if attack.maximal else []
    manner += [f"at {location_name(attack)}"] if attack.location else []
    name = f"{attack.copies} x {attack.weapon.name}" if attack.copies > 1 else attack.weapon.name
    return f"{name} ({', '.join(manner)})" if manner else name


def roll_line(fired: Shooting) -> str:
    """The dice, and why they need what they do."""
    attack, profile, batches, _ = fired
    if not batches:
        return "scores nothing"
    if profile.scatters:
        roll = f"{counted(profile.dice, 'marker')}, scattered by {profile.scatters}"
    elif not profile.rolls_to_hit:
        roll = counted(profile.dice, "automatic hit")
    else:
        rolled = [f"{attack.copies}D3" if attack.copies > 1 else "D3"] if "smash" in profile.traits else []
        count = "+".join([*rolled, *([str(profile.dice)] if profile.dice or not rolled else [])])
        roll = f"{count} {'die' if count == '1' else 'dice'} on {profile.pools[0].need}"
    strength = "Warp" if "warp" in profile.traits else f"Strength {profile.strength}"
    return f"{roll}; {fired.mean_hits:.1f} hits on average, {strength}"


def condition(unit: Target) -> str:
    if isinstance(unit, FixtureTarget):
        if unit.armour:
            return f'Armour {unit.armour}, {unit.size[0]:g}" by {unit.size[1]:g}"'
        return f"{unit.structure - unit.structure_lost} Structure" if unit.structure > 1 else "a Battlefield Asset"
    if isinstance(unit, Banner):
        lost = f", {unit.structure_lost} Structure lost" if unit.structure_lost else ""
        return counted(len(unit.standing), "model") + lost
    levels = len(unit.chassis.void_shields) - 1 - unit.shields_lost
    parts = [counted(levels, "shield level") if levels else "shields down"]
    for location, lost_here in unit.structure_lost.items():
        harm = [f"-{lost_here}"] if lost_here else []
        harm += [f"critical {unit.critical[location]}"] if unit.critical[location] else []
        parts += [f"{location.title()} {' '.join(harm)}"] if harm else []
    return ", ".join(parts)


def headlines(target: Target, outcome: Outcome) -> Bars:
    """The chances that players ask for first. They overlap, so they do not add up to 1."""
    bars = [("Destroyed", outcome.destroyed)]
    if isinstance(outcome, FixtureOutcome):
        damaged = [("Stands, damaged", sum(outcome.structure_left[:-1]))] if len(outcome.structure_left) > 2 else []
        return [*bars, *damaged, ("Unscathed", outcome.unscathed)]
    if isinstance(outcome, BannerOutcome):
        bars += [("Loses a model or more", 1 - outcome.knights_left[-1])]
        return [*bars, ("Unscathed", outcome.unscathed)]
    assert isinstance(target, Titan)
    bars += [("Alive, Compromised", outcome.compromised), ("Alive, shields down", outcome.shields_down)]
    rare = [("Alive, shields burnt out", outcome.shields_burnt_out), ("Alive, shut down", outcome.shut_down)]
    if target.shields_lost < len(outcome.shields_left) - 2:  # with one level left it would repeat "shields down"
        rare.insert(0, ("Alive, shields weakened", sum(outcome.shields_left[1 : -1 - target.shields_lost])))
    return [*bars, *[bar for bar in rare if bar[1]], ("Hull untouched", outcome.unscathed)]


def spread(outcome: Outcome) -> tuple[str, float, Bars]:
    """What is left of the target: its name, its mean, and the chance of each amount, most first."""
    if isinstance(outcome, FixtureOutcome) and len(outcome.structure_left) <= 2:
        return "Structure left", outcome.mean_structure_left, []  # it stands or it falls
    if not isinstance(outcome, BannerOutcome):
        name, mean, chances = "Structure left", outcome.mean_structure_left, outcome.structure_left
    else:
        name, mean, chances = "Models left", outcome.mean_knights_left, outcome.knights_left
    bars = [(str(count), chance) for count, chance in enumerate(chances) if chance]
    return name, mean, [*reversed(bars), *([("Destroyed", outcome.destroyed)] if outcome.destroyed else [])]


def wounds(target: Target, outcome: Outcome) -> Bars:
    """What a Titan that survives may have newly suffered."""
    if not (isinstance(target, Titan) and isinstance(outcome, TitanOutcome)):
        return []
    bars = [
        (f"Critical: {location.title()}", sum(levels[target.critical[location] + 1 :]))
        for location, levels in outcome.critical.items()
    ]
    bars += [
        (f"Disabled: {weapon.name}", chance)
        for index, (weapon, chance) in enumerate(zip(target.weapons, outcome.disabled, strict=True))
        if index not in target.disabled
    ]
    return [bar for bar in bars if bar[1]]


def reactor_bars(outcome: ReactorOutcome) -> Bars:
    bars = [("Ends on orange", outcome.orange), ("Ends on red", outcome.red), ("Spirit awakens", outcome.awakened)]
    rare = [("Heat burns the Body", outcome.overflow), ("Loses shield levels", 1 - outcome.shields_lost[0])]
    return [*bars, *[bar for bar in rare if bar[1]]]


def heat_bars(titan: Titan, outcome: ReactorOutcome) -> Bars:
    holes = enumerate(zip(titan.chassis.reactor, outcome.heat, strict=True))
    return [(f"{heat} ({colour})", chance) for heat, (colour, chance) in holes if chance]


def repair_bars(repair: RepairOdds) -> Bars:
    unit = {"reignite": "level", "raise": "level"}.get(repair.action, "repair")
    return [(f"{counted(count, unit)} or more", chance) for count, chance in enumerate(repair.at_least, 1)]


def situation(attack: Attack) -> str:
    shot = attack.shot
    cover = ("", ", in cover", ", in heavy cover", ", out of sight")[shot.sight.obscured]
    arc = f", in its {shot.arc}" if isinstance(attack.target, Titan) else ""
    return f'{attack.attacker.name} at {shot.distance:g}"{arc}{cover}'


def in_play(hooks: Hooks) -> str:
    """The cards. Army rules are named apart, with whether they count."""
    return ", ".join(effect.name for effect in hooks.effects if not effect.owned)


def rule_groups(notes: Sequence[RuleNote]) -> list[tuple[str, list[RuleNote]]]:
    groups = [(heading, [n for n in notes if n.status == status]) for status, heading in _RULE_HEADINGS.items()]
    return [group for group in groups if group[1]]


def rule_label(note: RuleNote) -> str:
    return f"{note.name} ({', '.join(note.owners)})"


def correction_list(unit: Unit | Fixture) -> str:
    amounts = {what: by_hand.amount(unit, what) for what in by_hand.CORRECTIONS}
    return ", ".join(by_hand.describe(what, number) for what, number in amounts.items() if number)


def corrections(*units: Unit | Fixture) -> list[str]:
    """A line for each unit whose rolls are corrected by hand."""
    return [*{f"By hand, for {unit.name}: {text}": None for unit in units if (text := correction_list(unit))}]


def terms(query: Query) -> list[str]:
    """What holds for all of a query's volleys."""
    lines = [f"In play: {in_play(query.hooks)}"] if in_play(query.hooks) else []
    lines += corrections(*[volley[0].attacker for volley in query.volleys], query.target, *query.mates)
    striking = [volley[0].attacker.name for volley in query.volleys if volley[0].armour_bonus]
    lines += [f"Coordinated Strike: {', '.join(striking)}"] if striking else []
    lines += [f"Shields merged with: {mate.name} ({condition(mate)})" for mate in query.mates]
    lines += [f"Defence: {query.defence.label}"] if query.defence != NO_DEFENCE else []
    repairs = "with its shields repaired" if query.repairs and isinstance(query.target, Titan) else "with no repairs"
    return lines + ([f"For {query.rounds} rounds, {repairs} in between"] if query.rounds > 1 else [])
