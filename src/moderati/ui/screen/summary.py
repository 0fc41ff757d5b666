"""The summary of a finished battle, for its page and as one picture to share."""

from base64 import b64encode
from collections.abc import Iterator
from textwrap import shorten, wrap
from typing import NamedTuple

from markupsafe import Markup

from moderati.errors import ModeratiError
from moderati.games.game import Game
from moderati.games.screen.highlights import Record, TurningPoint, best_unit, turning_points
from moderati.games.screen.replay import moments
from moderati.games.seats import Viewer
from moderati.rules.log_text import counted, listed
from moderati.ui.screen.art import board, ground, models, sprites
from moderati.ui.screen.art.svg import plain, tag
from moderati.ui.screen.field import frame_of
from moderati.ui.screen.sketches import is_turned
from moderati.ui.templating import STATIC

_WIDTH, _HEIGHT, _TEXT_LEFT = 1200, 630, 650
_INK, _MUTED, _BRASS = "#ece7db", "#a9b1bb", "#d9ae5b"


class Summary(NamedTuple):
    headline: str
    best: Record | None
    portrait: Markup
    deeds: str  # of the best unit
    points: list[TurningPoint]


def summary_of(game: Game) -> Summary:
    if "summary" not in game.memo:
        state, steps = game.battle.state, moments(game.battle, None)
        winner, best = state.verdict.winner if state.verdict else None, best_unit(state, steps)
        game.memo["summary"] = Summary(
            headline=f"Victory to {winner.title()}" if winner else "A draw",
            best=best,
            portrait=Markup(models.portrait(best.unit) if best else ""),
            deeds=_deeds(best) if best else "",
            points=turning_points(state, steps),
        )
    summary: Summary = game.memo["summary"]
    return summary


def _deeds(record: Record) -> str:
    deeds = [
        f"stripped {counted(record.shields, 'shield level')}" * bool(record.shields),
        f"tore away {record.structure} Structure" * bool(record.structure),
        f"destroyed {listed(each.name for each in record.kills)}" * bool(record.kills),
    ]
    return f"It {listed(filter(None, deeds))}."


def picture_of(game: Game, viewer: Viewer) -> str:
    """An SVG file that needs no other, in the shape that chat apps preview whole."""
    if not game.over:
        raise ModeratiError("A battle has its summary once it is over.")
    state = game.battle.state
    frame = frame_of(state, is_turned(game, viewer))
    grain = f"data:image/png;base64,{b64encode((STATIC / 'screen' / 'grain.png').read_bytes()).decode()}"
    table = tag(
        "svg",
        board.scenery(frame, state).replace(ground.GRAIN, grain),
        *board.pieces(frame, state).values(),
        x=15,
        y=15,
        width=_HEIGHT - 30,
        height=_HEIGHT - 30,
        viewBox=f"-.5 -.5 {frame.width + 1:g} {frame.depth + 1:g}",
    )
    return tag(
        "svg",
        sprites.definitions(),
        tag("rect", width=_WIDTH, height=_HEIGHT, fill="#0f1318"),
        table,
        *_words(game, summary_of(game)),
        xmlns="http://www.w3.org/2000/svg",
        width=_WIDTH,
        height=_HEIGHT,
        font_family="Helvetica, Arial, 'Liberation Sans', sans-serif",
        stroke_linejoin="round",
    )


def _text(words: str, y: float, size: float, colour: str, x: float = _TEXT_LEFT, **style: str | float) -> str:
    return tag("text", plain(words), x=x, y=y, font_size=size, fill=colour, **style)


def _heading(words: str, y: float, x: float = _TEXT_LEFT) -> str:
    return _text(words.upper(), y, 15, _BRASS, x, font_weight=700, letter_spacing=2)


def _words(game: Game, summary: Summary) -> Iterator[str]:
    state = game.battle.state
    winner = state.verdict.winner if state.verdict else None
    yield _heading(shorten(game.record.title, 42, placeholder="…"), 46)
    yield _text(summary.headline, 100, 50, models.SIDE_COLOURS[winner] if winner else _INK, font_weight=700)
    for row, line in enumerate(wrap(state.verdict.reason if state.verdict else "", 56, max_lines=2, placeholder="…")):
        yield _text(line, 132 + 22 * row, 18, _MUTED)
    if best := summary.best:
        left = _TEXT_LEFT + 135
        yield tag("svg", summary.portrait, x=_TEXT_LEFT, y=168, width=120, height=120)
        yield _heading(f"Best {'Banner' if best.unit.id not in best.unit.models else 'Titan'}", 190, left)
        yield _text(best.unit.name[:26], 222, 28, models.SIDE_COLOURS[best.unit.side], left, font_weight=700)
        for row, line in enumerate(wrap(summary.deeds, 46, max_lines=3, placeholder="…")):
            yield _text(line, 247 + 21 * row, 17, _INK, left)
    yield _heading("Turning points", 332) * bool(summary.points)
    y = 364
    for point in summary.points:
        yield _text(f"Round {point.round}", y, 17, _MUTED)
        for line in wrap(point.text, 50, max_lines=2, placeholder="…"):
            yield _text(line, y, 18, _INK, _TEXT_LEFT + 85)
            y += 22
        y += 14
    yield _text("MODERATI", _HEIGHT - 20, 16, _BRASS, _WIDTH - 25, font_weight=700, letter_spacing=4, text_anchor="end")
