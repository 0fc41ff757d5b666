"""Stratagems that give Victory points when the battle ends."""

from collections.abc import Iterator, Sequence

from moderati.abilities.rows.units import dead_titans
from moderati.abilities.stratagems.assets import chance_destroyed
from moderati.abilities.stratagems.base import HAND, HOUSEHOLD, LOYALIST, TRAITOR, Stratagem, played
from moderati.abilities.stratagems.rows import ForTheBattle
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, Side, opponent
from moderati.engine.units import FIELDED, Banner, Titan, Unit
from moderati.rules.log_text import counted
from moderati.rules.prizes import Attrition, Demolish, Earned, KeepOut, Kill, Objective, Occupy, Prize, Scorer, Survive

BEHEADED = f"{HAND}/beheaded"  # in the memory, by Titan: whether its Catastrophic Damage was to the Head


class Tertiary(Stratagem, Objective):
    """Its prizes are those of its `side`, which holds it."""

    timing, for_vp = "scoring", True
    side: Side

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        vp, reason = type(self)(side).total(step)
        step.award(side, "stratagems", vp, f"{self.name}, {reason}")
        return True


class CrippleTheFoe(Tertiary):
    id = "cripple-the-foe"
    name = "Cripple the Foe"
    summary = "2 VP for each enemy Titan left Structurally Compromised, and for each enemy Asset destroyed."

    def prizes(self, state: State) -> Iterator[Prize]:
        vp, enemy = 2, opponent(self.side)
        lost = state.memory.get(f"assets/lost/{enemy}", 0)
        yield Earned(self.side, 0, "no enemy Titan is Compromised, and no Asset destroyed")
        yield Survive(self.side, [titan.id for titan in state.titans(enemy)], crippled=vp)
        yield Earned(self.side, vp * lost, f"{counted(lost, 'Asset')} destroyed")
        for marker in state.table.markers_of("asset"):
            if marker.owner == enemy:
                yield Demolish(self.side, marker.id, vp, chance_destroyed)


class DecapitatingStrike(Tertiary):
    id = "decapitating-strike"
    name = "Decapitating Strike"
    summary = "If an enemy Princeps Seniores' Titan is destroyed: half its Scale in VP. For the Seneschal's Banner: 3."
    rulings = ("Only the best of these scores.",)
    slot = id

    def prizes(self, state: State) -> Iterator[Prize]:
        enemies = state.units_of(opponent(self.side))
        best = max((unit for unit in enemies if unit.destroyed), key=_commander_vp, default=None)
        earned = _commander_vp(best) if best else 0
        yield Earned(self.side, earned, f"{best.name} is destroyed" if best and earned else "no commander fell")
        yield from (Kill(self.side, [unit.id], vp) for unit in enemies if (vp := _commander_vp(unit) - earned) > 0)


def _commander_vp(unit: Unit) -> int:
    if isinstance(unit, Titan):
        return unit.scale // 2 if unit.entry.seniores else 0
    return 3 if any(knight.rank == "seneschal" for knight in unit.entry.knights) else 0


class BreakThrough(Tertiary):
    id = "break-through"
    name = "Break Through"
    summary = '1 VP for each of your units of Scale 5 or more that ends within 9" of the enemy edge.'

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Occupy(state.table.edges[opponent(self.side)], lambda *_: 1, self.side, within=9, least_scale=5)


class AScoreToSettle(Tertiary):
    id = "a-score-to-settle"
    name = "A Score to Settle"
    summary = "1 VP for each enemy unit destroyed."

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Kill(self.side, [unit.id for unit in state.units_of(opponent(self.side))], 1, called="enemy")


class HouseholdDecapitatingStrike(DecapitatingStrike):
    id, needs = "household-decapitating-strike", HOUSEHOLD


class FightForEveryStep(Tertiary):
    id, name, needs = "fight-for-every-step", "Fight for Every Step", HOUSEHOLD
    summary = "2 VP for each enemy Titan left Structurally Compromised."

    def prizes(self, state: State) -> Iterator[Prize]:
        yield Earned(self.side, 0, "no enemy Titan is Compromised")
        yield Survive(self.side, _titans(state, opponent(self.side)), crippled=2)


def _titans(state: State, side: Side, least_scale: int = 0) -> list[str]:
    """On the table or not."""
    return [unit.id for unit in state.units_of(side) if isinstance(unit, Titan) and unit.scale >= least_scale]


