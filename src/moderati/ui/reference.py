"""The Rules pages: the contents, a search, and one article."""

from itertools import groupby

from moderati.engine.rule_tables import RuleTables
from moderati.errors import UnknownIdError
from moderati.games.storage.saved_items import NotOnShelfError
from moderati.render.battle_map import table_map
from moderati.render.handout import handout_for
from moderati.render.text import RECONSTRUCTED
from moderati.scenarios.briefing import Briefing
from moderati.scenarios.maps import map_table
from moderati.scenarios.reference.index import CORE_GROUPS, GROUPS, articles, mentioned_in, search
from moderati.ui.mission import briefing_values
from moderati.ui.templating import render

MOST_SHOWN = 40  # of a search's results; the page is fetched again for each letter typed


def rules_page(query: str, group: str, tables: RuleTables | None = None) -> str:
    query = query if query.strip() else ""
    found = search(query, group, tables)
    chapters = groupby((article for article, _ in found), key=lambda article: article.group)
    return render(
        "rules.html",
        query=query,
        group=group,
        groups=GROUPS,
        count=len(found),
        found=found[:MOST_SHOWN] if query else found,
        contents={} if query or group else {chapter: list(members) for chapter, members in chapters},
    )


def article_page(article_id: str, tables: RuleTables | None = None) -> str:
    known = {article.entry.id: article for article in articles(tables)}
    if article_id not in known:
        raise NotOnShelfError(str(UnknownIdError("rule", article_id, known)))
    article, drawing, note = known[article_id], None, RECONSTRUCTED
    if article.group == "map":
        drawing = table_map(map_table(article_id))
    elif article.group == "mission":
        handout = handout_for(Briefing(mission=article_id))
        drawing, note = briefing_values(handout)["drawing"], handout.map_note
    return render(
        "article.html",
        article=article,
        entry=article.entry,
        groups=GROUPS,
        is_core=article.group in CORE_GROUPS,
        related=mentioned_in(article, known.values()),
        drawing=drawing,
        note=note,
    )
