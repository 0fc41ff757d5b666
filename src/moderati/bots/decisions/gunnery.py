"""Whom to shoot, with what, and how."""

from collections.abc import Sequence

from moderati.abilities.base import Ability
from moderati.bots.board import Board
from moderati.bots.decisions.split_fire import Mark, best_split
from moderati.bots.estimates.attack import AttackEstimate, FixtureArmour, TargetState
from moderati.bots.estimates.matchup import Matchup, Mode, bears
from moderati.bots.estimates.salvo import WeaponOptions, salvo_harm, shield_harm
from moderati.engine.asks import Choose, Option
from moderati.engine.proposals import Aim
from moderati.engine.questions import Shot
from moderati.engine.table import Point
from moderati.engine.units import LOCATIONS, Banner, Fixture, Titan, Unit
from moderati.geometry.oval import Oval
from moderati.geometry.plane import direction, hypot
from moderati.geometry.sweeps import contact
from moderati.rules import targets
from moderati.rules.attack_modes import effects_used
from moderati.rules.attack_profile import sight_for
from moderati.rules.guns import Gun, guns_of
from moderati.rules.targets import Target
from moderati.rules.weapon_choice import Fire
from moderati.scenarios.options.destroying_terrain import DestroyingTerrain, armour_of

UNMEASURED = Shot(distance=12)  # at a real table, where the bot cannot see
_FOLLOW_UP = 0.25  # what each friend still to fire adds to the worth of stripping shields
_OPEN_LINE = 8.0  # points for levelling terrain that hides the enemy
_WEAPON_GIVEN_UP = 0.02  # of its Titan, for each round left
_LIMITED_SHOT = 0.035  # of a target: a shot that cannot be replaced waits for a better mark than this


def best_shot(board: Board, unit: Unit, target: Target, guns: Sequence[Gun]) -> Shot:
    state = board.state
    if not state.table.on_screen:
        return UNMEASURED
    question = targets.sighting(state, board.hooks, unit, target, [gun.weapon for gun in guns])
    return min(board.view.surveyor.measure(question), key=lambda shot: (shot.sight.obscured, shot.distance))


def _stakes(board: Board, unit: Unit, target: Target) -> tuple[float, TargetState]:
    """What the whole of a target is worth to this attacker, and the state that it is in."""
    if isinstance(target, Fixture) and target.rule == DestroyingTerrain.id:
        piece = board.state.table.piece(target.id)
        plating = FixtureArmour(((armour_of(piece, board.state.tables), 1 / 3),)) if piece else None
        return _OPEN_LINE * _hides_the_enemy(board, unit, target.id), board.tables.condition(target, plating)
    return board.worth(target) + board.priorities().duels.get((unit.id, target.id), 0), board.condition(target)


def _hides_the_enemy(board: Board, unit: Unit, piece_id: str) -> bool:
    me, piece = board.figure(unit), board.scene.ground.pieces.get(piece_id)
    foe = min(board.fielded(board.enemy), key=me.gap, default=None)
    if not (piece and foe):
        return False
    return contact(Oval(me.x, me.y, 1), *direction(me.x, me.y, foe.x, foe.y), me.gap(foe), piece.shape) is not None


def _friends_to_fire(board: Board, unit: Unit) -> int:
    friends = board.state.fielded(unit.side)
    return sum("combat" not in each.this_round and each.id != unit.id for each in friends)


def _barrels_at(board: Board, unit: Unit, target: Target, guns: Sequence[Gun]) -> tuple[dict[str, WeaponOptions], Shot]:
    matchup, keys = board.matchup(unit, target, now=True), {gun.key for gun in guns}
    shot = best_shot(board, unit, target, guns)
    bearing = [gun for gun in matchup.guns if gun.key in keys and bears(gun.weapon, shot)]
    barrels = {gun.key: matchup.barrel(gun, shot.distance, sight_for(gun.weapon, shot), shot.tags) for gun in bearing}
    return {key: barrel for key, barrel in barrels.items() if barrel}, shot


def salvo_at(board: Board, unit: Unit, target: Target, guns: Sequence[Gun]) -> tuple[list[WeaponOptions], Shot]:
    """Those of the guns that bear on a target now, and how the unit's best-placed model sees it."""
    barrels, shot = _barrels_at(board, unit, target, guns)
    return list(barrels.values()), shot


