"""The mutations of Corrupted Titans."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import cast

from moderati.abilities.base import GROWN, ONCE_A_BATTLE, ONCE_A_ROUND, WHOLE, Ability, ArmyRule
from moderati.abilities.rows.actions import abilities_of, bar_orders, set_rules
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.choices import pick, pick_unit
from moderati.abilities.rows.clauses import (
    ARMOUR,
    COMMAND,
    HIT,
    REPAIR,
    SAVE,
    add,
    aura,
    change,
    dice,
    for_anyone,
    free_push,
    limited,
    more_dice,
    no_push,
    passes,
    refit_chassis,
    repairs_on,
    set_roll,
    theirs,
    when,
    with_criticals,
    with_traits,
)
from moderati.abilities.rows.conditions import (
    banner,
    corrupted,
    emergency,
    has,
    in_damage_control,
    melee,
    near,
    of_legio,
    ordering,
    owner,
    shielded,
    within,
    within_scale,
)
from moderati.abilities.rows.rule import Row, mutation
from moderati.abilities.rows.units import in_sight
from moderati.armoury import catalogue
from moderati.armoury.list_rules import ADDITIONAL_MUTATION, BASE_MUTATION
from moderati.armoury.profiles import TitanChassis, Weapon
from moderati.engine.asks import Option
from moderati.engine.questions import Aura
from moderati.engine.situations import Attack, CommandCheck, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.rules import banners, combat, command, hits, reactor
from moderati.rules.armour import weapon_index
from moderati.rules.attack_profile import CLOSE, FLAME_LENGTH
from moderati.rules.guns import smash, unusable

CORRUPTED = ("corrupted",)
_SUSPENDED = "suspended/"

base_mutation = partial(mutation, slot=BASE_MUTATION, needs=CORRUPTED)
additional_mutation = partial(mutation, slot=ADDITIONAL_MUTATION, needs=CORRUPTED)


class BaseMutation(Row):
    category, slot, needs = "mutation", BASE_MUTATION, CORRUPTED


class AdditionalMutation(Row):
    category, slot, needs = "mutation", ADDITIONAL_MUTATION, CORRUPTED


def additional_mutations(step: Step, titan: Titan) -> list[type[Ability]]:
    return [rule for rule in abilities_of(step, titan) if rule.slot == ADDITIONAL_MUTATION]


def suspend(step: Step, titan: Titan, rule_id: str) -> None:
    """Take an Additional Mutation from a Titan, until `wake_suspended`."""
    titan.marks[_SUSPENDED + rule_id] = 1
    set_rules(step, titan, [each for each in titan.entry.rules if each != rule_id])


def wake_suspended(step: Step) -> None:
    for unit in step.state.units.values():
        for mark in [mark for mark in unit.marks if mark.startswith(_SUSPENDED)]:
            del unit.marks[mark]
            set_rules(step, cast("Titan", unit), (*unit.entry.rules, mark.removeprefix(_SUSPENDED)))


_exposed = ~(corrupted | owner | has("immateria-ward"))
_repair_step = in_damage_control & ~emergency


def _tagged(case: Case) -> bool | None:
    return None if case.assumed or case.tags is None else case.rule.id in case.tags


class CorruptingPresence(BaseMutation):
    id, name, cost = "corrupting-presence", "Corrupting Presence", 20
    summary = 'A Titan within 6" that must make void saves makes D3 more, unless it is Corrupted.'
    clauses = (for_anyone(when(~banner & _exposed & Condition(_tagged), set_roll(SAVE, further="D3"))),)

    def auras(self, state: State, occasion: str, unit: Unit | Fixture) -> Iterable[Aura]:
        if occasion == "save" and isinstance(unit, Titan) and _exposed.holds(Case(self, unit, state=state)):
            sources = tuple(each.id for each in self.owners(state))
            yield Aura(self.id, 'within 6" of a Titan with a Corrupting Presence', sources, 6)


def _worst_hurt(unit: Unit) -> str:
    return (
        min(LOCATIONS, key=lambda at: (unit.structure_left(at), -unit.critical[at])) if isinstance(unit, Titan) else ""
    )


class WarpConduit(BaseMutation):
    id, name, cost = "warp-conduit", "Warp Conduit", 20
    summary = (
        'Once a battle, in Combat: a unit in sight within 12", in the Front arc, takes a Strength 10 hit where you '
        "like, with no saves."
    )
    rulings = ("It is used in the Titan's activation, before its attacks or after them.",)
    limit, sheet = ONCE_A_BATTLE, "attack"

    def _conjure(self, step: Step, unit: Unit, *, last_chance: bool) -> None:
        state = step.state
        if state.phase != "combat" or not (combat.can_act(unit) and self.unspent(unit, state)):
            return
        enemies = in_sight(step, unit, 12, state.fielded(opponent(unit.side)), arc="front")
        enemies.sort(key=lambda each: not each.compromised)
        pays = last_chance and bool(enemies) and (enemies[0].compromised or state.round > 2)
        if not (victim := pick_unit(step, self, unit, 'whom does the tempest strike, within 12"?', enemies, pays=pays)):
            return
        tempest = Hits(source="Aetheric Tempest", strength=10, void_saves=False, ion_saves=False, by=unit.id)
        if isinstance(victim, Titan):
            options = [Option(each, each.title()) for each in LOCATIONS]
            options += [Option(f"weapon:{index}", each.name) for index, each in enumerate(victim.weapons)]
            prompt = f"Where is {victim.name} struck?"
            tempest.location = step.players.choose(unit, "tempest", prompt, options, advice=_worst_hurt(victim)).id
        hits.suffer(step, victim, tempest)

    def before_attacks(self, step: Step, unit: Unit) -> None:
        self._conjure(step, unit, last_chance=False)

    def after_activation(self, step: Step, unit: Unit) -> None:
        self._conjure(step, unit, last_chance=True)


class AuraOfFury(AdditionalMutation):
    id, name, cost = "aura-of-fury", "Aura of Fury", 15
    summary = (
        'A unit within 12" that takes any order but Charge makes a Command check. On a failure a Banner is Shaken, and '
        "a Titan gains 1 heat, or 2 if it fails by 3. Overwhelming Rage is immune."
    )
    affects, takes = "all", has("overwhelming-rage")

    def on_order(self, step: Step, unit: Unit, order: str) -> None:
        state = step.state
        if state.phase != "strategy" or order == "charge" or "overwhelming-rage" in unit.entry.rules:
            return
        if not step.tape.within(12, unit.id, [each for each in self.owners(state) if each is not unit]):
            return
        check = CommandCheck(unit, self.name, slip=3 * isinstance(unit, Titan))
        if command.check(step, check):
            return
        if isinstance(unit, Banner):
            banners.shake(step, unit)
        else:
            reactor.add_heat(step, unit, 1 + check.low, self.name)


BILE = Weapon(
    id="daemonic-bile",
    name="Daemonic Bile",
    mount=GROWN,
    dice=0,
    strength=5,
    short_range=FLAME_LENGTH,  # so that Fusion works along the whole template
    long_range=FLAME_LENGTH,
    traits={"firestorm": 1, "fusion": 1, "rolled-dice": 3},
)


class DaemonicBile(AdditionalMutation):
    id, name, cost = BILE.id, BILE.name, 15
    summary = (
        "One more weapon, used once in each Combat phase: D3 dice, Strength 5, Firestorm and Fusion. Not with Critical "
        "Damage to the Head. No Legio, maniple or wargear changes it."
    )
    rulings = ("It fires into the Front arc.",)
    clauses = (refit_chassis(lambda own: replace(own, extra_weapons=(*own.extra_weapons, BILE))),)
    reads = ("critical", "this_round", "phase")

    def forbids(self, attack: Attack) -> str:
        titan = attack.attacker
        if attack.weapon.id != self.id or not isinstance(titan, Titan):
            return ""
        if titan.critical["head"]:
            return "the Head has Critical Damage"
        in_combat = attack.state is None or attack.state.phase == "combat"
        return "" if in_combat and self.id not in titan.this_round else "it is used once a round, in Combat"

    def after_attack(self, step: Step, attack: Attack) -> None:
        if attack.weapon.id == self.id and self.owns(attack.attacker):
            attack.attacker.this_round[self.id] = 1


class WrithingCarapace(AdditionalMutation):
    id, name, cost = "writhing-carapace", "Writhing Carapace", 15
    summary = (
        "In place of an order, swap a working carapace weapon for another that costs no more than the one that the "
        "Titan began with."
    )
    rulings = ("Wargear stays with the weapon that it was bought for, and so do a Limited weapon's spent shots.",)

    def phase_opens(self, step: Step) -> None:
        for titan in step.state.titans() if step.state.phase == "strategy" else ():
            mounts = [index for index, weapon in enumerate(titan.weapons) if weapon.mount == "carapace"]
            if self.owned_by(titan) and mounts and mounts[0] not in titan.disabled:
                self._writhe(step, titan, mounts[0])

    def _writhe(self, step: Step, titan: Titan, index: int) -> None:
        sheet, old = catalogue.titan_sheet(titan.chassis.id), titan.weapons[index]
        key = f"{self.id}/{titan.id}"
        first, *wargear = step.state.notes.get(key, (old.id, *old.rules))
        most = catalogue.weapon(first).points
        others = sheet.options("carapace", titan.entry.legio.removeprefix("legio-"))
        others = sorted((each for each in others if each.points <= most and each.id != old.id), key=lambda w: -w.points)
        options = [Option(each.id, each.name, value=each) for each in others]
        advice = options[0].id if options and unusable(titan, index) else ""
        if not (chosen := pick(step, self, titan, f"what does the {old.name} become?", options, advice=advice)):
            return
        from moderati.abilities.equipping import fitted  # which imports every rule

        step.state.notes[key] = (first, *wargear)
        new = fitted(replace(chosen.value, rules=tuple(wargear) * (chosen.id == first)), titan.entry)
        titan.entry = replace(titan.entry, weapons=(*titan.weapons[:index], new, *titan.weapons[index + 1 :]))
        titan.marks[f"{self.id}/{old.id}"] = titan.shots_fired.count(index)
        spent = (index,) * titan.marks.get(f"{self.id}/{new.id}", 0)
        titan.shots_fired = (*[each for each in titan.shots_fired if each != index], *spent)
        bar_orders(step, titan)


def _on_the_shell(case: Case) -> bool | None:
    if case.impact is None:
        return None
    unit, location = case.unit, case.impact.location
    if isinstance(unit, Titan) and location.startswith("weapon:"):
        location = unit.weapons[weapon_index(location)].mount
    return case.attack is not None and location in ("body", "carapace")


def _with_limbs(chassis: TitanChassis) -> TitanChassis:
    usual = with_traits(chassis.smash or smash(chassis.scale), rolled_dice=0)
    return replace(chassis, smash=replace(usual, dice=3, short_range=2, long_range=2))


def _vigorous(chassis: TitanChassis) -> TitanChassis:
    for location, track in chassis.locations.items():
        chassis = with_criticals(chassis, location, ((), *track.critical_effects[:-1]))
    return chassis


_all_raging = Condition(lambda case: all(map(case.rule.owned_by, case.check.rolling)) if case.check else None)
_mordaxis = of_legio("legio-mordaxis")
_in_the_cloud = near(7, "a Titan with a Pestilence Cloud", owner & ~_mordaxis, "all")
_chilled = near(6, "a Titan with a Gelid Aura", owner, "all")


RULES: tuple[type[ArmyRule], ...] = (
    base_mutation(
        "aetheric-conduit",
        "Aetheric Conduit",
        'Units within 6" have -1 on Command checks, unless they are Corrupted Titans.',
        aura(6, "a Titan with an Aetheric Conduit", when(_exposed, add(COMMAND, -1)), to="all"),
        cost=10,
    ),
    CorruptingPresence,
    base_mutation(
        "frozen-soul",
        "Frozen Soul",
        "In Damage Control, roll 2 more Repair dice, which can only vent plasma.",
        when(_repair_step, set_roll(REPAIR, venting=2)),
        cost=15,
    ),
    base_mutation(
        "overwhelming-rage",
        "Overwhelming Rage",
        "Melee weapons and Smash attacks have 1 more die. A Charge order needs no check.",
        when(melee, dice(1)),
        when(ordering("charge") & _all_raging, passes()),
        cost=15,
    ),
    base_mutation(
        "preternatural-grace",
        "Preternatural Grace",
        "Once a round, Power to Locomotors or Power to Stabilisers needs no push.",
        limited(free_push("locomotors", "stabilisers")),
        limit=ONCE_A_ROUND,
        cost=20,
    ),
    base_mutation(
        "unholy-vigour",
        "Unholy Vigour",
        "Critical Damage has the effects of one level less, but destroys the Titan as soon. It is repaired on 4+.",
        refit_chassis(_vigorous),
        repairs_on(4, "critical"),
        cost=25,
    ),
    WarpConduit,
    AuraOfFury,
    additional_mutation(
        "chitinous-carapace",
        "Chitinous Carapace",
        "Attacks on the Body or a carapace weapon have -2 on Armour rolls. Power to Locomotors is forbidden.",
        theirs(when(Condition(_on_the_shell), add(ARMOUR, -2))),
        no_push("locomotors"),
        cost=20,
    ),
    DaemonicBile,
    additional_mutation(
        "daemonic-ichor",
        "Daemonic Ichor",
        "The Titan's Scale counts as 2 more in a Magazine Detonation or a Catastrophic Meltdown.",
        change("explosion_scale", lambda scale, _: scale + 2),
        cost=10,
    ),
    additional_mutation(
        "empyrean-shroud",
        "Empyrean Shroud",
        "The Titan is -1 to hit from farther away than its Scale in inches.",
        theirs(when(~within_scale, add(HIT, -1))),
        cost=20,
        takes=has("warp-conduit") | has("corrupting-presence"),
    ),
    additional_mutation(
        "gelid-aura",
        "Gelid Aura",
        'It and all Titans within 6" vent plasma on 3+. Those without a Frozen Soul need 6+ to repair their Legs.',
        for_anyone(
            when(
                owner | _chilled,
                change(
                    "repair_number", lambda usual, case: min(usual, 3) if case.action == "vent" else usual, last=True
                ),
            ),
            when(~has("frozen-soul") & ~owner & _chilled, repairs_on(6, "critical:legs")),
        ),
        cost=15,
        takes=has("frozen-soul"),
    ),
    additional_mutation(
        "immaterial-shield",
        "Immaterial Shield",
        'While its shields are up, attacks from beyond 2" are -1 to hit, and it saves on 5+ against those that would '
        "pass through the shields.",
        theirs(
            when(
                ~within(CLOSE),
                when(shielded, add(HIT, -1)),
                change("change_hits", lambda hits, _: hits if hits.void_saves else replace(hits, ward=5)),
            )
        ),
        cost=25,
        takes=has("preternatural-grace"),
    ),
    additional_mutation(
        "malicious-cacophony",
        "Malicious Cacophony",
        'Units within 12" have -1 on Command checks, or -2 for an order, unless they are Corrupted Titans.',
        aura(
            12,
            "a Titan with a Malicious Cacophony",
            when(_exposed, add(COMMAND, lambda case: -2 if case.order else -1)),
            to="all",
        ),
        cost=20,
        takes=has("preternatural-grace") | has("aetheric-conduit"),
    ),
    additional_mutation(
        "organic-protrusions",
        "Organic Protrusions",
        'A Smash has 3 dice, and reaches 2".',
        refit_chassis(_with_limbs),
        cost=15,
    ),
    additional_mutation(
        "pestilence-cloud",
        "Pestilence Cloud",
        'Titans within 7" have -1 on Repair dice, unless they have Unholy Vigour or are of Legio Mordaxis. On a '
        'Mordaxis Titan it spreads Techno-toxin to 6" instead.',
        for_anyone(when(~(owner | _mordaxis | has("unholy-vigour")) & _in_the_cloud, add(REPAIR, -1))),
        cost=15,
        takes=has("unholy-vigour") | _mordaxis,
    ),
    additional_mutation(
        "preternatural-regeneration",
        "Preternatural Regeneration",
        "In Damage Control, roll 2 more Repair dice.",
        when(_repair_step, more_dice(REPAIR, 2)),
        cost=50,
    ),
    WrithingCarapace,
    mutation(
        "awakened-entity-table",
        "Awakened Entity table",
        "A Corrupted Titan rolls on this when its spirit wakes. We roll the die, but our data lacks the results: look "
        "yours up in your book.",
        unenforced=WHOLE,
    ),
)
