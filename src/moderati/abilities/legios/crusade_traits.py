"""The traits that a Crusade Legio chooses from."""

from collections.abc import Iterable
from dataclasses import replace

from moderati.abilities.base import ONCE_A_ROUND, ArmyRule
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import CrusadeTrait
from moderati.abilities.rows.choices import pick, pick_unit
from moderati.abilities.rows.clauses import (
    ARMOUR,
    COMMAND,
    HIT,
    REPAIR,
    add,
    change,
    dice,
    for_anyone,
    passes,
    refit,
    refit_chassis,
    reroll,
    when,
)
from moderati.abilities.rows.conditions import (
    ORDER,
    banner,
    charging,
    emergency,
    in_damage_control,
    melee,
    near,
    noted,
    ordering,
    scale,
    smash,
    titan_is,
)
from moderati.abilities.rows.options import mode, switch, switched_on
from moderati.abilities.rows.out_of_turn import is_charge
from moderati.abilities.rows.reactions import reroll_dice
from moderati.abilities.rows.rule import crusade_trait
from moderati.abilities.rows.units import fell_this_round, largest_first
from moderati.armoury.force import TitanEntry
from moderati.armoury.list_rules import ListRule, Swap
from moderati.armoury.profiles import SIDESTEPS
from moderati.engine.asks import Option
from moderati.engine.rolls import Band
from moderati.engine.situations import Attack, CommandCheck, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import SIDES, opponent
from moderati.engine.units import LOCATIONS, Banner, Titan, Unit
from moderati.rules import banners, catastrophe, combat, forced_moves, groups, reactor, repairs
from moderati.rules.guns import guns_of, is_melee


def _bloodied(entry: TitanEntry) -> TitanEntry:
    if not any(map(is_melee, entry.weapons)):
        return entry
    own = entry.chassis
    return replace(entry, chassis=replace(own, ws=max(own.ws - 1, 2), bs=min(own.bs + 1, 6)))


class DarkReputation(CrusadeTrait):
    id, name = "dark-reputation", "Dark Reputation"
    summary = 'As Movement ends, enemy Banners within 3" of one of these Titans are Shaken.'

    def movement_ends(self, step: Step) -> None:
        for titan in self.owners(step.state):
            steady = [
                each
                for each in step.state.fielded(opponent(titan.side))
                if isinstance(each, Banner) and not each.shaken
            ]
            for knights in step.tape.within(3, titan.id, steady):
                banners.shake(step, knights)


_doomed_anyway = titan_is(
    lambda titan: titan.compromised and max(titan.critical.values()) > 2, "critical", "structure_lost"
)


def _mourning(case: Case) -> bool | None:
    if (state := case.state) is None:
        return None
    return any(case.rule.owned_by(each) and fell_this_round(state, each) for each in state.units_of(case.unit.side))


class FuryOfTheFallen(CrusadeTrait):
    id, name = "fury-of-the-fallen", "Fury of the Fallen"
    summary = (
        "In Combat a Titan may fire every weapon twice, and then rolls for Catastrophic Damage. In a round in which "
        "one of these Titans has suffered that, friendly Titans have +1 on Armour rolls."
    )
    clauses = (
        switch("attack", pays=_doomed_anyway),
        when(switched_on & ~smash, change("offers_mode", lambda *_: True)),
        change("mode_terms", lambda terms, _: terms._replace(repeats=terms.repeats + 1)),
        for_anyone(when(~banner & Condition(_mourning, ("units", "round")), add(ARMOUR, 1))),
    )

    def after_activation(self, step: Step, unit: Unit) -> None:
        if isinstance(unit, Titan) and unit.this_round.pop(f"{self.id}/on", 0) and unit.fielded:
            catastrophe.doom(step, unit, Hits(source=self.name, strength=0))
            step.settle()


def _led_by_example(case: Case) -> bool | None:
    if case.state is None:
        return None
    return any(each.order == case.order for each in case.rule.owners(case.state, case.unit.side))


