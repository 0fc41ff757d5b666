"""A tally and a balance, as a terminal shows them."""

from collections.abc import Iterable

from moderati.cli.prose import SIDE_STYLES, Prose
from moderati.engine.table import SIDES
from moderati.lab.balance import Balance, in_points
from moderati.lab.tally import CAVEAT, Tally
from moderati.render import lab_text

_MOST_CARDS = 8


def show_tally(tally: Tally, written: Iterable[str | None]) -> None:
    out = Prose()
    _opening(out, tally, "Wins")
    if tally.on_vp:
        out.heading("Victory points")
        spreads = {"Blue": tally.vp["blue"], "Green": tally.vp["green"], "Blue less Green": tally.margin}
        rows = [
            (name, f"{each.mean:.1f}", f"{each.deviation:.1f}", f"{each.quantile(0.1)} to {each.quantile(0.9)}")
            for name, each in spreads.items()
        ]
        out.table(("", "Mean", "Deviation", "Middle 80%"), rows)
    for side in SIDES if tally.record.played else ():
        out.heading(f"{side.title()}'s units, in an average battle")
        units = [
            (
                f"{each.unit.name} ({each.unit.entry.points})",
                each.survival.in_percent(),
                f"{each.mean_damage:.1f}",
                f"{each.mean_kills:.2f}",
            )
            for each in tally.units.values()
            if each.unit.side == side
        ]
        out.table(("Unit (points)", "Survives", "Damage", "Kills"), units)
    _closing(out, tally, written)


def show_balance(balance: Balance, written: Iterable[str | None]) -> None:
    out = Prose()
    _opening(out, balance, "Wins at the printed gap" if balance.job.spread else "Wins")
    if balance.job.spread:
        out.heading("The fair gap")
        out.say(lab_text.fair_gap(balance))
    if cards := sorted(balance.cards, key=lambda each: -max(each.effect.low, -each.effect.high))[:_MOST_CARDS]:
        out.heading("The cards with the clearest effect on Blue's share")
        rows = [(card.name, str(record.played), in_points(effect)) for card, record, effect in cards]
        out.table(("Card", "Battles", "Percentage points"), rows)
        out.say(lab_text.chance_findings(balance))
    if balance.secondaries:
        out.heading("Secondaries")
        kept = [
            (each.card.name, str(each.record.played), each.scored.in_percent(), f"{each.vp.mean:.1f}")
            for each in balance.secondaries
        ]
        out.table(("Card", "Kept", "Scores", "Mean VP"), kept)
    _closing(out, balance, written)


def _opening(out: Prose, tally: Tally, heading: str) -> None:
    job = tally.job
    out.say((lab_text.scenario_name(job), "bold"))
    for side in SIDES:
        out.say(lab_text.entrant(job, side), label=(f"{side.title():<6}", SIDE_STYLES[side]))
    for side, force in zip(SIDES, (job.blue, job.green), strict=True):
        for warning in force.warnings if force else ():
            out.say(f"{side.title()}: {warning}", label="Warning: ")
    out.say(lab_text.method(tally))
    if tally.record.played:
        out.heading(heading)
        rates = tally.rates
        out.table((), [(key.title(), f"{times:,}", rates[key].in_percent()) for key, times in tally.wins.items()])
        out.say((tally.verdict, "bold"), f" Blue's share is {tally.record.share.in_percent()}.")


def _closing(out: Prose, tally: Tally, written: Iterable[str | None]) -> None:
    out.gap()
    if tally.errors:
        out.say((lab_text.errors(tally), "red"))
    out.say((f"{lab_text.INTERVALS} {CAVEAT}", "dim"))
    for path in filter(None, written):
        out.row(f"Wrote {path}")
