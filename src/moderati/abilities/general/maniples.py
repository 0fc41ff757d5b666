"""Maniple traits."""

from dataclasses import replace
from functools import partial

from moderati.abilities.base import ONCE_A_ROUND, ArmyRule
from moderati.abilities.general.ambushes import Canis
from moderati.abilities.general.screens import AuspexBafflers, Firmus, KnightsSacrifice
from moderati.abilities.rows.case import Case, Condition
from moderati.abilities.rows.categories import ManipleTrait
from moderati.abilities.rows.choices import pick, pick_unit
from moderati.abilities.rows.clauses import (
    ARMOUR,
    COMMAND,
    HIT,
    REPAIR,
    Clauses,
    add,
    change,
    dice,
    free_push,
    ignore,
    limited,
    more_dice,
    needs,
    passes,
    refit_chassis,
    reroll,
    strength,
    theirs,
    when,
    with_traits,
)
from moderati.abilities.rows.conditions import (
    ANY_DISTANCE,
    ORDER,
    attack_is,
    banner,
    boosted,
    emergency,
    in_combat,
    in_damage_control,
    melee,
    moved,
    near,
    noted,
    on_order,
    ordering,
    other_near,
    same_maniple,
    titan,
    titan_is,
    trait,
    with_an_owner,
    within_scale,
)
from moderati.abilities.rows.options import mode
from moderati.abilities.rows.reactions import scatters
from moderati.abilities.rows.rule import maniple_trait
from moderati.abilities.rows.units import by_maniple, maniple_mates, of_one_maniple, within_reach
from moderati.armoury.maniple_places import class_in_maniple
from moderati.armoury.profiles import SIDESTEPS
from moderati.engine.asks import Option
from moderati.engine.dice import title
from moderati.engine.questions import HIDDEN, Travel
from moderati.engine.situations import Attack, Hits
from moderati.engine.state import State
from moderati.engine.step import Step
from moderati.engine.tape import BASE_CONTACT
from moderati.engine.units import DOOMED, Banner, Titan, Unit
from moderati.rules import activation, groups, movement, orders
from moderati.rules.attack_profile import CLOSE, sight_for


def role(name: str) -> Condition:
    return titan_is(lambda unit: class_in_maniple(unit.entry) == name)


class Ferrox(ManipleTrait):
    id, name, owner = "ferrox", "Knife Fighters", "ferrox"
    summary = (
        "+1 on Armour rolls against a target within the Titan's Scale in inches. Within 2\", it hits on the better of "
        "Weapon Skill and Ballistic Skill."
    )
    rulings = ('The choice of skill is for attacks on the enemy that is within 2".',)
    clauses = (when(within_scale, add(ARMOUR, 1)),)

    def either_skill(self, attack: Attack) -> bool:
        return not attack.shot.beyond(CLOSE)


_stood = ~noted("fortis/moved")
_locked = _stood & near(BASE_CONTACT, "a Titan of its maniple that has not moved", same_maniple & _stood)


class Fortis(ManipleTrait):
    id, name, owner = "fortis", "Titanic Fortress", "fortis"
    summary = (
        "Its Titans may merge shields. While two are in base contact and neither moved in the Movement phase, attacks "
        "on them get no Armour roll bonus from damage, flank or rear."
    )
    rulings = ("Turning on the spot is not moving.",)
    clauses = (theirs(when(_locked, ignore(ARMOUR, "damage", "flank", "rear"))),)

    def after_move(self, step: Step, unit: Unit, travel: Travel, forced: bool) -> None:
        if travel.moved and step.state.phase == "movement" and self.owned_by(unit):
            unit.this_round["fortis/moved"] = 1

    def shield_mates(self, state: State, titan: Titan) -> list[tuple[Titan, float]]:
        return [(mate, BASE_CONTACT) for mate in maniple_mates(state, titan)]


