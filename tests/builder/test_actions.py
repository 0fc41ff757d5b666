"""The builder's actions, and what it offers."""

from random import Random

import pytest

from moderati.abilities.descriptions import GROUPS
from moderati.abilities.lists.formations import Formation, first_titans, formations, vacancies
from moderati.armoury import catalogue
from moderati.armoury.legality import rank_of
from moderati.engine.codec import decode, encode
from moderati.errors import ModeratiError
from moderati.games.builder.actions import change
from moderati.games.drafts import ForceDraft
from moderati.rosters import read_roster
from moderati.ui.builder.units import UnitCard


class Builder:
    def __init__(self, text="", **head):
        self.draft = ForceDraft.of_roster(read_roster(text)) if text else ForceDraft(head={"name": "Mine"} | head)

    def do(self, action, /, **args):
        change(self.draft, action, args)
        self.draft = decode(encode(self.draft), ForceDraft)
        return self.force

    @property
    def force(self):
        return self.draft.force()

    def card(self, key):
        return UnitCard(key, self.force, list(self.draft.units).index(key))

    def offered(self, key):
        return {pick.rule.id for picks in self.card(key).offers.values() for pick in picks}

    def fitted(self, key):
        return {weapon.id.partition("/")[2]: weapon.rules for weapon in self.card(key).entry.weapons if weapon.rules}


def with_maniple(maniple, legio="", **head):
    builder = Builder(legio=legio, **head)
    builder.do("add-maniple", maniple=maniple)
    return builder


def classes(force):
    return " ".join(unit.chassis.id for unit in force.units)


@pytest.mark.parametrize("legio", ["", "legio-audax"])
def test_every_maniple_that_is_offered_starts_legal(legio):
    offered = [each.id for each in catalogue.maniples() if first_titans(each.id, legio)]
    assert ("canis" in offered, "axiom" in offered, "venator" in offered) == (bool(legio), not legio, True)
    assert [each for each in offered if with_maniple(each, legio).force.warnings] == []


@pytest.mark.parametrize(
    ("legio", "expected"),
    [("", [("warhound", "dire-wolf")] * 2), ("legio-gryphonicus", [("warhound", "dire-wolf", "reaver")] * 2)],
)
def test_a_maniples_empty_places_take_what_its_legio_allows(legio, expected):
    assert [each.classes for each in vacancies(with_maniple("venator", legio).force, Formation("venator"))] == expected


def test_a_place_that_is_filled_is_gone_and_a_mandatory_one_is_wanted():
    builder = with_maniple("venator")
    builder.do("add", chassis="dire-wolf", formation="maniple:venator:0")
    assert vacancies(builder.do("remove", unit="1"), Formation("venator")) == [
        (True, ("reaver",)),
        (False, ("warhound",)),
    ]
    assert builder.do("add", chassis="reaver", formation="maniple:venator:0").warnings == ()


def test_a_new_maniple_takes_the_reinforcements_that_suit_it():
    builder = Builder("Warhound: inferno, inferno\nWarlord: belicosa, belicosa, apoc\nReaver: melta, melta, apoc")
    force = builder.do("add-maniple", maniple="venator")
    assert (classes(force), force.warnings) == ("warhound reaver warhound warlord", ())
    assert [unit.maniple for unit in force.units] == ["venator"] * 3 + [""]


def test_a_second_maniple_of_a_kind_is_its_own():
    builder = with_maniple("venator")
    assert list(formations(builder.do("add-maniple", maniple="venator"))) == [Formation("venator", n) for n in (0, 1)]
    assert builder.do("change-maniple", formation="maniple:venator:1", maniple="ferrox").warnings == ()
    assert {unit.maniple for unit in builder.do("remove-formation", formation="maniple:venator:0").units} == {"ferrox"}


def test_the_limit_is_kept_and_checked():
    builder = with_maniple("venator", rating=740)
    assert builder.force.warnings == ()
    assert "over the Battle Rating of 739" in builder.do("describe", rating=739).warnings[0]
    assert builder.do("describe", rating=0).warnings == ()