class AQuickKill(Tertiary):
    id, name = "a-quick-kill", "A Quick Kill"
    summary = "5 VP if an enemy Titan of Scale 8 or more is destroyed in round 1 or 2."
    rulings = ("It stays secret, and scores as the battle ends.",)

    def prizes(self, state: State) -> Iterator[Prize]:
        targets = _titans(state, opponent(self.side), 8)
        yield Kill(self.side, targets, 5, most=5, rounds=range(3), called="large Titan")


class TitanicDecapitation(Tertiary):
    id, name = "titanic-decapitation", "Titanic Decapitation"
    summary = "5 VP if an enemy Titan is destroyed by Critical Damage to its Head."
    rulings = ("It scores once, as the battle ends.",)

    def total(self, step: Step) -> tuple[int, str]:
        memory = step.state.memory
        for titan in dead_titans(step.state, opponent(self.side)):
            beheaded = memory.get(f"{BEHEADED}/{titan.id}")
            if beheaded is None and step.state.free_play:  # its end was entered by hand
                prompt = f"{self.name}: was {titan.name} destroyed by Critical Damage to its Head?"
                beheaded = step.players.confirm(self.side, "beheaded", prompt)
            if beheaded:
                return 5, f"{titan.name} fell to a hit on its Head"
        return 0, "no enemy Titan fell to a hit on its Head"


class NoPrisoners(Tertiary):
    id, name = "no-prisoners", "No Prisoners"
    summary = "5 VP if every enemy Titan is destroyed, or 10 VP in a battle of 2,500 points or more."
    rulings = ("The battle's points are those of the larger force.",)

    def prizes(self, state: State) -> Iterator[Prize]:
        vp = 10 if max(army.points for army in state.armies.values()) >= 2500 else 5
        yield Kill(self.side, _titans(state, opponent(self.side)), vp, together=True, called="enemy Titan")


class HoldTheCentre(Tertiary):
    id, name = "hold-the-centre", "Hold the Centre"
    summary = '2 VP for each of your Titans that ends within 12" of the centre, and 5 VP if no enemy does.'

    def prizes(self, state: State) -> Iterator[Prize]:
        centre = state.table.centre
        yield Occupy(centre, lambda _, unit: 2 * isinstance(unit, Titan), self.side, within=12)
        yield KeepOut(self.side, centre, {12: 5})


class JusticeForTheFallen(Tertiary):
    id, name, needs = "justice-for-the-fallen", "Justice for the Fallen", LOYALIST
    summary = "5 VP if the enemy has lost at least as many Titans as you have."
    rulings = ("It scores when neither side has lost any.",)

    def total(self, step: Step) -> tuple[int, str]:
        own, enemy = (len(dead_titans(step.state, side)) for side in (self.side, opponent(self.side)))
        return 5 * (enemy >= own), f"it lost {counted(own, 'Titan')}, and the enemy {enemy}"


class Penance(Tertiary):
    id, name = "penance", "Penance"
    summary = (
        "2 VP for each of your Titans left Structurally Compromised, and 3 VP if your Princeps Seniores' Titan has "
        "Critical Damage."
    )
    rulings = ("That Titan must survive.",)

    def total(self, step: Step) -> tuple[int, str]:
        titans = step.state.titans(self.side)
        crippled = sum(titan.compromised for titan in titans)
        scarred = any(titan.entry.seniores and any(titan.critical.values()) for titan in titans)
        reason = f"{counted(crippled, 'Titan')} Compromised" + ", and a Seniores with Critical Damage" * scarred
        return 2 * crippled + 3 * scarred, reason


class Vengeance(Tertiary):
    id, name, needs, slot = "vengeance", "Vengeance", HOUSEHOLD, "vengeance"
    summary = (
        "Name an enemy in secret. A Titan gives 3 VP destroyed, or 2 Compromised. A Banner gives 2 destroyed, or 1 "
        "below half strength."
    )

    def nominees(self, state: State, side: Side) -> Sequence[Unit]:
        return state.units_of(opponent(side))

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        state = step.state
        if self.id not in state.secrets[side] and state.free_play:  # it was noted on paper
            named = step.players.choose_unit(side, self.id, "Which enemy did you name?", self.nominees(state, side))
            state.secrets[side][self.id] = (named.id,)
        return super().play(step, side, unit)

    def prizes(self, state: State) -> Iterator[Prize]:
        for named in state.secrets[self.side].get(self.id, ()):
            vp = 3 if isinstance(state.units[named], Titan) else 2
            yield Survive(self.side, [named], crippled=vp - 1)
            yield Kill(self.side, [named], vp)


