"""The forms that are posted whole. Each keeps what was typed, so that it can be shown again beside an error."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from moderati.errors import ModeratiError
from moderati.games.drafts import ForceDraft, chosen_force
from moderati.games.house_rules import link_for
from moderati.games.redraws import FACE_UP
from moderati.games.seats import digest
from moderati.games.storage.saved_items import SavedItems
from moderati.rosters import read_roster, write_toml
from moderati.tournaments import lists, settings
from moderati.tournaments.entry_list import read_entries
from moderati.tournaments.missions import MissionChoice
from moderati.tournaments.model import Allowance, ArmyList, Round, Settings, Tournament

USUAL_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class Form:
    """Its fields in order. A name may come more than once."""

    fields: Sequence[tuple[str, str]] = ()

    @classmethod
    def of(cls, **values: Any) -> "Form":
        """As a browser would send these: a tuple is several fields, and False is a box that is not ticked."""
        listed = {name: value if isinstance(value, tuple) else (value,) for name, value in values.items()}
        return cls([(name, str(each)) for name, given in listed.items() for each in given if each is not False])

    def all(self, name: str) -> tuple[str, ...]:
        return tuple(value for key, value in self.fields if key == name)

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def number(self, name: str, what: str) -> int:
        digits = self.text(name).replace(",", "").strip()
        if not (digits.isdecimal() and len(digits) < 10):
            raise ModeratiError(f"{what} must be a whole number, not {self.text(name)[:20]!r}.")
        return int(digits)


def settings_form(terms: Settings, rounds: int = USUAL_ROUNDS, **more: str) -> Form:
    names = ("name", "points", "minutes", "scoring", "bye_vp", "clubs_apart", "sign_up", "bans")
    return Form.of(rounds=rounds, **{name: getattr(terms, name) for name in names}, **more)


def _settings(form: Form) -> tuple[Settings, int]:
    terms = Settings(
        name=form.text("name"),
        points=form.number("points", "The points limit"),
        minutes=form.number("minutes", "A round's length"),
        scoring=form.text("scoring"),  # type: ignore[arg-type]  # it is checked with the rest
        bye_vp=form.number("bye_vp", "A bye's VP"),
        clubs_apart=bool(form.text("clubs_apart")),
        sign_up=bool(form.text("sign_up")),
        bans=form.all("bans"),
    )
    return terms, form.number("rounds", "The number of rounds")


def tournament_from(tournament_id: str, form: Form, browser: str, house_rules: SavedItems) -> Tournament:
    tournament = settings.new_tournament(
        tournament_id,
        *_settings(form),
        players=read_entries(form.text("players")),
        codes=[line.strip() for line in form.text("codes").rstrip().splitlines()],
        every_round=_agreements(form, house_rules),
    )
    tournament.organisers.add(browser)
    return tournament


def amend(tournament: Tournament, form: Form) -> None:
    settings.amend(tournament, *_settings(form))


def mission_form(round_: Round) -> Form:
    briefing = round_.briefing
    cards = {kind: getattr(briefing, kind) for kind in FACE_UP}
    return Form.of(mission=briefing.mission, options=briefing.options, rules=round_.rules, **cards)


def mission_choice(form: Form, house_rules: SavedItems) -> MissionChoice:
    """A narrative mission is played without cards, unless its code has some. `draw` asks for every card anew."""
    choice, mission = _agreements(form, house_rules), form.text("mission")
    if form.text("draw"):
        return choice
    cards = {} if mission else {kind: form.text(kind) for kind in FACE_UP}
    return replace(choice, code=form.text("code").strip(), mission=mission, cards=cards)


def _agreements(form: Form, house_rules: SavedItems) -> MissionChoice:
    rules = link_for(house_rules, form.text("rules"))
    return MissionChoice(options=form.all("options"), rules=rules, repeats=bool(form.text("repeats")))


@dataclass(slots=True, kw_only=True)
class ListForm:
    """The form that hands in a list, and what to say if it is shown again."""

    allowance: Allowance
    force: str = ""  # a preset's name or a saved force's id
    pasted: str = ""
    has_file: bool = False
    overrule: bool = False
    doubts: Sequence[str] = ()  # warnings about the list
    doubted: str = ""  # the digest of that list, which is taken as it is if it comes again
    error: str = ""

    def read(self, upload: tuple[bytes, str] | None, forces: SavedItems) -> ArmyList:
        """`upload` is the content and the name of the file, or else of the pasted text."""
        if self.force and upload:
            raise ModeratiError("You chose a force and also gave a list. Clear the one that you do not want.")
        if not (self.force or upload):
            raise ModeratiError("Paste a list, give its file, or choose a force.")
        draft = (
            ForceDraft.of_roster(read_roster(*upload)) if upload else ForceDraft.of(chosen_force(forces, self.force))
        )
        if self.has_file and not self.pasted.strip():  # a browser forgets a file, so the form shows what was read
            self.pasted = write_toml(draft.force())
        return lists.army_list(draft)

    def needs_a_look(self, army: ArmyList) -> bool:
        """Whether the list has warnings that its player has not seen. Once they are paired it is too late to mend."""
        seen, self.doubted = self.doubted, digest(army.body)
        self.doubts = lists.warnings_of(army)
        return bool(self.doubts) and seen != self.doubted