def test_only_legal_wargear_traits_and_weapons_are_offered():
    builder = with_maniple("venator", "legio-fureans")
    assert "hunting-auspex" in builder.offered("1")
    assert "titan-stalker" in dict(builder.card("1").traits)
    builder.do("describe", legio="legio-tempestus")
    assert "hunting-auspex" not in builder.offered("1")
    assert "titan-stalker" not in dict(builder.card("1").traits)
    assert "chasmata-laser-blaster" in dict(builder.card("1").kits[0][0].options)
    builder.do("describe", legio="")
    assert "chasmata-laser-blaster" not in dict(builder.card("1").kits[0][0].options)


def test_wargear_for_a_weapon_goes_on_the_likeliest_and_can_be_moved():
    builder = with_maniple("venator")
    bare = builder.force.points
    assert builder.do("add-rule", unit="1", rule="hardened-casing").points == bare + 5
    assert builder.fitted("1") == {"laser-blaster": ("hardened-casing",)}
    builder.do("move-rule", unit="1", rule="hardened-casing", weapon=1, to=0)
    assert builder.fitted("1") == {"gatling-blaster": ("hardened-casing",)}
    builder.do("arm", unit="1", kits=[["melta-cannon", "laser-blaster", "apocalypse-missile-launcher"]])
    assert builder.fitted("1") == {"melta-cannon": ("hardened-casing",)}
    builder.do("remove-rule", unit="1", rule="hardened-casing", weapon=0)
    assert builder.fitted("1") == {}


def test_a_weapon_that_cannot_take_its_forerunners_wargear_loses_it():
    builder = with_maniple("venator")
    builder.do("add-rule", unit="1", rule="hunter-shells")
    assert builder.do("arm", unit="1", kits=[["chainfist", "laser-blaster", "turbo-laser-destructor"]]).warnings == ()
    assert builder.fitted("1") == {}


def test_corruption_opens_mutations_and_takes_them_when_it_goes():
    builder = with_maniple("venator", allegiance="traitor")
    bare = builder.force
    assert "overwhelming-rage" not in builder.offered("2")
    builder.do("set", unit="2", corrupted=True)
    assert "overwhelming-rage" in builder.offered("2")
    builder.do("add-rule", unit="2", rule="overwhelming-rage")
    assert builder.do("add-rule", unit="2", rule="daemonic-bile").warnings == ()
    assert builder.do("set", unit="2", corrupted=False) == bare


@pytest.mark.parametrize(("legio", "leaders"), [("", [False, True, False]), ("legio-vulcanum", [True, True, False])])
def test_the_princeps_seniores_moves_unless_there_may_be_two(legio, leaders):
    force = with_maniple("venator", legio).do("set", unit="2", seniores=True)
    assert ([unit.seniores for unit in force.units], force.warnings) == (leaders, ())


def test_a_crusade_trait_goes_to_every_titan_and_leaves_with_the_legio():
    builder = with_maniple("venator", "legio-crusade")
    builder.do("add-rule", rule="engines-of-war")
    force = builder.do("add", chassis="reaver")
    assert {unit.rules for unit in force.units} == {("engines-of-war",)}
    force = builder.do("describe", legio="legio-mortis")
    assert ({unit.rules for unit in force.units}, force.reminders) == ({()}, ())


def test_a_household_is_built_by_lances_and_armed_by_banners():
    builder = Builder(kind="household", legio="house-vyronii")
    builder.do("add-lance", chassis="questoris")
    builder.do("add-lance", chassis="cerastus")
    builder.do("add-rule", unit="1", rule="vyronii-resolute")
    builder.do("arm", unit="2", knights=5)
    force = builder.do("arm", unit="2", kits=[["thermal-cannon", "thermal-cannon", "meltagun", ""]])
    assert {(len(knight.weapons), len(knight.auto_attacks)) for knight in force.units[1].knights} == {(2, 1)}
    assert (len(force.units[1].knights), force.warnings) == (5, ())
    force = builder.do("set", unit="5", rank="seneschal")
    assert [(rank_of(unit), unit.rules) for unit in force.units if rank_of(unit) != "lord-scion"] == [
        ("high-scion", ()),
        ("seneschal", ("vyronii-resolute",)),
    ]


