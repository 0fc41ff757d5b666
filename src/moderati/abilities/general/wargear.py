"""Wargear that needs no Legio, and a Warmaster's reactor systems."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND, ArmyRule, Entry, weapons_of
from moderati.abilities.general.mutations import additional_mutations, suspend, wake_suspended
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import Wargear
from moderati.abilities.rows.choices import pick
from moderati.abilities.rows.clauses import (
    ARMOUR,
    COMMAND,
    HIT,
    Clauses,
    add,
    aura,
    change,
    for_anyone,
    free_push,
    ignore,
    limited,
    refit_weapon,
    repairs_on,
    reroll,
    smashes_too,
    speed,
    strength,
    theirs,
    when,
    with_traits,
)
from moderati.abilities.rows.conditions import (
    at_long_range,
    banner,
    chassis,
    checking,
    corrupted,
    hot,
    in_movement,
    in_rounds,
    maximal,
    melee,
    near,
    noted,
    owner,
    scale,
    smash,
    titan,
    unspent,
)
from moderati.abilities.rows.options import mode, switch, switched_on
from moderati.abilities.rows.reactions import AnyDie, spirit_is
from moderati.abilities.rows.rule import same_as, wargear
from moderati.abilities.rows.units import in_sight
from moderati.abilities.rows.weapons import OnceAWeapon, named, with_trait
from moderati.armoury.list_rules import REACTOR_SYSTEM, WEAPON_UPGRADE, ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.questions import Travel
from moderati.engine.situations import Defence, Hits, Push
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.table import opponent
from moderati.engine.units import Titan, Unit
from moderati.rules import spirit
from moderati.rules.armour import weapon_index

LOYALIST, TRAITOR = ("loyalist",), ("traitor",)


class AquilaBenedictus(Wargear):
    id, name, cost = "aquila-benedictus", "Aquila Benedictus", 15
    summary = (
        'This Titan and friendly Titans within 6" take no penalties on Command checks. If it is destroyed, the Machine '
        "Spirits of those friends awaken."
    )
    rulings = ("A wounded Princeps still fails.",)
    needs, in_lists = LOYALIST, ListRule(most=1)
    clauses = (aura(6, "the Titan with the Aquila Benedictus", when(titan, ignore(COMMAND)), itself=True),)

    def model_lost(self, step: Step, unit: Unit, model: str) -> None:
        for friend in step.tape.within(6, model, step.state.titans(unit.side)) if self.owned_by(unit) else ():
            step.later(partial(spirit.awaken, step, friend))


class BastionShielding(Wargear):
    id, name, cost = "bastion-shielding", "Bastion Shielding", 10
    summary = "Once a battle, Voids to Full needs no push."

    def defences(self, titan: Titan) -> Iterable[Defence]:
        if self.id not in titan.marks:
            yield Defence(self.id, f"{self.name}: re-roll 1s with no push", rule=self.id, free=True)

    def after_use(self, step: Step, unit: Unit) -> None:
        unit.marks[self.id] = 1
        step.tell(f"{unit.name} uses {self.name}.", unit, kind="ability", chosen=self.id)


def _salvo_of(case: Case) -> str:
    return f"{case.rule.id}/{case.attack.weapon.id if case.attack else ''}"


def _loaded(case: Case) -> bool | None:
    """Twin weapons share a count."""
    if not (attack := case.attack):
        return None
    twins = [each for each in weapons_of(case.unit.entry) if each.id == attack.weapon.id and case.rule.id in each.rules]
    return case.unit.marks.get(_salvo_of(case), 0) < max(len(twins), 1)


def _one_salvo(*parts: Clauses) -> tuple[Clauses, ...]:
    def fired(_: Step, case: Case) -> None:
        case.unit.marks[_salvo_of(case)] = case.unit.marks.get(_salvo_of(case), 0) + 1

    return mode(*parts, only=Condition(_loaded, ("marks",))), change("after_mode", fired)


def _by_the_die(_: Entry, weapon: Weapon | None) -> int:
    return 5 * (weapon.dice if weapon else 1)


def _fires_shells(weapon: Weapon) -> bool:
    return "ordnance" in weapon.traits or "rapid" in weapon.traits


class CorrosivePayload(OnceAWeapon):
    id, name, cost = "corrosive-payload", "Corrosive Payload", 5
    summary = "Once a battle, an attack with this Ordnance or Rapid weapon has +1 on its Armour rolls."
    fits, slot, needs, price = _fires_shells, WEAPON_UPGRADE, TRAITOR, _by_the_die
    clauses = _one_salvo(add(ARMOUR, 1))


class HunterShells(OnceAWeapon):
    id, name, cost = "hunter-shells", "Hunter Shells", 5
    summary = "Once a battle, this Ordnance weapon makes a Targeted Attack without the -2 to hit."
    fits, slot, needs, price = with_trait("ordnance"), WEAPON_UPGRADE, LOYALIST, _by_the_die
    clauses = _one_salvo(ignore(HIT, "Targeted Attack"))


def _on_the_casing(case: Case) -> bool | None:
    if case.impact is None:
        return None
    unit, location = case.unit, case.impact.location
    if not (isinstance(unit, Titan) and location.startswith("weapon:")):
        return False
    index = weapon_index(location)
    sound = index not in unit.disabled and f"{case.rule.id}/{index}" not in unit.marks
    return sound and case.rule.id in unit.weapons[index].rules


def _titan_weapon(weapon: Weapon) -> bool:
    return bool(weapon.disabled)


class HardenedCasing(Wargear):
    id, name, cost = "hardened-casing", "Hardened Casing", 5
    summary = "It takes an Armour roll 1 higher to disable this weapon, until the weapon has detonated."
    rulings = ("It counts as -1 on all the Armour rolls of an attack that finds the weapon working.",)
    fits = _titan_weapon
    clauses = (theirs(when(Condition(_on_the_casing, ("disabled", "marks")), add(ARMOUR, -1))),)

    def on_detonation(self, step: Step, titan: Titan, index: int) -> None:
        titan.marks[f"{self.id}/{index}"] = 1


class KineticTransducers(Wargear):
    id, name = "kinetic-transducers", "Kinetic Transducers"
    summary = (
        'After moving 5" or more in Movement, Melee weapons have +1 Strength for that phase. A charge may end with a '
        "Smash as well."
    )
    rulings = ("The Smash does not gain the Strength.",)
    slot, takes = REACTOR_SYSTEM, chassis("warmaster", "warmaster-iconoclast")
    clauses = (when(in_movement & noted(id) & melee & ~smash, strength(1)), smashes_too())

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if step.state.phase == "movement" and max(travel.inches, travel.straight) >= 5:
            unit.this_round[self.id] = 1


class PlasmaticLocomotors(Wargear):
    id, name = "plasmatic-locomotors", "Plasmatic Locomotors"
    summary = (
        '+1" Speed. After Power to Locomotors or Stabilisers, all but Melee attacks are at -2 to hit for the round.'
    )
    slot, takes = REACTOR_SYSTEM, KineticTransducers.takes
    clauses = (speed(1), when(noted(id) & ~melee, add(HIT, -2)))

    def after_push(self, step: Step, push: Push) -> None:
        if push.purpose in ("locomotors", "stabilisers"):
            push.titan.this_round[self.id] = 1


_charged = near(6, "a Titan with a Null Emitter", owner & unspent, "all")


class NullEmitter(Wargear):
    id, name, cost = "null-emitter", "Null Emitter", 25
    summary = (
        'Corrupted Titans within 6" have -1 on Command checks. Give that up, as the Titan activates, to cancel for the '
        'round an Additional Mutation of one that is in sight within 10".'
    )
    needs = (*LOYALIST, "seniores")
    limit, sheet, also_on = ONCE_A_BATTLE, "attack", ("move", "repair")
    clauses = (for_anyone(when(corrupted & _charged, add(COMMAND, -1))),)

    def available(self, unit: Unit, state: State) -> bool:
        return self.unspent(unit, state) and any(each.entry.mutated for each in state.titans(opponent(unit.side)))

    def on_activation(self, step: Step, unit: Unit) -> None:
        if not (self.owned_by(unit) and self.unspent(unit, step.state)):
            return
        mutants = [each for each in step.state.titans(opponent(unit.side)) if additional_mutations(step, each)]
        options = [
            Option(f"{each.id} {rule.id}", f"{each.name}'s {rule.name}", value=(each, rule.id))
            for each in in_sight(step, unit, 10, mutants)
            for rule in sorted(additional_mutations(step, each), key=lambda rule: -rule.cost)
        ]
        advice = options[0].id if options and step.state.phase == "combat" else ""
        if chosen := pick(step, self, unit, 'cancel which mutation, in sight within 10"?', options, advice=advice):
            suspend(step, *chosen.value)

    def round_ends(self, step: Step) -> None:
        wake_suspended(step)


class SingularPurpose(Wargear):
    id, name, cost = "singular-purpose", "Singular Purpose", 15
    summary = "Pick a result of the Awakened Entity table as the battle begins. The Titan always has that one."
    needs, unenforced = ("corrupted",), "the result itself"

    def after_deployment(self, step: Step) -> None:
        for unit in filter(self.owned_by, step.state.units.values()):
            options = [Option(str(face), f"The result for a {face}") for face in range(1, 7)]
            prompt = f"{self.name}: which result of the Awakened Entity table does {unit.name} take?"
            unit.marks[self.id] = int(step.players.choose(unit, self.id, prompt, options).id)

    def entity_rolls(self, step: Step, titan: Titan) -> Sequence[int]:
        return [titan.marks[self.id]] if self.id in titan.marks else []


class UnholyBenedictions(AnyDie):
    id, name, category, cost = "unholy-benedictions", "Unholy Benedictions", "wargear", 15
    summary = "Once a battle, re-roll all the dice of any one roll. Until then, the Titan has -1 on Command checks."
    needs, limit, whole = TRAITOR, ONCE_A_BATTLE, True
    clauses = (when(unspent, add(COMMAND, -1)),)


def _psi_warded(hits: Hits, _: Case) -> Hits:
    return replace(hits, strength=hits.strength - 1) if "psi" in hits.traits else hits


def _missile_gone(case: Case) -> bool:
    unit = case.unit
    fired = [unit.weapons[index] for index in unit.shots_fired] if isinstance(unit, Titan) else []
    return any(case.rule.id in weapon.rules for weapon in fired)


def _whole_front(weapon: Weapon) -> Weapon:
    return replace(weapon, arc="front") if (weapon.mount, weapon.arc) == ("carapace", "corridor") else weapon


PLASMATIC_BINDERS = wargear(
    "plasmatic-binders",
    "Plasmatic Binders",
    "Once a battle, in Damage Control: Vent Plasma needs 2+ for the round.",
    switch("repair", repairs_on(2, "vent"), pays=hot),
    limit=ONCE_A_BATTLE,
    cost=25,
    needs=LOYALIST,
)
RANGING_AUSPEX = wargear(
    "ranging-auspex",
    "Ranging Auspex",
    "In Combat the Titan may measure ranges and arcs before it names a target.",
    cost=15,
    ruling="On screen everyone may measure at any time, so this adds nothing there.",
)
TRACKING_GYROSCOPES = wargear(
    "tracking-gyroscopes",
    "Tracking Gyroscopes",
    "Carapace weapons fire into the whole Front arc.",
    refit_weapon(_whole_front),
    cost=25,
    takes=scale(most=10),
)

RULES: tuple[type[ArmyRule], ...] = (
    AquilaBenedictus,
    BastionShielding,
    CorrosivePayload,
    wargear(
        "dedicated-void-shunts",
        "Dedicated Void Shunts",
        "Once a round, Voids to Full needs no push.",
        limited(free_push("voids-to-full")),
        limit=ONCE_A_ROUND,
        slot=REACTOR_SYSTEM,
        takes=KineticTransducers.takes,
    ),
    wargear(
        "focused-capacitors",
        "Focused Capacitors",
        "At Short range only, Maximal Fire may add 3 Strength, and not 2.",
        mode(strength(1), only=maximal & ~at_long_range, weapon=lambda own: replace(own, long_range=own.short_range)),
        cost=15,
        fits=with_trait("maximal-fire"),
        slot=WEAPON_UPGRADE,
        needs=TRAITOR,
        price=lambda entry, weapon: 10 + _by_the_die(entry, weapon),
    ),
    HardenedCasing,
    HunterShells,
    wargear(
        "immateria-ward",
        "Immateria Ward",
        "Mutations that spare Corrupted Titans spare this one too. Psi weapons have -1 Strength against it.",
        theirs(change("change_hits", _psi_warded)),
        cost=20,
        needs=TRAITOR,
    ),
    same_as(
        PLASMATIC_BINDERS,
        "infusive-supercoolant",
        "Infusive Supercoolant",
        cost=0,
        needs=(),
        slot=REACTOR_SYSTEM,
        takes=KineticTransducers.takes,
    ),
    KineticTransducers,
    wargear(
        "marks-of-conquest",
        "Marks of Conquest",
        'Enemy Titans in sight within 10" have -1 on Command checks.',
        aura(10, "a Titan with Marks of Conquest", when(titan, add(COMMAND, -1)), to="enemies", visible=True),
        cost=10,
        needs=TRAITOR,
        ruling="Several such Titans give only -1 between them.",
    ),
    NullEmitter,
    wargear(
        "oath-banner",
        "Oath Banner",
        'Friendly Banners within 6" re-roll failed checks to avoid being Shaken.',
        aura(6, "a Titan with an Oath Banner", when(banner & checking("casualties"), reroll(COMMAND))),
        cost=5,
    ),
    PLASMATIC_BINDERS,
    PlasmaticLocomotors,
    RANGING_AUSPEX,
    SingularPurpose,
    wargear(
        "spark-of-vengeance",
        "Spark of Vengeance",
        "A Machine Spirit that wakes is always Wrathful.",
        spirit_is("wrathful"),
        cost=10,
        needs=LOYALIST,
    ),
    TRACKING_GYROSCOPES,
    UnholyBenedictions,
    wargear(
        "vortex-payload",
        "Vortex Payload",
        "The Warp Missile has Vortex in place of Warp. Nothing can give it a second shot.",
        refit_weapon(lambda weapon: with_traits(weapon, "warp", vortex=1)),
        when(Condition(_missile_gone, ("shots_fired",)), change("forbids", lambda *_: "it has no shots left")),
        cost=20,
        fits=named("warp-missile"),
        needs=LOYALIST,
        in_lists=ListRule(one_a_maniple=True),
    ),
    wargear(
        "warbreaker-war-horn",
        "Warbreaker War Horn",
        'Once a battle, in Strategy: for that round, enemy units within 15" have -2 on Command checks.',
        switch("orders", pays=~in_rounds(1, 2)),
        for_anyone(when(near(15, "the sounding War Horn", owner & switched_on, "enemies"), add(COMMAND, -2))),
        limit=ONCE_A_BATTLE,
        takes=chassis("warbreaker"),
    ),
)
