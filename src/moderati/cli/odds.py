"""`moderati odds`: the exact odds of a volley, or of a Titan's reactor and repairs."""

import json
import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moderati.cli.odds_flags import SOURCE, Flags, by_flag
from moderati.cli.options import AsJson, HouseRulesFile, house_rules_from, option
from moderati.errors import ModeratiError

if TYPE_CHECKING:
    from moderati.armoury.force import Force
    from moderati.odds.query import Query, TerminalQuery
    from moderati.scenarios.house_rules import HouseRules

_EXAMPLE = "moderati odds --attacker reaver --target warhound --range 14"

Queries = Annotated[list[str] | None, typer.Argument(metavar="[QUERY...]", help="Query files, in place of the flags.")]


def odds(
    *,
    queries: Queries = None,
    flags: Flags,
    advice: Annotated[bool, option("--advice", text="Find the best order, aim, options and defence.")] = False,
    by_range: Annotated[bool, option("--by-range", text="Show the odds at every range too.")] = False,
    house_rules: HouseRulesFile = None,
    as_query: Annotated[bool, option("--as-query", text="Print the flags as a query file, to edit or keep.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of a volley, a push or a repair.

    Examples:
      moderati odds -a reaver -t warhound -r 14 --shields-lost 2 --advice
      moderati odds -a axiom:1 --then axiom:4 -t hell-forge -r 11 --rounds 3
      moderati odds --titan reaver --heat 2 --pushes 2
    """
    # The matrices are small: more threads would only add to the time that NumPy takes to load.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from moderati.odds.reader import read_query

    data = flags.query()
    if flags.titan and (advice or by_range):
        raise ModeratiError("--advice and --by-range are for a volley, and do not go with --titan.")
    if queries and (data or as_query):
        raise ModeratiError("Give either query files or the flags that describe a query, not both.")
    if not (queries or flags.titan or (flags.attacker and flags.target and flags.distance)):
        raise ModeratiError(f"Give query files, or --attacker, --target and --range, as in: {_EXAMPLE}")

    house = house_rules_from(house_rules)
    asked = [(path, read_query(path, house, partial(_force, Path(path).parent))) for path in queries or ()]
    if not queries:
        data, query = _from_flags(data, house)
        asked = [("", query)]
    if as_query:
        print(json.dumps(data, indent=2))
        return
    for name, query in asked:
        if as_json:
            print(json.dumps(({"file": name} if name else {}) | _as_json(query, advice, by_range)))
        else:
            from moderati.cli.odds_report import report

            report(query, name if len(asked) > 1 else "", advice=advice, ranges=by_range)


def _force(folder: Path, name: str) -> "Force":
    """A preset, or a list's file, which a query file names from its own folder."""
    from moderati.armoury.presets import PRESETS
    from moderati.inputs.ids import plain_id
    from moderati.rosters import load_force

    return load_force(plain_id(name) if plain_id(name) in PRESETS else folder / name)


def _from_flags(data: dict[str, Any], house: "HouseRules | None") -> "tuple[dict[str, Any], Query | TerminalQuery]":
    """The query, and its values with the units of any force spelt out."""
    from moderati.odds.fields import Field
    from moderati.odds.forces import with_forces
    from moderati.odds.reader import parse_query, parse_terminal_query

    try:
        data = with_forces(Field(data, SOURCE), partial(_force, Path()))
        return data, (parse_terminal_query if "titan" in data else parse_query)(data, SOURCE, house)
    except ModeratiError as error:
        raise ModeratiError(by_flag(str(error))) from None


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
