"""The built site in WebKit, the engine of every browser on an iPhone."""

import pytest

from tests.support.site import SUB_PATH, Host
from tests.support.webkit import webkit  # noqa: F401

pytestmark = pytest.mark.site

_SHOWN = "return document.querySelector('body:not([data-loading]) iframe.shown')"


def enter_page(browser):
    """Go into the frame of the page that is now shown."""
    browser.driver.switch_to.default_content()
    browser.driver.switch_to.frame(browser.until(lambda: browser.run(_SHOWN), "a page"))


def follow(browser, label):
    browser.tap(label)
    enter_page(browser)


def reload(browser):
    browser.driver.switch_to.default_content()
    browser.driver.refresh()
    enter_page(browser)


def test_after_one_visit_a_game_is_started_tapped_and_kept_with_no_host(built, webkit):  # noqa: F811
    host = Host(built)
    try:
        webkit.open(host.url)
        webkit.sees("now works with no signal")
    finally:
        host.stop()
    assert [path for path in host.asked if not path.startswith(SUB_PATH) and "favicon" not in path] == []
    reload(webkit)
    assert webkit.run("return document.querySelector('.auspex use').getBBox().width") > 0
    follow(webkit, "Odds")
    webkit.sees("%")
    webkit.run("history.back()")
    enter_page(webkit)
    webkit.until(lambda: enter_page(webkit) or webkit.run("return location.pathname") == "/", "Home")

    follow(webkit, "Draw a mission")
    webkit.tap("Opponent on cardboard")
    follow(webkit, "Start the game")
    assert webkit.broken_scripts() == []
    follow(webkit, "Game menu")
    webkit.find("[name=player]").send_keys("Ysolde")
    webkit.tap("Rename")
    webkit.sees("Ysolde")
    reload(webkit)
    webkit.sees("Ysolde")
