"""The wargear of a Crusade Legio."""

from dataclasses import replace
from math import ceil

from moderati.abilities.base import ONCE_A_BATTLE, ONCE_A_ROUND, ArmyRule, Entry
from moderati.abilities.general.wargear import RANGING_AUSPEX, TRACKING_GYROSCOPES
from moderati.abilities.rows.actions import on_titan, restore_shields, strip_orders
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import Wargear
from moderati.abilities.rows.clauses import (
    ARMOUR,
    HIT,
    change,
    free_push,
    ignore,
    lessen,
    limited,
    no_push,
    passes,
    refit_chassis,
    refit_weapon,
    repairs_on,
    speed,
    theirs,
    when,
    with_traits,
)
from moderati.abilities.rows.conditions import (
    attack_is,
    boosted,
    chassis,
    hot,
    in_battle,
    in_damage_control,
    ordering,
    scale,
    shielded,
    titan_is,
    unit_is,
    unordered,
    weapon_is,
)
from moderati.abilities.rows.markers import LeavesMarkers
from moderati.abilities.rows.options import mode, switch, switch_on, switched_on
from moderati.abilities.rows.reactions import Resistance
from moderati.abilities.rows.rule import same_as, wargear
from moderati.abilities.rows.weapons import OnceAWeapon, apocalypse_launcher, named, small_blast, with_trait
from moderati.armoury.list_rules import WEAPON_UPGRADE, ListRule
from moderati.armoury.profiles import Weapon
from moderati.engine.asks import Option
from moderati.engine.questions import HIDDEN, Nearest
from moderati.engine.situations import Attack, Hits, Push
from moderati.engine.step import Step
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.rules import reactor, shields
from moderati.rules.attack_profile import PUSHED_ENOUGH, sight_for
from moderati.rules.guns import guns_of
from moderati.rules.guns import smash as plain_smash


def _plated(case: Case) -> bool | None:
    """An odds query takes the plating to be on the Body."""
    if case.impact is None:
        return None
    return case.impact.location == LOCATIONS[case.unit.marks.get(case.rule.id, LOCATIONS.index("body"))]


class AblativeCeramitePlating(Wargear):
    id, name, cost = "ablative-ceramite-plating", "Ablative Ceramite Plating", 30
    summary = "Pick the Head, Body or Legs as the battle begins. Armour rolls there get no bonus from damage."
    clauses = (theirs(when(Condition(_plated, ("marks",)), ignore(ARMOUR, "damage"))),)

    def after_deployment(self, step: Step) -> None:
        for titan in filter(self.owned_by, step.state.units.values()):
            options = [Option(each, each.title()) for each in LOCATIONS]
            chosen = step.players.choose(titan, self.id, f"{self.name}: where on {titan.name}?", options, advice="body")
            titan.marks[self.id] = LOCATIONS.index(chosen.id)
            step.tell(f"{titan.name} has {self.name} on its {chosen.label}.", titan, kind="set-up")


_WARHEADS = "multiple-warhead-launchers"


def _reloaded(weapon: Weapon) -> Weapon:
    if _WARHEADS in weapon.rules:
        return weapon  # which counts the Autoloaders itself, whichever is fitted first
    return with_traits(weapon, limited=weapon.traits["limited"] + weapon.rules.count("autoloaders"))


def _autoloader_price(_: Entry, weapon: Weapon | None) -> int:
    """Of the first. Each further one costs 10 more than the last."""
    return 5 + (weapon.points + 20 * (_WARHEADS in weapon.rules) if weapon else 0)


def _many_warheads(weapon: Weapon) -> Weapon:
    return replace(with_traits(weapon, rapid=1, limited=2 + weapon.rules.count("autoloaders")), dice=weapon.dice + 5)


