"""The shapes of the API's requests and replies, as /openapi.json shows them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr

from moderati.armoury.force import Force
from moderati.armoury.presets import preset
from moderati.engine.table import Side
from moderati.games.new_game import GameOptions
from moderati.rosters import force_from_dict
from moderati.scenarios.draw import draw
from moderati.scenarios.house_rules import NO_HOUSE_RULES, parse_house_rules

_MEANINGS = {
    400: "The request cannot be read at all.",
    401: "No token was sent.",
    403: "That is for another seat to do.",
    404: "There is no such game, or the token opens no seat in it.",
    409: "That ask is no longer open.",
    413: "The request is too large.",
    422: "It is malformed or illegal, and nothing has changed.",
    429: "Too many requests; wait and send it again.",
    507: "The disk refused the write, and nothing has changed.",
}

Id = Annotated[str, Field(max_length=80)]
Listed = Id | dict[str, Any]


class Problem(BaseModel):
    error: str = Field(description="One message, fit to show as it is.")


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


class Request(BaseModel):
    action_id: Annotated[StrictStr, Field(max_length=200)] | StrictInt | None = Field(
        None, description="Any text of your own. A repeat of it changes nothing, so a request is safe to send again."
    )


class NewGame(Request):
    model_config = ConfigDict(extra="forbid")

    mode: Literal["screen", "table"]
    seed: Annotated[StrictInt, Field(gt=-(2**256), lt=2**256)] | None = Field(
        None, description="Fixes the draw and the dice. Every seat is told that it was chosen."
    )
    mission: Id | None = Field(None, description="A narrative mission. Left out, Open Engine War cards are drawn.")
    bots: dict[Id, Id | None] | None = Field(None, description="A bot's name for each seat that it plays.")
    code: Id | None = Field(None, description="A mission code, in place of a mission or cards.")
    map: Id | None = None
    primary: Id | None = None
    planetary: Id | None = None
    battlefield: Id | None = None
    options: list[Id] = Field([], max_length=20)
    bans: list[Id] = Field([], max_length=60)
    rounds: StrictInt | None = None
    forces: dict[Side, Listed | Annotated[list[Listed], Field(min_length=1, max_length=3)]] = Field(
        {}, description="A preset's name, or a list in our short form; in Clash of Titans, up to three of them."
    )
    players: dict[Id, Id] = Field({}, description="The players' names, by seat.")
    house_rules: str | None = Field(None, description="The text of a house rules file.")

    def opening(self) -> GameOptions:
        named = self.model_dump(include={"code", "mission", "map", "primary", "planetary", "battlefield", "rounds"})
        return GameOptions(
            mode=self.mode,
            briefing=draw(self.seed, options=self.options, bans=self.bans, secret=not self.code, **named),
            forces={side: _forces(side, given) for side, given in self.forces.items()},
            bots={seat: bot for seat, bot in (self.bots or {}).items() if bot},
            players=self.players,
            seed=self.seed,
            house_rules=parse_house_rules(self.house_rules) if self.house_rules else NO_HOUSE_RULES,
        )


def _forces(side: Side, given: Listed | list[Listed]) -> list[Force]:
    lists = given if isinstance(given, list) else [given]
    return [preset(each) if isinstance(each, str) else force_from_dict(each, f"forces.{side}") for each in lists]


class Created(BaseModel):
    id: str
    seats: dict[str, str] = Field(description="Each seat's token.")
    watch: str = Field(description="The address of the spectators' page.")


class Answer(Request):
    ask: Id = Field(description="The id of an open ask.")
    answer: Any = Field(description="Of the shape that the ask's kind takes. To a roll, null has the app roll it.")


class Edit(Request):
    model_config = ConfigDict(extra="allow")

    unit: Id | None = None
    set: dict[str, Any] | None = Field(None, examples=[{"heat": 2}])
    add: dict[str, Any] | None = Field(None, examples=[{"heat": 1}])


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class UnitView(Open):
    id: str
    side: Side
    name: str
    chassis: str
    status: Literal["waiting", "reserve", "fielded", "doomed", "destroyed"]
    heat: int | None = Field(description="The reactor marker's hole, from 0. A Banner has none.")


class AskView(Open):
    id: str
    kind: str = Field(description="choose, pick, roll, move, place, aim, lay, or a question for the tape.")
    topic: str
    prompt: str
    seat: str = Field(description="Empty if either side may answer.")
    secret: bool
    suggestion: Any = Field(description="A legal answer.")


class Due(BaseModel):
    id: str
    label: str


class SeatView(Open):
    id: str
    version: int = Field(description="Rises with every action.")
    mode: str
    seat: str | None = Field(description="Null in the reply to giving up your last seat.")
    chosen_seed: bool
    round: int
    phase: str
    over: bool
    vp: dict[Side, int]
    units: list[UnitView]
    ask: AskView | None = Field(description="What this seat must answer next.")
    asks: list[AskView] = Field(description="Every open ask that it may answer.")
    waiting_for: list[str]
    due: list[Due] = Field(description="At a table, the steps that `begin` can start.")
