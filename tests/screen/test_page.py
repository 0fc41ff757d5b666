import pytest

from moderati.engine import asks, proposals
from moderati.engine.table import Marker
from moderati.scenarios.options.overloading_void_shields import OverloadingVoidShields
from tests.screen.staged import Sketcher, controls, serve, words
from tests.support.serving import ApiGame
from tests.support.staging import Stage, duel, terrain


def kinds_of_decision(base=asks.Decision):
    """Rolls and the tape's questions are never put to a person on screen."""
    return {getattr(each, "kind", None) for each in base.__subclasses__()}.union(
        *map(kinds_of_decision, base.__subclasses__())
    ) - {None}


def answer_from_the_page(game, ask):
    """Use the ask's own control, with whatever it holds at first."""
    page = game.page("blue")
    panel = page[page.index(f'id="ask-{ask["id"]}"') :].partition("</section>")[0]
    name, args = next(sent for sent in controls(panel).values() if sent[1].get("ask") == ask["id"])
    return game.act("blue", name, **args)


@pytest.mark.parametrize("kind", sorted(kinds_of_decision()))
def test_every_kind_of_ask_has_a_working_control(client, kind):
    assert proposals.Lay.kind in kinds_of_decision()
    if kind in ("aim", "move"):
        stage = duel("warlord" if kind == "aim" else "questoris", "warhound", apart=14)
        game = serve(client, stage, phase="combat" if kind == "aim" else "movement", bots={"green": "standard"})
    else:
        game = ApiGame.create(client, "screen", seed=1, bots={"green": "standard"})
    view = game.view()
    while not view["over"] and view["ask"]["kind"] != kind:
        view = game.step(view)
    assert view["ask"], f"No ask of the kind {kind} came up: stage one here."
    assert answer_from_the_page(game, view["ask"])["version"] == view["version"] + 1


def gunner(client, chassis="reaver", **options):
    stage = Stage([chassis], ["warhound", "warhound", "warlord"], **options)
    stage.stand("b1", 24, 10, 90).stand("g1", 24, 19, 0).stand("g2", 6, 8, 0).stand("g3", 38, 30, 270)
    return serve(client, stage, phase="combat")


def test_tapping_a_target_shows_what_bears_with_the_odds_and_why_the_rest_does_not(client):
    game = gunner(client)
    ask = game.view()["ask"]
    page = game.page("blue", f"?ask={ask['id']}&unit=g1")
    sizing = words(page[page.index('id="sizing"') :].partition("</ul>")[0])
    assert "in the open; you face its flank" in sizing
    assert "to collapse shields" in sizing
    assert "Smash The target is out of range" in sizing
    assert "too close for a Carapace weapon" in sizing
    assert controls(page)["confirm"] == ("answer", {"ask": ask["id"], "answer": "g1"})


def test_an_enemy_out_of_arc_or_sight_says_why_and_cannot_be_attacked(client):
    game = gunner(client, "warhound", pieces=[terrain("blocking", 30, 20, 42, 25, 20)])
    ask = game.view()["ask"]["id"]
    assert "The target is outside its front arc" in words(game.page("blue", f"?ask={ask}&unit=g2"))
    hidden = game.page("blue", f"?ask={ask}&unit=g3")
    assert "The target is out of sight" in words(hidden)
    assert "Smash The target is out of range" in words(hidden)
    assert "confirm" not in controls(hidden)


def test_a_selection_does_not_outlive_its_ask(client):
    assert 'id="sizing"' not in gunner(client).page("blue", "?ask=0-0&unit=g1")


def test_a_template_names_who_is_under_it_stays_on_its_target_and_shows_where_it_lands(client):
    game = serve(client, duel("warlord", "warhound", apart=14), phase="combat", bots={"green": "standard"})
    game.play(until=lambda view: view["ask"]["kind"] == "aim")
    sketch = Sketcher(game)
    assert "Under it: Green Warhound" in sketch.says
    assert "The hole must be over Green Warhound" in sketch.drag(40, 40).says
    landed = game.page("blue").count('class="landing"')
    sketch.do("hint").confirm()
    assert game.page("blue").count('class="landing"') > landed


def test_a_question_names_the_rule_that_asks_it(client):
    stage = duel("reaver", "warhound", apart=30, effects=["plasma-generator"])
    generator = Marker(id="generator", kind="asset", name="Generator", owner="blue", state="plasma-generator")
    x, y, _ = stage.state.table.poses["b1"]
    stage.state.table.markers["generator"], stage.state.table.poses["generator"] = generator, (x + 3, y, 0)
    stage.b1.heat = 2
    assert "Plasma Generator : A friend within" in words(serve(client, stage).page("blue"))


def test_the_hint_is_the_bots_answer(client):
    game = gunner(client)
    ask = game.view()["ask"]
    page = game.page("blue", f"?ask={ask['id']}&hint=1")
    assert controls(page[page.index('id="advice"') :])[0] == ("answer", {"ask": ask["id"], "answer": ask["suggestion"]})


def under_fire(client):
    """Blue has declared a Gatling Blaster's attack on green, which may overload its shields."""
    game = serve(client, duel("reaver", "warlord", apart=7, effects=[OverloadingVoidShields.id]), phase="combat")
    game.play(until=lambda view: view["waiting_for"] == ["green"])
    assert len(game.view("green")["ask"]["options"]) == 3
    return game


def test_ruling_out_all_defences_but_one_stops_the_asking(client):
    game = under_fire(client)
    ask = game.view("green")["ask"]["id"]
    assert game.act("green", "stand", id="never-overload")["ask"]["id"] == ask
    view = game.act("green", "stand", id="never-push-shields")
    assert view["waiting_for"] == ["blue"]
    assert view["units"][1]["heat"] == 0


def test_a_standing_answer_is_ones_own_and_can_be_withdrawn(client):
    game = under_fire(client)
    assert game.post("blue", "actions/stand", id="shields", seat="green").status_code == 403
    assert "never-overload" in game.post("blue", "actions/stand", id="never-overlord").json()["error"]
    assert game.act("blue", "stand", id="shields")["waiting_for"] == ["green"]
    assert game.act("blue", "stand", id="shields", on=False)["settings"] == {}


def test_standing_answers_spare_their_asks_and_no_others(client):
    game = ApiGame.create(client, "screen", seed=4, rounds=2, bots={"green": "standard"})
    for each in ("repair", "aim", "never-boost", "pass-stratagems", "shields", "set-up"):
        view = game.act("blue", "stand", id=each)
    assert view["round"] == 1
    asked = set()
    game.play(until=lambda view: asked.add((view["phase"], view["ask"]["topic"])))
    assert {topic for _, topic in asked} >= {"order", "move", "target", "weapon"}
    assert not {topic for _, topic in asked} & {"repair", "aim", "boost", "stratagem", "defence"}
    assert ("damage-control", "activate") not in asked


def test_a_players_page_holds_none_of_the_opponents_secrets(client):
    game = ApiGame.create(client, "screen", seed=1)
    for seat in ("blue", "green"):
        game.act(seat, "stand", id="lay-out")
    game.play(until=lambda view: (game.view("green")["ask"] or {}).get("topic") == "stratagems")
    ask = game.view("green")["ask"]
    game.act("green", "answer", ask=ask["id"], answer=[ask["options"][0]["id"]])
    game.play(until=lambda view: view["round"] == 1)
    assert ask["options"][0]["label"] in game.page("green")
    assert ask["options"][0]["label"] not in game.page("blue") + game.page("blue", "/replay?step=999")