class AuxiliaryShieldCapacitors(Wargear):
    id, name, cost = "auxiliary-shield-capacitors", "Auxiliary Shield Capacitors", 20
    summary = "Once a round, Voids to Full needs no push. This is lost for good when the shields first collapse."
    limit = ONCE_A_ROUND
    clauses = (when(~Condition(lambda case: case.rule.id in case.unit.marks), limited(free_push("voids-to-full"))),)

    def _note_collapse(self, titan: Unit) -> None:
        if isinstance(titan, Titan) and not titan.shield_save:
            titan.marks[self.id] = 1

    def before_repairs(self, step: Step, titan: Titan) -> None:
        self._note_collapse(titan)

    def on_targeted(self, step: Step, attack: Attack) -> None:
        if self.owns(attack.target):
            self._note_collapse(attack.target)


class BlindMissiles(OnceAWeapon, LeavesMarkers):
    id, name, cost = "blind-missiles", "Blind Missiles", 20
    summary = (
        'Once, in place of firing, the launcher lays a 5" cloud in its range and arc, which blocks sight '
        "until the round ends."
    )
    fits, sheet, opaque = apocalypse_launcher, "attack", True
    clauses = (
        when(
            Condition(lambda case: bool(case.state) and switched_on.test(case), switched_on.reads),
            change("forbids", lambda *_: "it has fired a blind salvo"),
        ),
    )

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        return step.state.phase == "movement" and unit.order == "first-fire" and self._salvo(step, unit)

    def before_attacks(self, step: Step, unit: Unit) -> None:
        self._salvo(step, unit)

    def _salvo(self, step: Step, unit: Unit) -> bool:
        guns = [gun for gun in guns_of(unit) if self.id in gun.weapon.rules]
        if not (guns and self.unspent(unit, step.state)):
            return False
        wanted = step.players.confirm(unit, self.id, f"{self.name}: lay a cloud in place of firing?")
        if laid := wanted and self._lay(step, unit, guns[0].weapon):
            self.spend(unit, step.state)
            switch_on(self.id, step, unit, "phase")
            step.tell(f"{unit.name} fires a blind salvo.", unit, kind="ability", chosen=self.id)
        return laid

    def _lay(self, step: Step, unit: Unit, weapon: Weapon) -> bool:
        prompt = f"Place the cloud within {weapon.long_range:g}\" of {unit.name}, in the {weapon.name}'s arc."
        if not (cloud := self.put_by(step, unit.side, prompt, near=unit.id, inches=weapon.long_range)):
            return False
        if step.tape.glance(Nearest(topic="nearest", prompt="", of=unit.id, among=(cloud.id,), arc=weapon.arc)) != ():
            return True
        step.tape.lift(cloud.id)
        step.tell(f"That spot is outside the {weapon.name}'s arc, so the salvo is not fired.", unit)
        return False


class CrusadeBanners(Wargear):
    id, name, cost = "crusade-banners", "Crusade Banners", 15
    summary = 'Friendly Banners within 6" cannot become Shaken.'
    affects = "all"

    def steadies(self, step: Step, banner: Banner) -> bool:
        return bool(step.tape.within(6, banner.id, self.owners(step.state, banner.side)))


class DiabaticWarheads(Wargear):
    id, name, cost = "diabatic-warheads", "Diabatic Warheads", 15
    summary = "The launcher may fire at Strength 1. A Titan then gains 1 heat from 3 hits, saved or not, and 2 from 8."
    fits = apocalypse_launcher
    clauses = (mode(weapon=lambda weapon: replace(weapon, strength=1)),)

    def after_hits(self, step: Step, target: Unit | Fixture, hits: Hits) -> None:
        if isinstance(target, Titan) and hits.attack and self.id in hits.attack.using:
            reactor.add_heat(step, target, (hits.count >= 3) + (hits.count >= 8), self.name)


class GravitonicStabilisers(Resistance):
    id, name, category, cost = "gravitonic-stabilisers", "Gravitonic Stabilisers", "wargear", 10
    summary = (
        "On a D6 of 2+, a hit's Concussive and Quake do nothing to the Titan. It cannot declare Power to Locomotors."
    )
    spared, resists_on, clauses = ("quake", "concussive"), 2, (no_push("locomotors"),)


