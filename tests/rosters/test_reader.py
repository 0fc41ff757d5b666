"""Telling formats apart, files as people save them, and the limits."""

import unicodedata

import pytest

from moderati.armoury.presets import preset
from moderati.errors import ModeratiError
from moderati.inputs.files import MAX_BYTES, LimitError
from moderati.rosters import load_force, read_roster, write_toml
from tests.rosters.saved import as_json, as_xml, force, pick, roster, venator, warhound, zipped

TREE = roster(force(venator()))
FORCE = read_roster(as_xml(TREE)).force
TYPED = """Venator maniple
Reaver “Dûr’s Oath” – Swift Killer, 2x melta cannon, vulcan mega-bolter
2x Warhound – plasma blastgun, vulcan mega-bolter
"""
FORMATS = {"battlescribe": as_xml(TREE), "new-recruit": as_json(TREE), "toml": write_toml(FORCE), "text": TYPED}
SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "unmarked utf-16": lambda text: text.encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "title": lambda text: f"\nClub night\n\n{text}",
    "blank lines": lambda text: f"\n\n{text}\n\n".replace("\n", "\n\n"),
    "fenced": lambda text: f"```\n{text}\n```\n",
    "zipped": zipped,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", FORMATS)
def test_a_list_reads_the_same_however_it_was_saved(form, saved):
    found = read_roster(SAVED[saved](FORMATS[form]), "misleading.pdf")
    assert (found.format, found.force.units, found.warnings) == (form, FORCE.units, ())


def test_a_force_is_a_preset_or_a_file(tmp_path):
    assert load_force("Axiom") == preset("axiom")
    (path := tmp_path / "night hunt.txt").write_text('[[units]]\nchassis = "reaver"', encoding="utf-8")
    assert (load_force(path).name, load_force(str(path)).points) == ("night hunt", 300)


def test_a_misspelt_preset_is_suggested():
    with pytest.raises(ModeratiError, match=r"no such preset or file\. Did you mean 'venator'"):
        load_force("venater")


def test_a_40000_list_is_no_titanicus_force(tmp_path):
    (path := tmp_path / "marines.txt").write_text("HQ\nCaptain - 100pts", encoding="utf-8")
    with pytest.raises(ModeratiError, match="not an Adeptus Titanicus list"):
        load_force(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "the file is empty"),
        (b"%PDF-1.7", "this is a PDF"),
        (b"\x01\x00\x00\x02" + bytes(range(256)), "not a text file"),
        (b"<!DOCTYPE html><html>", "a web page"),
        (b'<catalogue id="1"/>', "BattleScribe data file"),
        (b'<svg width="1"/>', "starts with <svg>"),
        (b'\n<roster name="x">\n<forces>', r"line \d: not valid XML"),
        (b'{"colour": 1}', "neither a 'roster' nor 'units'"),
        (b'{"roster": {"forces": [7]}}', "a force must be an object"),
        (zipped(as_xml(TREE))[:-30], "damaged"),
        (b"Milk, eggs and bread", "no units were found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_is_refused_with_its_cause(data, message):
    with pytest.raises(ModeratiError, match=f"^upload.*{message}"):
        read_roster(data, "upload")


def many(form, count):
    return {
        "xml": lambda: as_xml(roster(force(*[warhound()] * count))),
        "json": lambda: as_json(roster(force(*[warhound()] * count))),
        "number": lambda: as_xml(roster(force(pick("Warhound Titan", 180 * count, number=count)))),
        "40k": lambda: as_xml(roster(force(*[pick("Rhino", 70)] * count), game="40k")),
        "toml": lambda: '[[units]]\nchassis = "reaver"\n' * count,
        "toml count": lambda: f'[[units]]\nchassis = "reaver"\ncount = {count}',
        "text": lambda: "Warhound: plasma, vulcan\n" * count,
        "text count": lambda: f"{count}x Warhound: plasma, vulcan",
        "40k text": lambda: "Troops\n" + "Boyz - 60 pts\n" * count,
    }[form]()


@pytest.mark.parametrize(
    "form", ["xml", "json", "number", "40k", "toml", "toml count", "text", "text count", "40k text"]
)
def test_five_hundred_units_are_the_limit(form):
    assert len(read_roster(many(form, 500)).as_dict()["units"]) == 500
    with pytest.raises(LimitError, match="limit of 500 units"):
        read_roster(many(form, 501))


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b" " * (MAX_BYTES + 1), "limit of 20 MB"),
        (lambda: zipped(" " * (MAX_BYTES + 1)), r"\(unpacked\): larger than the limit of 20 MB"),
        (lambda: "<roster>" + "<a>" * 100, "limit of 100 levels"),
        (lambda: '{"roster":' * 101 + "1" + "}" * 101, "limit of 100 levels"),
        (lambda: "[" * 1_000_000, "limit of 100 levels"),
        (lambda: '<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "XML entities"),
        (lambda: '<!DOCTYPE roster SYSTEM "roster.dtd"><roster/>', "XML entities"),
        (lambda: '{"roster": [' + "{}," * 300_000, "limit of 250,000 parts"),
        (lambda: "Reaver " * 10_000, "limit of 20,000 characters"),
    ],
)
def test_a_file_past_a_limit_is_refused_with_the_limit_named(make, limit):
    with pytest.raises(LimitError, match=limit):
        read_roster(make())


@pytest.mark.parametrize(
    "text", ['Reaver "Bête Noire": gatling, laser, apoc', '[[units]]\nchassis = "reaver"\nname = "Bête Noire"']
)
@pytest.mark.parametrize(
    "saved", [lambda text: unicodedata.normalize("NFD", text), lambda text: text.replace("Bête", "\x1b[32mBête\x1b[0m")]
)
def test_a_name_survives_macos_accents_and_a_terminals_colours(text, saved):
    text = saved(text).replace("\x1b", "\\u001b") if "[[" in text else saved(text)
    assert read_roster(text).force.units[0].name == "Bête Noire"


def test_the_short_forms_keywords_may_end_in_a_full_stop():
    force = read_roster('legio = "mortis."\n[[units]]\nchassis = "cerastus"\nweapons = ["Lancer."]').force
    assert (force.legio, len(force.units)) == ("legio-mortis", 1)
