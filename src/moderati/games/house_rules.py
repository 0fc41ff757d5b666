"""A browser's saved house rules, and the ones that an address names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from moderati.games.seats import tidy_name
from moderati.games.storage.saved_items import NotOnShelfError, SavedItems
from moderati.scenarios.house_rules import HouseRules, HouseRulesError, parse_house_rules
from moderati.scenarios.house_rules.links import PREFIX, from_link, to_link

KIND = "house rules"
UNNAMED = "House rules"

_LAST_USED = "rules"
_LEFT_BEHIND = (
    "This link names house rules that are saved in another browser, and does not hold them. "
    "Ask its sender to open it and send the link again."
)


@dataclass(frozen=True, slots=True)
class SavedRules:
    id: str
    rules: HouseRules
    link: str  # empty if they change nothing


@dataclass(frozen=True, slots=True)
class RulesChoice:
    """The house rules that a page outside a game goes by, and those that it offers."""

    link: str
    names: dict[str, str]  # by link

    @property
    def rules(self) -> HouseRules:
        return from_link(self.link)


@lru_cache(maxsize=128)
def _read(rules_id: str, name: str, text: str) -> SavedRules:
    rules = replace(parse_house_rules(text), name=name)
    return SavedRules(rules_id, rules, to_link(rules))


def all_saved(saved: SavedItems) -> list[SavedRules]:
    return [_read(item.id, item.name, item.body["text"]) for item in saved.items()]


def one_saved(saved: SavedItems, rules_id: str) -> SavedRules:
    item = saved.get(rules_id)
    return _read(item.id, item.name, item.body["text"])


def save(saved: SavedItems, rules_id: str, rules: HouseRules) -> None:
    saved.put(rules_id, tidy_name(rules.name) or UNNAMED, {"text": rules.text, "changes": rules.changes})


def link_for(saved: SavedItems, field: str) -> str:
    """An address's `rules` field, checked, as packed rules. The id of rules that this browser has saved works too."""
    if not field or field.startswith(PREFIX):
        from_link(field)
        return field
    try:
        return one_saved(saved, field).link
    except NotOnShelfError:
        raise HouseRulesError(_LEFT_BEHIND) from None


def last_used(choices: SavedItems) -> str:
    """The link of the rules that this browser last saved."""
    return next((item.body for item in choices.items() if item.id == _LAST_USED), "")


def remember_use(choices: SavedItems, link: str) -> None:
    choices.put(_LAST_USED, "", link)


def rules_choices(saved: SavedItems, chosen: str = "") -> dict[str, str]:
    """Names by link, for a drop-down: the rules that this browser has saved, and any that it has been sent."""
    choices = {each.link: each.rules.name for each in all_saved(saved) if each.link}
    if chosen and chosen not in choices:
        choices[chosen] = f"{from_link(chosen).name or UNNAMED} (from the link)"
    return choices


def choice_for(saved: SavedItems, choices: SavedItems, query: Mapping[str, str]) -> RulesChoice:
    """An address with fields means the same in every browser. A bare one takes the rules that this one last saved."""
    link = link_for(saved, query.get("rules", "")) if query else last_used(choices)
    return RulesChoice(link, rules_choices(saved, link))
