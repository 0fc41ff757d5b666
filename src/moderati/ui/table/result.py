"""The result: each VP with its reason, the secrets that are now out, and a text to share."""

from dataclasses import dataclass

from moderati.engine.state import State
from moderati.engine.table import SIDES
from moderati.games.game import Game
from moderati.rules.log_text import counted, listed


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    workings: list[str]  # how a mission that is not won on VP was counted
    secrets: list[str]
    share: str


def result_of(game: Game, state: State) -> Result:
    assert state.verdict
    events = game.battle.events()
    awards = {side: [award for award in state.awards if award.side == side] for side in SIDES if state.awards}
    scored = {f"{award.side.title()} scores {award.vp} VP: {award.reason}." for award in state.awards}
    workings = [event.text for event in events if event.kind == "score" and event.text not in scored]
    lines = [f"{game.record.title}, after {counted(state.round, 'round')}. {state.verdict.reason}"]
    for side, army in state.armies.items():
        players = listed(game.seats[seat].name for seat in army.seats)
        lines.append(f"{players}, {army.name}" + (f": {state.vp(side)} VP" if awards else ""))
        lines += [f"- {award.vp} VP: {award.reason}" for award in awards.get(side, ())]
    lines += [*workings, *([f"Mission code {game.record.code}"] if game.record.code else [])]
    secrets = [event.text for event in events if event.audience]
    return Result(workings=workings, secrets=secrets, share="\n".join(lines))
