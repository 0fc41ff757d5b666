"""The attack profile: the numbers of an attack, worked out from attacker, target, weapon, shot and effects.

The dice, the exact odds, the bots and the pages all read it. It needs no battle.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from math import comb
from typing import NamedTuple

from moderati.armoury.profiles import Traits, Weapon
from moderati.engine.effects import Effect, Hooks
from moderati.engine.questions import HIDDEN, Shot, Sight
from moderati.engine.roll_specs import RollSpec
from moderati.engine.rule_tables import RuleTables
from moderati.engine.situations import Attack, Hits, Impact, Modifier
from moderati.engine.units import Banner, Fixture, Titan, Unit
from moderati.rules.default_tables import default_tables, figure

CLOSE = 2  # within this many inches an attack uses Weapon Skill and passes inside shields
FLAME_LENGTH = 8.25
VORTEX_DIAMETER = 3
VORTEX_HITS = "D3+1"
VORTEX_STRENGTH = 10
WEAPON_SKILL, BALLISTIC_SKILL = "Weapon Skill", "Ballistic Skill"
MAXIMAL_FIRE_STRENGTH = 2
NO_PUSH = "its reactor is in the last hole, and cannot be pushed"
PUSHED_ENOUGH = "pushed-enough"  # in a Titan's notes of the round: a rule lets it push no more
ALWAYS_PUSHES = "always-pushes"  # among a chassis' special rules: it may push from the last hole
SCATTER = "D10"
ARC_BONUS = {"flank": Modifier(1, "flank"), "rear": Modifier(2, "rear")}

_NO_HIT_ROLL = frozenset(("beam", "firestorm", "automatic"))
_UNAIMABLE = frozenset(("blast", "firestorm", "vortex", "automatic", "impale"))
_IGNORE_VOIDS = frozenset(("bypass", "bypass-void", "psi", "impale", "vortex", "warp"))
_IGNORE_IONS = frozenset(("bypass", "bypass-ion", "warp"))


class Refusal(NamedTuple):
    reason: str
    rule: str = ""


@dataclass(slots=True, kw_only=True)
class AttackProfile:
    refusal: Refusal | None  # given: the attack may not be made, and the rest is what it would have been
    lost: str  # given: the name of what makes the shot hit nothing
    scatters: str  # given: why a Blast misses without a roll
    pools: tuple[RollSpec, ...]  # the Hit roll; only a Paired weapon has two
    rolls_to_hit: bool  # False: each die is a hit
    strength: int
    traits: Traits  # only those that work in this attack
    voidbreaker: int
    pushes: bool  # the reactor is pushed first
    sight: Sight
    rules: tuple[str, ...]  # the effects that changed anything
    scatter: str = SCATTER  # how far a Blast that misses goes
    overheats: bool = False  # each Hit roll of 1 adds heat

    @property
    def dice(self) -> int:
        return self.pools[0].dice if len(self.pools) == 1 else sum(pool.dice for pool in self.pools)

    @property
    def blast(self) -> int:
        """The diameter of its marker; 0 if it has none."""
        return blast_diameter(self.traits)


def hits_from(face: int, pool: RollSpec) -> int:
    """The hits that one Hit die scores. Where only a 6 would hit, it scores no extra ones."""
    if face < (lowest := pool.lowest):
        return 0
    return 1 + pool.extra if face >= pool.extra_from and lowest <= pool.extra_up_to else 1


def hit_chances(profile: AttackProfile, pool: RollSpec) -> tuple[float, ...]:
    """The chance that one die of a pool scores 0, 1, 2... hits. `singles` are shared out among the dice."""
    if profile.scatters or not profile.rolls_to_hit:
        return (1.0, 0.0) if profile.scatters else (0.0, 1.0)
    die, lowest = pool.die, pool.lowest
    extra = pool.extra and lowest <= pool.extra_up_to
    hits, more = die.reaches(lowest), die.reaches(max(pool.extra_from, lowest)) if extra else 0.0
    if pool.singles and pool.dice:
        share, plain = _mean_singles(pool) / pool.dice, die._replace(reroll_below=0)
        hits += share * plain.reaches(lowest)
        more += share * plain.reaches(max(pool.extra_from, lowest)) if extra else 0.0
    return (1 - hits, hits - more, *[0.0] * (pool.extra - 1), more)[: pool.extra + 2]


def single_chance(pool: RollSpec) -> float:
    """That a Hit die shows a face that only one of the pool's `singles` can re-roll."""
    return max(min(pool.singles_below or pool.lowest, pool.lowest) - max(pool.die.reroll_below, 1), 0) / pool.sides


