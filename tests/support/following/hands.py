"""Taps that go straight into a game, with no page. `phones.PhoneHands` makes the same ones in two browsers."""

import json
import re
from collections import Counter

from moderati.games.actions import action_named, task_id
from moderati.games.mode import mode_named
from moderati.games.new_game import seat_state
from moderati.games.seats import Viewer
from moderati.games.table.levels import HELP
from moderati.ui.game_pages import game_page
from moderati.ui.table.sheet import next_units, sheet_on_show, sheet_view
from tests.support.following.trace import on_a_table

_GUARDS = ("phase", "round", "at", "ask")  # a key carries these only so that a late tap is refused
_KEY = re.compile(r"""<button[^>]* data-action="([a-z-]+)" data-args='([^']*)'(?![^>]* disabled)""")


def keys_on(page):
    """The action and the arguments of every key in a page's HTML."""
    return [(name, json.loads(args)) for name, args in _KEY.findall(page)]


def table_game(game_id, steps, level):
    """A table game that stands where the recorded battle's first round begins."""
    mode, start = mode_named("table"), steps[0].before
    game = seat_state(game_id, mode, on_a_table(start, mode.rulebook.hooks(start.effects)), "A battle that bots played")
    for seat in game.seats.values():
        seat.settings[HELP] = level
    return game


def viewer_of(side):
    return Viewer(seats=(side,), seat=side, side=side, sees=side)


class Hands:
    def __init__(self, game):
        self.game, self.moment = game, (0, "")
        self.taps = Counter()  # by round, phase and what they were for

    def count(self, what):
        self.taps[*self.moment, what] += 1

    def press(self, side, action, **args):
        if action == "begin":
            args["due"] = task_id(self.game.battle.state.agenda[0])
        self.count(purpose(action, args))
        game = self.game
        action_named(game, action)(game, viewer_of(side), args)
        game.play_on()
        game.record.version += 1
        game.memo.clear()

    def on_show(self, side):
        step = sheet_on_show(self.game, viewer_of(side))
        return step.task.unit if step else ""

    def _sheet_view(self, side):
        return sheet_view(self.game, sheet_on_show(self.game, viewer_of(side)))

    def _comes_next(self, side, unit):
        """Whether the sheet on this phone has a key for that unit."""
        offered = next_units(self.game, viewer_of(side), self._sheet_view(side), self.game.battle.current)
        return any(each.id == unit for each in offered)

    def put_away(self, side):
        """Finish the sheet that covers this phone's forces."""
        while unit := self.on_show(side):
            if (sheet := self._sheet_view(side)).goes_on:
                self.press(side, "sheet", unit=unit, by=sheet.goes_on, next="")
                continue
            if not sheet.waiting:
                return  # it has a question
            self.press(side, "finish-sheet", unit=unit)
            if self.on_show(side) == unit:
                return  # it has a last question

    def show_sheet(self, side, unit):
        if (shown := self.on_show(side)) != unit:
            after = {"after": shown} if shown and self._comes_next(side, unit) else {}
            if not after:
                self.put_away(side)
            self.press(side, "sheet", unit=unit, show=True, **after)

    def sheet(self, side, unit, **args):
        if self.on_show(side) != unit:
            self.put_away(side)
        self.press(side, "sheet", unit=unit, **args)

    def checklist(self, part, ticks, first=""):
        for _ in ticks:
            self.count("tick")
        self.press("blue", "checklist", part=part, ticks=ticks, first=first)

    def stratagem(self, side, card, **mover):
        self.press(side, "stratagem", card=card, **mover)

    def edit(self, unit, **changes):
        self.press(unit.side if unit else "blue", "edit", unit=unit and unit.id, **changes)

    def answer(self, ask, answer, side, joined=None):
        """`joined`: the ask that follows and its answer, where the page takes both in one tap."""
        asks, answers = zip((ask, answer), *[joined] * bool(joined), strict=True)
        self.press(ask.side or side, "answers", ask=ask.id, answers=list(answers), topics=[each.topic for each in asks])


class WatchingHands(Hands):
    """They draw the page before each tap, and fill in a sheet or start a step only by the keys that it has."""

    def press(self, side, action, **args):
        keys = [(name, plain(own)) for name, own in keys_on(game_page(self.game, viewer_of(side), {}))]
        assert action not in ("sheet", "start") or (action, plain(args)) in keys, f"{side} has no key for {args}"
        super().press(side, action, **args)


def plain(args):
    """Without what goes without saying."""
    usual = {"by": args.get("unit"), "on": True}
    return {key: value for key, value in args.items() if key not in _GUARDS and value != usual.get(key)}


def purpose(action, args):
    """What a tap is for, to see where the taps go."""
    if action == "answers":
        return f"question: {args['topics'][-1]}"
    if action != "sheet":
        return action
    named = (
        "shields",
        "grade",
        "face",
        "ones",
        "another_one",
        "defence",
        "mode",
        "victim",
        "target",
        "tick",
        "repair",
        "order",
    )
    return next(iter(args.get("shot", ())), "") or next(
        (n for n in (*named, *args) if n in args and n != "unit"), "open"
    )
