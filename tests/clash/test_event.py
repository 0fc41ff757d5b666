import csv
import io
import re

import pytest

from moderati.games.exports import import_game
from moderati.spreadsheets import as_text
from tests.support.clash import SEATS, Event
from tests.support.serving import in_process

TINY = dict.fromkeys(SEATS, "") | {
    "blue-2": "Troops\n10 Marines 150\n5 Scouts 65",
    "green-1": "Heavy Support\nTank 120",
}
ZONES = "blue-3,blue-1,blue-2"


@pytest.fixture
def event(client):
    return Event.open(client, lists=TINY)


def test_nothing_of_a_sealed_choice_shows_until_both_are_made(client):
    def shown(choice):
        event = Event.open(client, lists=TINY)
        event.until("clash-zones")
        event.answer("blue-1", choice)
        with client.app.state.site.manager.reading(event.id) as game:
            key = game.record.watch_key
        texts = [event.get(seat).text for seat in SEATS[1:]] + [client.get(event.watch).text]
        texts += [event.page("green-1", path) for path in ("", "?tab=forces", "?tab=log", "/clash/result.csv")]
        return event, [re.sub(rf'{event.id}|{key}|data-now="\d+"', "", text) for text in texts]

    (event, one), (_, other) = shown(ZONES), shown("blue-1,blue-2,blue-3")
    assert one == other
    view = event.answer("green-1", "green-1,green-2,green-3")
    assert [each["zone"] for each in view["detachments"]] == [2, 3, 1, 1, 2, 3]


def test_zones_cannot_be_taken_back_once_revealed_without_the_other_sides_word(event):
    event.until("clash-zones")
    event.answer("blue-1", ZONES)
    event.answer("green-1", "green-1,green-2,green-3")
    view = event.act("green-1", "undo")
    assert view["undo_request"]
    assert view["detachments"][0]["zone"] == 2


def test_only_a_commander_makes_a_commanders_choices(client):
    event = Event.open(client, lists=TINY, commanders={"blue": "blue-2"})
    for topic in ("clash-edge-roll", "clash-edge", "clash-zones", "clash-first-turn", "clash-phase", "clash-score"):
        event.until(topic)
        ask = event.view("blue-2")["ask"]
        assert ask["topic"] == topic
        for seat in ("blue-1", "blue-3", "green-1"):
            assert event.refusal(seat, "answer", ask=ask["id"], answer=ask["suggestion"])[0] == 403


def test_a_commander_can_pass_the_command_even_while_asked(event):
    event.until("clash-zones")
    assert event.refusal("blue-2", "pass-command", seat="blue-2")[0] == 403
    assert event.act("blue-1", "pass-command", seat="blue-3")["ask"] is None
    assert event.view("blue-3")["ask"]["topic"] == "clash-zones"


def test_a_sides_detachments_take_a_go_together_and_in_any_order(client):
    event = Event.open(client)
    assert event.until("clash-deploy")["waiting_for"] == SEATS[3:]
    assert event.answer("green-3", "g12")["waiting_for"] == ["green-1", "green-2"]
    assert event.answer("green-2", "hold:g8")["waiting_for"] == ["green-1"]
    assert event.answer("green-1", "g4")["waiting_for"] == SEATS[:3]
    owed = event.view("blue-3")["ask"]
    assert event.refusal("blue-2", "answer", ask=owed["id"], answer="b12")[0] == 403
    assert event.act("blue-1", "answer", ask=owed["id"], answer="b12")["waiting_for"] == SEATS[:2]


def test_a_player_gives_a_slot_to_what_the_chart_lacks_until_the_lists_close(event):
    event.act("blue-3", "list", text="Character\nLord 90\nTroops\n10 Boyz 80\n10 Boyz 80\nVehicle\nBuggy 40")
    view = event.view()
    assert [(each["name"], each["category"]) for each in view["squads"] if each["seat"] == "blue-3"] == [
        ("Lord", "Character"),
        ("Boyz 1", ""),
        ("Boyz 2", ""),
        ("Buggy", "Vehicle"),
    ]
    assert "“Vehicle” counts as" in event.page("blue-3")
    assert event.act("blue-3", "edit", unit="b3", set={"slot": "elites"})["detachments"][2]["chart_faults"]
    event.act("blue-3", "remove-unit", unit="b6")
    assert event.act("blue-3", "add-unit", name="Boss", slot="hq", points=60)["detachments"][2]["points"] == 310
    view = event.until("clash-edge-roll")
    assert [each["text"][:6] for each in view["events"] if each["kind"] == "warning"].count("Blue 3") == 0
    assert "Blue 2 breaks the force chart. HQ: 0" in event.page("green-1", "?tab=log")
    assert "closed" in event.refusal("blue-3", "edit", unit="b3", set={"slot": "hq"})[1]
    assert "closed" in event.refusal("blue-3", "list", text="HQ\nLord 90")[1]