class MastersOfDefence(CrusadeTrait):
    id, name = "masters-of-defence", "Masters of Defence"
    summary = (
        "Titans move at full Speed outside their Front arc. Once a round, after a charge has attacked it, each may "
        'back up 3" and answer with one weapon, for 1 heat.'
    )
    affects, limit = "all", ONCE_A_ROUND
    clauses = (refit_chassis(lambda own: replace(own, special=(*own.special, SIDESTEPS))),)

    def after_attack(self, step: Step, attack: Attack) -> None:
        if is_charge(step, attack) and self.owns(attack.target):
            step.scratch[self.id] = attack.target

    def after_activation(self, step: Step, unit: Unit) -> None:
        titan = step.scratch.pop(self.id, None)
        if not (titan and combat.can_act(titan) and unit.fielded):
            return
        if not self.offer(step, titan, f"does {titan.name} fall back and fire, for 1 heat?", pays=titan.heat < 3):
            return
        options = [Option(str(inches), f'{inches}"', value=inches) for inches in (3, 2, 1, 0)]
        if inches := step.players.choose(titan, "fall-back", f"How far does {titan.name} back up?", options).value:
            pose = step.tape.pin(titan.id)
            forced_moves.shove(
                step, titan, inches, self.name, bearing=pose[2] + 180 if pose else 0, way="backwards", collides=False
            )
        combat.attack_once(step, titan, guns_of(titan, with_smash=False), f"{self.name}: {titan.name} answers.", [unit])
        reactor.add_heat(step, titan, 1, self.name)


class NobleLineage(CrusadeTrait):
    id, name = "noble-lineage", "Noble Lineage"
    summary = (
        "Reavers may be paired before deployment. Each round a pair may be a squadron, which cannot merge shields."
    )

    def muster(self, step: Step) -> None:
        state = step.state
        for side in SIDES:
            single = [each for each in state.units_of(side) if self.owned_by(each) and each.chassis.id == "reaver"]
            while len(single) > 1:
                first = single.pop(0)
                if second := pick_unit(step, self, first, f"pair {first.name} with which Reaver?", single):
                    single.remove(second)
                    state.notes[f"{self.id}/{first.id}"] = (second.id,)

    def round_opens(self, step: Step) -> None:
        free = {each.id: each for each in step.state.titans() if not each.squadron}
        for first in free.values():
            for second in [free[each] for each in step.state.notes.get(f"{self.id}/{first.id}", ()) if each in free]:
                if self.offer(step, first, f"are {first.name} and {second.name} a squadron this round?"):
                    first.squadron = second.squadron = f"{groups.FOR_THE_ROUND}{first.id}+{second.id}"
                    first.this_round[groups.UNMERGED] = second.this_round[groups.UNMERGED] = 1


class PlaythingOfTheGods(CrusadeTrait):
    id, name = "plaything-of-the-gods", "Plaything of the Gods"
    summary = (
        "In each Strategy phase, on a D6 of 4+ a Titan regains 1 Structure where it has no Critical Damage. On a 6 "
        "it may repair a level of Critical Damage instead."
    )
    needs = ("traitor",)

    def strategy_phase(self, step: Step) -> None:
        for titan in filter(self.owned_by, step.state.titans()):
            worst_first = sorted(LOCATIONS, key=titan.structure_left)
            mending = [
                Option(at, f"1 Structure on the {at.title()}")
                for at in worst_first
                if titan.structure_lost[at] and not titan.critical[at]
            ]
            critical = [Option(f"critical:{at}", f"Repair {at.title()}") for at in worst_first if titan.critical[at]]
            if not (mending or critical):
                continue
            bands = (Band(1, "Nothing"), Band(4, "4 or 5"), Band(6, "6"))
            (face,) = step.dice.roll(titan, "plaything", f"{self.name}: {titan.name}", bands=bands)
            options = critical * (face == 6) + mending * (face >= 4)
            if options and (chosen := pick(step, self, titan, "what is mended?", options, advice=options[0].id)):
                if chosen in critical:
                    repairs.carry_out(titan, chosen.id)
                else:
                    titan.structure_lost[chosen.id] -= 1


class PathToAscension(CrusadeTrait):
    id, name = "the-path-to-ascension", "The Path to Ascension"
    summary = (
        'Re-roll failed Command checks within 12" of two other Titans of the Legio. One that is shut down may '
        "share the shields of another."
    )
    needs = ("blackshield",)

    def rerolls_command(self, step: Step, check: CommandCheck) -> bool:
        others = [each for each in self.owners(step.state, check.unit.side) if each is not check.unit]
        return len(others) > 1 and len(step.tape.within(12, check.unit.id, others)) > 1

    def shield_keepers(self, state: State, titan: Titan) -> Iterable[Titan]:
        return [each for each in state.titans(titan.side) if self.owns(each) and each is not titan]


