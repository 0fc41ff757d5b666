"""The form for maps, tables and switches."""

import re

import pytest
from playwright.sync_api import expect

from moderati.engine.table import box
from moderati.scenarios.house_rules import NO_HOUSE_RULES, parse_house_rules
from moderati.scenarios.house_rules.tables import our_tables
from moderati.ui.house_rules.form import MAP_IDS, RulesForm
from moderati.ui.house_rules.page import form_page
from tests.house_rules.test_sharing import RULES
from tests.support.browser import club, serious_faults  # noqa: F401


def fields_of(form):
    """What a browser would post."""
    page = form_page(form, "/")
    inputs = re.findall(r'<input (?:type="hidden" )?name="([^"]+)" value="([^"]*)"', page)
    ticked = [(name, "on") for name in re.findall(r'name="([^"]+)" checked', page)]
    return [*inputs, *ticked, *re.findall(r'<select name="([^"]+)">.*?value="([^"]+)" selected', page)]


def posted(form, **typed):
    """The form after typing in it. A list fills the fields that share a name."""
    kept = [(name, value) for name, value in fields_of(form) if name not in typed]
    lists = {name: value if isinstance(value, list) else [value] for name, value in typed.items()}
    return RulesForm.read([*kept, *((name, each) for name, values in lists.items() for each in values)])


def blank(map_id=""):
    return RulesForm.of(NO_HOUSE_RULES, map_id)


@pytest.mark.parametrize("map_id", MAP_IDS)
def test_a_form_posted_untouched_changes_nothing(map_id):
    form = posted(RulesForm.of(RULES, map_id))
    assert (form.errors, form.rules) == ([], RULES)


def test_every_switch_figure_and_cost_has_a_field():
    page, ours = form_page(blank(), "/"), our_tables()
    for group in ("switches", "figures", "stratagem_costs"):
        assert all(f'name="{group}.{key}"' in page for key in getattr(ours, group))


def test_a_map_is_kept_while_another_is_shown():
    form = posted(blank(), map="stronghold", **{"shape.blue.0.box": ["0", "0", "48", '14,5"']})
    assert form.map.id == "stronghold"
    assert posted(form).rules.maps["line-of-battle"]["blue"] == (box(0, 0, 48, 14.5),)


@pytest.mark.parametrize(
    ("name", "typed", "error"),
    [
        ("shape.blue.0.box", ["0", "0", "48", "30"], "the zones must not overlap"),
        ("shape.blue.0.box", ["10", "0", "48", "8"], "runs off the table"),
        ("shape.blue.0.box", ["0", "0", "48", "deep"], "give inches from 0 to 48"),
        ("reactor_overload.1.hits", "lots", "Reactor Overload. Hits: give a number"),
        ("reactor_overload.1.roll", "5", "there are two for 5"),
        ("figures.wild-fire-skill", "9", "Roll to hit in a Wild Fire: give a whole number from 2 to 6"),
    ],
)
def test_a_wrong_entry_is_named_and_kept(name, typed, error):
    form = posted(posted(blank(), **{name: typed}), map="spearhead")
    assert error in form.errors[0]
    assert form.rules.changes == ()


def test_a_result_that_is_chosen_brings_its_own_figures():
    form = posted(blank(), **{"catastrophic_damage.0.result": "laid-low"})
    assert form.tables["catastrophic_damage"].rows[0].figures == {"roll": "1", "distance": "D6"}


def test_greens_zone_can_be_unlinked_from_blues():
    form = posted(blank(), mirrored=[], **{"shape.blue.0.box": ["0", "0", "48", "14"]})
    assert form.map.parts["green"][0].numbers == ["0", "34", "48", "14"]
    form = posted(form, **{"shape.green.0.box": ["0", "40", "48", "8"]})
    assert list(form.rules.maps["line-of-battle"]) == ["blue"]


def test_shapes_and_corners_are_added_and_removed():
    form = posted(posted(blank("spearhead"), do="add-corner blue 0"), do="add-box blue")
    assert [len(shape.numbers) for shape in form.map.parts["blue"]] == [8, 4]
    assert posted(posted(form, do="remove-shape blue 1"), do="remove-corner blue 0").rules.changes == ()


def test_an_owner_of_the_books_fills_in_the_form_on_a_phone(club):  # noqa: F811
    page = club.phone("/house-rules")
    page.get_by_role("link", name="New house rules").click()
    page.get_by_label("Name", exact=True).fill("From the book")
    drawing = page.get_by_role("img", name="Map of the table")
    page.get_by_label("Depth", exact=True).fill("14")
    expect(drawing).to_contain_text('14"')
    expect(drawing).to_be_in_viewport()

    page.get_by_text("Machine Spirit", exact=True).click()
    page.get_by_role("group", name="Row 2").get_by_role("button", name="Remove this row").click()
    expect(page.get_by_role("group", name="Row 5")).to_have_count(0)
    page.get_by_text("Switches", exact=True).click()
    page.get_by_label("The last side standing wins").check()
    expect(page.get_by_role("region", name="What these rules change")).to_contain_text("last side standing")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Save").click()

    address = page.get_by_role("link", name="Download", exact=True).get_attribute("href")
    saved = parse_house_rules(page.evaluate("(address) => fetch(address).then((reply) => reply.text())", address))
    assert saved.name == "From the book"
    assert saved.changes == ("machine_spirit", "switches.wipe-out-wins", "maps.line-of-battle")
    assert [row.roll for row in saved.tables.machine_spirit] == [1, 3, 4, 5]