@pytest.mark.parametrize(
    ("name", "args", "status", "message"),
    [
        ("list", {"text": "Warlord\nReaver"}, 422, "Adeptus Titanicus list"),
        ("list", {"text": "Troops\n" + "10 Boyz 80 pts\n" * 101}, 422, "100 units at most"),
        ("list", {"text": "HQ\nLord 90", "seat": "blue-3"}, 403, "Blue 3"),
        ("add-unit", {"slot": "hq"}, 422, "name"),
        ("edit", {"unit": "b1", "set": {"slot": "troop"}}, 422, "troops"),
        ("edit", {"unit": "b1", "set": {"models": 0}}, 422, "from 1"),
        ("edit", {"unit": "b1", "set": {"imobilised": True}}, 422, "immobilised"),
        ("edit", {"unit": "b1", "add": {"lost": 1}}, 422, "not on the table"),
        ("edit", {"unit": "g1", "set": {"models": 2}}, 403, "Green 1"),
        ("edit", {"unit": "b9", "set": {}}, 409, "b9"),
        ("count", {"quarter": 5, "side": "blue", "count": 1}, 422, "1 to 4"),
        ("count", {"marker": 1, "nearest": ["red"]}, 422, "nearest"),
        ("count", {"by": "guess"}, 422, "counts"),
    ],
)
def test_a_bad_report_is_refused_and_changes_nothing(event, name, args, status, message):
    before = event.view("blue-2")
    found = event.refusal("blue-2", name, **args)
    assert found[0] == status
    assert message in found[1]
    assert event.view("blue-2") == before


def test_the_map_keeps_deployment_inside_the_zone_and_is_free_afterwards(event):
    event.until("clash-first-roll")
    assert "zone 2" in event.refusal("blue-2", "edit", unit="b1", set={"at": [60, 6]})[1]
    event.until("clash-phase")
    event.act("blue-2", "edit", unit="b1", set={"at": [5, 40]})
    assert "off the table" in event.refusal("blue-2", "edit", unit="b1", set={"at": [200, 6]})[1]


def test_the_projection_follows_places_losses_and_immobilised_vehicles(event):
    event.until("clash-phase")
    assert event.act("blue-2", "edit", unit="b1", set={"at": [97, 22]})["projection"] == {"blue": 2, "green": 0}
    assert event.act("green-1", "edit", unit="g1", set={"at": [97, 24]})["projection"] == {"blue": 0, "green": 1}
    assert event.act("green-1", "edit", unit="g1", set={"immobilised": True})["projection"]["blue"] == 2
    assert event.post("blue-2", "edits", unit="b1", add={"lost": 5}).json()["projection"]["blue"] == 2
    assert event.act("blue-1", "edit", unit="b1", add={"lost": 1})["projection"]["blue"] == 0
    told = event.act("blue-2", "edit", unit="b1", set={"falling_back": True})["events"][-1]["text"]
    assert told == "Marines: falling back straight toward Blue's edge, 22\" away."


def test_counts_start_from_the_map_and_a_change_voids_an_agreement(event):
    event.until("clash-score")
    event.act("blue-2", "edit", unit="b1", set={"at": [10, 10]})
    assert event.act("green-3", "count", marker=3, nearest=["green"])["projection"] == {"blue": 1, "green": 1}
    assert event.answer("green-1", "agree")["waiting_for"] == ["blue-1"]
    stale = event.view()["ask"]["id"]
    assert event.act("blue-3", "count", quarter=4, side="blue", add=1)["waiting_for"] == ["blue-1", "green-1"]
    assert event.refusal("blue-1", "answer", ask=stale, answer="agree")[0] == 409
    view = event.until("the end")
    assert (view["verdict"]["winner"], view["vp"]) == ("blue", {"blue": 2, "green": 1})
    assert "scored" in event.refusal("blue-1", "count", by="map")[1]


def test_undo_takes_back_a_call_and_keeps_the_losses_entered_since(event):
    event.until("clash-phase")
    assert event.answer("blue-1", "done")["phase"] == "shooting"
    event.act("blue-2", "edit", unit="b1", add={"lost": 3})
    assert event.refusal("blue-2", "undo")[0] == 403
    assert event.act("blue-1", "undo")["phase"] == "movement"
    assert event.unit("b1")["lost"] == 3