def salvo_worth(board: Board, unit: Unit, target: Target, guns: Sequence[Gun], *, single: bool = False) -> float:
    """What these guns, or the best `single` one of them, should gain by firing at a target now."""
    worth, condition = _stakes(board, unit, target)
    if worth <= 0:
        return worth
    barrels, shot = salvo_at(board, unit, target, guns)
    salvos = [[barrel] for barrel in barrels] if single else [barrels]
    shields = 1 + _FOLLOW_UP * (_friends_to_fire(board, unit) - 1)
    gain, kill = max([salvo_harm(salvo, condition, shot.arc, shields) for salvo in salvos], default=(0.0, 0.0))
    if not isinstance(target, Fixture) and "combat" not in target.this_round:
        gain += 0.1 * kill  # it dies with its guns unfired
    manner = board.priorities().melee_kill if shot.distance <= 2 else board.priorities().aimed_kill / 2
    return gain * worth + kill * manner


def _share_of(board: Board, unit: Unit, gun: Gun) -> str:
    """This gun's target in the best split of them all. Each is named before any fires, so they all agree."""
    marks, guns = [], guns_of(unit)
    foes = [foe.unit for foe in board.nearest(board.figure(unit), board.enemy)] if board.state.table.on_screen else []
    for target in (*foes, *board.fixtures()):
        worth, condition = _stakes(board, unit, target)
        barrels, shot = _barrels_at(board, unit, target, guns)
        marks += [Mark(target.id, worth, condition, shot.arc, barrels)] if worth > 0 else []
    return best_split(marks)[1].get(gun.key, "")


def target(board: Board, ask: Choose) -> str:
    unit, guns = board.state.units[ask.unit], ask.about
    if len(ask.options) == 2 and (only := ask.options[0].id) in board.state.units and not board.priorities().spared:
        return only
    single = board.state.phase != "combat"
    if unit.order == "split-fire" and not single and (shared := _share_of(board, unit, guns[0])) in ask.candidates():
        return shared
    worths = {o.id: salvo_worth(board, unit, o.value, guns, single=single) for o in ask.options if o.value}
    best = max(worths, key=worths.__getitem__, default="")
    # Nothing is lost by a long shot at an enemy, unless that enemy is wanted alive.
    return best if best and (worths[best] > 0 or (best in board.state.units and not worths[best])) else ask.decline


def strike(board: Board, ask: Choose) -> str:
    """A Coordinated Strike pays unless the squadron's Titans have much better targets apart."""
    squadron: list[Unit] = ask.about
    options = [option for option in ask.options if option.value and board.worth(option.value) > 0]
    worths = [{o.id: salvo_worth(board, unit, o.value, guns_of(unit)) for o in options} for unit in squadron]
    together = {option.id: sum(each[option.id] for each in worths) for option in options}
    best = max(together, key=together.__getitem__, default="")
    apart = sum(max(each.values(), default=0) for each in worths)
    return best if best and 1.35 * together[best] > apart > 0 else ask.decline


