"""Deal a random legal list for a Legio or a House, with its wargear, traits and Stratagems."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from moderati.abilities.army_rules import ARMY_RULES
from moderati.abilities.base import Entry
from moderati.abilities.descriptions import GROUPS
from moderati.abilities.equipping import granted_by
from moderati.abilities.lists.allegiance import ALLEGIANCES
from moderati.abilities.lists.eligibility import CRUSADE, chosen_rules, may_join
from moderati.abilities.lists.fitting import Rule, with_rule
from moderati.abilities.lists.formations import formations
from moderati.abilities.lists.legality import check
from moderati.abilities.lists.offers import offers, stratagem_offers
from moderati.armoury import catalogue, muster
from moderati.armoury.builder import MAX_RATING, build_force
from moderati.armoury.datasheets import Maniple
from moderati.armoury.force import BannerEntry, Force, TitanEntry
from moderati.armoury.legality import rank_of
from moderati.armoury.legends import LEGENDS
from moderati.armoury.list_rules import BASE_MUTATION, KNIGHTLY_QUALITY
from moderati.armoury.maniple_places import places_of, swaps_for
from moderati.errors import ModeratiError, UnknownIdError

LEAST_RATING = 800

_FOR_UNITS = 0.9  # the share of the points that is not kept for wargear
_ATTEMPTS = 200
_STRATAGEM_POINTS = 3


def deal_force(legio: str, rating: int = 1750, seed: int = 0) -> Force:
    """A legal list of no more than the rating. It is varied, not good. The same arguments give the same list."""
    if legio not in GROUPS:
        raise UnknownIdError("Legio or House", legio, GROUPS)
    if not LEAST_RATING <= rating <= MAX_RATING:
        raise ModeratiError(f"A list with army rules needs a Battle Rating of {LEAST_RATING} to {MAX_RATING:,}.")
    dealer = _Dealer(legio, rating, Random(f"{legio} {rating} {seed}"))
    if dealer.force.kind == "household":
        dealer.deal_lances()
    else:
        dealer.deal_maniples()
    dealer.deal_reinforcements()
    dealer.deal_leaders()
    dealer.deal_wargear()
    dealer.deal_stratagems()
    units = [_in_order(dealer.force.units[at]) for places in formations(dealer.force).values() for at in places]
    return replace(dealer.force, name=f"{GROUPS[legio].name}, {dealer.force.points:,} points", units=tuple(units))


def _in_order(unit: Entry) -> Entry:
    """As a list gives them: Crusade traits, what makes a Titan of Legend, then the rest."""
    rules = sorted(unit.rules, key=lambda each: (ARMY_RULES[each].category != "crusade-trait", each not in LEGENDS))
    return replace(unit, rules=tuple(rules))


class _Dealer:
    def __init__(self, legio: str, rating: int, rng: Random) -> None:
        self.legio, self.rating, self.rng = legio, rating, rng
        self.budget = int(rating * _FOR_UNITS)
        kind = GROUPS[legio].kind
        self.allegiance = rng.choice([each for each in ALLEGIANCES.values() if each.kind == kind])
        self.force = Force(name="", kind=kind, units=(), legio=legio, rules=self.allegiance.rules)
        self.rules = tuple(rule for rule in chosen_rules() if rule.owner in ("", legio))
        traits = [rule for rule in self.rules if rule.category == "crusade-trait"]
        traits = [rule for rule in traits if set(rule.needs) <= {self.allegiance.id}]
        self.traits = tuple(rule.id for rule in rng.sample(traits, rng.randint(1, 2))) if legio == CRUSADE else ()

    def keep(self, units: Iterable[Entry], most: int) -> bool:
        """Take these as the force's units, if that is legal and within the points."""
        force = replace(self.force, units=tuple(units))
        if force.points > most or check(force):
            return False
        self.force = force
        return True

    def titan(self, chassis_id: str) -> TitanEntry:
        sheet = catalogue.titan_sheet(chassis_id)
        legio = self.legio if self.force.kind == "legio" and may_join(self.legio, chassis_id) else ""
        weapons = [
            mount.fixed or self.rng.choice(sheet.options(mount.mount, legio.removeprefix("legio-"))).id
            for mount in sheet.mounts
            for _ in range(mount.count)
        ]
        return muster.titan(chassis_id, weapons, legio=legio, rules=self.traits if legio else ())

    def banner(self, chassis_id: str) -> BannerEntry:
        sheet = catalogue.banner_sheet(chassis_id)
        kit = [
            option
            for choice in sheet.choices
            for option in self.rng.sample(
                choice.options, min(self.rng.randint(choice.min, choice.max), len(choice.options))
            )
        ]
        return muster.banner(chassis_id, self.rng.randint(sheet.min_models, sheet.max_models), kit)

    def deal_maniples(self) -> None:
        swaps = [swap for each in (*granted_by(self.legio), *self.traits) for swap in ARMY_RULES[each].in_lists.swaps]
        for attempt in range(_ATTEMPTS):
            if self.force.units and self.budget - self.force.points < LEAST_RATING - attempt:
                return
            maniple = self.rng.choice(catalogue.maniples())
            kinds = {(unit.maniple, unit.maniple_number) for unit in self.force.units if isinstance(unit, TitanEntry)}
            number = sum(kind == maniple.id for kind, _ in kinds)
            titans: list[Entry] = []
            for place in places_of(maniple.id):
                others = [each for swap in swaps_for(maniple.id, place, swaps) for each in swap.takes]
                classes = [each for each in [place.chassis] * 3 + others[:3] if may_join(self.legio, each)]
                if classes and (place.mandatory or self.rng.random() < 0.5):
                    titan = self.titan(self.rng.choice(classes))
                    titans.append(replace(titan, maniple=maniple.id, maniple_number=number, seniores=not titans))
            self.keep([*self.force.units, *titans, *self.escort(maniple, number)], self.budget)
        if not self.force.units:
            raise ModeratiError(f"No legal maniple of {GROUPS[self.legio].name} was found for {self.rating:,} points.")

    def escort(self, maniple: Maniple, number: int) -> list[BannerEntry]:
        if not maniple.banners:
            return []
        chassis_id, loadout = self.rng.choice(maniple.banners.types), maniple.banners.loadout
        banner = muster.banner(chassis_id, None, [loadout]) if loadout else self.banner(chassis_id)
        return [replace(banner, maniple=maniple.id, maniple_number=number)]

    def deal_lances(self) -> None:
        rating = self.rng.randrange(self.budget * 3 // 4, self.budget)
        self.keep(build_force(rating, "household", seed=self.rng.randrange(1000)).units, self.budget)

    def deal_reinforcements(self) -> None:
        pool = catalogue.CHASSIS_IDS + ("warhound", "reaver") * (4 if self.force.kind == "legio" else 0)
        for _ in range(10 + self.rating // 100):
            chassis_id = self.rng.choice(pool)
            if catalogue.chassis(chassis_id).points + 60 < self.rating - self.force.points:
                unit = self.titan(chassis_id) if chassis_id in catalogue.TITAN_IDS else self.banner(chassis_id)
                self.keep([*self.force.units, unit], (self.budget + self.rating) // 2)

    def give(self, place: int, among: Iterable[Rule]) -> None:
        """One of these rules, if the unit can take any. Its Legio's or House's own are the likelier."""
        if open_to_it := list(offers(self.force, place, tuple(among))):
            rule, weapon = self.rng.choices(open_to_it, [5 if rule.owner else 1 for rule, _ in open_to_it])[0]
            units = list(self.force.units)
            units[place] = with_rule(units[place], rule, weapon)
            if rule.in_lists.in_pairs:
                units[place - 1] = with_rule(units[place - 1], rule)
            if rule.id in LEGENDS:
                units[place] = replace(units[place], name=LEGENDS[rule.id].name)
            self.keep(units, self.rating)

    def deal_leaders(self) -> None:
        """Corruption, Titans of Legend, Personal Traits and the Knightly Quality."""
        for place, unit in enumerate(self.force.units):
            if isinstance(unit, BannerEntry):
                if rank_of(unit) == "seneschal":
                    self.give(place, (rule for rule in self.rules if rule.slot == KNIGHTLY_QUALITY))
                continue
            bases = [rule for rule in self.rules if rule.slot == BASE_MUTATION]
            if bases and self.allegiance.id == "traitor" and self.rng.random() < 0.2:
                base = self.rng.choice(bases)
                self.keep(
                    (*self.force.units[:place], with_rule(unit, base), *self.force.units[place + 1 :]), self.rating
                )
            elif self.rng.random() < 0.3:
                self.give(place, (rule for rule in self.rules if rule.id in LEGENDS))
            if unit.seniores:
                self.give(place, (rule for rule in self.rules if rule.category == "personal-trait"))

    def deal_wargear(self) -> None:
        wargear = [rule for rule in chosen_rules() if rule.category in ("wargear", "mutation")]
        wargear = [rule for rule in wargear if rule.slot != BASE_MUTATION]
        for _ in range(3 * len(self.force.units)):
            left = self.rating - self.force.points
            self.give(self.rng.randrange(len(self.force.units)), (rule for rule in wargear if rule.cost <= left))

    def deal_stratagems(self) -> None:
        left = _STRATAGEM_POINTS
        while pool := [each for each in stratagem_offers(self.force) if 0 < each.cost <= left and self.lacks(each)]:
            rule = self.rng.choices(pool, [15 if each.owner else 1 for each in pool])[0]
            self.force = replace(self.force, stratagems=(*self.force.stratagems, rule.id))
            left -= rule.cost

    def lacks(self, stratagem: Rule) -> bool:
        return stratagem.id not in self.force.stratagems
