"""A player with a mouse or a finger. It reads the bot's advice from the API, and does everything by gestures."""

import json
from collections import Counter
from math import dist

from tests.support.browser import NO_SHOW

_TO_PIXELS = """([x, y]) => {
  const map = document.querySelector("#map svg"), { width, depth, turned } = map.dataset;
  const drawn = turned === "true" ? new DOMPoint(width - x, y) : new DOMPoint(x, depth - y);
  const pixel = drawn.matrixTransform(map.getScreenCTM());
  return [pixel.x, pixel.y, document.getElementById("field").contains(document.elementFromPoint(pixel.x, pixel.y))];
}"""


class Pointer:
    def __init__(self, page, game=None, seat="blue", *, show=False):
        self.page, self.game, self.seat = page, game, seat
        self.touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.session = page.context.new_cdp_session(page)
        self.done = Counter()  # by kind of ask, and by gesture
        if not show:
            page.evaluate(NO_SHOW)

    # Gestures

    def settle(self):
        self.page.locator("body:not([data-busy], [data-sketching], [data-selecting], [data-showing])").wait_for(
            state="attached"
        )

    def press(self, control):
        control = self.page.locator(control).first
        control.tap() if self.touch else control.click()
        self.settle()

    def pixels(self, *points):
        """Where points of the table are on the screen, zooming out if one is not in sight."""
        found = [self.page.evaluate(_TO_PIXELS, point[:2]) for point in points]
        if not all(each[2] for each in found):
            self.page.locator(".tap-shield").wait_for(state="detached")  # it covers the last tap's spot for a moment
            found = [self.page.evaluate(_TO_PIXELS, point[:2]) for point in points]
        if not all(each[2] for each in found):
            self.press('[data-zoom="0"]')
            found = [self.page.evaluate(_TO_PIXELS, point[:2]) for point in points]
        return [each[:2] for each in found]

    def fingers(self, kind, *pixels):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(pixels)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, start, end, steps=3, midway=lambda: None):
        path = [[a + (b - a) * step / steps for a, b in zip(start, end, strict=True)] for step in range(1, steps + 1)]
        if self.touch:
            self.fingers("touchStart", start)
            for pixel in path:
                self.fingers("touchMove", pixel)
            midway()
            self.fingers("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            for pixel in path:
                self.page.mouse.move(*pixel)
            midway()
            self.page.mouse.up()
        self.settle()

    def drag(self, start, end, **options):
        self.swipe(*self.pixels(start, end), **options)
        self.done["drag"] += 1

    def tap(self, point):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.pixels(point)[0])
        self.settle()
        self.done["tap"] += 1

    # Reading the page

    @property
    def answer(self):
        """What the confirming button would send."""
        return json.loads(self.page.locator("#confirm").get_attribute("data-args"))["answer"]

    @property
    def says(self):
        return self.page.locator("#sketch-says").inner_text()

    def grip(self, name="0"):
        """The point of the table in the middle of a grip's symbol."""
        return self.page.locator(f'#ghosts [data-grip="{name}"] > *').evaluate_all(
            """(parts) => {
              const { width, depth, turned } = document.querySelector("#map svg").dataset;
              const part = parts.find((each) => each.matches("ellipse")) ?? parts[0];
              const box = part.getBoundingClientRect();
              const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
              const { x, y } = middle.matrixTransform(part.ownerSVGElement.getScreenCTM().inverse());
              return turned === "true" ? [width - x, y] : [x, depth - y];
            }"""
        )

    # Playing

    def play(self, ask):
        """Answer an ask of the API's view."""
        self.page.locator(f"#ask-{ask['id']}").wait_for()
        self.done[ask["kind"]] += 1
        if self.page.locator("[data-sketch]").count():
            self._sketch(ask)
        elif ask["kind"] == "pick":
            self._pick(ask)
        elif ask["kind"] == "choose":
            self._choose(ask)
        else:
            self.press("#confirm")
        self.page.locator(f"#ask-{ask['id']}").wait_for(state="detached")

    def _sketch(self, ask):
        advice = ask["suggestion"]
        if self.page.locator("#decline").count() and not advice:
            return self.press("#decline")
        if ask["kind"] == "lay":
            piece = advice[0]
            if self.page.locator(f'#ghosts [data-grip="{piece["id"]}"]').count():
                x, y = self.grip(piece["id"])
                self.drag((x, y), (x + 1.5, y))
        elif ask["kind"] in ("place", "aim"):
            x, y = self.grip()
            self.drag((x, y), (x + 1, y))
        else:
            self._move()
        if self.page.locator("#confirm").is_disabled():
            self.done["refused"] += 1
            self.press("#hint")
        return self.press("#confirm")

    def _move(self):
        """Ask for a hint, take it back, and drag the unit to where that ended."""
        self.press("#hint")
        goal, pushed = self.grip(), self.page.locator('.boosts [aria-pressed="true"]:not([data-option="none"])')
        knob = self.grip("knob") if self.page.locator('[data-grip="knob"]').count() else None
        if pushed.count():
            return
        self.press("#step-back")
        if dist(self.grip(), goal) > 1:
            self.drag(self.grip(), goal)
        if knob and dist(self.grip("knob"), knob) > 1:
            self.drag(self.grip("knob"), knob)
            self.done["turn"] += 1

    def _pick(self, ask):
        if not self.page.locator(".ask form").count():
            return self.press(f'.ask [data-option="{ask["suggestion"][0]}"]')
        for option in ask["suggestion"]:
            box = f'input[value="{option}"]'
            if self.page.locator(folded := f".ask details:not([open]):has({box}) > summary").count():
                self.press(folded)
            self.press(f".ask {box}")
        return self.press(".ask form button")

    def _choose(self, ask):
        advice = ask["suggestion"]
        spots = json.loads(self.page.locator("#field").get_attribute("data-spots"))
        if spot := next((spot[1:3] for spot in spots if spot[4] == advice), None):
            self.tap(spot)
            return self.press("#confirm")
        if ask["topic"] == "order" and not self.page.locator(f'.ask [data-option="{advice}"]').count():
            self.press(f'.ask a[href$="unit={advice.split()[0]}"]')
        if "@" in advice:
            self.press(".ask summary")
        return self.press(f'.ask [data-option="{advice}"]')


def play_out(game, pointers, until=lambda view: False):
    """Have each seat's pointer answer in turn. Returns the last view."""
    while not (view := game.view(pointers[0].seat))["over"] and not until(view):
        pointer = next(each for each in pointers if each.seat in view["waiting_for"])
        pointer.play(view["ask"] if pointer is pointers[0] else game.view(pointer.seat)["ask"])
    return view
