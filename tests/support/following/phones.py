"""The same taps as `hands.Hands` makes, on the real pages of two phones."""

import json

from moderati.engine.table import SIDES
from moderati.games.table import checklists
from tests.support.following.forms import Form
from tests.support.following.hands import Hands, plain, purpose, table_game
from tests.support.following.phone import Phone
from tests.support.following.trace import tracks
from tests.support.serving import ApiGame

_MOST_STEPS = 2  # a marker that moves further is quicker to set on the unit's terminal


class PhoneHands(Hands):
    def __init__(self, club, steps, level):
        self.club = club
        self.served = ApiGame.adopt(club.client, club.manager, lambda game_id: table_game(game_id, steps, level))
        super().__init__(None)
        self.phones = {side: Phone(club.seat(self.served, side), self.count) for side in SIDES}
        self._catch_up()

    def _catch_up(self):
        """The players look at the game only once both phones show it, so the server is then at rest."""
        with self.club.manager.reading(self.served.id) as game:
            self.game, version = game, game.record.version
        for phone in self.phones.values():
            phone.await_version(version)

    def _try(self, side, action, **args):
        phone, before = self.phones[side], self.game.record.version
        pressed = phone.press(action, lambda own: plain(own) == plain(args), purpose(action, args))
        if pressed:
            self._accepted(phone, before)
        return pressed

    def _accepted(self, phone, before):
        self._catch_up()
        assert self.game.record.version > before, f"A tap was refused, on: {phone.page.inner_text('body')}"

    def _to_the_battle(self, side):
        """Leave a terminal or another tab."""
        phone = self.phones[side]
        if phone.has(".board") or not phone.has("#tab-battle"):
            phone.tap("#to-battle", "back")

    def press(self, side, action, **args):
        if action == "begin":
            self._begin(side)
        elif not self._try(side, action, **args):
            self._to_the_battle(side)
            assert self._try(side, action, **args), f"{side} has no key for {action} {args}"

    def _begin(self, side):
        phone, before = self.phones[side], self.game.record.version
        self._to_the_battle(side)
        assert phone.press("begin", lambda args: True, "begin")
        self._accepted(phone, before)

    def checklist(self, part, ticks, first=""):
        """On whichever phone is nearest to it."""
        closes = part == checklists.CLOSING
        side = min(SIDES, key=lambda side: (not self.phones[side].has("#onward"), self.phones[side].has(".board")))
        phone = self.phones[side]
        if not phone.has("#onward"):
            self.put_away(side)
            if not phone.has("#onward:not(:disabled)"):
                return None  # the sheet has a last question
        if not closes or self.game.battle.state.phase == "end":
            self._to_the_battle(side)
        if closes and phone.has("a#onward"):
            phone.tap("#onward", "checklist")
        for key in ticks:
            phone.tap(f"#checklist-{part} [value={json.dumps(key, ensure_ascii=False)}]", "tick")
        before = self.game.record.version
        done = f"[name=first][value={first}]" if first else f"#checklist-{part} .primary"
        phone.tap("#onward" if closes else done, "checklist")
        return self._accepted(phone, before)

    def stratagem(self, side, card, **mover):
        if mover:
            self.put_away(side)
            self._open_terminal(side, mover["unit"])
        self.press(side, "stratagem", card=card, **mover)

    def _open_terminal(self, side, unit):
        phone, link = self.phones[side], f"a[href='?unit={unit}']"
        if phone.has(f"#other-units {link}") and not phone.has(f"#terminal-{unit}"):
            phone.tap(f"#other-units {link}", "terminal")
        elif not phone.has(f"#terminal-{unit}"):
            self._to_the_battle(side)
            phone.tap(f"#open-{unit}", "terminal")

    def edit(self, unit, **changes):
        side = unit.side if unit else "blue"
        self.put_away(side)
        if not unit:
            if not self.phones[side].has("#tab-hand"):
                self.phones[side].tap("#to-hand", "tab")
        elif self._try(side, "edit", unit=unit.id, **changes) or self._step_by_step(unit, changes.get("set", {})):
            return
        elif changes.get("set", {}).get("order") and self.game.battle.state.phase == "strategy":
            self._to_the_battle(side)
            if self._try(side, "edit", unit=unit.id, **changes):
                return
        if unit:
            self._open_terminal(side, unit.id)
        own = {"unit": unit.id} if unit else {}
        assert self._try(side, "edit", **own, **changes), f"There is no key for {own} {changes}"

    def _step_by_step(self, unit, wanted):
        """With the keys beside the unit, if they get there."""
        for key, value in wanted.items():
            holes = value - tracks(unit)[key] if key in ("heat", "shields_lost") else 0
            add = {key: 1 if holes > 0 else -1}
            if 0 < abs(holes) <= _MOST_STEPS:
                return all(self._try(unit.side, "edit", unit=unit.id, add=add) for _ in range(abs(holes)))
        return False

    def answer(self, ask, answer, side, joined=None):
        shown = f"[id='ask-{ask.id}']"
        sides = sorted(SIDES, key=lambda each: (not self.phones[each].has(f"[open] > {shown}"), each != side))
        phone = next(self.phones[each] for each in sides if self.phones[each].has(shown))
        battle, before = self.game.battle, self.game.record.version
        step = next(step for step in battle.open if ask.id in step.waiting)
        state = battle.attempt(step).state
        ask, answer = joined or (ask, answer)
        Form(phone, ask, state, battle.rulebook.hooks(state.effects), shown, joined=bool(joined)).enter(answer)
        self._accepted(phone, before)
