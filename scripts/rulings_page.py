"""Writes docs/players/rulings.md from the rulings, tables and profiles that the package itself uses."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from moderati.armoury import catalogue
from moderati.engine.dice import title
from moderati.engine.rule_tables import Row
from moderati.scenarios import reference
from moderati.scenarios.cards.extra import EXTRA_CARDS
from moderati.scenarios.house_rules.tables import our_tables
from moderati.scenarios.options.confined_tunnels import OWN_ROLL
from moderati.scenarios.rulings import Ruling, all_rulings, core_rulings

PAGE = Path(__file__).parent.parent / "docs" / "players" / "rulings.md"

_HEAD = """\
# Rulings and unconfirmed figures

Moderati was written without the core rulebook, and from mission texts that had lost their pictures. This page lists
every place where we had to choose a reading, and every figure that we could not confirm. Do not take any of it for
the printed game. If you own the books, [house rules](house-rules.md) let you replace everything under Unconfirmed
figures, and flip the rulings that name a switch.

It is generated: run `python scripts/rulings_page.py` after changing a ruling.

- [Core rulings](#core-rulings)
- [Cards, missions and optional rules](#cards-missions-and-optional-rules)
- [Unconfirmed figures](#unconfirmed-figures)"""

_TABLES = {
    "reactor_overload": "Reactor overload: a D6 on orange, and a D10 on red",
    "machine_spirit": "Awakened Machine Spirit: a D6",
    "catastrophic_damage": "Catastrophic Damage: a D10, +1 on orange and +3 on red",
}


def page() -> str:
    parts = [_HEAD, "## Core rulings", *_by_topic(core_rulings()), "## Cards, missions and optional rules"]
    unprinted = {"", *(card.id for card in EXTRA_CARDS)}
    parts += [*_by_topic(ruling for ruling in all_rulings() if ruling.rule not in unprinted), "## Unconfirmed figures"]
    return "\n\n".join([*parts, *_provisional(), *_maps(), *_profiles()]) + "\n"


def _by_topic(rulings: Iterable[Ruling]) -> Iterator[str]:
    for topic, of_topic in groupby(rulings, key=lambda ruling: ruling.topic):
        yield f"### {topic}"
        texts: dict[str, list[str]] = {}
        for each in of_topic:
            texts.setdefault(each.name, []).append(
                f"{each.text} Switch: `{each.switch}`." if each.switch else each.text
            )
        if len(texts) > 1 and len({tuple(each) for each in texts.values()}) == 1:
            texts = {"All of them": next(iter(texts.values()))}
        lines = [f"- **{name}.** {' '.join(each)}" for name, each in texts.items()]
        yield "\n".join(lines)


def _grid(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    head = list(head)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows))


def _effect(row: Row) -> str:
    parts = [f"{row.hits} at Strength {row.strength or 'equal to its Scale'}"] if row.hits != "0" else []
    parts += [f'reaching {row.reach:g}" for each point of Scale'] if row.reach else []
    parts += ["only if they are already down"] if row.result == "shields-collapse" else []
    return ", ".join([*parts, f'a move of {row.distance}"'] if row.distance != "0" else parts)


def _provisional() -> Iterator[str]:
    tables = our_tables()
    for key, heading in _TABLES.items():
        yield f"### {heading}"
        rows = [(row.roll, title(row.result), _effect(row)) for row in getattr(tables, key)]
        yield _grid(("From", f"Result (`{key}`)", "Hits and distances"), rows)
    yield f"Hits from a fall (`fall`): {_effect(tables.fall)}."
    yield "### Other figures"
    yield _grid(("`[figures]`", "Ours"), [(f"`{k}`", value) for k, value in tables.figures.items() if k != OWN_ROLL])
    yield "### Stratagem costs"
    yield "They differ between printings."
    by_cost = groupby(
        sorted(tables.stratagem_costs, key=tables.stratagem_costs.__getitem__), tables.stratagem_costs.get
    )
    yield _grid(("Points", "`[stratagem_costs]`"), [(cost, _keys(ids)) for cost, ids in by_cost])


def _maps() -> Iterator[str]:
    yield "### Maps"
    cards = ", ".join(entry.name for entry in reference.entries("map"))
    yield (
        f"Every map is reconstructed from its measures: {cards}, and those of all the missions. No measures survive "
        "for "
        'Beast Nest, Frozen Wasteland or Tunnel War, so their zones are 12" deep. `moderati house-rules` prints each '
        "shape."
    )


def _keys(keys: Iterable[str]) -> str:
    return ", ".join(f"`{key}`" for key in keys)


def _profiles() -> Iterator[str]:
    yield "### Units and weapons"
    yield (
        "These are guessed, or their sources disagree. For `detonation`, house rules give `disabled` and "
        "`heavy_detonation`. `height_in` is used only for drawing, and has no key."
    )
    rows = []
    for chassis in map(catalogue.chassis, catalogue.CHASSIS_IDS):
        weapons: dict[str, list[str]] = {}
        for weapon in catalogue.weapons(chassis.id):
            for figure in weapon.estimated:
                weapons.setdefault(figure, []).append(weapon.name)
        doubts = "<br>".join(f"`{figure}`: {', '.join(dict.fromkeys(names))}" for figure, names in weapons.items())
        rows.append((chassis.name, _keys(chassis.estimated), doubts))
    yield _grid(("Unit", "Its own figures", "Its weapons' figures"), rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