class MacroCharges(Wargear):
    id, name, cost = "macro-charges", "Macro Charges", 20
    summary = 'A 3" Blast becomes 5", with +1 Strength. The weapon detonates with +2 Strength.'
    fits, slot = small_blast, WEAPON_UPGRADE
    clauses = (refit_weapon(lambda weapon: replace(with_traits(weapon, blast=5), strength=weapon.strength + 1)),)

    def detonation_modifier(self, titan: Titan, weapon: Weapon) -> int:
        return 2


class MacroMagazines(Wargear):
    id, name, cost = "macro-magazines", "Macro Magazines", 30
    summary = "A Rapid weapon has 2 more dice. Each one adds 2 to the Titan's Catastrophic Damage roll."
    fits, slot = with_trait("rapid"), WEAPON_UPGRADE
    clauses = (refit_weapon(lambda weapon: replace(weapon, dice=weapon.dice + 2)),)

    def catastrophe_modifier(self, titan: Titan) -> int:
        return 2 * sum(self.id in weapon.rules for weapon in titan.weapons)


class ReactorFetters(Wargear):
    id, name, cost = "reactor-fetters", "Reactor Fetters", 25
    summary = (
        "In Damage Control, Vent Plasma needs 3+. The Titan may choose to push its reactor only once in each phase."
    )
    clauses = (when(in_damage_control, repairs_on(3, "vent")),)

    def after_push(self, step: Step, push: Push) -> None:
        if push.purpose != "taxing" and reactor.reactor_roll(push, step.hooks).dice:
            push.titan.this_round[PUSHED_ENOUGH] = 1

    def phase_opens(self, step: Step) -> None:
        for titan in self.owners(step.state):
            titan.this_round.pop(PUSHED_ENOUGH, None)


class UnguisStabilisers(Wargear):
    id, name, cost = "unguis-stabilisers", "Unguis Stabilisers", 20
    summary = (
        "Deployed before orders, they give First Fire or Split Fire with no check. Nothing moves or turns the "
        "Titan that round."
    )
    takes = scale(least=9)
    clauses = (
        switch(
            "orders",
            when(ordering("first-fire", "split-fire"), passes()),
            change("stride", lambda stride, _: stride._replace(speed=0, turns=0)),
            only=unordered,
            pays=titan_is(lambda titan: "immobilised" in titan.critical_effects),
        ),
    )

    def stands_firm(self, unit: Unit) -> bool:
        return f"{self.id}/on" in unit.this_round


def _second_wind(step: Step, titan: Titan) -> None:
    titan.marks[AuxiliaryShieldCapacitors.id] = 1  # its shields have been down, whichever rule is asked first
    levels = step.dice.total(titan, "restore", "Shield levels, and heat", "D3")
    restore_shields(step, titan, levels)
    reactor.add_heat(step, titan, levels, "Secondary Shield Generators")


class VoxScreech(Wargear):
    id, name, cost = "crusade-vox-screech", "Vox Screech", 30
    summary = (
        'Once a battle, in place of its Movement activation: Titans within 6", but for friends of its Legio, '
        "lose any order except Emergency Repairs."
    )
    limit, sheet = ONCE_A_BATTLE, "move"

    def takes_activation(self, step: Step, unit: Unit) -> bool:
        state = step.state
        if state.phase != "movement" or not (isinstance(unit, Titan) and unit.fielded):
            return False
        own = unit.side, unit.entry.legio
        ordered = [each for each in state.titans() if each.order and (each.side, each.entry.legio) != own]
        near = step.tape.within(6, unit.id, ordered) if state.table.on_screen else []
        waiting = [each for each in near if each.side != unit.side and "movement" not in each.this_round]
        pays = not unit.order and any(each.order in ("charge", "first-fire") for each in waiting)
        if used := self.offer(step, unit, pays=pays):
            strip_orders(step, step.tape.within(6, unit.id, ordered))
        return used


def _rifled(weapon: Weapon) -> Weapon:
    return replace(weapon, short_range=weapon.short_range + 6, long_range=weapon.long_range + 6)


