"""The effect that sells Stratagems, and offers each at its moment."""

from functools import partial

from moderati.abilities.stratagems.base import HAND, PHASE_OVER, held
from moderati.abilities.stratagems.extra_attacks import KILLING_WEAPON
from moderati.abilities.stratagems.hand import offer, play, respond, spend, unshown_points
from moderati.abilities.stratagems.index import STRATAGEMS, stratagem_of
from moderati.abilities.stratagems.last_stands import FALLS_TOWARD
from moderati.abilities.stratagems.outflank import Outflank, outflank_cost
from moderati.abilities.stratagems.purchase import Purchase, card_in, purchase
from moderati.abilities.stratagems.tertiary import BEHEADED
from moderati.engine.effects import Effect
from moderati.engine.questions import Travel, Under
from moderati.engine.situations import CommandCheck, Damage, Hits
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import DOOMED, Titan, Unit
from moderati.rules import combat
from moderati.rules.log_text import counted, listed

_WOUNDER = f"{HAND}/wounder"  # in a step's scratch: the unit that last dealt Critical Damage to an enemy


class Hand(Effect):
    id = "stratagems"
    name = "Stratagems"
    turn = 60

    # Before the battle.

    def muster(self, step: Step) -> None:
        state = step.state
        asks = [purchase(state, step.hooks, side) for side in SIDES]
        for side, ask, bought in zip(SIDES, asks, step.ask_together(asks), strict=True):
            self._deal(step, side, ask, bought)
        for side in (state.controller, opponent(state.controller)):
            self._deploy(step, side, asks[0].for_assets)

    def _deal(self, step: Step, side: Side, ask: Purchase, bought: tuple[str, ...]) -> None:
        state, hand = step.state, list[str]()
        options = [option for option in ask.options if option.id in bought]
        for option in options:
            card, nominee = card_in(option.id), option.id.partition(":")[2]
            hand.append(option.id if card == Outflank.id else card)
            if nominee and card != Outflank.id:
                state.secrets[side][card] = (nominee,)
        state.secrets[side][HAND] = tuple(hand)
        state.memory[f"{HAND}/unshown/{side}"] = ask.budget
        rules = [effect.rule_id for effect in step.hooks["asset_points"]]
        step.tell(f"{side.title()} has {counted(ask.budget, 'Stratagem point')}.", kind="stratagem", rules=rules)
        step.tell(f"{side.title()} buys {listed([option.label for option in options])}.", kind="stratagem", only=side)
        sold = {card_in(option.id) for option in ask.options}
        if barred := [STRATAGEMS[each].name for each in ask.about if each in STRATAGEMS and each not in sold]:
            text = f"{side.title()}'s list names {listed(barred)}, which it cannot buy for this battle."
            step.tell(text, kind="stratagem", only=side)

    def _deploy(self, step: Step, side: Side, for_assets: int) -> None:
        state, hand = step.state, held(step.state, side)
        before = unshown_points(state, side)
        flankers = [state.units[each.partition(":")[2]] for each in hand if ":" in each]
        for unit in flankers:
            unit.marks[Outflank.id] = 1  # so that no other Stratagem holds it back
        for card in [stratagem_of(state, side, each)() for each in hand if ":" not in each]:
            if card.timing == "deployment" and card.playable(step, side, None):
                play(step, side, card.id)
        # Whatever was for Assets alone and went unspent can be hiding nothing.
        state.memory[f"{HAND}/unshown/{side}"] = min(unshown_points(state, side), before - for_assets)
        for unit in flankers:
            spend(state, side, f"{Outflank.id}:{unit.id}", outflank_cost(unit))
        if flankers:
            step.bring_into_play(Outflank.id)
            Outflank().hold_back(step, side, flankers)

    # As phases open. At a real table the players say when they play one, and are not asked.

    def _take_turns(self, step: Step, *timings: str) -> None:
        """The sides alternate, and a pass is final."""
        sides = list(step.state.turn_order)
        while sides:
            sides = [side for side in sides if PHASE_OVER not in step.scratch and offer(step, side, timings)]

    def claims_initiative(self, step: Step) -> None:
        if step.state.round == 1 and not step.state.free_play:
            self._take_turns(step, "deployed")

    def strategy_phase(self, step: Step) -> None:
        self._take_turns(step, "strategy", "any-phase", "mid-phase")

    def phase_opens(self, step: Step) -> None:
        if step.state.phase != "strategy" and not step.state.free_play:
            self._take_turns(step, "any-phase", "mid-phase")

    def score(self, step: Step) -> None:
        hands = [(side, stratagem_of(step.state, side, each)) for side in SIDES for each in held(step.state, side)]
        for side, card in sorted(hands, key=lambda each: each[1].turn):
            if card.timing == "scoring":
                play(step, side, card.id)

    # In answer to what units do.

    def after_order(self, step: Step, check: CommandCheck) -> None:
        respond(step, check.unit.side, ("order",), check.unit)

    def on_activation(self, step: Step, unit: Unit) -> None:
        if unit.order == "charge":
            respond(step, opponent(unit.side), ("enemy-charge",), unit)

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        if not combat.can_act(unit):
            return False
        return bool(respond(step, unit.side, ("activation", "mid-phase"), unit)) or not combat.can_act(unit)

    def after_activation(self, step: Step, unit: Unit) -> None:
        if step.scratch.pop(_WOUNDER, None) == unit.id:
            respond(step, unit.side, ("wounding",), unit)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        strays = ("enemy-strays",) if travel.strayed else ()
        if forced and strays:
            step.later(partial(self._answer_move, step, unit, strays))
        elif not forced and (travel.moved or travel.turned):
            self._answer_move(step, unit, ("enemy-move", *strays))

    def _answer_move(self, step: Step, unit: Unit, timings: tuple[str, ...]) -> None:
        while unit.fielded and not step.state.free_play and offer(step, opponent(unit.side), timings, unit):
            pass

    # In answer to checks and pushes.

    def passes_failed_check(self, step: Step, check: CommandCheck) -> bool:
        timings = ("spirit-stirs",) if check.reason == "machine-spirit" else ()
        if step.state.phase == "strategy" if isinstance(check.unit, Titan) else check.reason == "casualties":
            timings += ("failed-check",)  # type: ignore[assignment]
        return bool(timings and respond(step, check.unit.side, timings, check.unit))

    def before_push(self, step: Step, titan: Titan) -> None:
        respond(step, titan.side, ("push",), titan)

    def before_spirit_roll(self, step: Step, titan: Titan) -> bool:
        return bool(respond(step, titan.side, ("spirit-wakes",), titan))

    # In answer to damage.

    def shields_collapsed(self, step: Step, titan: Titan, hits: Hits) -> None:
        respond(step, titan.side, ("collapse",), titan)

    def lessens_damage(self, step: Step, titan: Titan, damage: Damage) -> Damage:
        if damage.fatal and respond(step, titan.side, ("fatal-hit",), titan):
            return damage.ignored()
        if damage.levels and respond(step, titan.side, ("critical",), titan):
            return damage._replace(levels=damage.levels - 1)
        return damage

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        if hits.attacker and hits.attacker.side != titan.side:
            step.scratch[_WOUNDER] = hits.by
        if titan.status == DOOMED:
            step.state.memory[f"{BEHEADED}/{titan.id}"] = int(location == "head")
            step.scratch[f"{KILLING_WEAPON}/{titan.id}"] = hits.mount

    def before_catastrophe(self, step: Step, titan: Titan) -> str:
        fates = (respond(step, side, ("catastrophe",), titan) for side in (titan.side, opponent(titan.side)))
        return next(filter(None, fates), "")

    def before_fall(self, step: Step, titan: Titan, strip: Under) -> None:
        if respond(step, titan.side, ("fall",), titan):
            strip.spot = step.scratch.pop(FALLS_TOWARD)
            strip.prompt = strip.prompt.replace("in a random direction", "the way that its player chooses")

    def before_explosion(self, step: Step, titan: Titan) -> None:
        respond(step, titan.side, ("explosion",), titan)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        def answer() -> None:
            respond(step, unit.side, ("friend-lost",), unit)
            respond(step, opponent(unit.side), ("kill",), unit)

        if unit.destroyed:
            step.later(answer)
