"""The page that answers "How fair is this?", filling in as the battles are played."""

from collections.abc import Mapping, Sequence

from moderati.games.storage.saved_items import Item
from moderati.lab.desk import Ticket
from moderati.scenarios.code import to_code
from moderati.ui.balance_report import PARTS
from moderati.ui.mission import Draw, presets
from moderati.ui.templating import render


def fairness_page(
    draw: Draw, chosen: Mapping[str, str], forces: Sequence[Item], ticket: Ticket | None, games: int, error: str = ""
) -> str:
    """`chosen` holds what the form's fields were set to. With an error there is no ticket."""
    return render(
        "lab/fairness.html",
        draw=draw,
        code=to_code(draw.briefing),
        chosen=chosen,
        forces=forces,
        presets=presets(),
        done=ticket is None or ticket.done,  # read before the tally, which then cannot be short of its last battle
        ticket=ticket,
        tally=ticket and ticket.tally(),
        games=games,
        error=error,
        **PARTS,
    )
