"""`moderati odds`: the exact odds of a volley, or of a Titan's reactor and repairs."""

import json
import os
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moderati.cli.options import AsJson, HouseRulesFile
from moderati.errors import ModeratiError

if TYPE_CHECKING:
    from moderati.odds.query import Query, TerminalQuery
    from moderati.scenarios.house_rules import HouseRules

_SOURCE = "The command line"
_EXAMPLE = "moderati odds --attacker reaver --target warhound --range 14"


def _option(*names: str, kind: str = "", text: str) -> Any:
    return typer.Option(*names, metavar=kind or None, help=text, show_default=False)


_WEAPON = (
    "A weapon to fire, in order; repeatable. Add +drain, +maximal or @LOCATION, as in laser-blaster+drain@body."
    " Left out, the attacker's usual weapons."
)
_FACT = (
    "What a card needs to know; repeatable: near-forge, through-geyser, target-vented, target-fired, near-convoy,"
    " near-radiation, near-facility, forge-dread, in-conflagration. It brings its card or mission into play."
)


def odds(
    queries: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY]...", help="Query files, in place of the flags below.")
    ] = None,
    attacker: Annotated[str | None, _option("--attacker", "-a", kind="CHASSIS", text="Who fires.")] = None,
    weapons: Annotated[list[str] | None, _option("--weapon", "-w", kind="ID", text=_WEAPON)] = None,
    target: Annotated[str | None, _option("--target", "-t", kind="CHASSIS", text="Who is fired at.")] = None,
    distance: Annotated[str | None, _option("--range", "-r", kind="INCHES", text="From base to base.")] = None,
    arc: Annotated[str | None, _option("--arc", kind="ARC", text="The arc struck: front, flank or rear.")] = None,
    obscured: Annotated[int | None, _option(kind="N", text="The cover penalty, 0 to 2; 3 is out of sight.")] = None,
    defence: Annotated[str | None, _option(kind="HOW", text="none, voids-to-full or overload.")] = None,
    effects: Annotated[
        list[str] | None, _option("--effect", "-e", kind="ID", text="A card, mission or option in play. Repeatable.")
    ] = None,
    facts: Annotated[list[str] | None, _option("--fact", kind="ID", text=_FACT)] = None,
    darkness: Annotated[int | None, _option(kind="INCHES", text="Tunnel War: the lights are out; the 2D10.")] = None,
    shields_lost: Annotated[int | None, _option(kind="N", text="Shield levels that the target has lost.")] = None,
    structure_lost: Annotated[
        list[str] | None, _option(kind="WHERE=N", text="Its Structure lost, as in body=2; for a Banner, a number.")
    ] = None,
    critical: Annotated[list[str] | None, _option(kind="WHERE=N", text="Its Critical Damage, as in legs=1.")] = None,
    target_weapons: Annotated[
        list[str] | None, _option("--target-weapon", kind="ID", text="A weapon that it carries. Repeatable.")
    ] = None,
    disabled: Annotated[list[str] | None, _option(kind="ID", text="A weapon of its that is disabled.")] = None,
    knights: Annotated[int | None, _option(kind="N", text="The models in a target Banner.")] = None,
    attacker_knights: Annotated[int | None, _option(kind="N", text="The models in an attacking Banner.")] = None,
    heat: Annotated[int | None, _option(kind="N", text="The heat of the attacker, or of --titan.")] = None,
    rounds: Annotated[int | None, _option(kind="N", text="Fire the volley in each of so many rounds.")] = None,
    repairs: Annotated[bool, _option("--repairs", text="Between rounds the target repairs its shields.")] = False,
    advice: Annotated[bool, _option("--advice", text="Find the best order, aim, options and defence.")] = False,
    by_range: Annotated[bool, _option("--by-range", text="Show the odds at every range too.")] = False,
    titan: Annotated[
        str | None,
        _option(kind="CHASSIS", text="Ask about this Titan's reactor and repairs; the target's flags describe it."),
    ] = None,
    pushes: Annotated[int | None, _option(kind="N", text="With --titan: the pushes that it plans.")] = None,
    maximal_dice: Annotated[int | None, _option(kind="N", text="With --titan: Hit dice on Maximal Fire.")] = None,
    emergency: Annotated[bool, _option("--emergency", text="With --titan: Emergency Repairs.")] = False,
    needs: Annotated[
        list[str] | None, _option("--need", kind="REPAIR", text="With --titan: repairs that one roll must all pay for.")
    ] = None,
    house_rules: HouseRulesFile = None,
    as_query: Annotated[bool, _option("--as-query", text="Print the flags as a query file, to edit or keep.")] = False,
    as_json: AsJson = False,
) -> None:
    """Exact odds for a volley, or for a Titan's reactor and repairs.

    Try: moderati odds -a reaver -t warhound -r 14 --shields-lost 2 --advice
    """
    # The matrices are small: more threads would only add to the time that NumPy takes to load.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from moderati.odds import reader

    damage = {
        "weapons": target_weapons,
        "shields_lost": shields_lost,
        "structure_lost": _by_location("--structure-lost", structure_lost),
        "critical": _by_location("--critical", critical),
        "disabled": disabled,
    }
    setting = {"effects": effects, "facts": facts, "darkness": darkness}
    terminal = _given(pushes=pushes, maximal_dice=maximal_dice, emergency_repairs=emergency, needs=needs)
    volley = _given(
        attacker=_given(chassis=attacker, knights=attacker_knights, heat=None if titan else heat),
        weapons=weapons,
        target=_given(chassis=target, knights=knights, **({} if titan else damage)),
        range=distance,
        arc=arc,
        obscured=obscured,
        defence=defence,
        rounds=rounds,
        repairs=repairs,
    )
    if titan and (volley or advice or by_range):
        raise ModeratiError("--titan asks about a reactor and repairs, and goes with none of a volley's flags.")
    if terminal and not titan:
        raise ModeratiError("--pushes, --maximal-dice, --emergency and --need go with --titan CHASSIS.")
    data = volley | terminal | _given(titan=titan and _given(chassis=titan, heat=heat, **damage), **setting)
    if queries and (data or as_query):
        raise ModeratiError("Give either query files or the flags that describe a query, not both.")
    if not (queries or titan or (attacker and target and distance)):
        raise ModeratiError(f"Give query files, or --attacker, --target and --range, as in: {_EXAMPLE}")

    house = _house_rules(house_rules) if house_rules else None
    parse = reader.parse_terminal_query if titan else reader.parse_query
    asked = [reader.read_query(path, house) for path in queries] if queries else [parse(data, _SOURCE, house)]
    if as_query:
        print(json.dumps(data | ({"range": float(distance.rstrip('" '))} if distance else {}), indent=2))
        return
    for number, query in enumerate(asked):
        name = queries[number] if queries else ""
        if as_json:
            print(json.dumps(_given(file=name) | _as_json(query, advice, by_range)))
        else:
            from moderati.cli.odds_report import report

            report(query, name if len(asked) > 1 else "", advice=advice, ranges=by_range)


