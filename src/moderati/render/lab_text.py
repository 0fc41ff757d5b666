"""The sentences that a tally gets, in a terminal and on a page alike."""

from moderati.armoury.labels import with_points
from moderati.engine.table import Side
from moderati.lab.balance import Balance, signed
from moderati.lab.job import Job
from moderati.lab.tally import Tally
from moderati.rules.log_text import counted, listed
from moderati.scenarios import reference
from moderati.scenarios.start import USUAL_RATING, mission_of

INTERVALS = "Brackets hold 95% intervals. In a share, a draw counts half."
DAMAGE = "Damage is the Structure that a unit strips from enemies in an average battle. Kills are Titans and Knights."


def scenario_name(job: Job) -> str:
    """The mission or Open Engine War, with whichever cards every battle shares."""
    briefing = job.briefing
    kinds = [kind for kind in ("map", "primary", "planetary", "battlefield") if job.code or getattr(job, kind)]
    fixed = [reference.entry(each).name for each in (*(getattr(briefing, k) for k in kinds), *briefing.options) if each]
    name = reference.in_briefing(briefing)[0].name
    return f"{name}, with {listed(fixed)}" if fixed else name


def entrant(job: Job, side: Side) -> str:
    """A side's force, role and bot."""
    mission, army = mission_of(job.briefing), job.opening.armies[side]
    force = with_points(army.name, army.points)
    if job.spread and not job.names_forces and mission:
        force = f"Legios built to {mission.ratings(job.rating or USUAL_RATING)[side]:,} points"
    return "; ".join(filter(None, (force, mission.role(side) if mission else "", f"{job.bots[side]} bot")))


def method(tally: Tally) -> str:
    job = tally.job
    drawn = "" if job.code else " The terrain is" if job.briefing.mission else " Cards that are not locked are"
    return (
        f"{counted(tally.games, 'battle')} from seed {job.seed}."
        + (f"{drawn} drawn anew for each." if drawn else "")
        + (" The forces change colours every other battle, and keep their names here." if job.swaps else "")
    )


def errors(tally: Tally) -> str:
    if not (first := tally.first_error):
        return ""
    return f"{counted(tally.errors, 'battle')} failed, and no rate counts those. Game {first.game}: {first.error}"


def _ahead(gap: int) -> str:
    return f"{'Green' if gap > 0 else 'Blue'} {abs(gap):,} points ahead" if gap else "equal points"


def fair_gap(balance: Balance) -> str:
    fair, (least, most) = balance.fair_gap, balance.job.gaps
    printed = f"The mission is printed with {_ahead(balance.job.printed_gap)}."
    if fair is None or fair.gap is None:
        if fair and fair.favoured:
            tried = f"from {signed(least)} to {signed(most)} points for Green"
            return f"{fair.favoured.title()} is favoured, and no even gap was found {tried}. {printed}"
        return f"These battles are too few to show an even gap. {printed}"
    low, high = ("beyond the gaps tried" if each is None else _ahead(each) for each in (fair.low, fair.high))
    span = "any gap tried" if fair.low is fair.high is None else f"from {low} to {high}"
    return f"It is even with {_ahead(fair.gap)} (95% interval: {span}). {printed}"


def chance_findings(balance: Balance) -> str:
    cards = balance.cards
    return (
        f"Of {counted(len(cards), 'card')}, {sum(each.clear for each in cards)} had an interval that leaves out "
        f"no effect. Chance alone would give about {len(cards) / 20:.0f}."
    )
