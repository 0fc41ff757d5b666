"""The page that tests a list, filling in as the battles are played."""

from collections.abc import Mapping, Sequence
from typing import Any

from moderati.armoury.force import Force
from moderati.games.storage.saved_items import Item
from moderati.lab.list_tally import Comparison
from moderati.lab.list_test import ListTest
from moderati.lab.queue import Bounds, QueuedJob
from moderati.lab.swaps import suggestions, usual_limit
from moderati.render import list_text
from moderati.scenarios import reference
from moderati.scenarios.clash.detachments import CLASH
from moderati.ui.balance_report import PARTS
from moderati.ui.mission import presets
from moderati.ui.templating import render


def list_test_page(
    force_id: str,
    force: Force,
    terms: Mapping[str, Any],
    forces: Sequence[Item],
    house_rules: Mapping[str, str],
    queued: QueuedJob | None,
    bounds: Bounds,
    error: str = "",
) -> str:
    """`terms` holds what the form's fields were set to. No job is queued until the player asks."""
    done = queued is None or queued.done  # read before the results, which then cannot be short of the last battle
    comparison = Comparison(queued.job, queued.results.copy()) if queued and isinstance(queued.job, ListTest) else None
    return render(
        "lab/list_test.html",
        force_id=force_id,
        force=force,
        terms=terms,
        forces=forces,
        presets=presets(),
        missions=[each for each in reference.entries("mission") if each.id != CLASH],
        house_rules=house_rules,
        usual_limit=usual_limit(force),
        queued=queued,
        done=done,
        most=bounds.games * queued.turns // len(comparison.lists) if queued and comparison else 0,
        comparison=comparison,
        swaps=suggestions(comparison.test, terms["limit"] or None) if comparison and done else [],
        text=list_text,
        error=error,
        **PARTS,
    )
