"""From what the players chose to a game with empty seats."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from moderati.armoury.force import Force
from moderati.engine.battle import Battle
from moderati.engine.state import State
from moderati.engine.step import World
from moderati.engine.table import SIDES, Side, opponent
from moderati.errors import ModeratiError, UnknownIdError
from moderati.games.game import NOTE, Game, GameRecord, bots_for
from moderati.games.mode import Mode, mode_named
from moderati.games.seats import Seat, new_token, tidy_name
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.clash.detachments import CLASH
from moderati.scenarios.code import to_code
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.house_rules.in_force import changes_in, house_rules_in, in_force, read_cached
from moderati.scenarios.initial_state import Forces
from moderati.scenarios.reference import Entry, entry
from moderati.scenarios.rulebook import RULEBOOK
from moderati.scenarios.start import briefing_of, default_forces, opening_state

MOST_UNITS = 60  # in one force


@dataclass(frozen=True, slots=True, kw_only=True)
class GameOptions:
    mode: str
    briefing: Briefing
    forces: Forces = field(default_factory=dict)  # a side left out gets one that suits
    rating: int | None = None  # of the forces that are left out
    bots: Mapping[str, str] = field(default_factory=dict)  # by seat, or by side for all its seats
    players: Mapping[str, str] = field(default_factory=dict)  # by seat
    seed: int | None = None  # None: a secret one
    house_rules: HouseRules = NO_HOUSE_RULES
    own_deck: bool = False  # the players deal real Secondary cards


def title_of(briefing: Briefing) -> str:
    named = filter(None, (briefing.mission or briefing.primary, briefing.planetary))
    return ", ".join(RULEBOOK.effects[each].name for each in named)


def new_game(game_id: str, opening: GameOptions) -> Game:
    mode, briefing, rules = mode_named(opening.mode), opening.briefing, opening.house_rules
    given = {side: [each] if isinstance(each, Force) else each for side, each in opening.forces.items()}
    if briefing.mission != CLASH and any(len(each) > 1 for each in given.values()):
        raise ModeratiError("Only in Clash of Titans does a side have several forces.")
    for force in chain(*given.values()):
        if not 0 < len(force.units) <= MOST_UNITS:
            raise ModeratiError(f"{force.name} has {len(force.units)} units; a force here has from 1 to {MOST_UNITS}.")
    if opening.bots and mode.at_a_table:
        raise ModeratiError("A bot cannot see a real table. Play it on screen.")
    blue, green = (given[side][0] if side in given else None for side in SIDES)
    usual = default_forces(briefing, opening.rating, blue=blue, green=green, house_rules=rules)
    state = opening_state(
        briefing,
        {**usual, **given},
        on_screen=not mode.at_a_table,
        free_play=mode.at_a_table,
        house_rules=rules,
        own_deck=opening.own_deck,
    )
    game = seat_state(
        game_id, mode, state, title_of(briefing), seed=opening.seed, bots=opening.bots, players=opening.players
    )
    game.record.code = to_code(replace(briefing, hands=None))
    game.record.house_rules, game.record.own_deck = rules.text, opening.own_deck
    if briefing.hands:
        game.note("The Secondaries come from a mission code, so whoever has that code can read both hands.")
    note_changes(game, changes_in(state))
    return game


def note_changes(game: Game, changes: Sequence[str]) -> None:
    """Tell the players what house rules change."""
    if changes:
        game.note(f"House rules: {' '.join(changes)}")


def house_rules_of(game: Game) -> HouseRules:
    text = game.record.house_rules
    return read_cached(text) if text else house_rules_in(game.battle.state)


def house_changes(game: Game) -> list[str]:
    """What house rules change in this game, in sentences."""
    return changes_in(game.battle.state, house_rules_of(game))


def card_in(game: Game, card_id: str) -> Entry:
    """What a card says in this game."""
    return in_force(entry(card_id), house_rules_of(game))


def may_bring_force(game: Game) -> bool:
    """Whether someone who joins may still field a list of their own."""
    state = game.battle.state
    return state.round == 0 and len(game.seats) == len(SIDES) and briefing_of(state) is not None


def bring_force(game: Game, side: Side, force: Force) -> None:
    """Give a side another force."""
    begin_afresh(game, {side: force, opponent(side): force_of(game.battle.state, opponent(side))})
    game.note(f"{side.title()} brings {force.name}, of {force.points:,} points, so the set-up begins afresh.")


def force_of(state: State, side: Side) -> Force:
    army = state.armies[side]
    return Force(
        name=army.name,
        kind=army.kind,
        units=tuple(unit.entry for unit in state.units_of(side)),
        legio_rules=army.legio_rules,
        stratagems=army.listed_stratagems,
        reminders=army.reminders,
        legio=army.legio,
        rules=army.rules,
        own_rules=army.own_rules,
        own_stratagems=army.own_stratagems,
    )


def begin_afresh(game: Game, forces: Mapping[Side, Force]) -> None:
    """Start the set-up again with these forces, as every part of it can depend on them."""
    briefing = briefing_of(game.battle.state)
    if briefing is None or not may_bring_force(game):
        raise ModeratiError("The battle has begun, so its forces can no longer be changed.")
    opening = GameOptions(
        mode=game.mode.name,
        briefing=briefing,
        forces=forces,
        house_rules=house_rules_of(game),
        own_deck=game.record.own_deck,
    )
    told = house_changes(game)
    fresh, old = new_game(game.id, opening).battle, game.battle
    fresh.world, fresh.serial = old.world, old.serial  # so no die is rolled twice, and old answers are stale
    fresh.log = [entry for entry in old.log if entry.task == NOTE]
    game.battle, game.marks, game.record.undo_request = fresh, [], None
    note_changes(game, [change for change in house_changes(game) if change not in told])


def seat_state(
    game_id: str,
    mode: Mode,
    state: State,
    title: str,
    *,
    seed: int | None = None,
    bots: Mapping[str, str] | None = None,
    players: Mapping[str, str] | None = None,
) -> Game:
    """A game that begins from any state."""
    world = World(seed=secrets.randbits(128) if seed is None else seed, real_dice=mode.at_a_table)
    game = seat_battle(
        game_id, mode, Battle(mode.rulebook, state, world), title, bots=bots or {}, players=players or {}
    )
    game.record.chosen_seed = seed is not None
    return game


def seat_battle(
    game_id: str, mode: Mode, battle: Battle, title: str, *, bots: Mapping[str, str], players: Mapping[str, str]
) -> Game:
    seats = {
        seat: Seat(
            id=seat, side=side, player=tidy_name(players.get(seat, "")), bot=bots.get(seat) or bots.get(side, "")
        )
        for side, army in battle.state.armies.items()
        for seat in army.seats
    }
    for named in (*bots, *players):
        if named not in (*seats, *SIDES):
            raise UnknownIdError("seat", named, seats)
    battle.world.bots = bots_for(seats, battle.world.seed)
    return Game(GameRecord(id=game_id, mode=mode.name, title=title, seats=seats, watch_key=new_token()), battle)
