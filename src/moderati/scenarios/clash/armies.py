"""How Warhammer 40,000 units come onto the table: in their zone, by Infiltration, from their edge or by Deep Strike."""

from math import dist

from moderati.engine.asks import Option
from moderati.engine.players import NO, YES
from moderati.engine.rolls import Band
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import Point
from moderati.engine.units import FIELDED, RESERVE, WAITING
from moderati.geometry.outline import outline
from moderati.scenarios.clash import ground, tally
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.scoring import Survey
from moderati.scenarios.clash.squads import Squad, change, squads_of
from moderati.scenarios.clash.troops import INFILTRATORS, Choice, choose_for, roll_for

INFILTRATORS_KEEP_OFF = 18  # inches

_FLANKS = {ground.ZONES[0]: "the flank beside zone 1", ground.ZONES[-1]: "the flank beside zone 3"}
_SCATTER_DIE = (Band(1, "Arrow"), Band(5, "Hit"))
_ONLY_NEIGHBOURS = "a flank takes only the Infiltrators of the detachment next to it"


def _choices(state: State, status: str) -> list[Choice]:
    return [
        Choice(id=each.id, name=each.name, side=each.side, seat=each.seat, rank=each.rank)
        for each in squads_of(state)
        if each.status == status
    ]


class Squads:
    def waiting(self, state: State) -> list[Choice]:
        return _choices(state, WAITING)

    def reserves(self, state: State) -> list[Choice]:
        return _choices(state, RESERVE)

    def deploy(self, step: Step, choice: Choice) -> None:
        zone = ground.zone_of(step.state, choice.seat)
        where = (
            f"infiltrating {_infiltrate(step, choice)}" if choice.rank == INFILTRATORS else f"deployed in zone {zone}"
        )
        change(step.state, choice.id, status=FIELDED)
        step.tell(f"{choice.name} ({seat_name(choice.seat)}): {where}.", choice.id, kind="deploy")

    def hold(self, step: Step, choice: Choice) -> None:
        change(step.state, choice.id, status=RESERVE)

    def arrive(self, step: Step, choice: Choice) -> None:
        squad = change(step.state, choice.id, status=FIELDED)
        ways = [Option("edge", "From our own edge"), *[Option("deep-strike", "By Deep Strike")] * squad.deep_strikes]
        if choose_for(step, choice, "clash-entry", f"{squad.name}: which way in?", ways) == "edge":
            step.tell(f"{squad.name}: entering from any point on {squad.side.title()}'s edge.", squad.id, kind="deploy")
        else:
            _deep_strike(step, choice, squad)

    def survey(self, step: Step) -> Survey:
        return tally.reported(step.state)


def _infiltrate(step: Step, choice: Choice) -> str:
    own = ground.zone_of(step.state, choice.seat)
    places, refused = [Option("between", "Between the flanks", value="between the flanks")], []
    for zone, name in _FLANKS.items():
        if zone == own:
            places.append(Option(f"flank-{zone}", f"On {name}", value=f"on {name}"))
        else:
            refused.append(Option(f"flank-{zone}", f"On {name}", _ONLY_NEIGHBOURS))
    clear = f'more than {INFILTRATORS_KEEP_OFF}" from any enemy'
    chosen = choose_for(step, choice, "clash-infiltrate", f"Where does {choice.name} go, {clear}?", places, refused)
    return f"{next(place.value for place in places if place.id == chosen)}, {clear}"


def _deep_strike(step: Step, choice: Choice, squad: Squad) -> None:
    prompt = f"Put a marker for {squad.name} anywhere on the table, and roll the Scatter die"
    if roll_for(step, choice, "clash-scatter", prompt, bands=_SCATTER_DIE) >= _SCATTER_DIE[1].lowest:
        step.tell(f"{squad.name}: landed on the Deep Strike marker.", squad.id, kind="deploy")
        return
    inches = roll_for(step, choice, "clash-distance", f"Roll 2D6 for the scatter of {squad.name}", count=2)
    hour = step.dice.bearing() // 30 + 1
    prompt = (
        f'Moved {inches}" along the arrow, is the marker still on the table? With no Scatter die, move it toward '
        f"{hour} o'clock, where 12 is straight at the enemy's edge."
    )
    if choose_for(step, choice, "clash-landing", prompt, [YES, NO]) == YES.id:
        step.tell(f'{squad.name}: landed {inches}" from the Deep Strike marker.', squad.id, kind="deploy")
    else:
        change(step.state, squad.id, lost=squad.models)
        step.tell(f'{squad.name}: scattered {inches}" off the table, and lost.', squad.id, kind="destroyed")


def line_of_retreat(squad: Squad) -> str:
    away = f', {ground.from_own_edge(squad.side, squad.at):.0f}" away' if squad.at else ""
    return f"straight toward {squad.side.title()}'s edge{away}"


def deployment_fault(state: State, squad: Squad, spot: Point) -> str:
    """Why a unit may not start the battle on this spot; empty if it may."""
    flank = ground.flank_at(spot[0])
    if flank and not (squad.infiltrates and flank == ground.zone_of(state, squad.seat)):
        return f"At deployment, {_ONLY_NEIGHBOURS}."
    if not squad.infiltrates:
        zone = ground.zone_area(state, squad.side, squad.seat)
        x0, y0, x1, y1 = outline(zone.shapes[0]).box
        return "" if x0 <= spot[0] <= x1 and y0 <= spot[1] <= y1 else f"{squad.name} must deploy in {zone.name}."
    for enemy in squads_of(state):
        if enemy.side != squad.side and enemy.on_table and enemy.at and dist(enemy.at, spot) <= INFILTRATORS_KEEP_OFF:
            gap = dist(enemy.at, spot)
            return (
                f'Infiltrators stand more than {INFILTRATORS_KEEP_OFF}" from any enemy; {enemy.name} is {gap:.1f}" off.'
            )
    return ""
