"""A drawn mission before its game: changing the draw, and starting a game from it."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal
from urllib.parse import urlencode

from moderati.engine.table import Side, opponent
from moderati.games.drafts import chosen_force
from moderati.games.game import Game
from moderati.games.house_rules import link_for
from moderati.games.new_game import GameOptions, house_rules_of, new_game
from moderati.games.redraws import FACE_UP, redrawn, with_ban
from moderati.games.storage.saved_items import SavedItems
from moderati.scenarios.briefing import LAYOUTS, Briefing
from moderati.scenarios.code import from_code, to_code
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import HouseRules
from moderati.scenarios.house_rules.links import from_link, to_link
from moderati.scenarios.start import briefing_of

Query = Sequence[tuple[str, str]]
"""The fields of an address, in order. A name may come more than once."""

Way = Literal["phones", "one-phone", "cardboard", "bot", "one-screen", "friend"]

_REMEMBERED = ("way", "bot", "side", "own", "rival", "player")


@dataclass(frozen=True, slots=True, kw_only=True)
class Draw:
    """What the mission page's address says. As it is all in the address, Back undoes any change."""

    briefing: Briefing
    locked: Sequence[str] = ()  # the decks that a new draw leaves alone
    rules: str = ""  # house rules, packed by `to_link`
    own_deck: bool = False
    force: str = ""  # the id of the saved force that the player has come with

    @property
    def house_rules(self) -> HouseRules:
        return from_link(self.rules)

    def fields(self) -> list[tuple[str, str]]:
        fields = [("code", to_code(self.briefing)), ("rules", self.rules), ("deck", "own" if self.own_deck else "")]
        fields.append(("force", self.force))
        return [*(each for each in fields if each[1]), *(("lock", kind) for kind in self.locked)]

    def address(self, path: str = "/mission", **more: str) -> str:
        return f"{path}?{urlencode([*self.fields(), *more.items()])}"


def read_draw(query: Query, briefing: Briefing | None = None) -> Draw:
    """With no `briefing`, it is the one of the address's code."""
    given = dict(query)
    return Draw(
        briefing=briefing or from_code(given.get("code", "")),
        locked=[kind for kind in FACE_UP if ("lock", kind) in query],
        rules=given.get("rules", ""),
        own_deck=given.get("deck") == "own",
        force=given.get("force", "")[:40],
    )


def with_rules_packed(drawn: Draw, saved: SavedItems) -> Draw:
    """The draw with its house rules checked and in its address, where that had only the id of saved ones."""
    return replace(drawn, rules=link_for(saved, drawn.rules))


def draw_of(game: Game) -> Draw | None:
    """The mission that a game began from, to look at or to play again."""
    briefing = briefing_of(game.battle.state)
    return Draw(briefing=briefing, rules=to_link(house_rules_of(game))) if briefing else None


def new_draw(query: Query) -> Draw:
    """The cards that the address names are locked, and the rest are drawn."""
    cards = _named_cards(query)
    briefing = draw(mission=dict(query).get("mission"), secret=True, **cards)  # type: ignore[arg-type]
    return replace(read_draw(query, briefing), locked=[kind for kind in cards if cards[kind]])


def changed_draw(drawn: Draw, query: Query) -> Draw:
    """The draw after the one change that the address asks for."""
    locked = [kind for kind in FACE_UP if (kind in drawn.locked) != (("toggle", kind) in query)]
    briefing = replace(drawn.briefing, **_named_cards(query))  # type: ignore[arg-type]
    return replace(drawn, briefing=_changed(briefing, query, locked), locked=locked)


def _named_cards(query: Query) -> dict[str, str]:
    return {kind: card for kind, card in query if kind in FACE_UP}


def _changed(briefing: Briefing, query: Query, locked: Sequence[str]) -> Briefing:
    asked = dict(query)
    if "again" in asked:
        kinds = [] if briefing.mission else [kind for kind in FACE_UP if kind not in locked]
        another_layout = (briefing.layout + 1 + secrets.randbelow(LAYOUTS - 1)) % LAYOUTS
        return replace(redrawn(briefing, kinds), layout=another_layout)
    if "redraw" in asked:
        return redrawn(briefing, [asked["redraw"]])
    if "ban" in asked:
        return with_ban(briefing, asked["ban"])
    if "unban" in asked:
        return replace(briefing, bans=tuple(card for card in briefing.bans if card != asked["unban"]))
    if "agreeing" in asked:
        rounds = asked.get("rounds", "")[:3]
        length = int(rounds) if rounds.isascii() and rounds.isdigit() else 0
        options = tuple(value for name, value in query if name == "option")
        return replace(briefing, options=options, rounds=length or None)
    return replace(briefing, hands=None) if "deal" in asked else briefing


@dataclass(frozen=True, slots=True, kw_only=True)
class StartChoices:
    """The form that starts a game."""

    way: Way = "phones"
    bot: str = "standard"
    side: Side = "blue"
    own: str = ""  # these two name a saved force or a preset
    rival: str = ""
    player: str = ""
    opponent: str = ""
    rating: int | None = None
    seed: int | None = None

    @property
    def seats(self) -> list[str]:
        """Those that the starting device takes."""
        shared = self.way in ("one-phone", "cardboard", "one-screen")
        return [self.side, opponent(self.side)] if shared else [self.side]

    @property
    def invites(self) -> bool:
        """Whether the opponent joins by a link."""
        return self.way in ("phones", "friend")

    @property
    def remembered(self) -> dict[str, str]:
        """What the form shows again next time."""
        return {name: value for name, value in asdict(self).items() if name in _REMEMBERED}


def first_choices(saved: SavedItems, drawn: Draw) -> dict[str, str]:
    """What the form opens with: last time's choices, and the force that the player has come with."""
    last: dict[str, str] = next((item.body for item in saved.items() if item.id == "start"), {})
    return last | ({"own": drawn.force} if drawn.force else {})


def remember_choices(saved: SavedItems, choices: StartChoices) -> None:
    saved.put("start", "", choices.remembered)


def game_from(game_id: str, drawn: Draw, choices: StartChoices, forces: SavedItems) -> Game:
    side, other = choices.side, opponent(choices.side)
    picked = {side: choices.own, other: choices.rival}
    options = GameOptions(
        mode="table" if choices.way in ("phones", "one-phone", "cardboard") else "screen",
        briefing=drawn.briefing,
        forces={owner: chosen_force(forces, force) for owner, force in picked.items() if force},
        rating=choices.rating,
        bots={other: choices.bot} if choices.way == "bot" else {},
        players={side: choices.player, other: choices.opponent},
        seed=choices.seed,
        house_rules=drawn.house_rules,
        own_deck=drawn.own_deck,
    )
    game = new_game(game_id, options)
    game.seats[other].cardboard = choices.way == "cardboard"
    return game
