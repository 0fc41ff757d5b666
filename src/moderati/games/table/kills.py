"""A kill that the app did not see: who made it, and how."""

from moderati.engine.asks import Option
from moderati.engine.effects import Effect, Hooks
from moderati.engine.situations import Hits
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Unit
from moderati.rules.log_text import listed

COUNTS_KILLS = ("honour-duel", "martial-pride", "pride-in-precision")
"""The cards whose score depends on who made a kill, or on how."""

_MANNERS = (
    Option("shot", "Ordinary fire", value=(False, False)),
    Option("targeted", "A Targeted Attack", value=(False, True)),
    Option("melee", "Melee or Smash", value=(True, False)),
    Option("targeted-melee", "Targeted melee", value=(True, True)),
)


def counting(hooks: Hooks, victim: Unit) -> list[Effect]:
    """The enemy's revealed cards that care how this unit loses a model."""
    return [effect for effect in hooks.effects if effect.id in COUNTS_KILLS and effect.side != victim.side]


def killing_blow(step: Step, victim: Unit, name: str, *, always_ask: bool = False) -> Hits:
    """Hits that carry the credit. Nobody is asked unless a card cares."""
    blow, cards = Hits(source="By hand", strength=0), listed(card.name for card in counting(step.hooks, victim))
    if not (counting(step.hooks, victim) or always_ask):
        return blow
    why = f" It counts for {cards}." if counting(step.hooks, victim) else ""
    enemies = [Option(unit.id, unit.name) for unit in step.state.units_of(opponent(victim.side))]
    nobody = Option("nobody", "No enemy attack")
    killer = step.players.choose(victim, "killer", f"Whose attack destroyed {name}?{why}", enemies, decline=nobody)
    if killer is not nobody:
        blow.by = killer.id
        manner = step.players.choose(victim, "kill-manner", f"How did {killer.label} destroy it?", _MANNERS)
        blow.melee, blow.targeted = manner.value
    return blow
