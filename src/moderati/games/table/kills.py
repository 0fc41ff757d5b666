"""A kill that the app did not see: who made it, and how."""

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.situations import Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Unit
from moderati.rules.log_text import listed
from moderati.rules.prizes import Kill, Objective

_MANNERS = (
    Option("shot", "Ordinary fire", value=(False, False)),
    Option("targeted", "A Targeted Attack", value=(False, True)),
    Option("melee", "Melee or Smash", value=(True, False)),
    Option("targeted-melee", "Targeted melee", value=(True, True)),
)


def counting(state: State, hooks: Hooks, victim: Unit) -> list[Objective]:
    """The revealed objectives that care who destroys a model of this unit's side, or how."""
    public = state.seen_by(None)  # so that being asked gives no secret away
    return [
        effect
        for effect in hooks.effects
        if isinstance(effect, Objective)
        and any(isinstance(p, Kill) and p.needs_killer and p.side != victim.side for p in effect.prizes(public))
    ]


def killing_blow(step: Step, victim: Unit, name: str, *, always_ask: bool = False) -> Hits:
    """Hits that carry the credit. Nobody is asked unless a card cares."""
    blow, cards = Hits(source="By hand", strength=0), counting(step.state, step.hooks, victim)
    if not (cards or always_ask):
        return blow
    why = f" It counts for {listed(card.name for card in cards)}." if cards else ""
    enemies = [Option(unit.id, unit.name) for unit in step.state.units_of(opponent(victim.side))]
    nobody = Option("nobody", "No enemy attack")
    killer = step.players.choose(victim, "killer", f"Whose attack destroyed {name}?{why}", enemies, decline=nobody)
    if killer is not nobody:
        blow.by = killer.id
        manner = step.players.choose(victim, "kill-manner", f"How did {killer.label} destroy it?", _MANNERS)
        blow.melee, blow.targeted = manner.value
    return blow
