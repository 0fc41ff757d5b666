"""The first visit, and the arrival of a new version, in Chromium."""

import gzip
import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from moderati.site.build import write
from tests.support.site import PATIENCE, Host, open_phone, start_game

pytestmark = pytest.mark.site


def files_of(folder):
    return json.loads((folder / "version.json").read_bytes())["files"]


def path_of(folder, name):
    return f"files/{files_of(folder)[name]['hash']}.bin"


def publish_again(folder, additions):
    """A version in which some files, by name, have more bytes at their end."""
    files = {name: gzip.decompress((folder / path_of(folder, name)).read_bytes()) for name in files_of(folder)}
    files |= {name: files[name] + more for name, more in additions.items()}
    python = {name: files.pop(name) for name in list(files) if name.startswith("python/")}
    write(folder, files, python)


def check_for_update(tab):
    return tab.evaluate("shell.device.checkForUpdate()")


@pytest.fixture
def host(built, tmp_path):
    host = Host(shutil.copytree(built, tmp_path / "site"))
    yield host
    host.stop()


@pytest.fixture
def phone(host, tmp_path):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright, open_phone(playwright, tmp_path / "phone", host.url) as phone:
        yield phone
        assert phone.errors == []
    expect.set_options(timeout=None)


def test_a_browser_that_cannot_run_the_webassembly_is_told_so(host, phone):
    publish_again(host.folder, {"python/pyodide.asm.wasm": b"\x7f a section that no browser knows"})
    expect(phone.open().shell.get_by_role("status").first).to_contain_text("could not start: this browser is too old")


def test_a_broken_first_visit_is_finished_later_and_an_update_comes_whole_at_the_players_word(host, phone):
    # Home can be read before any Python has come, and a failed download says so.
    host.withheld = {path_of(host.folder, f"python/{name}.pack") for name in ("app", "numpy")}
    tab = phone.open()
    expect(tab.shell.get_by_role("heading", level=1)).to_contain_text("You command the Titans")
    expect(tab.shell.get_by_role("status").first).to_contain_text("could not be downloaded")
    host.withheld.remove(path_of(host.folder, "python/app.pack"))
    tab.shell.get_by_role("button", name="Try again").click()

    # Home works without NumPy, and the page that needs it fetches it.
    expect(tab.goto("/odds").locator("main")).to_contain_text("has not been downloaded yet")
    host.withheld.clear()
    expect(tab.goto("/odds").locator("#results")).to_contain_text("%")
    assert tab.context.new_cdp_session(tab.shell).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}

    game = start_game(tab.wait_until_whole(), "Opponent on cardboard").address
    offer = tab.shell.get_by_role("button", name="Update")
    publish_again(host.folder, {"static/theme.js": b"window.isNew = true;", "python/app.pack": b"\n"})
    damaged = host.folder / path_of(host.folder, "python/app.pack")
    whole = damaged.read_bytes()
    damaged.write_bytes(gzip.compress(b"not the app"))
    assert check_for_update(tab).startswith("No new version")
    damaged.write_bytes(whole)
    host.asked.clear()
    assert check_for_update(tab) == "A new version is ready."
    assert len([path for path in host.asked if "/files/" in path]) == 1  # the rest had come, or is unchanged
    expect(offer).to_be_hidden()  # in a game

    # Closing every tab is not the player's word.
    phone.switch_off_and_on()
    tab = phone.open(game)
    assert not tab.evaluate("window.isNew")
    offer = tab.goto("/").shell.get_by_role("button", name="Update")
    offer.wait_for()
    host.stop()
    with tab.shell.expect_navigation():
        offer.click()
    assert tab.goto(game).address == game
    assert (tab.evaluate("window.isNew"), tab.locator("[data-version]").count()) == (True, 1)
