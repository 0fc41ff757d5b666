"""The short steps that open and close a round."""

from moderati.engine.asks import Option
from moderati.engine.effects import Hooks
from moderati.engine.rolls import Roll
from moderati.engine.state import Task
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import Banner, Titan
from moderati.rules import banners, forced_moves, orders, reactor


def wounded_princeps(step: Step, _: Task) -> None:
    for titan in step.state.titans():
        if "princeps-wounded" in titan.critical_effects and titan.order != "shutdown":
            prompt = f"{titan.name}'s Princeps is wounded"
            if not step.dice.reaches(titan, "wounded-princeps", prompt, 2, labels=("Shuts down", "Holds on")):
                orders.shut_down(step, titan, "Princeps Wounded")


def initiative(step: Step, _: Task) -> None:
    state = step.state
    first = next(filter(None, (effect.claims_initiative(step) for effect in step.each("claims_initiative"))), None)
    if first is None:
        winner, first = _roll_for_initiative(step)
        if winner and not first:
            options = [Option(winner, "Go first"), Option(opponent(winner), "Go second")]
            chosen = step.players.choose(winner, "first-player", "You won the roll. Who is First Player?", options)
            first = winner if chosen.id == winner else opponent(winner)
    state.first_player = first or opponent(state.first_player)  # on a tie it changes hands
    step.tell(f"{state.first_player.title()} is First Player.", kind="initiative")


def _roll_for_initiative(step: Step) -> tuple[Side | None, Side | None]:
    """The winner, and the same side again if it must go first. Only in round 1 is a tie rolled again."""
    state, prompt = step.state, "Roll for the Opus Titanica"
    for effect in step.each("concedes_initiative"):
        if loser := effect.concedes_initiative(state):
            step.tell(f"{effect.name}: {loser} gives up the roll for the Opus Titanica.", kind="ability")
            return opponent(loser), None
    while True:
        faces = step.ask_together(Roll(topic="initiative", prompt=prompt, side=side, sides=10) for side in SIDES)
        rolls = {side: face for side, (face,) in zip(SIDES, faces, strict=True)}
        bound = [effect.after_initiative_roll(step, rolls) for effect in step.each("after_initiative_roll")]
        if rolls["blue"] != rolls["green"]:
            winner = max(SIDES, key=rolls.__getitem__)
            return winner, winner if winner in bound else None
        if state.round > 1:
            return None, None


def rally(step: Step, _: Task) -> None:
    for unit in step.state.fielded():
        if isinstance(unit, Banner):
            banners.recover(step, unit)


def restarts(step: Step, _: Task) -> None:
    for titan in step.state.titans():
        orders.restart(step, titan)


def leak_of(titan: Titan, hooks: Hooks) -> tuple[int, list[str]]:
    """The heat that a Titan's Reactor Leak adds in the End phase, and the effects that change it."""
    leak = sum(int(effect[-1]) for effect in titan.critical_effects if effect.startswith("reactor-leak"))
    changing = [effect for effect in hooks.on("leak_modifier", titan) if leak and effect.leak_modifier(titan)]
    return max(leak + sum(effect.leak_modifier(titan) for effect in changing), 0), [e.rule_id for e in changing]


def reactor_leaks(step: Step, _: Task) -> None:
    for titan in step.state.titans():
        leak, rules = leak_of(titan, step.hooks)
        if rules:
            step.tell(f"{titan.name}'s Reactor Leak comes to {leak} heat.", titan, kind="reactor", rules=rules)
        reactor.add_heat(step, titan, leak, "Reactor Leak")
        step.settle()


def damaged_stabilisers(step: Step, _: Task) -> None:
    for titan in step.state.titans():
        if "stabilisers-damaged" in titan.critical_effects:
            prompt = f"Which way does {titan.name} lurch?"
            right = step.dice.reaches(titan, "stabilisers", prompt, 4, labels=("Left", "Right"))
            forced_moves.spin(step, titan, -45 if right else 45, "Stabilisers Damaged")
