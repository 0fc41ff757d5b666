"""The pages that lead to a seat."""

from moderati.games import joining
from moderati.games.game import Game
from moderati.games.invitations import JoinForm
from moderati.games.new_game import may_bring_force
from moderati.games.storage.saved_items import SavedItems
from moderati.rosters import review, wording
from moderati.ui.mission import presets
from moderati.ui.templating import render


def join_page(game: Game, code: str, forces: SavedItems, entered: JoinForm) -> str:
    seat = joining.invited(game, code)
    return render(
        "join.html",
        title=game.record.title,
        seat=seat,
        army=game.battle.state.armies[seat.side],
        may_bring=may_bring_force(game),
        saved=forces.items(),
        presets=presets(),
        entered=entered,
        doubts=[each for each in entered.doubts if not (entered.typed and review.is_about_a_line(each))],
        review=review,
        wording=wording,
    )


def rejoin_page(game: Game, browser: str) -> str:
    return render(
        "rejoin.html",
        seats=[seat for seat in game.seats.values() if not seat.bot],
        request=joining.request_from(game, browser),
        refusal=game.record.refusals.get(browser, ""),
        lost=joining.ousted_from(game, browser),
        organised=bool(game.record.host),
        events=f"/games/{game.id}/rejoin/events",
    )
