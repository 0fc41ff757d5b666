"""`moderati compare`: two versions of a list, on the same draws and dice."""

from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from moderati.armoury.labels import with_points
from moderati.cli.jobs import MOST_GAMES, WorkerCount
from moderati.cli.options import AsJson, option
from moderati.cli.output import print_json, remark
from moderati.cli.progress import progress_bar
from moderati.cli.prose import Prose
from moderati.cli.scenario import Terms, force_named
from moderati.lab.balance import in_points
from moderati.lab.executors import local_executor
from moderati.lab.list_tally import Comparison, ListTally
from moderati.lab.list_test import ListTest
from moderati.lab.swaps import Swap, suggestions
from moderati.lab.tally import CAVEAT
from moderati.render import lab_text, list_text

_AGAINST = "An opponent: a list's file or a preset. Repeatable. Left out, one that suits the first list."
_GAMES = "The most battles for each list. It stops sooner once the answer is clear."
_LIMIT = "The points that a suggested swap must keep within. Left out, the first list's, rounded up to 50."


def compare(
    first: Annotated[str, typer.Argument(metavar="FORCE", help="List A: a list's file, or a preset.")],
    second: Annotated[str, typer.Argument(metavar="FORCE", help="List B, likewise.")],
    terms: Terms,
    *,
    against: Annotated[list[str] | None, option(takes="FORCE", text=_AGAINST)] = None,
    side: Annotated[
        Literal["blue", "green"], option(takes="SIDE", text="The lists' side, if a mission has roles.")
    ] = "blue",
    bot: Annotated[str, option("--bot", takes="BOT", text="Who plays both sides.")] = "standard",
    games: Annotated[int, option(takes="N", text=_GAMES, min=1, max=MOST_GAMES)] = 300,
    limit: Annotated[int | None, option(takes="N", text=_LIMIT, min=1)] = None,
    workers: WorkerCount = None,
    as_json: AsJson = False,
) -> None:
    """Find which of two lists wins more.

    Bots play both on the same draws and dice. It shows what each unit and weapon did, and suggests swaps.

    Examples:
      moderati compare axiom legio-1750 --against venator --against household
      moderati compare axiom venator --mission precipice --side green
    """
    test = ListTest(
        lists=(force_named(first), force_named(second)),
        opponents=tuple(map(force_named, against or ())),
        side=side,
        blue_bot=bot,
        green_bot=bot,
        seed=terms.chosen_seed,
        house_rules=terms.rules,
        **terms.terms,
    )
    test.check()
    comparison = Comparison(test)
    try:
        _play(comparison, 2 * games, workers)
    except KeyboardInterrupt:
        remark(f"Stopped after {comparison.games:,} of {games:,} battles each.")
        raise
    finally:  # the interval holds whenever the test is stopped
        swaps = suggestions(test, limit)
        if as_json:
            print_json(comparison.as_json() | {"swaps": [swap.as_json() for swap in swaps]})
        else:
            _show(comparison, swaps)


def _play(comparison: Comparison, battles: int, workers: int | None) -> None:
    with local_executor(workers, battles) as executor, progress_bar("Battles", battles) as show:
        for result in executor.results(comparison.test, range(battles)):
            show(result.game + 1)
            if comparison.settled_by(result):
                return


def _show(comparison: Comparison, swaps: Sequence[Swap]) -> None:
    out, test, names = Prose(), comparison.test, list_text.names(comparison)
    out.say((lab_text.scenario_name(test), "bold"), f", from seed {test.seed}")
    for name, force in zip(names, test.lists, strict=True):
        out.say(name)
        for warning in force.warnings:
            out.say(warning, label="Warning: ", indent=3)
    out.gap()
    out.say((list_text.verdict(comparison), "bold"), f" {list_text.difference(comparison)}")
    if comparison.games:
        _show_shares(out, comparison)
        for name, tally in zip(names, comparison.lists, strict=True):
            _show_list(out, name, tally)
        out.gap()
        out.say((f"{list_text.WORK} {list_text.CARDS}", "dim"))
    if swaps:
        out.heading("Swaps to try in A")
        for swap in swaps:
            out.say(list_text.swap(swap), hang=2)
        out.say((list_text.SWAPS, "dim"))
    out.gap()
    if comparison.errors:
        out.say((list_text.errors(comparison), "red"))
    out.say((f"{lab_text.INTERVALS} {CAVEAT}", "dim"))


def _show_shares(out: Prose, comparison: Comparison) -> None:
    rows = [
        (with_points(rival.name, rival.points), [each.by_rival[number] for each in comparison.lists])
        for number, rival in enumerate(comparison.test.rivals)
    ]
    rows += [("All", [each.record for each in comparison.lists])] if rows[1:] else []
    out.heading("Shares")
    out.table(
        ("Against", "Battles", "A", "B"),
        [(name, str(both[0].played), *(each.share.in_percent() for each in both)) for name, both in rows],
    )


def _show_list(out: Prose, name: str, tally: ListTally) -> None:
    rows = []
    for unit in tally.units:
        survives = f"{unit.tally.survival.value:.0%}"
        rows.append((f"{unit.whole.name} ({unit.whole.points})", survives, *list_text.figures(unit.whole)))
        rows += [(f"  {each.name} ({each.points})", "", *list_text.figures(each)) for each in unit.weapons]
    out.heading(name)
    out.table(("Unit (points)", "Survives", "Attacks", "Shields", "Damage", "Per 100"), rows)
    if cards := list_text.telling_cards(tally):
        out.gap()
        effects = [(card.name, str(record.played), in_points(effect)) for card, record, effect in cards]
        out.table(("Best and worst cards", "Battles", "Percentage points"), effects)
