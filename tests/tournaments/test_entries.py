"""Players' names, as they are typed and pasted."""

import pytest

from moderati.errors import ModeratiError
from moderati.tournaments import entrants
from moderati.tournaments.entry_list import read_entries
from tests.support.tournaments import made


@pytest.mark.parametrize(
    "text",
    [
        "Ann Archer, Iron Hall\nZoë O’Neil",
        "Ann Archer\tIron Hall\r\n\t\r\nZoë O’Neil\t\r\n",
        "\ufeffAnn Archer;Iron Hall\rZoe\u0308 O’Neil;",
        "```\n#,Name,Club,Paid\n1,Ann Archer,Iron Hall,TRUE\n2,Zoë O’Neil,,FALSE\n3,,,FALSE\nTotal,,,1\n```",
        "1. Ann Archer, Iron Hall\n2) Zoë O’Neil",
        "1\tAnn Archer\tIron Hall\n2\tZoë O’Neil",
        "Spring entries\t\n\nClub\tPlayer name\tPaid\nIron Hall\tAnn Archer\tyes\n\tZoë O’Neil\tno",
        'Timestamp,Email,First name,Surname,Team\n1/2/26,a@example.org,Ann,Archer,"Iron Hall"\n,,Zoë,O’Neil,',
        'Name\tNotes\tClub\nAnn Archer\t"Late,\nby bus"\tIron Hall\nZoë O’Neil\t\t',
    ],
)
def test_a_list_reads_the_same_however_it_was_written(text):
    assert [entry[:2] for entry in read_entries(text)] == [("Ann Archer", "Iron Hall"), ("Zoë O’Neil", "")]


def test_quotes_in_a_name_are_kept_and_one_that_is_not_closed_swallows_no_one():
    names = [entry.name for entry in read_entries('"Red" Ann\nBo "the Bold"\n"Cy\nDi\n"Archer, Ed"')]
    assert names == ['"Red" Ann', 'Bo "the Bold"', '"Cy', "Di", "Archer, Ed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann\nBo\n\nann", "Line 4: Ann is entered already"),
        ("Name,Club\nAnn,\n,Forge", "Line 3 has no name"),
        (f"Ann\n{'x' * 61}", "Line 2: A name is longer than the limit of 60"),
        ("\n".join(f"P{n}" for n in range(300)), "Line 257: A tournament has at most 256"),
        ("x" * 200_000, "larger than the limit"),
    ],
    ids=["twice", "nameless", "long", "many", "huge"],
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(ModeratiError, match=message):
        entrants.enter(made(0), read_entries(text))


def test_a_sheet_that_has_grown_can_be_pasted_again():
    tournament = made(read_entries("Ann, Forge\nBo"))
    entrants.enter(tournament, read_entries("Ann, Forge\nBo\nCy"))
    assert [each.name for each in tournament.entrants.values()] == ["Ann", "Bo", "Cy"]
    for text in ("Bo", "Di\nAnn, Iron Hall"):
        with pytest.raises(ModeratiError, match="entered already"):
            entrants.enter(tournament, read_entries(text))