def test_talk_opens_with_a_sides_movement_phase_and_lasts_two_minutes(event, clock):
    assert event.until("clash-first-turn")["talk"] == {"blue": 0, "green": 0}
    assert event.until("clash-phase")["talk"] == {"blue": 120, "green": 0}
    clock[0] += 100
    assert event.answer("blue-1", "done")["talk"]["blue"] == 20
    assert event.act("blue-1", "undo")["talk"]["blue"] == 20
    assert {event.view(seat)["talk"]["blue"] for seat in SEATS} == {20}
    clock[0] += 20
    assert 'class="talk blue"' in event.page("blue-3")
    views = [event.answer("blue-1", "done") for _ in range(3)]
    assert [view["talk"]["green"] for view in views] == [0, 0, 120]
    assert [event.answer("green-1", "done") for _ in range(3)][-1]["talk"] == {"blue": 120, "green": 0}


def test_the_timer_and_an_open_go_survive_a_restart(tmp_path, clock):
    def hold(ask):
        return "hold:" + ask["options"][0]["id"]

    with in_process(tmp_path) as client:
        event = Event.open(client, lists=dict.fromkeys(SEATS, "HQ\nLord 90"))
        before = event.until("clash-reserve", deploy=hold)
    clock[0] += 30
    with in_process(tmp_path) as event.client:
        after = event.view(before["seat"])
        assert (after["talk"]["blue"], after["asks"], after["waiting_for"]) == (90, before["asks"], SEATS[:3])
        assert event.answer("blue-2", [4])["events"][-1]["text"].endswith("Blue's edge.")


def test_a_full_save_can_be_played_on(event):
    event.until("clash-deploy")
    for seat in SEATS:
        event.act(seat, "agree-to-export")
    game = import_game("again", event.get("blue-1", "/save").json(), "the save")
    assert [(ask.topic, ask.seat) for ask in game.battle.asks] == [("clash-deploy", "green-1")]


@pytest.mark.parametrize("name", ["=1+1", "+44", "-x", "@SUM(A1)", "\t=1", "＝1", "007", "1/2", "TRUE", "May 4"])  # noqa: RUF001
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_the_csv_has_a_row_for_each_detachment_with_names_as_text(client):
    players = {"blue-1": "=HYPERLINK(1)", "blue-2": 'Zoë, "Z"', "green-1": "Mark 1"}
    event = Event.open(client, lists=TINY, players=players, title="@home")
    event.until("clash-score")
    event.act("green-2", "count", marker=3, nearest=["green"])
    event.until("the end")
    rows = list(csv.DictReader(io.StringIO(event.page("blue-1", "/clash/result.csv").removeprefix("\ufeff"))))
    assert [row["player"] for row in rows] == ["'=HYPERLINK(1)", 'Zoë, "Z"', "", "Mark 1", "", ""]
    assert [(row["event"], row["side_vp"], row["side_objectives"], row["result"]) for row in rows[2:4]] == [
        ("'@home", "0", "", "loss"),
        ("'@home", "1", "Marker 3", "win"),
    ]


def test_undoing_a_movement_phase_pauses_its_talk_and_gives_no_more(event, clock):
    event.until("clash-phase")
    for _ in range(3):
        event.answer("blue-1", "done")
    clock[0] += 100
    assert event.act("blue-1", "undo")["talk"] == {"blue": 0, "green": 0}
    clock[0] += 600
    assert event.answer("blue-1", "done")["talk"]["green"] == 20
    clock[0] += 20
    event.act("blue-1", "undo")
    assert event.answer("blue-1", "done")["talk"]["green"] == 0


def test_switching_to_counts_asks_first_and_tells_everyone(event):
    event.until("clash-phase")
    assert re.search(r'id="by-counts"[^>]*data-confirm="[^"]*every phone', event.page("blue-2", "?tab=score"))
    event.act("blue-2", "count", by="counts")
    assert "has the score read from counts, for everyone" in event.view("green-3")["notices"][0]


def test_a_unit_destroyed_since_the_counts_is_named_until_they_are_checked(event):
    event.until("clash-phase")
    event.act("blue-2", "count", quarter=1, side="blue", count=1)
    assert "out of date" not in event.page("green-1")
    event.act("blue-2", "edit", unit="b1", add={"lost": 99})
    event.act("green-1", "count", marker=3, nearest=["green"])
    named = f"out of date: {event.unit('b1')['name']} (Blue 2) is destroyed."
    assert all(named in event.page("green-1", tab) for tab in ("", "?tab=score"))
    assert "out of date" in event.client.get(event.watch).text
    event.act("green-1", "count", checked=True)
    assert "out of date" not in event.page("blue-1")