def _mean_singles(pool: RollSpec) -> float:
    chance, dice = single_chance(pool), pool.dice
    return sum(min(n, pool.singles) * comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))


def can_push(titan: Titan, tables: RuleTables | None = None) -> bool:
    """A battle that began before there was such a switch keeps the reading that it had, and may."""
    if PUSHED_ENOUGH in titan.this_round:
        return False
    if titan.heat < len(titan.chassis.reactor) - 1 or ALWAYS_PUSHES in titan.chassis.special:
        return True
    return (tables or default_tables()).switches.get("push-from-last-hole", True)


def why_no_push(titan: Titan) -> str:
    return "it may not push its reactor again in this phase" if PUSHED_ENOUGH in titan.this_round else NO_PUSH


def attacker_key(unit: Unit, tables: RuleTables) -> Hashable:
    """All that the core rules read from an attacker's terminal, for those who cache its attack profiles."""
    if isinstance(unit, Banner):
        return unit.shaken, unit.standing
    wounded = unit.critical["head"] and "moderati-wounded" in unit.critical_effects
    return wounded, can_push(unit, tables)


def blast_diameter(traits: Traits) -> int:
    return VORTEX_DIAMETER if "vortex" in traits else traits.get("blast", 0)


def longest_range(weapon: Weapon) -> float:
    return FLAME_LENGTH + flame_gap(weapon) if "firestorm" in weapon.traits else weapon.long_range


def flame_gap(weapon: Weapon) -> int:
    """How far from the weapon its flame template may start."""
    return weapon.traits.get("flame-gap", 0)


def traits_at(weapon: Weapon, shot: Shot) -> Traits:
    """The weapon's traits at this range, before any option is chosen."""
    band = weapon.at_long if shot.distance > weapon.short_range else weapon.at_short
    return weapon.traits | band.traits if band else weapon.traits


def working_traits(attack: Attack) -> Traits:
    weapon = attack.weapon
    traits = traits_at(weapon, attack.shot)
    if weapon.needs_draining or "maximal-fire" in traits or "fusion" in traits:
        idle = set() if attack.drain else set(weapon.needs_draining)
        if not attack.maximal:
            idle.add("maximal-fire")
        if attack.shot.distance > weapon.short_range:
            idle.add("fusion")
        return {name: value for name, value in traits.items() if name not in idle}
    return traits


def sight_for(weapon: Weapon, shot: Shot) -> Sight:
    sight = shot.high or shot.sight if weapon.mount == "carapace" else shot.sight
    if shot.paired and "paired" in weapon.traits and (best := min(shot.paired)) != sight.obscured:
        unseen = sight.obscured == HIDDEN
        return Sight(best, sight.legs, sight.upper or unseen)
    return sight


def under_the_carapace(attack: Attack) -> bool:
    scale = attack.attacker.scale
    return "carapace" in attack.weapon.traits and attack.target.scale < scale and not attack.shot.beyond(scale)