def test_a_banner_that_replaces_a_lances_leader_takes_the_rank():
    builder = Builder(kind="household")
    builder.do("add-lance", chassis="questoris")
    builder.do("remove", unit="1")
    force = builder.do("add", chassis="acastus", formation="lance:Lance 1")
    assert (rank_of(force.units[-1]), force.warnings) == ("seneschal", ())


def test_a_players_own_rules_are_kept_priced_and_removed():
    builder = with_maniple("venator")
    bare = builder.force
    builder.do("add-own", owner="2", name="Lucky bolt", text="Once.", moment="attack", cost=15)
    force = builder.do("add-own", owner="stratagem", name="Feint", cost=2)
    assert (force.points, [each.cost for each in force.own_stratagems]) == (bare.points + 15, [2])
    builder.do("remove-own", unit="2", among="own_rules", name="Lucky bolt")
    assert builder.do("remove-own", among="own_stratagems", name="Feint") == bare


def test_a_lists_own_price_stands_until_the_unit_changes():
    builder = Builder("Reaver: gatling, laser, apoc - 295 pts")
    assert builder.do("set", unit="1", name="Old Faithful").points == 295
    assert builder.do("add-rule", unit="1", rule="plasmatic-binders").points == 325


def test_the_last_change_can_be_undone():
    builder = with_maniple("venator")
    whole = builder.force
    assert builder.do("remove-formation", formation="maniple:venator:0").units == ()
    assert builder.do("undo") == whole


def test_corrected_text_is_read_again():
    builder = Builder("Limit: 1500\nI might add 2 Warhounds\nReaver")
    assert (classes(builder.force), bool(builder.draft.notes)) == ("reaver", True)
    assert classes(builder.do("read-again", text="2 Warhounds\nReaver")) == "warhound warhound reaver"
    assert (builder.draft.notes, builder.draft.head["rating"]) == ([], 1500)


@pytest.mark.parametrize(
    ("action", "args", "message"),
    [
        ("add-maniple", {"maniple": "canis"}, "cannot field"),
        ("add", {"chassis": "reaver", "formation": "maniple:axiom:0"}, "no longer in the force"),
        ("add-rule", {"unit": "9", "rule": "oath-banner"}, "no longer in the force"),
        ("add-rule", {"unit": "1", "rule": "oath-baner"}, "Did you mean 'oath-banner'"),
        ("add-rule", {"unit": "1", "rule": "hardened-casing", "weapon": 7}, "no longer on the Titan"),
        ("add-own", {"name": " "}, "a name"),
        ("describe", {"legio": "legio-mortiss"}, "Did you mean 'legio-mortis'"),
        ("read-again", {"text": "hello"}, "no units"),
    ],
)
def test_a_wrong_action_says_why(action, args, message):
    with pytest.raises(ModeratiError, match=message):
        with_maniple("venator").do(action, **args)


@pytest.mark.parametrize("legio", [each for each in GROUPS if each.startswith("legio-")][::4])
def test_taking_only_what_is_offered_keeps_a_list_legal(legio):
    rng = Random(legio)
    maniple = rng.choice([each.id for each in catalogue.maniples() if first_titans(each.id, legio)])
    builder = with_maniple(maniple, legio, allegiance=rng.choice(["loyalist", "traitor"]))
    while empty := vacancies(builder.force, Formation(maniple)):
        builder.do("add", chassis=rng.choice(empty[0].classes), formation=Formation(maniple).key)
    for key in list(builder.draft.units) * 2:
        if offered := sorted(builder.offered(key)):
            builder.do("add-rule", unit=key, rule=rng.choice(offered))
    assert [each for each in builder.force.warnings if "comes in pairs" not in each] == []
