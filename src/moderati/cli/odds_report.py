"""The odds as bars in a terminal. It is plain text, since loading Rich would take longer than the odds do."""

import sys
import textwrap

from moderati.cli.output import plain_width
from moderati.engine.situations import Repair
from moderati.odds import phrasing
from moderati.odds.advice import Advice, advise
from moderati.odds.answers import Answer, TerminalAnswer, answer, terminal_answer
from moderati.odds.comparison import loadout, side_by_side
from moderati.odds.counted import RuleNote
from moderati.odds.goals import goal_for
from moderati.odds.outcome import percent
from moderati.odds.query import Query, TerminalQuery
from moderati.odds.ranges import by_range
from moderati.render.text import printable
from moderati.rules.log_text import counted
from moderati.rules.repairs import repair_roll

_LONGEST_BAR = 40
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def report(query: Query | TerminalQuery, title: str, *, advice: bool, ranges: bool) -> None:
    if title:
        print(f"== {printable(title)} ==")
    if isinstance(query, TerminalQuery):
        _terminal(terminal_answer(query))
    else:
        _volleys(found := answer(query))
        if found.versus:
            _comparison(found, found.versus)
        if ranges:
            bands = [(f'{band.beyond:g}-{band.up_to:g}"', band.outcome) for band in by_range(query)]
            goal, chance = goal_for(query.target, [outcome for _, outcome in bands])
            _bars(f"The chance to {goal}, by range", [(label, chance(outcome)) for label, outcome in bands])
        if advice:
            _advice(advise(query))
    if title:
        print()


def _say(text: str, indent: int = 0, hang: int = 2) -> None:
    print(textwrap.fill(text, plain_width(), initial_indent=" " * indent, subsequent_indent=" " * (indent + hang)))


def _bar(chance: float, length: int) -> str:
    whole, part = divmod(round(chance * length * 8), 8)
    try:
        _EIGHTHS.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return "#" * round(chance * length)
    return _EIGHTHS[-1] * whole + _EIGHTHS[part]


def _bars(heading: str, bars: phrasing.Bars) -> None:
    if not bars:
        return
    print()
    _say(heading)
    labels = max(24, *[len(label) for label, _ in bars])
    length = max(min(plain_width() - labels - 11, _LONGEST_BAR), 0)
    for label, chance in bars:
        print(f"  {label:<{labels}} {percent(chance):>6} {_bar(chance, length)}".rstrip())


def _notes(rules: tuple[RuleNote, ...], warnings: tuple[str, ...]) -> None:
    for heading, notes in phrasing.rule_groups(rules):
        _say(f"{heading}: {', '.join(map(phrasing.rule_label, notes))}")
    for warning in warnings:
        _say(f"Warning: {warning}")


def _comparison(first: Answer, second: Answer) -> None:
    print()
    _say(f"A is {loadout(first)}")
    _say(f"B is {loadout(second)}")
    for line in phrasing.corrections(second.volleys[0][0].attack.attacker):
        _say(line)
    _notes(
        tuple(note for note in second.rules if note not in first.rules),
        tuple(warning for warning in second.warnings if warning not in first.warnings),
    )
    for label, one, other, difference in [("", "A", "B", "B - A"), *side_by_side(first, second)]:
        print(f"  {label:<30} {one:>7} {other:>7} {difference:>7}")


def _volleys(found: Answer) -> None:
    query, outcome = found.query, found.outcome
    _say(f"Target: {query.target.name} ({phrasing.condition(query.target)})")
    for line in phrasing.terms(query):
        _say(line)
    for volley in found.volleys:
        _say(phrasing.situation(volley[0].attack))
        for number, fired in enumerate(volley, 1):
            _say(f"{number}. {phrasing.weapon_label(fired.attack)}: {phrasing.roll_line(fired)}", 2, 3)
    _notes(found.rules, found.warnings)
    _bars("Outcome", phrasing.headlines(query.target, outcome))
    name, mean, spread = phrasing.spread(outcome)
    _bars(f"{name}: {mean:.1f} on average", spread)
    _bars("Alive, with new damage", phrasing.wounds(query.target, outcome))
    for volley, reactor in zip(found.volleys, found.reactors, strict=True):
        if reactor:
            _bars(f"{volley[0].attack.attacker.name}'s reactor after one volley", phrasing.reactor_bars(reactor))
    if found.defence_reactor:
        _bars("The target's reactor after one Voids to Full", phrasing.reactor_bars(found.defence_reactor))


def _advice(advice: Advice) -> None:
    print()
    _say(f"Advice, by the chance to {advice.goal} in one volley (now {percent(advice.chance)})")
    for tip, cost in advice.costed_tips:
        _say(f"{'Change' if tip.change else 'Keep':<6} {phrasing.points(tip.gain):>13}  {tip.text} {cost.text}", 2, 22)
    if advice.plan_chance > advice.chance:
        plan = ", then ".join(map(phrasing.weapon_label, advice.plan))
        _say(f"Best found, at {percent(advice.plan_chance)}: {plan}. {advice.plan_cost.text}", 2)


def _terminal(found: TerminalAnswer) -> None:
    query, titan = found.query, found.query.titan
    _say(f"{titan.name} ({titan.heat} heat, {phrasing.condition(titan)})")
    if cards := phrasing.in_play(query.hooks):
        _say(f"In play: {cards}")
    for line in phrasing.corrections(titan):
        _say(line)
    _notes(found.rules, found.warnings)
    if query.pushes or query.maximal_dice:
        _bars("The reactor afterwards", phrasing.reactor_bars(found.reactor))
        _bars(f"Heat: {found.reactor.mean_heat:.1f} on average", phrasing.heat_bars(titan, found.reactor))
    elif not found.repairs:
        _say("It has nothing to repair. Plan pushes with --pushes, or give it heat or damage.")
    dice = repair_roll(Repair(titan, query.repair_tags), query.hooks).dice
    roll = f"{counted(dice, 'Servitor Clade')}{', +1 on each' * query.emergency_repairs}"
    for repair in found.repairs:
        _bars(f"{repair.label} on {repair.need}; {roll}", phrasing.repair_bars(repair))
    if found.all_needs is not None:
        _bars(f"One roll pays for {', '.join(query.needs)}", [("All of them", found.all_needs)])