def _fusion_salvo(weapon: Weapon) -> Weapon:
    return replace(with_traits(weapon, fusion=1), dice=3 if weapon.dice >= 8 else 2)


_unsighted = attack_is(lambda attack: sight_for(attack.weapon, attack.shot).obscured == HIDDEN)
_still = in_battle(lambda unit: "moved" not in unit.this_round, "this_round")
_before_combat = unit_is(lambda unit: "combat" not in unit.this_round, "this_round")


WARGEAR: tuple[type[ArmyRule], ...] = (
    AblativeCeramitePlating,
    wargear(
        "armour-spikes",
        "Armour Spikes",
        "A Smash has D6 dice, and not D3.",
        refit_chassis(lambda own: replace(own, smash=with_traits(own.smash or plain_smash(own.scale), rolled_dice=6))),
        cost=20,
    ),
    wargear(
        "autoloaders",
        "Autoloaders",
        "A Limited carapace weapon has one more shot. It may be bought again.",
        refit_weapon(_reloaded),
        cost=5,
        fits=lambda weapon: weapon.mount == "carapace" and ("limited" in weapon.traits or _WARHEADS in weapon.rules),
        price=_autoloader_price,
        in_lists=ListRule(repeats=True),
    ),
    AuxiliaryShieldCapacitors,
    BlindMissiles,
    CrusadeBanners,
    same_as(TRACKING_GYROSCOPES, "crusade-tracking-gyroscopes", "Tracking Gyroscopes", cost=10, takes=None),
    DiabaticWarheads,
    wargear(
        "fusion-missiles",
        "Fusion Missiles",
        "The launcher may fire with Fusion and 2 dice; 3 if it has 8 or more.",
        mode(weapon=_fusion_salvo),
        cost=25,
        fits=apocalypse_launcher,
    ),
    GravitonicStabilisers,
    wargear(
        "hunting-motives",
        "Hunting Motives",
        '+2" default Speed in Movement. The Titan cannot declare Power to Stabilisers.',
        when(~boosted & _before_combat, speed(2)),
        no_push("stabilisers"),
        cost=20,
        takes=scale(most=6),
    ),
    MacroCharges,
    MacroMagazines,
    wargear(
        _WARHEADS,
        "Multiple Warhead Launchers",
        "The launcher has 5 more dice and Rapid, but only two shots.",
        refit_weapon(_many_warheads),
        cost=20,
        fits=apocalypse_launcher,
        slot=WEAPON_UPGRADE,
    ),
    wargear(
        "plasma-rifling",
        "Plasma Rifling",
        'Push the reactor to add 6" to both ranges of a plasma or laser weapon.',
        mode(only=weapon_is(named("plasma", "laser")), weapon=_rifled, push=True),
        cost=15,
    ),
    same_as(RANGING_AUSPEX, "ranging-auspexes", "Ranging Auspexes", cost=10),
    ReactorFetters,
    wargear(
        "secondary-shield-generators",
        "Secondary Shield Generators",
        "Once a battle, when targeted with its shields down, the Titan regains D3 levels and as much heat. "
        "Not with VSG Burnout.",
        switch("defence", only=~shielded & titan_is(shields.can_restore), pays=~hot, then=on_titan(_second_wind)),
        cost=25,
        limit=ONCE_A_BATTLE,
    ),
    wargear(
        "seismic-auspex",
        "Seismic Auspex",
        "If the Warbringer has not moved this round, the weapon may fire as a Barrage at what it cannot see, "
        "at only -1 to hit.",
        mode(
            lessen(HIT, 1, "indirect fire"),
            only=_still & _unsighted,
            weapon=lambda weapon: with_traits(weapon, barrage=1),
        ),
        cost=5,
        fits=lambda weapon: weapon.mount == "carapace",
        takes=chassis("warbringer"),
        price=lambda _, weapon: 5 * ceil(weapon.strength / 2) if weapon else 5,
        ruling="The catalogue does not say which weapon takes it. We fit it to the carapace weapon.",
    ),
    UnguisStabilisers,
    VoxScreech,
)