class Janissary(ManipleTrait):
    id, name, owner = "janissary", "Close Support", "janissary"
    summary = 'When one of its Titans has moved, a friendly Banner that was within 6" of it may activate at once.'
    rulings = ("Where players keep their own turns, as on a table's sheets, just activate the Banner next.",)

    def on_activation(self, step: Step, unit: Unit) -> None:
        state = step.state
        if state.phase == "movement" and not state.free_play:
            ready = [each for each in activation.ready(state, unit.side) if isinstance(each, Banner) and each.fielded]
            step.scratch[self.id] = within_reach(step, unit, 6, ready)

    def after_activation(self, step: Step, unit: Unit) -> None:
        banners = [each for each in step.scratch.pop(self.id, ()) if activation.may_activate(step.state, each)]
        banners.sort(key=lambda each: not each.order)
        pays = bool(banners) and banners[0].order in ("charge", "first-fire")
        if chosen := pick_unit(step, self, unit, 'which Banner that was within 6" goes next?', banners, pays=pays):
            activation.activate(step, chosen)


class Lupercal(ManipleTrait):
    id, name, owner = "lupercal", "Hunting Pack", "lupercal"
    summary = "As each round opens, its Warhounds may form squadrons afresh, of any size."
    rulings = ("The squadrons stand until you form new ones, so that you need not name them every round.",)

    def round_opens(self, step: Step) -> None:
        state = step.state
        for members in by_maniple(self.owners(state)):
            pack = [each for each in members if isinstance(each, Titan) and class_in_maniple(each.entry) == "warhound"]
            scattered = not all(each.squadron for each in pack)
            if len(pack) > 1 and self.offer(step, pack[0], "form the squadrons afresh?", pays=scattered):
                for each in pack:
                    each.squadron = ""
                groups.form_squadrons(step, pack, len(pack))


_the_chosen_order = Condition(lambda case: f"precept/{case.order}" in case.unit.this_round if case.order else None)


class Precept(ManipleTrait):
    id, name, owner = "precept", "Flexible Tactics", "precept"
    summary = (
        "Before orders are issued, name one. Its Titans' checks for that order pass on 2+, whatever the modifiers."
    )
    clauses = (when(ORDER & _the_chosen_order, needs(COMMAND, 2)),)

    def phase_opens(self, step: Step) -> None:
        state = step.state
        for titans in by_maniple(self.owners(state)) if state.phase == "strategy" else ():
            options = [Option(each, title(each)) for each in orders.ORDER_DIE]
            hurt = any(isinstance(each, Titan) and any(each.critical.values()) for each in titans)
            advice = "emergency-repairs" if hurt else "first-fire" if state.round > 1 else "full-stride"
            if chosen := pick(step, self, titans[0], "which order passes on 2+?", options, advice=advice):
                for each in titans:
                    each.this_round[f"{self.id}/{chosen.id}"] = 1


def _follows(order: str, inches: float, leader: str, who: Condition) -> Clauses:
    """No check is needed for an order that a maniple mate within this distance already has."""
    led = near(inches, f"{leader} on {title(order)}", who & same_maniple & on_order(order), key=order)
    return when(ordering(order) & led, passes())


class Regia(ManipleTrait):
    id, name, owner = "regia", "Royal Court", "regia"
    summary = (
        'A Warlord needs no check for an order that the other has, within 12". The Warhounds may merge shields with '
        'either Warlord from up to 3" away.'
    )
    clauses = (
        when(role("warlord"), *[_follows(each, 12, "the other Warlord", role("warlord")) for each in orders.ORDER_DIE]),
    )

    def shield_mates(self, state: State, titan: Titan) -> list[tuple[Titan, float]]:
        def at_court(mate: Titan) -> bool:
            pair = {class_in_maniple(titan.entry), class_in_maniple(mate.entry)}
            return pair in ({"warhound", "warlord"}, {"warhound", "warbringer"})

        return [(mate, 3) for mate in maniple_mates(state, titan) if at_court(mate)]