class ToweringExemplar(CrusadeTrait):
    id, name = "towering-exemplar", "Towering Exemplar"
    summary = (
        'Each round, one Titan within 6" of a Princeps Seniores of the Legio has +1 on Command checks, and '
        "re-rolls Hit rolls of 1."
    )
    rulings = ("The Princeps Seniores' own Titan may be the one.",)
    clauses = (when(noted("towering-exemplar"), add(COMMAND, 1), reroll(HIT, below=2)),)

    def round_opens(self, step: Step) -> None:
        for side in step.state.turn_order:
            titans = largest_first(filter(self.owned_by, step.state.titans(side)))
            leaders = [each for each in titans if each.entry.seniores]
            if step.state.table.on_screen:
                titans = [each for each in titans if each in leaders or step.tape.within(6, each.id, leaders)]
            if leaders and (chosen := pick_unit(step, self, leaders[0], 'inspire which Titan within 6"?', titans)):
                chosen.this_round[self.id] = 1


_a_giant = Condition(
    lambda case: case.other is not None and isinstance(case.unit, Titan) and case.unit.scale >= case.other.scale + 3
)


TRAITS: tuple[type[ArmyRule], ...] = (
    crusade_trait(
        "blood-fuelled",
        "Blood-fuelled",
        "A Titan with a Melee weapon has Weapon Skill 1 better and Ballistic Skill 1 worse. Once a round, any "
        "Titan's charge attack has one more die.",
        refit(_bloodied),
        mode(dice(1), only=melee & charging),
        limit=ONCE_A_ROUND,
    ),
    DarkReputation,
    crusade_trait(
        "duty-and-honour",
        "Duty and Honour",
        "Adaptive Tactics may be used on these Titans once a round, and not just once a battle.",
        needs=("loyalist",),
    ),
    crusade_trait(
        "elite-magos",
        "Elite Magos",
        "In Damage Control, re-roll one Repair die.",
        when(in_damage_control & ~emergency, reroll_dice(REPAIR, 1)),
    ),
    crusade_trait(
        "engines-of-war",
        "Engines of War",
        "Pick Warlord, Reaver or Warhound. One may replace a mandatory Titan in each maniple, without "
        "counting as the Titan that it replaces.",
        in_lists=ListRule(swaps=(Swap(("warlord", "reaver", "warhound"), most=1, alike=True),)),
    ),
    crusade_trait(
        "forwards-to-glory",
        "Forwards to Glory",
        "+1 on Command checks within 8\" of an enemy Titan. If that Titan's Scale is 3 or more greater, orders "
        "need no check.",
        when(near(8, "an enemy Titan", ~banner, "enemies"), add(COMMAND, 1)),
        when(ORDER & near(8, "an enemy Titan of 3 more Scale", _a_giant, "enemies", key="giant"), passes()),
    ),
    FuryOfTheFallen,
    crusade_trait(
        "gunnery-command",
        "Gunnery Command",
        "+2 on checks for First Fire and Split Fire.",
        when(ordering("first-fire", "split-fire"), add(COMMAND, 2)),
    ),
    crusade_trait(
        "loci-of-the-cause",
        "Loci of the Cause",
        "Friendly Banners have +2 on a check for an order that one of these Titans already has.",
        for_anyone(when(banner & ORDER & Condition(_led_by_example), add(COMMAND, 2))),
    ),
    MastersOfDefence,
    crusade_trait(
        "motive-mastery",
        "Motive Mastery",
        "+2 on checks for Charge and Full Stride.",
        when(ordering("charge", "full-stride"), add(COMMAND, 2)),
    ),
    NobleLineage,
    PlaythingOfTheGods,
    PathToAscension,
    ToweringExemplar,
    crusade_trait(
        "vanguard-fighters",
        "Vanguard Fighters",
        'With no friendly Titan within 6", a Titan of Scale 7 or less has +1 to hit, and takes Full Stride or '
        "First Fire with no check.",
        when(
            scale(most=7) & ~near(6, "a friendly Titan", ~banner),
            add(HIT, 1),
            when(ordering("full-stride", "first-fire"), passes()),
        ),
        ruling="The +1 to hit also needs the Titan to be alone.",
    ),
)
