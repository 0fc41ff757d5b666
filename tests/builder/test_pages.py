"""The builder's page, and what it prints."""

import re
from dataclasses import replace
from html import unescape

import pytest

from moderati.armoury.presets import preset
from moderati.cli.main import run
from moderati.render import printed_roster, printed_terminals
from moderati.render.drawing import Text
from moderati.render.pdf import to_pdf
from moderati.rosters import force_from_dict, read_roster
from moderati.rosters.dealing import deal_force
from tests.support.browser import club, serious_faults, settle, tap  # noqa: F401
from tests.support.serving import client  # noqa: F401

SCRIPT = "<script>alert(1)</script>"


def text_in(page, box):
    return unescape(re.search(rf'(?s)id="{box}"[^>]*>(.*?)</textarea>', page)[1])


def test_the_text_to_copy_reads_back_and_can_leave_out_the_stratagems(client):  # noqa: F811
    page = client.post("/forces", data={"preset": "legio-fureans"}).text
    assert read_roster(text_in(page, "text-secret")).force == preset("legio-fureans")
    assert read_roster(text_in(page, "text-open")).force == replace(preset("legio-fureans"), stratagems=())


def test_a_typed_list_is_shown_beside_its_reading_until_that_is_accepted(client):  # noqa: F811
    built = client.post(
        "/forces/import", data={"text": f"Reaver: gatlin, laser, apoc\nI might add 2 Warhounds {SCRIPT}"}
    )
    rows = re.findall(r'(?s)<td class="typed">(.*?)</td>(.*?)</tr>', built.text)
    assert [("Reaver" in typed, "Gatling Blaster" in read, "remark" in read) for typed, read in rows] == [
        (True, True, False),
        (False, False, True),
    ]
    assert SCRIPT not in built.text
    client.post(f"{built.url.path}/actions/dismiss-notes", json={})
    assert "You wrote" not in client.get(built.url.path).text


def test_a_refused_action_loses_nothing(client):  # noqa: F811
    address = client.post("/forces", data={"preset": "legio-mortis"}).url.path
    assert client.post(f"{address}/actions/add-rule", json={"unit": "1", "rule": "first-born"}).status_code == 422
    assert read_roster(client.get(f"{address}/list.toml").text).force == preset("legio-mortis")


@pytest.mark.parametrize("part", ["roster", "terminals"])
def test_a_force_is_printed(client, part):  # noqa: F811
    address = client.post("/forces", data={"preset": "house-vyronii"}).url.path
    assert client.get(f"{address}/{part}.pdf?paper=letter").content.startswith(b"%PDF")
    assert client.get(f"{client.post('/forces').url.path}/{part}.pdf").status_code == 422


def words_on(page):
    return " ".join(item.text for item in page.items if isinstance(item, Text))


def test_stratagems_are_printed_only_on_a_page_of_their_own():
    force = preset("legio-fureans")
    *public, secret = map(words_on, printed_roster.pages(force))
    assert "Offensive Surge" in secret
    assert not any("Offensive Surge" in each for each in (*public, *map(words_on, printed_terminals.pages(force))))
    assert all(unit.name in " ".join(public) and unit.name not in secret for unit in force.units)


def test_a_terminal_counts_wargear_in_its_figures():
    plain, changed = (
        words_on(printed_terminals.pages(force_from_dict({"legio": "mortis", "units": [unit]}))[0])
        for unit in ({"chassis": "warlord"}, {"chassis": "warlord", "rules": ["penumbral-reaper-towering-exemplar"]})
    )
    assert ("WS 5+" in plain, "WS 4+" in changed) == (True, True)
    assert (plain.count("above."), changed.count("above.")) == (0, 1)


@pytest.mark.parametrize("legio", ["legio-crusade", "house-terryn"])
def test_a_large_force_stays_on_its_pages(legio):
    force = deal_force(legio, 4000)
    for page in (*printed_roster.pages(force, "letter"), *printed_terminals.pages(force, "letter")):
        assert all(
            0 < item.y < page.height and 0 < item.x < page.width for item in page.items if isinstance(item, Text)
        )


@pytest.mark.slow
def test_a_whole_list_is_built_on_a_phone(club):  # noqa: F811
    page = club.phone("/forces")

    def press(name, within=page):
        page.locator(".tap-shield").wait_for(state="detached")
        tap(page, within.get_by_role("button", name=name))

    def choose(label, option, within=page):
        within.get_by_role("combobox", name=label, exact=True).select_option(option)
        settle(page)

    press("Build a force")
    page.wait_for_url("/forces/*")
    choose("Legio", "Legio Fureans")
    choose("Allegiance", "Traitor")
    press("Add Ferrox")
    press("Reaver", page.get_by_role("region", name="Ferrox"))
    page.get_by_text("Reaver Titan").first.click()
    reaver = page.get_by_role("group", name="Unit 1")
    choose("Arm 1", "melta-cannon", reaver)
    choose("Personal Trait", "Titan Stalker", reaver)
    reaver.get_by_text("Add wargear").click()
    press("Add Hunting Auspex", reaver)
    page.get_by_role("region", name="Stratagems").get_by_text("Legio Fureans (1)").click()
    press("Add Offensive Surge")
    assert serious_faults(page) == []
    force = read_roster(page.get_by_label("As text", exact=True).input_value()).force
    assert (force.points, force.stratagems, force.warnings) == (1080, ("offensive-surge",), ())
    assert (force.units[0].trait, force.units[0].rules) == ("titan-stalker", ("hunting-auspex",))


def test_the_command_prints_the_roster_and_the_terminals(tmp_path):
    file, force = tmp_path / "force.pdf", preset("legio-audax")
    assert run(["roster", "legio-audax", "--pdf", str(file), "--json"]) == 0
    assert file.read_bytes() == to_pdf(*printed_roster.pages(force), *printed_terminals.pages(force))
