"""A battle report: one HTML file that needs nothing else, with a map for each round."""

from moderati.engine.table import SIDES
from moderati.render import map_key
from moderati.render.battle_map import battle_map
from moderati.render.battle_summary import Chronicle
from moderati.render.force_summary import force_summary
from moderati.render.text import RECONSTRUCTED
from moderati.scenarios import reference
from moderati.scenarios.clash.squads import is_event
from moderati.ui.templating import render_report


def battle_report(chronicle: Chronicle) -> str:
    chapters = chronicle.chapters()
    earlier = [{}, *(chapter.state.table.poses for chapter in chapters[:-1])]
    maps = [battle_map(chapter.state, earlier=poses) for chapter, poses in zip(chapters, earlier, strict=True)]
    return render_report(
        "reports/battle.html",
        force_summary=force_summary,
        game_name="Warhammer 40,000" if is_event(chronicle.state) else "Adeptus Titanicus",
        sides=SIDES,
        kinds=reference.KINDS,
        reconstructed=RECONSTRUCTED,
        battle=chronicle,
        state=chronicle.state,
        origin=chronicle.origin,
        rounds=list(zip(chapters, chronicle.chapters(verbose=True), maps, strict=True)),
        key=[*map_key.table_key(chapter.state.table for chapter in chapters), *map_key.unit_key()],
    )