def cannot_bear(attack: Attack, hooks: Hooks) -> Refusal | None:
    """Why the weapon cannot be used on this target at all: arc, sight, range, or an effect."""
    weapon, shot = attack.weapon, attack.shot
    if (weapon.arc == "front" and not shot.front) or (weapon.arc == "corridor" and not shot.corridor):
        return Refusal(f"the target is outside its {weapon.arc} arc")
    if sight_for(weapon, shot).obscured == HIDDEN and "barrage" not in weapon.traits:
        return Refusal(("melee" in weapon.traits and _bad_range(attack)) or "the target is out of sight")
    if not blast_diameter(weapon.traits) and (fault := _bad_range(attack)):
        return Refusal(fault)
    if isinstance(attack.attacker, Banner) and "smash" in weapon.traits and attack.target.scale > attack.attacker.scale:
        return Refusal("Knights cannot Smash a target of greater Scale")
    if "draining" in weapon.traits and (stalled := _stalled(attack)):
        return Refusal(stalled)
    for effect in _effects(attack, hooks, "forbids"):
        if reason := effect.forbids(attack):
            return Refusal(reason, effect.id)
    return None


def _effects(attack: Attack, hooks: Hooks, hook: str) -> Sequence[Effect]:
    return hooks[hook] and hooks.on(hook, attack.attacker, attack.target, attack.weapon)


def _stalled(attack: Attack) -> str:
    """Why it cannot push. A dying Titan fires without pushing, so only a living one can be too hot."""
    titan = attack.attacker
    if isinstance(titan, Titan) and not (titan.destroyed or can_push(titan, attack.tables)):
        return why_no_push(titan)
    return ""


def _bad_range(attack: Attack) -> str:
    reach = longest_range(attack.weapon)
    if attack.shot.distance > reach:
        return f'the target is out of range ({reach:g}")'
    if under_the_carapace(attack):
        return f'the target is too close for a Carapace weapon ({attack.attacker.scale}")'
    return ""


def _bad_options(attack: Attack, traits: Traits) -> str:
    if attack.maximal and "maximal-fire" not in traits:
        return "it has no Maximal Fire at this range"
    if attack.drain and not (attack.weapon.needs_draining and isinstance(attack.attacker, Titan)):
        return "it gains nothing from a Draining shot"
    if attack.drain and (stalled := _stalled(attack)):
        return stalled
    if not attack.location:
        return ""
    if not _UNAIMABLE.isdisjoint(traits):
        return f"a {min(_UNAIMABLE.intersection(traits)).title()} weapon cannot make a Targeted Attack"
    return "" if location_visible(attack, attack.location) else "that location is out of sight"


def location_visible(attack: Attack, location: str) -> bool:
    sight = sight_for(attack.weapon, attack.shot)
    return sight.obscured < HIDDEN and (location == "knight" or (sight.legs if location == "legs" else sight.upper))


def _skill(attack: Attack, traits: Traits) -> tuple[int, str]:
    attacker = attack.attacker
    if attack.skill or isinstance(attacker, Fixture):
        return attack.skill, "skill"
    if "melee" in traits or attack.shot.distance <= CLOSE:
        return attacker.chassis.ws, WEAPON_SKILL
    return attacker.chassis.bs, BALLISTIC_SKILL


def _better_skill(attack: Attack, hooks: Hooks, rules: list[str], usual: tuple[int, str]) -> tuple[int, str]:
    """Where an effect gives the choice. Other effects may change either skill, so each is tried with them."""
    attacker = attack.attacker
    giving = [each for each in _effects(attack, hooks, "either_skill") if each.either_skill(attack)]
    if not giving or attack.skill or isinstance(attacker, Fixture):
        return usual

    def chance(skill: tuple[int, str]) -> float:
        roll = RollSpec(*skill)
        for effect in _effects(attack, hooks, "hit_roll"):
            roll = effect.hit_roll(attack, roll)
        return roll.chance

    best = max(usual, (attacker.chassis.ws, WEAPON_SKILL), (attacker.chassis.bs, BALLISTIC_SKILL), key=chance)
    rules += [each.rule_id for each in giving if best != usual]
    return best