class Firing:
    """The ways in which a unit may fire its next weapon at one target."""

    def __init__(self, board: Board, unit: Unit, target: Target) -> None:
        self._board, self._unit, self._target = board, unit, target
        self._priorities = board.priorities()
        if isinstance(target, Fixture):
            self.worth, self.condition = _stakes(board, unit, target)
        else:
            self.worth, self.condition = max(board.plain_worth(target), 100.0), board.condition(target)
        self._matchup: Matchup = board.matchup(unit, target, now=True)
        self._guns = {gun.key: gun for gun in self._matchup.guns}

    def punch(self, fire: Fire) -> AttackEstimate | None:
        attack = fire.attack
        mode = Mode(attack.drain, attack.maximal, bool(fire.location), extra_dice=attack.extra_dice, using=attack.using)
        sight = sight_for(attack.weapon, attack.shot)
        return self._matchup.punch(self._guns[fire.gun.key], attack.shot.distance, sight, attack.shot.tags, mode)

    def hull(self, fire: Fire, punch: AttackEstimate) -> float:
        location = fire.location if fire.location in LOCATIONS else ""
        gain, kill = punch.harm(self.condition, fire.attack.shot.arc, location)
        manner = self._priorities.melee_kill if punch.hits.melee else self._priorities.aimed_kill * bool(fire.location)
        if fire.location == "knight":
            gain *= 1.1  # the leader can be singled out
            kill = max(kill, gain) * bool(isinstance(self._target, Banner) and self._target.rank)
        return gain * self.worth + kill * manner

    def shields(self, punch: AttackEstimate) -> float:
        assert isinstance(self.condition.target, Titan)
        titan = self.condition.target
        return 1.3 * self.worth * shield_harm(titan, self.condition.levels, punch.strips(titan))

    def cost(self, fire: Fire, punch: AttackEstimate, gain: float) -> float:
        unit, board = self._unit, self._board
        cost = 0.0
        if isinstance(unit, Titan) and (punch.pushes or punch.heat or any(punch.terms)):
            reactor = board.reactor(unit)
            strain = reactor.cost(punch.heat) + reactor.push_cost(punch.pushes) + reactor.sure_cost(punch.terms.heat)
            strain += _WEAPON_GIVEN_UP * punch.terms.disables * board.rounds_left
            cost = board.plain_worth(unit) * board.objectives.caution(unit.side) * strain
            cost += gain * reactor.balks * punch.pushes
        used = effects_used(fire.attack, board.hooks)
        if "limited" in fire.gun.weapon.traits or any(isinstance(each, Ability) and each.scarce for each in used):
            cost += self.worth * _LIMITED_SHOT * max(0, board.rounds_left - 1)
        return cost


def _worth_weighing(options: Sequence[Option], condition: TargetState) -> list[Option]:
    """All but the Targeted Attacks that cannot be the best."""
    target = condition.target
    hurt = [at for at in LOCATIONS if isinstance(target, Titan) and (target.structure_lost[at] or target.critical[at])]
    worthy = ("", "knight", *hurt)
    return [
        option
        for option in options
        if (fire := option.value)
        and (fire.location in worthy or (fire.location in LOCATIONS and "melee" in fire.gun.weapon.traits))
    ]


def weapon(board: Board, ask: Choose) -> str:
    """Against shields, the gun that is of least use afterwards. Against the hull, aimed shots go last."""
    unit, target = board.state.units[ask.unit], ask.about
    if target.id in board.priorities().spared and board.worth(target) <= 0:
        return ask.decline
    firing = Firing(board, unit, target)
    ways: dict[str, tuple[float, float, str]] = {}  # by gun: its best way's gain, its turn, and the option
    later: dict[str, float] = {}  # by gun: what it would do with the shields down
    for option in _worth_weighing(ask.options, firing.condition):
        fire: Fire = option.value
        if (punch := firing.punch(fire)) is None:
            continue
        key, hull = fire.gun.key, firing.hull(fire, punch)
        later[key] = max(later.get(key, 0.0), hull)
        stopped = firing.condition.levels and punch.hits.void_saves
        gain = firing.shields(punch) if stopped else hull
        net = gain - firing.cost(fire, punch, gain)
        aimed = bool(fire.location) and not punch.hits.melee
        if net > 0 and net > ways.get(key, (0.0,))[0]:
            ways[key] = net, -1.0 if stopped else net / (50 if aimed else 1), option.id

    def precedence(key: str) -> tuple[bool, float]:
        net, turn, _ = ways[key]
        return (False, net / (later[key] + 1)) if turn < 0 else (True, turn)

    single = board.state.phase != "combat"
    best = max(ways, key=(lambda key: (True, ways[key][0])) if single else precedence, default="")
    return ways[best][2] if best else ask.decline


def aim(board: Board, ask: Aim) -> tuple[Point, ...] | None:
    """The spot that covers most enemies, and from which a miss is likeliest to hit something."""
    spots = [spot for spot in ask.candidates() if spot]
    if len(spots) < 2:
        return ask.candidates()[0]
    enemies = [base.shape for base in board.scene.solids if base.scale and base.side == board.enemy]
    reach = ask.inches / 2 or 1.4

    def cover(spot: tuple[Point, ...]) -> float:
        gaps = [hypot(shape.x - spot[0][0], shape.y - spot[0][1]) - shape.radius for shape in enemies]
        return sum((gap < reach - 0.2) + 0.1 / (3 + gap) for gap in gaps if gap > -3)

    return max(spots, key=cover)
