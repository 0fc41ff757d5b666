"""The Rules pages: the contents, a search, and one article."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from moderati.errors import UnknownIdError
from moderati.games.house_rules import RulesChoice
from moderati.games.storage.saved_items import NotOnShelfError
from moderati.render.battle_map import table_map
from moderati.render.handout import handout_for
from moderati.render.text import OWN_MAP, RECONSTRUCTED
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.house_rules import HouseRules
from moderati.scenarios.house_rules.in_force import in_force
from moderati.scenarios.house_rules.wording import describe
from moderati.scenarios.maps import map_table
from moderati.scenarios.reference.article import Article
from moderati.scenarios.reference.index import CORE_GROUPS, GROUPS, articles, mentioned_in, search
from moderati.ui.mission import briefing_values
from moderati.ui.templating import render

MOST_SHOWN = 40  # of a search's results; the page is fetched again for each letter typed


def rules_page(query: str, group: str, house: RulesChoice) -> str:
    query = query if query.strip() else ""
    found = search(query, group, _articles(house.rules))
    chapters = groupby((article for article, _ in found), key=lambda article: article.group)
    return render(
        "rules.html",
        **_house_values(house),
        query=query,
        group=group,
        groups=GROUPS,
        count=len(found),
        found=found[:MOST_SHOWN] if query else found,
        contents={} if query or group else {chapter: list(members) for chapter, members in chapters},
    )


def article_page(article_id: str, house: RulesChoice) -> str:
    known = {article.entry.id: article for article in _articles(house.rules)}
    if article_id not in known:
        raise NotOnShelfError(str(UnknownIdError("rule", article_id, known)))
    article, drawing, note = known[article_id], None, RECONSTRUCTED
    if article.group == "map":
        drawing = table_map(house.rules.redraw(article_id, map_table(article_id)))
        note = OWN_MAP if article_id in house.rules.maps else note
    elif article.group == "mission":
        handout = handout_for(Briefing(mission=article_id), house_rules=house.rules)
        drawing, note = briefing_values(handout)["drawing"], handout.map_note
    return render(
        "article.html",
        **_house_values(house),
        article=article,
        entry=article.entry,
        groups=GROUPS,
        is_core=article.group in CORE_GROUPS,
        related=mentioned_in(article, known.values()),
        drawing=drawing,
        note=note,
    )


def _articles(rules: HouseRules) -> list[Article]:
    def in_play(article: Article) -> Article:
        entry = in_force(article.entry, rules)
        return article if entry == article.entry else replace(article, entry=entry)

    return [in_play(article) for article in articles(rules.tables)]


def _house_values(house: RulesChoice) -> dict[str, Any]:
    # Links keep the choice, even that of no house rules.
    return {"house": house, "changes": describe(house.rules), "suffix": f"?rules={house.link}" if house.names else ""}