class DarkPledge(ForTheBattle, Objective):
    id, name, needs = "dark-pledge", "Dark Pledge", TRAITOR
    summary = (
        "In round 1's Strategy phase: mark enemy Titans whose Scales add up to 10 or more. Score 10 VP if all are "
        "destroyed, and lose 10 if not."
    )
    whose, first_round, for_vp, turn = "enemy", True, True, 55

    def suits(self, state: State, side: Side) -> bool:
        return sum(state.units[each].scale for each in _titans(state, opponent(side))) >= 10

    def playable(self, step: Step, side: Side, unit: Unit | None) -> bool:
        return sum(each.scale for each in self.candidates(step, side, unit)) >= 10

    def recipients(self, step: Step, side: Side, unit: Unit | None) -> list[Unit]:
        left, marked = sorted(self.candidates(step, side, unit), key=self.appeal), list[Unit]()
        while sum(each.scale for each in marked) < 10:
            marked.append(self.choose_unit(step, side, "mark which Titan?", left))
            left.remove(marked[-1])
        step.state.notes[f"{self.id}/{side}"] = tuple(each.id for each in marked)
        return marked

    def prizes(self, state: State) -> Iterator[Prize]:
        for side in SIDES:
            if marked := state.notes.get(f"{self.id}/{side}"):
                yield Kill(side, marked, 20, together=True)  # the gap between keeping the pledge and breaking it

    def score(self, step: Step) -> None:
        for side in SIDES:
            if marked := step.state.notes.get(f"{self.id}/{side}"):
                kept = all(step.state.units[each].destroyed for each in marked)
                step.award(side, "stratagems", 10 if kept else -10, f"{self.name}, {'kept' if kept else 'broken'}")


def vp_for_destroying(step: Step, banner: Unit) -> int:
    """How much less the enemy's objectives and Stratagems would pay if this Banner had lost no Knight."""
    enemy, spared = opponent(banner.side), step.state.clone()
    spared.units[banner.id].losses, spared.units[banner.id].status = {}, FIELDED
    objectives = [
        each for each in step.hooks.effects if isinstance(each, Objective) and not isinstance(each, Stratagem)
    ]
    objectives += [kind(enemy) for kind in TERTIARIES if kind.id in played(step.state, enemy)]

    def paid(state: State) -> int:
        scorer = Scorer(step)
        scorer.state = state
        prizes = [each for objective in objectives for each in objective.prizes(state)]
        for_losses = [each for each in prizes if isinstance(each, Kill | Attrition | Earned) and each.side == enemy]
        return sum(score.vp for prize in for_losses for score in prize.scores(scorer))

    return max(paid(step.state) - paid(spared), 0)


class AGloriousDeath(Stratagem):
    id, name, needs = "a-glorious-death", "A Glorious Death", HOUSEHOLD
    summary = "As the battle ends: the enemy scores nothing for one of your destroyed Freeblade Banners."
    rulings = ("It goes to the Banner that gave the enemy most, and those VP are taken off again.",)
    timing, for_vp, turn = "scoring", True, 90

    def _freeblades(self, state: State, side: Side) -> list[Unit]:
        return [unit for unit in state.units_of(side) if isinstance(unit, Banner) and not unit.entry.lance]

    def suits(self, state: State, side: Side) -> bool:
        return bool(self._freeblades(state, side))

    def play(self, step: Step, side: Side, unit: Unit | None) -> bool:
        lost = [(vp_for_destroying(step, u), u.name) for u in self._freeblades(step.state, side) if u.destroyed]
        if lost:
            vp, name = max(lost)
            step.award(opponent(side), "stratagems", -vp, f"{self.name}, nothing is scored for {name}")
        return True


TERTIARIES: tuple[type[Tertiary], ...] = (
    CrippleTheFoe,
    DecapitatingStrike,
    BreakThrough,
    AScoreToSettle,
    AQuickKill,
    TitanicDecapitation,
    NoPrisoners,
    HoldTheCentre,
    Penance,
    JusticeForTheFallen,
    HouseholdDecapitatingStrike,
    FightForEveryStep,
    Vengeance,
)
CARDS = (*TERTIARIES, DarkPledge, AGloriousDeath)