class Ruptura(ManipleTrait):
    id, name, owner = "ruptura", "Artillery Bastion", "ruptura"
    summary = (
        "Once a round, each Reaver's Power to Locomotors needs no push. When one of the Warbringers deals Catastrophic "
        "Damage to an enemy, each Reaver may move at once."
    )
    rulings = ("A Reaver on First Fire or Emergency Repairs, shut down or Immobilised does not move.",)
    affects, limit = "both", ONCE_A_ROUND
    clauses = (when(role("reaver"), limited(free_push("locomotors"))),)

    def after_critical_damage(self, step: Step, titan: Titan, location: str, levels: int, hits: Hits) -> None:
        gun = hits.attacker
        if titan.status == DOOMED and self.owns(gun) and gun.chassis.id == "warbringer" and gun.side != titan.side:
            for mate in maniple_mates(step.state, gun):
                if class_in_maniple(mate.entry) == "reaver":
                    step.later(partial(self._advance, step, mate))

    def _advance(self, step: Step, reaver: Titan) -> None:
        halted = reaver.order in ("first-fire", "emergency-repairs", "shutdown")
        if not reaver.fielded or halted or "immobilised" in reaver.critical_effects:
            return
        if step.players.confirm(reaver, self.id, f"{self.name}: does {reaver.name} move now?", advised=True):
            step.tell(f"{reaver.name} uses {self.name}.", reaver, kind="ability", chosen=self.id)
            movement.move(step, reaver, free=True)


_spotted = other_near(
    ANY_DISTANCE, "a Warhound of the attacker's maniple", role("warhound") & same_maniple, visible=True
)
_unsighted = attack_is(lambda attack: sight_for(attack.weapon, attack.shot).obscured == HIDDEN)
_pack_master = with_an_owner(lambda each, unit: each.chassis.id == "warlord" and of_one_maniple(each, unit))


def _heat_of_scorching(case: Case) -> int:
    return 1 + bool(case.attack and case.attack.weapon.dice >= 5)


RULES: tuple[type[ArmyRule], ...] = (
    maniple_trait(
        "arcus",
        "Coordinate Relay",
        "Against a target that one of the maniple's Warhounds can see, the Warbringer may fire blind at -2 to hit, and "
        'its Blasts scatter only D6".',
        when(role("warbringer") & _spotted, scatters("D6")),
        mode(
            only=role("warbringer") & _spotted & _unsighted & ~trait("barrage", "melee"),
            weapon=lambda weapon: with_traits(weapon, barrage=1),
        ),
        owner="arcus",
    ),
    Canis,
    maniple_trait(
        "corsair",
        "Fighting Withdrawal",
        "Its Titans move outside their Front arc at no extra cost, but not with Power to Locomotors.",
        refit_chassis(lambda own: replace(own, special=(*own.special, SIDESTEPS))),
        when(boosted, change("stride", lambda stride, _: stride._replace(forward_only=True))),
        owner="corsair",
    ),
    AuspexBafflers,
    KnightsSacrifice,
    maniple_trait(
        "extergimus",
        "Scorched Earth",
        "In Combat, a ranged attack may have +2 Strength, for 1 heat, or for 2 if the weapon has 5 dice or more.",
        mode(strength(2), only=in_combat & ~melee, heat=_heat_of_scorching),
        owner="extergimus",
    ),
    Ferrox,
    Firmus,
    Fortis,
    maniple_trait(
        "ignus",
        "Scorched Earth",
        "Firestorm weapons have 1 more die, and re-roll Armour rolls of 1. Its Banners need no check for First Fire or "
        'Full Stride within 6" of one of its Titans that has that order.',
        when(trait("firestorm"), dice(1), reroll(ARMOUR, below=2)),
        when(banner, *[_follows(each, 6, "a Titan of its maniple", titan) for each in ("first-fire", "full-stride")]),
        owner="ignus",
        ruling="The catalogue has only a note of this trait. We give the die and the re-roll to its Banners too.",
    ),
    Janissary,
    Lupercal,
    maniple_trait(
        "mandatum",
        "Pack Master",
        'While the Warlord stands, the Warhounds have +2 on order checks, and +1 to hit a target within 12" of it.',
        when(
            role("warhound"),
            when(ORDER & _pack_master, add(COMMAND, 2)),
            when(other_near(12, "the Warlord of the attacker's maniple", role("warlord") & same_maniple), add(HIT, 1)),
        ),
        owner="mandatum",
    ),
    maniple_trait(
        "perpetua",
        "Stand Firm",
        "Checks for Emergency Repairs pass on 2+, whatever the modifiers. In Damage Control, a Titan that has not "
        "moved this round has 1 more Repair die.",
        when(ordering("emergency-repairs"), needs(COMMAND, 2)),
        when(in_damage_control & ~emergency & ~moved, more_dice(REPAIR, 1)),
        owner="perpetua",
    ),
    Precept,
    Regia,
    Ruptura,
)
