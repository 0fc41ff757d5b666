"""One phone under a thumb. It reaches a control as a player must, and reports every tap and scroll that takes."""

from tests.support.browser import settle

SWIPE = 500  # pixels that one scroll moves at most

# What stands between the thumb and a control: a fold or a pane to open, a distance to scroll, or nothing.
_APPROACH = """async (selector) => {
    const it = document.querySelector(selector);
    if (!it) throw new Error(`The page has no ${selector}`);
    const folds = [...document.querySelectorAll("details:not([open])")];
    const fold = folds.find((each) => each.contains(it) && !each.firstElementChild.contains(it));
    const pane = it.closest(".deck:not(.covered) > :is(.force, .stage)");
    if (pane && !pane.checkVisibility()) {
        return {first: `[name=pane][value=${pane.id.replace("force-", "")}]`, why: "pane"};
    }
    if (fold) {
        for (const each of document.querySelectorAll("[data-unfold]")) delete each.dataset.unfold;
        fold.firstElementChild.dataset.unfold = "";
        return {first: "[data-unfold]", why: "unfold"};
    }
    const key = it.closest("label") ?? it;
    const spot = () => {
        const box = key.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const onTop = () => document.elementFromPoint(...spot());
    const guarded = () => onTop()?.matches(".tap-shield");
    const waitOut = async () => { while (guarded()) await new Promise((done) => setTimeout(done, 30)); };
    await waitOut();
    const [x, y] = spot();
    if (!key.contains(onTop())) key.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
    await waitOut();
    if (!key.contains(onTop())) throw new Error(`A thumb cannot reach ${it.outerHTML.slice(0, 200)}`);
    return {spot: spot(), scrolled: Math.abs(spot()[0] - x) + Math.abs(spot()[1] - y)};
}"""

_MARK = """([action, index]) => {
    for (const each of document.querySelectorAll("[data-wanted]")) delete each.dataset.wanted;
    document.querySelectorAll(`button[data-action="${action}"]:enabled`)[index].dataset.wanted = "";
}"""

_KEYS = """(action) => [...document.querySelectorAll(`button[data-action="${action}"]:enabled`)].map((it) =>
    it.closest(".deck.covered > :not(.stage)") ? null : JSON.parse(it.dataset.args ?? "{}"))"""


class Phone:
    def __init__(self, page, count):
        self.page, self.count = page, count

    def has(self, selector):
        return self.page.evaluate("(selector) => Boolean(document.querySelector(selector))", selector)

    def tap(self, selector, purpose):
        while "first" in (way := self.page.evaluate(_APPROACH, selector)):
            self.tap(way["first"], way["why"])
        for _ in range(0, round(way["scrolled"]), SWIPE):
            self.count("scroll")
        self.count(purpose)
        self.page.mouse.click(*way["spot"])
        self.page.wait_for_function("() => !document.querySelector('body[data-busy], [data-sent]')", polling=20)

    def select(self, selector, value, purpose):
        """One tap opens the list, and another picks from it."""
        self.tap(selector, purpose)
        self.page.keyboard.press("Escape")
        self.count(purpose)
        self.page.select_option(selector, value)
        settle(self.page)

    def press(self, action, fits, purpose):
        """Tap the key of this action whose arguments `fits` accepts; False if this screen has none."""
        keys = self.page.evaluate(_KEYS, action)
        index = next((index for index, args in enumerate(keys) if args is not None and fits(args)), None)
        if index is not None:
            self.page.evaluate(_MARK, [action, index])
            self.tap("[data-wanted]", purpose)
        return index is not None

    def await_version(self, version):
        self.page.wait_for_function(
            "(n) => document.getElementById('live').dataset.version >= n", arg=version, polling=20
        )