def _hit_modifiers(attack: Attack, traits: Traits, tables: RuleTables) -> list[Modifier]:
    weapon, attacker = attack.weapon, attack.attacker
    modifiers = []
    long = attack.shot.distance > weapon.short_range
    if accuracy := weapon.long_accuracy if long else weapon.short_accuracy:
        modifiers.append(Modifier(accuracy, "Long range" if long else "Short range"))
    if attack.location and "melee" not in traits:
        modifiers.append(Modifier(-2, "Targeted Attack"))
    if not attack.skill:
        if isinstance(attacker, Titan) and "moderati-wounded" in attacker.critical_effects:
            modifiers.append(Modifier(-1, "Moderati Wounded"))
        if isinstance(attacker, Banner) and attacker.shaken:
            modifiers.append(Modifier(-figure(tables, "shaken-hit-penalty"), "Shaken"))
    return modifiers


def _cover(attack: Attack, dice: int, sight: Sight) -> list[tuple[int, int]]:
    """The dice, split by how obscured the target is from the mounts that fire them."""
    paired = attack.shot.paired
    if not paired or "paired" not in attack.weapon.traits or paired[0] == paired[1]:
        return [(dice, sight.obscured)]
    clearer, worse = sorted(paired)
    return [(dice // 2, clearer)] if worse == HIDDEN else [(dice - dice // 2, clearer), (dice // 2, worse)]


_OBSCURED = ((), (Modifier(-1, "cover"),), (Modifier(-2, "heavy cover"),), (Modifier(-2, "indirect fire"),))


def _weight(attack: Attack, traits: Traits, hooks: Hooks, rules: list[str]) -> tuple[int, int, int]:
    """Dice, Strength and Voidbreaker. The effects that change one are added to `rules`."""
    weapon = attack.weapon
    band = weapon.at_long if attack.shot.distance > weapon.short_range else weapon.at_short
    strength = band.strength if band and band.strength else weapon.strength
    strength += attack.extra_strength + (MAXIMAL_FIRE_STRENGTH if "maximal-fire" in traits else 0)
    dice, voidbreaker = weapon.dice, traits.get("voidbreaker", 0)
    for effect in _effects(attack, hooks, "dice_modifier"):
        if amount := effect.dice_modifier(attack):
            dice += amount
            rules.append(effect.rule_id)
    for effect in _effects(attack, hooks, "strength_modifier"):
        if amount := effect.strength_modifier(attack, strength):
            strength += amount
            rules.append(effect.rule_id)
    for effect in _effects(attack, hooks, "voidbreaker_modifier"):
        voidbreaker += effect.voidbreaker_modifier(attack)
    return dice * attack.copies + attack.extra_dice, strength, voidbreaker


def attack_profile(attack: Attack, hooks: Hooks, tables: RuleTables | None = None) -> AttackProfile:
    tables = tables or default_tables()
    traits = working_traits(attack)
    sight = sight_for(attack.weapon, attack.shot)
    rules = list(attack.using)
    dice, strength, voidbreaker = _weight(attack, traits, hooks, rules)

    skill, skill_name = _skill(attack, traits)
    if hooks["either_skill"]:
        skill, skill_name = _better_skill(attack, hooks, rules, (skill, skill_name))
    rolls_to_hit = _NO_HIT_ROLL.isdisjoint(traits)
    modifiers = _hit_modifiers(attack, traits, tables) if rolls_to_hit else []
    pools = []
    for count, obscured in _cover(attack, dice, sight):
        reasons = (*modifiers, *_OBSCURED[obscured])
        pool = RollSpec(skill, skill_name, count, modifiers=reasons, extra_from=6, extra=int("rapid" in traits))
        for effect in _effects(attack, hooks, "hit_roll") if rolls_to_hit else ():
            pool = effect.hit_roll(attack, pool)
            rules += pool.rules
        pools.append(pool)

    refusal = cannot_bear(attack, hooks)
    if refusal is None and (fault := _bad_options(attack, traits)):
        refusal = Refusal(fault)
    if refusal is None and attack.location and rolls_to_hit and not tables.switches.get("targeted-sixes-hit"):
        worst = max(pool.base - pool.bonus for pool in pools)
        refusal = Refusal(f"a Targeted Attack would need {worst}+") if worst > 6 else None

    lost, scatters = _misses(attack, traits, hooks, rules)
    scatter, overheats = SCATTER, attack.maximal
    if overheats and hooks["cools_maximal_fire"]:
        overheats = not any(each.cools_maximal_fire(attack) for each in _effects(attack, hooks, "cools_maximal_fire"))
    for effect in _effects(attack, hooks, "scatter_distance") if hooks["scatter_distance"] else ():
        scatter = effect.scatter_distance(attack, scatter)
    return AttackProfile(
        scatter=scatter,
        overheats=overheats,
        refusal=refusal,
        lost=lost,
        scatters=scatters,
        pools=tuple(pools),
        rolls_to_hit=rolls_to_hit,
        strength=strength,
        traits=traits,
        voidbreaker=voidbreaker,
        pushes=isinstance(attack.attacker, Titan) and (attack.drain or "draining" in traits),
        sight=sight,
        rules=tuple(dict.fromkeys(filter(None, rules))) if rules else (),
    )


def _misses(attack: Attack, traits: Traits, hooks: Hooks, rules: list[str]) -> tuple[str, str]:
    """What loses the shot, and what makes a Blast scatter without a roll."""
    for effect in _effects(attack, hooks, "loses_shot"):
        if effect.loses_shot(attack):
            rules.append(effect.rule_id)
            return effect.name, ""
    if not blast_diameter(traits):
        return "", ""
    for effect in _effects(attack, hooks, "scatters_shot"):
        if effect.scatters_shot(attack):
            rules.append(effect.rule_id)
            return "", _bad_range(attack) or effect.name
    return "", _bad_range(attack)


def landed_hits(
    attack: Attack,
    profile: AttackProfile,
    count: int,
    *,
    victim: Unit | Fixture | None = None,
    shot: Shot | None = None,
    anywhere: bool = False,
    tables: RuleTables | None = None,
) -> Hits:
    """The hits of an attack as they land on its target, or on another `victim` that the attacker sees by `shot`."""
    aimed = victim is None or victim.id == attack.target.id
    victim, shot, traits = victim or attack.target, shot or attack.shot, profile.traits
    sight = profile.sight if aimed else sight_for(attack.weapon, shot)
    scattered, anywhere = anywhere, anywhere or sight.obscured == HIDDEN
    location = attack.location if aimed else ""
    close, melee = shot.distance <= CLOSE, "melee" in traits
    inside_ions = melee if tables and tables.switches.get("ion-shields-work-up-close") else close
    armour = [Modifier(attack.armour_bonus, "Coordinated Strike")] if attack.armour_bonus else []
    if isinstance(victim, Titan) and shot.arc in ARC_BONUS:
        armour.append(ARC_BONUS[shot.arc])
    return Hits(
        source=attack.weapon.name,
        count=count,
        strength=profile.strength,
        traits=traits,
        location=location,
        void_saves=not close and _IGNORE_VOIDS.isdisjoint(traits),
        ion_saves=not inside_ions and _IGNORE_IONS.isdisjoint(traits),
        voidbreaker=profile.voidbreaker,
        armour=tuple(armour),
        legs_visible=anywhere or sight.legs,
        upper_visible=anywhere or sight.upper,
        seen=shot.seen,
        by=attack.attacker.id,
        melee=melee,
        targeted=bool(location),
        scattered=scattered,
        rules=profile.rules,
        attack=attack if aimed and shot is attack.shot else replace(attack, target=victim, shot=shot),
        tags=shot.tags,
    )


def rift_hits(tables: RuleTables | None = None, count: int = 0, by: str = "") -> Hits:
    """The hits of a Vortex's template. Each base that it touches takes `VORTEX_HITS` of them."""
    ion_saves = (tables or default_tables()).edition > 1
    return Hits(source="Vortex", count=count, strength=VORTEX_STRENGTH, void_saves=False, ion_saves=ion_saves, by=by)


def as_taken(target: Unit | Fixture, hits: Hits, hooks: Hooks) -> Hits:
    """The hits as this victim takes them, before any save."""
    for effect in hooks.on("change_hits", hits.attacker, target, hits.weapon):
        hits = effect.change_hits(Impact(target, hits))
    return hits
