"""Where a Clash has got to, in a line or two."""

from itertools import islice

from moderati.games.game import Game
from moderati.rules.log_text import listed
from moderati.scenarios.clash import deployment, event
from moderati.scenarios.clash.command import need_to_play_on
from moderati.scenarios.clash.forces import troops_of
from moderati.scenarios.clash.squads import is_event
from moderati.scenarios.clash.troops import RANKS
from moderati.ui.templating import phase_name

_DOING = {
    "clash-ready": "Checking the lists",
    "clash-edges": "Choosing table edges",
    "clash-zones": "Choosing zones in secret",
    "clash-order": "Rolling for deployment",
    "clash-first-turn": "Rolling for the first turn",
    "clash-turn": "Rolling for another turn",
    "clash-reckoning": "Agreeing the score",
}


def headline(game: Game) -> str:
    state = game.battle.state
    if state.verdict:
        return state.verdict.reason
    if state.agenda and (doing := _DOING.get(state.agenda[0].name)):
        return doing
    if go := deployment.last_go(state):
        return f"{go.side.title()} deploys {RANKS[go.rank]}"
    if side := event.playing(state):
        return f"{side.title()}'s {phase_name(state.phase)} phase"
    return f"{phase_name(state.phase)} phase" if state.round else "Setting up"


def moment(game: Game) -> str:
    state = game.battle.state
    turn = f"{'Turn' if is_event(state) else 'Round'} {state.round}"
    if not state.round:
        return "Set-up"
    if state.verdict or state.phase in (event.RECKONING, "scoring"):
        return f"After {turn.lower()}"
    if state.round < state.rounds:
        return turn
    need = need_to_play_on(state)
    return f"{turn} · another on {need}+" if need else f"{turn} · the last"


def waiting_for(game: Game) -> str:
    names = [seat.player or seat.colour for seat in game.waiting_for()]
    return listed(dict.fromkeys(names)) if names else ""


def next_goes(game: Game, most: int = 4) -> list[tuple[str, str]]:
    """The side and the rank of the goes after this one, if no more is held in Reserve."""
    state = game.battle.state
    go, lower = deployment.last_go(state), deployment.lower_roller(state)
    if not (go and lower):
        return []
    waiting = troops_of(state).waiting(state)
    for seat in (task.detail for task in state.agenda if task.name == "clash-go"):
        owed = [each for each in waiting if (each.seat, each.rank) == (seat, go.rank)]
        waiting = [each for each in waiting if each not in owed[:1]]
    return [(each.side, RANKS[each.rank]) for each in islice(deployment.goes_to_come(waiting, lower, go), most)]
