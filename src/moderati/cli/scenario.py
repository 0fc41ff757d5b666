"""The options that choose a scenario and its forces, and what they stand for."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any

from moderati.armoury.force import Force
from moderati.armoury.presets import PRESETS, preset
from moderati.cli.options import HouseRulesFile, house_rules_from, option
from moderati.engine.table import Side
from moderati.errors import ModeratiError
from moderati.scenarios.briefing import MOST_ROUNDS, Briefing
from moderati.scenarios.clash.detachments import CLASH, detachments_for
from moderati.scenarios.draw import dealt, draw
from moderati.scenarios.house_rules import NO_HOUSE_RULES, HouseRules
from moderati.scenarios.start import default_forces

_card = partial(option, takes="ID", under="Scenario (what is left open is drawn; `moderati cards` lists the ids)")
_side = partial(option, under="Forces")

_FORCE = (
    "Blue's force: a list's file, or a preset such as axiom, venator or household. Left out, one that suits the"
    " scenario. For Clash of Titans, repeat it for up to three."
)
_RATING = "The Battle Rating: the smaller force's points, from 250 to 10,000."
_ROUNDS = f"Play this many rounds, up to {MOST_ROUNDS}."
_SEED = "The same seed gives the same result. Left out, one is chosen and shown."


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A scenario without its forces."""

    code: Annotated[str | None, _card(takes="CODE", text="A mission code, as `draw` prints it.")] = None
    mission: Annotated[str | None, _card(text="A narrative mission, in place of cards.")] = None
    map: Annotated[str | None, _card(text="Lock the Deployment Map.")] = None
    primary: Annotated[str | None, _card(text="Lock the Primary Objective.")] = None
    planetary: Annotated[str | None, _card(text="Lock the Planetary Effect.")] = None
    battlefield: Annotated[str | None, _card(text="Lock the Battlefield Effect.")] = None
    options: Annotated[list[str] | None, _card("--option", text="Add an optional rule. Repeatable.")] = None
    bans: Annotated[list[str] | None, _card("--ban", text="Take a card out of its deck. Repeatable.")] = None
    rounds: Annotated[int | None, _card(takes="N", text=_ROUNDS, min=1, max=MOST_ROUNDS)] = None
    house_rules: HouseRulesFile = None
    seed: Annotated[int | None, option(takes="N", text=_SEED)] = None

    @property
    def terms(self) -> dict[str, Any]:
        """What a draw must keep to, as `draw` and a `Job` take it."""
        locks = ("code", "mission", "map", "primary", "planetary", "battlefield", "rounds")
        lists = {"options": tuple(self.options or ()), "bans": tuple(self.bans or ())}
        return {name: getattr(self, name) for name in locks} | lists

    @cached_property
    def chosen_seed(self) -> int:
        """The seed given, or a fresh one that is short enough to type again."""
        return secrets.randbelow(1_000_000) if self.seed is None else self.seed

    @cached_property
    def rules(self) -> HouseRules:
        return house_rules_from(self.house_rules) or NO_HOUSE_RULES


@dataclass(frozen=True, kw_only=True)
class Scenario(Terms):
    blue: Annotated[list[str] | None, _side(takes="FORCE", text=_FORCE)] = None
    green: Annotated[list[str] | None, _side(takes="FORCE", text="Green's force, likewise.")] = None
    rating: Annotated[int | None, _side(takes="N", text=_RATING, min=250, max=10_000)] = None

    @property
    def names(self) -> dict[Side, list[str]]:
        return {"blue": self.blue or [], "green": self.green or []}

    @property
    def files_read(self) -> list[str | None]:
        return [*self.names["blue"], *self.names["green"], self.house_rules]

    @cached_property
    def named(self) -> dict[Side, Force]:
        """The first force of each side that names one."""
        return {side: force_named(names[0]) for side, names in self.names.items() if names}

    @cached_property
    def drawn(self) -> Briefing:
        """The draw, before the Secondaries are dealt."""
        return draw(self.chosen_seed, secret=self.code is None, **self.terms)

    @cached_property
    def forces(self) -> dict[Side, Force]:
        blue, green = self.named.get("blue"), self.named.get("green")
        return default_forces(self.drawn, self.rating, blue=blue, green=green, house_rules=self.rules)

    def briefing(self) -> Briefing:
        """Only named forces bear on the deal, so `draw` and `battle` agree on a seed's code."""
        return dealt(self.drawn, self.chosen_seed, self.forces if self.named else None)

    def seated(self, mission: str, forces: Mapping[Side, Force]) -> dict[Side, Sequence[Force]]:
        """A force for each seat. `forces` has each side's first, and the names after the first give the others."""
        for side, names in self.names.items():
            if names[1:] and mission != CLASH:
                raise ModeratiError(
                    f"--{side} is given {len(names)} times, and only {CLASH} has several forces a side."
                )
        others = {side: [force_named(name) for name in names[1:]] for side, names in self.names.items()}
        return {side: detachments_for(mission, [forces[side], *others[side]]) for side in others}


@dataclass(frozen=True, kw_only=True)
class Bots:
    blue_bot: Annotated[str, _side(takes="BOT", text="Who plays Blue: random, standard or veteran.")] = "standard"
    green_bot: Annotated[str, _side(takes="BOT", text="Who plays Green.")] = "standard"


def force_named(name: str) -> Force:
    if name in PRESETS:
        return preset(name)
    from moderati.rosters import load_force  # its readers are slow to import

    return load_force(name)
