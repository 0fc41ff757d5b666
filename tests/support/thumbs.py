"""Players who use nothing but the table game's page, and count their taps."""

import random
import re
import time

from tests.support.browser import settle


class Thumbs:
    def __init__(self, *pages, seed=0, pause=0):
        """`pause`: the seconds for which the browser is left alone after each tap."""
        self.pages, self.luck, self.taps, self._pause = pages, random.Random(seed), 0, pause

    def tap(self, page, control):
        (page.locator(control) if isinstance(control, str) else control).click(timeout=20_000)
        self.taps += 1
        time.sleep(self._pause)
        settle(page)
        page.wait_for_load_state()  # a shared phone loads another page as it changes hands

    def catch_up(self):
        """Wait until every phone shows the newest version."""
        newest = max(int(page.locator("#live").get_attribute("data-version")) for page in self.pages)
        for page in self.pages:
            page.locator(f'#live[data-version="{newest}"]').wait_for(state="attached")

    def tap_any(self, page, controls):
        self.tap(page, controls.nth(self.luck.randrange(controls.count())))

    def answer(self, page):
        """Answer the question in the dock, as it might go at a table; False if this phone shows none."""
        if page.locator("#hand-over").count():
            self.tap(page, "#hand-over .primary")
        asking = page.locator(".question > details[open] > .asking[data-kind]")
        if not asking.count():
            return False
        ask, kind = asking.evaluate("(it) => [it.id, it.dataset.kind]")
        asking = page.locator(f"#{ask}")
        if asking.locator("[data-keypad], [data-counts]").count():
            while asking.count():
                self.tap_any(page, asking.locator("[data-face], .choice > input:enabled:not(:checked)"))
        elif asking.get_attribute("data-topic") == "out-of-reach":
            self.tap_any(page, asking.locator("button:visible"))  # Hold fire too, or a unit with no gun never ends
        elif kind == "sighting":
            self.tap_any(page, asking.locator(".reaches button"))
        elif asking.locator("form .confirm:visible").count():
            boxes = asking.locator("input[type=checkbox]:enabled:not(:checked):visible")
            ticks = asking.get_attribute("data-topic") not in ("consent", "stratagems")
            while boxes.count() and (
                asking.locator(".confirm:disabled").count() or (ticks and self.luck.random() < 0.4)
            ):
                self.tap_any(page, boxes)
            self.tap(page, asking.locator(".confirm"))
        else:
            usual = asking.locator("[data-option=moved], [data-count], [data-face]")
            others = asking.locator("button:visible:not(.decline, [data-roll])")
            self.tap_any(page, usual if usual.count() else others if others.count() else asking.locator(".decline"))
        return True

    def fill_in_sheet(self, page):
        """Tap a few keys of the sheet on this phone, and finish it; False if it shows none."""
        if not page.locator("#next-units").count():
            return False
        keys = page.locator(".sheet :is(.targets.open, .shields, .place, .repairs) > button:visible")
        if keys.count() and self.luck.random() < 0.7:
            self.tap_any(page, keys)
        else:
            self.tap(page, page.locator("#next-units").get_by_role("button", name=re.compile("^(Done|Go on)$")))
        return True

    def play(self, activations=2, watch=lambda page: None):
        """Play from wherever the game stands to its result. In each phase a few units use their keys."""
        first, used = self.pages[0], {}
        while not first.locator("#result").count():
            for page in self.pages:
                watch(page)
            if not any(self.answer(page) for page in self.pages) and not any(map(self.fill_in_sheet, self.pages)):
                page = self.luck.choice(self.pages)
                moment = page.locator("#game-heading h1").inner_text()
                due = page.locator("#due [data-due] .primary, #checklist-opening button")
                keys = page.locator(".pads .go:visible, .order-row .pad:visible")
                if due.count():
                    self.tap(page, due.first)
                elif keys.count() and used.get(moment, 0) < activations:
                    used[moment] = used.get(moment, 0) + 1
                    self.tap_any(page, keys)
                else:
                    self._move_on(page, watch)
            self.catch_up()

    def _move_on(self, page, watch):
        leaving = page.locator("a#onward").count()
        self.tap(page, "#onward, #begin")
        if leaving:
            onward = page.locator("#go-on, button#onward")
            onward.wait_for()
            watch(page)
            self.tap(page, onward)
