"""The list of a browser's house rules, and the form that edits them."""

from collections import Counter
from collections.abc import Sequence

from moderati.engine.dice import title
from moderati.games.house_rules import SavedRules
from moderati.render.battle_map import table_map
from moderati.scenarios.briefing import MAPS
from moderati.scenarios.house_rules import maps
from moderati.scenarios.house_rules.links import to_link
from moderati.scenarios.house_rules.settings import name_of, part_name, setting
from moderati.scenarios.house_rules.tables import BANNED, results_of
from moderati.scenarios.house_rules.wording import describe
from moderati.scenarios.missions.index import MISSIONS
from moderati.ui.house_rules.form import RulesForm
from moderati.ui.house_rules.table_form import LABELS
from moderati.ui.templating import render


def list_page(saved: Sequence[SavedRules], pasted: str = "", error: str = "") -> str:
    return render("house_rules/list.html", saved=saved, describe=describe, pasted=pasted, error=error)


def form_page(form: RulesForm, address: str, *, refused: bool = False) -> str:
    """`address` is where the form is posted. It is `refused` if it was to be saved, and has errors."""
    table = form.map.table
    return render(
        "house_rules/form.html",
        form=form,
        address=address,
        refused=refused,
        rest=to_link(form.rules),
        changes=describe(form.rules),
        changed=Counter(key.partition(".")[0] for key in form.rules.changes),
        drawing=table_map(table, features=[piece.shape for piece in table.terrain]),
        map_groups={"Open Engine War": MAPS, "Missions": tuple(MISSIONS)},
        limits=maps,
        banned=BANNED,
        labels=LABELS,
        name_of=name_of,
        part_name=part_name,
        results_of=results_of,
        setting=setting,
        result_name=title,
    )
