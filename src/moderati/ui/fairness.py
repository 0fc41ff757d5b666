"""The page that answers "How fair is this?", filling in as the battles are played."""

from collections.abc import Mapping, Sequence

from moderati.games.missions import Draw
from moderati.games.storage.saved_items import Item
from moderati.lab.queue import QueuedJob
from moderati.scenarios.code import to_code
from moderati.ui.balance_report import PARTS
from moderati.ui.mission import presets
from moderati.ui.templating import render


def fairness_page(
    draw: Draw, chosen: Mapping[str, str], forces: Sequence[Item], queued: QueuedJob | None, games: int, error: str = ""
) -> str:
    """`chosen` holds what the form's fields were set to. No job is queued until the player asks."""
    return render(
        "lab/fairness.html",
        draw=draw,
        code=to_code(draw.briefing),
        chosen=chosen,
        forces=forces,
        presets=presets(),
        done=queued is None or queued.done,  # read before the tally, which then cannot be short of its last battle
        queued=queued,
        tally=queued and queued.tally(),
        games=games,
        error=error,
        **PARTS,
    )
