"""The pages round a Clash: setting it up, the organiser's desk, and bringing a list."""

from collections.abc import Mapping, Sequence

from moderati.bots.registry import BOTS
from moderati.engine.table import SIDES
from moderati.games import joining
from moderati.games.clash.opening import FIGURES
from moderati.games.clash.scoreboard import detachments
from moderati.games.game import Game
from moderati.games.seats import Viewer
from moderati.games.storage.saved_items import Item
from moderati.render.clash_map import clash_map
from moderati.render.text import RECONSTRUCTED
from moderati.rules.default_tables import default_tables
from moderati.scenarios.clash.detachments import seat_name
from moderati.scenarios.clash.event import SEATS, event_state
from moderati.scenarios.clash.guide import guide_to
from moderati.ui.clash.status import headline
from moderati.ui.in_game import render_game
from moderati.ui.mission import presets
from moderati.ui.templating import render


def set_up_page(
    typed: Mapping[str, str],
    earlier: Sequence[Item],
    forces: Sequence[Item],
    rules_choices: Mapping[str, str],
    error: str,
) -> str:
    return render(
        "clash/set_up.html",
        typed=typed,
        titans=typed.get("game") == "titanicus",
        seats=SEATS,
        seat_name=seat_name,
        figures=FIGURES,
        usual=default_tables().figures,
        bots=BOTS,
        presets=presets(),
        forces=forces,
        rules_choices=rules_choices,
        earlier=earlier,
        drawing=clash_map(event_state(), [], size=3.4),
        reconstructed=RECONSTRUCTED,
        error=error,
    )


def desk_page(game: Game, viewer: Viewer | None, origin: str, *, hosting: bool, unshared: bool) -> str:
    base = f"/games/{game.id}"
    return render(
        "clash/desk.html",
        game=game,
        viewer=viewer,
        base=base,
        origin=origin,
        hosting=hosting,
        unshared=unshared,
        headline=headline(game),
        sides={side: detachments(game, side) for side in SIDES},
        requests=joining.rejoin_requests(game) if hosting else [],
        guide=guide_to(game.battle.state),
        events=f"{game.watch_address}/events",
    )


def list_page(game: Game, viewer: Viewer, seat: str, pasted: str = "", error: str = "") -> str:
    return render_game("clash/list.html", game, viewer, seat=game.seats[seat], pasted=pasted, error=error)
