"""Enters an answer into the controls of the question that a phone shows."""

import json
from collections import Counter

from moderati.ui.controls import control_of


class Form:
    """`place` selects the question on the page. A `joined` ask is the second of two that one tap answers."""

    def __init__(self, phone, ask, state, hooks, place, *, joined=False):
        self.phone, self.ask, self.place, self.field = phone, ask, place, "answers.1" if joined else "answer"
        self.control = control_of(ask, state, hooks, odds=False)

    def enter(self, answer):
        getattr(self, f"_{self.ask.kind}", self._place)(answer)

    def _tap(self, selector):
        self.phone.tap(f"{self.place} {selector}", f"question: {self.ask.topic}")

    def _has(self, selector):
        return self.phone.has(f"{self.place} {selector}")

    def _named(self, path, value):
        return f"[name='{self.field}{path}'][value='{json.dumps(value)}']"

    def _set(self, path, value, on=True):
        """Tick or clear a box, if the page has it and it is not so already."""
        if self._has(self._named(path, value) + (":not(:checked)" if on else ":checked")):
            self._tap(self._named(path, value))

    def _select(self, path, value):
        self.phone.select(f"{self.place} select[name='{self.field}{path}']", value, f"question: {self.ask.topic}")

    def _press(self, answer):
        wanted = {"ask": self.ask.id, "answer": answer}
        assert self.phone.press("answer", wanted.__eq__, f"question: {self.ask.topic}"), (self.ask.prompt, answer)

    def _choose(self, answer):
        self._press(answer)

    def _place(self, answer):
        self._press(answer)

    def _pick(self, answer):
        if self.ask.least == self.ask.most == 1:
            self._press(answer)
        else:
            self._line(answer)

    def _roll(self, faces):
        lowest = [band.lowest for band in self.control.bands]
        bands = [max((each for each in lowest if each <= face), default=lowest[0]) for face in faces]
        if self.control.entry == "split":
            self._tap(f"[data-count='{bands.count(lowest[0 if self.ask.topic == 'save' else 1])}']")
        elif self.control.entry == "counts":
            for band, count in Counter(bands).items():
                self._tap(f"[data-band='{band}'] [value='{count}']")
        else:
            for band in bands[: 1 if self.control.entry == "one" else None]:
                self._tap(f"[data-face='{band}']")

    def _within(self, answer):
        if len(self.ask.among) == 1:
            self._press(answer)
        else:
            self._tick_all(answer)

    def _nearest(self, answer):
        if len(answer) < 2:
            self._press(answer)
        else:
            self._tick_all(answer)

    def _tick_all(self, answer):
        for each in answer:
            self._set("[]", each)
        self._tap(".confirm")

    def _line(self, answer):
        for each in answer:
            self._tap(f"input[value='{each}']")
        self._tap(".confirm")

    def _under(self, answer):
        for part in ("under_hole", "touched"):
            for each in self.ask.among:
                self._set(f".{part}[]", each, each in answer[part])
        self._tap(".confirm")

    def _reach(self, shot):
        return str(next(each.inches for each in self.control.reaches if shot["distance"] <= each.far))

    def _sighting(self, shots):
        alike = {json.dumps(shot | {"distance": self._reach(shot)}) for shot in shots}
        if len(alike) == 1:
            self._shot(".0", shots[0])
            self._tap(f"button[name='{self.field}.0.distance'][value='{self._reach(shots[0])}']")
            return
        self._tap("a[data-live]")
        for place, shot in enumerate(shots):
            self._shot(f".{place}", shot)
            self._select(f".{place}.distance", self._reach(shot))
        self._tap(".confirm")

    def _shot(self, at, shot):
        if not (shot["corridor"] and shot["front"]):
            self._set(at, {"corridor": False} if shot["front"] else {"corridor": False, "front": False})
            self._set(f"{at}.front", False, not shot["front"])
        self._set(f"{at}.arc", shot["arc"])
        self._set(f"{at}.sight.obscured", shot["sight"]["obscured"])
        for tag in shot["tags"]:
            self._set(f"{at}.tags[]", tag)
        if shot["sight"]["obscured"] < 3:
            for part in ("legs", "upper"):
                self._set(f"{at}.sight.{part}", False, not shot["sight"][part])
        if shot["high"] and shot["high"]["obscured"] != shot["sight"]["obscured"]:
            self._set(f"{at}.high", {"obscured": shot["high"]["obscured"]})
        for model in self.control.knights if shot["seen"] is not None else ():
            self._set(f"{at}.seen[]", model, model in shot["seen"])

    def _passage(self, travel):
        for hazard, inches in travel["hazards"].items():
            if inches:
                self._select(f".hazards.{hazard}", str(inches))
        for part in ("fallen", "stood_on", "crossed"):
            for each in travel[part]:
                self._set(f".{part}[]", each)

    def _journey(self, travel):
        self._passage(travel)
        if not travel["moved"]:
            self._tap(self._named("", {"turned": True} if travel["turned"] else {}))
        else:
            self._tap(self._named(".straight", min(travel["straight"], 13)) if self.ask.charging else ".primary")

    def _shove(self, travel):
        self._passage(travel)
        if struck := travel["struck"]:
            self._select(".struck", struck if struck in self.ask.obstacles else "terrain")
        self._tap(".primary" if travel["moved"] or struck else self._named(".moved", False))
