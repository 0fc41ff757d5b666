"""The reactor, repairs, and the three tables of results, each written out from the rows in force."""

from collections.abc import Callable, Iterator, Sequence

from moderati.engine.rule_tables import Row, RuleTables
from moderati.rules import catastrophe, reactor, repairs
from moderati.rules.attack_profile import CLOSE
from moderati.rules.default_tables import default_tables
from moderati.rules.log_text import listed
from moderati.scenarios.reference.article import Article, by_switch, origin, rule

_PROVISIONAL = "PROVISIONAL: we could not check this table against the rulebook, so its figures and effects are ours."
_REPLACED = "This table is from your house rules."


def reactor_rules(tables: RuleTables) -> Iterator[Article]:
    faces = listed(f"{face} on {reactor.REACTOR_DIE.count(face)}" for face in reactor.HEAT)
    yield rule(
        "reactor",
        "Pushing the reactor",
        "Roll the Reactor die, and move the marker one hole along the track for each point of heat.",
        {
            "Reactor die": f"Of its six faces, it shows {faces}. The Machine Spirit face is "
            f"{reactor.HEAT[reactor.SPIRIT]} heat, and may wake the spirit.",
            "Heat": "Green and yellow holes are safe. On orange or red the Titan suffers a Reactor Overload.",
            "The last hole": by_switch(
                tables,
                "push-from-last-hole",
                "A Titan there cannot push, so it has no boost, Draining weapon or Voids to Full.",
                "A Titan there may still push.",
            ),
            "Excess heat": f"Each point past the last hole is a Strength {reactor.OVERFLOW_STRENGTH} hit to the Body, "
            "with no shield save.",
        },
    )
    actions = {
        "vent": "Lose 1 heat.",
        "raise": "Move the shield marker one hole back.",
        "reignite": "Move the marker off X, to the last working hole. Nothing else restores collapsed shields.",
        "critical": "Lower one location's Critical Damage by a level.",
    }
    yield rule(
        "reactor",
        "Repair rolls",
        "In Damage Control a Titan rolls a D6 for each Servitor Clade. Each die buys one repair whose number it meets.",
        {
            **{repairs.NAMES[action]: f"On {need}+. {actions[action]}" for action, need in repairs.COSTS.items()},
            "Repair a weapon": "On the number on its card. A disabled weapon works again.",
            "Limits": "Repairs may repeat, but dice never add together or carry over. Structure points never return.",
        },
        aliases=("damage control phase",),
    )
    yield from _tables(tables)


def _tables(tables: RuleTables) -> Iterator[Article]:
    dice = listed(f"a D{sides} on {colour}" for colour, sides in reactor.OVERLOAD_DIE.items())
    yield rule(
        "table",
        "Reactor Overload",
        f"Before a Titan repairs in Damage Control it rolls {dice}. These hits allow no shield saves.",
        _results(tables, "reactor_overload", max(reactor.OVERLOAD_DIE.values()), _overload),
    )
    yield rule(
        "table",
        "Machine Spirit",
        "On the Reactor die's Machine Spirit face, make a Command check. If it fails the spirit awakens: the action "
        "that the push was for is lost, and the Titan rolls a D6 here.",
        {
            **_results(tables, "machine_spirit", 6, _spirit),
            "The lost action": "A move is lost whole, with its turns and any Charge attack. An attack is lost, and no "
            "Limited use is spent. For Voids to Full, save with no re-rolls, and roll here after the enemy's attack.",
        },
    )
    yield rule(
        "reactor",
        "Corrupted Titans and Psi-Titans",
        "Each rolls on a table of its own in place of the Machine Spirit's. We give the roll; its result is not "
        "enforced, so look it up in your book.",
        {
            "Awakened Entity": "A Corrupted Titan is at -1 on Command checks, or -2 with an Additional Mutation. When "
            "its spirit awakens it rolls a D6.",
            "Psychic Manifestation": "A Psi-Titan rolls on every Machine Spirit face, with no Command check: a D6, or "
            'a D10 if it has Critical Damage or a Corrupted Titan is within 6".',
        },
    )
    bonuses = listed(f"+{bonus} on {colour}" for colour, bonus in catastrophe.REACTOR_BONUS.items())
    yield rule(
        "table",
        "Catastrophic Damage",
        f"Critical Damage past a location's top level destroys the Titan. Roll a D10, with {bonuses}.",
        {
            **_results(tables, "catastrophic_damage", 10 + max(catastrophe.REACTOR_BONUS.values()), _catastrophe),
            "Falling": f"It falls in a random direction, along a strip as wide as its base that reaches "
            f"{_reach(tables.fall)}. Each unit touched takes {_hits(tables.fall)}, with no shield saves. "
            "Then remove it.",
        },
        aliases=("engine kill", "explosion"),
    )


def _results(tables: RuleTables, name: str, highest: int, effect: Callable[[Row, RuleTables], str]) -> dict[str, str]:
    rows: Sequence[Row] = getattr(tables, name)
    points = {"Source": _PROVISIONAL if rows == getattr(default_tables(), name) else _REPLACED}
    for row, end in zip(rows, [*(each.roll - 1 for each in rows[1:]), highest], strict=True):
        rolls = f"{row.roll}-{end}" if end > row.roll else str(row.roll)
        points[f"{rolls}, {_name(row)}"] = effect(row, tables)
    return points


def _name(row: Row) -> str:
    return row.result.replace("-", " ").title()


def _hits(row: Row) -> str:
    strength = f"Strength {row.strength}" if row.strength else "Strength equal to the Titan's Scale"
    return f"{row.hits} {'hit' if row.hits == '1' else 'hits'} at {strength}"


def _reach(row: Row) -> str:
    share = {0.5: "half ", 1: ""}.get(row.reach, f"{row.reach:g} times ")
    return f"{share}the Titan's Scale in inches"


def _overload(row: Row, _: RuleTables) -> str:
    if row.result in catastrophe.RESULTS:
        return f"The Titan is destroyed, as by {_name(row)} on the Catastrophic Damage table."
    if row.result == "shields-collapse":
        return f"Its void shields collapse. Only if they are already down, the Body takes {_hits(row)} instead."
    return f"The Body takes {_hits(row)}."


def _spirit(row: Row, _: RuleTables) -> str:
    turns = "It turns toward the nearest enemy, as far as its default Manoeuvre allows"
    return {
        "belligerent": "Nothing more happens.",
        "haughty": "It also loses its order, unless that is Shutdown.",
        "stalwart": "It makes a Repair roll at once.",
        "impetuous": f'{turns}, and is then forced {row.distance}" straight ahead.',
        "wrathful": f"{turns}, and fires one random weapon at the nearest enemy that it can attack.",
    }[row.result]


def _catastrophe(row: Row, tables: RuleTables) -> str:
    skill = f"{tables.figures['wild-fire-skill']}+ {origin(tables, 'wild-fire-skill')}"
    explodes = (
        f'It explodes, and is removed. Each unit within {_reach(row)} takes {_hits(row)}. Those within {CLOSE}" have '
        "no shield saves."
    )
    return {
        "silenced": "It stays where it stands, as Blocking terrain.",
        "laid-low": f'It staggers {row.distance}" in a random direction, and falls.',
        "wild-fire": "It turns to a random facing. Each working weapon fires at the nearest unit that it can, friend "
        f"or foe, hitting on {skill}. Then it falls.",
        "magazine-detonation": explodes,
        "catastrophic-meltdown": explodes,
    }[row.result]