def _house_rules(path: str) -> "HouseRules":
    from moderati.scenarios.house_rules import read_house_rules

    return read_house_rules(path)


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value or (value == 0 and value is not False)}


def _by_location(flag: str, entries: list[str] | None) -> dict[str, object] | int | str | None:
    pairs = [pair.partition("=") for entry in entries or () for pair in entry.split(",")]
    if len(pairs) == 1 and pairs[0][0].isdecimal() and not pairs[0][1]:
        return _figure(pairs[0][0])
    found: dict[str, object] = {}
    for where, sign, count in pairs:
        if not sign or (where := where.strip().lower()) in found:
            raise ModeratiError(f"{flag}: name each location once, as in head=1,body=2.")
        found[where] = _figure(count)
    return found


def _figure(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 10 else text


def _as_json(query: "Query | TerminalQuery", advice: bool, ranges: bool) -> dict[str, Any]:
    from moderati.odds import answers
    from moderati.odds.advice import advise
    from moderati.odds.query import TerminalQuery
    from moderati.odds.ranges import by_range

    if isinstance(query, TerminalQuery):
        return answers.terminal_answer(query).as_json()
    found = answers.answer(query).as_json()
    if advice:
        found["advice"] = answers.advice_json(advise(query))
    if ranges:
        found["by_range"] = [
            {"beyond": band.beyond, "up_to": band.up_to, **answers.outcome_json(band.outcome)}
            for band in by_range(query)
        ]
    return found
