import json
from itertools import permutations

from pytest import approx  # noqa: PT013

from moderati.cli.main import run
from moderati.odds.advice import advise
from moderati.odds.answers import advice_json
from tests.odds.asking import BARE_WARHOUND, outcome, query

WOUNDED = {"chassis": "warhound", "shields_lost": 2, "structure_lost": {"body": 4}, "critical": {"body": 1}}


def tip(advice, topic):
    return next(each for each in advice.tips if each.topic == topic)


def test_the_best_order_is_the_best_of_all_orders():
    guns = ("volcano-cannon", "laser-blaster", "vulcan-mega-bolter")
    chances = {order: outcome(*order, target=WOUNDED).destroyed for order in permutations(guns)}
    advice = advise(query(*guns, target=WOUNDED))
    assert tip(advice, "order").gain == approx(max(chances.values()) - chances[guns])
    assert tip(advice, "order").text.startswith("Fire in this order: Vulcan")
    assert advice.plan_chance >= max(chances.values())
    assert not tip(advise(query(*max(chances, key=chances.get), target=WOUNDED)), "order").change


def test_a_dying_location_is_worth_aiming_at():
    target = BARE_WARHOUND | {"structure_lost": {"head": 4}, "critical": {"head": 3}}
    advice = advise(query("laser-blaster", target=target))
    gain = outcome("laser-blaster@head", target=target).destroyed - outcome("laser-blaster", target=target).destroyed
    assert tip(advice, "target")[1:] == ("Laser Blaster: aim at the Head.", approx(gain), True)
    assert [attack.location for attack in advice.plan] == ["head"]


def test_a_push_is_advised_only_where_it_gains():
    assert tip(advise(query("laser-blaster", "melta-cannon", target=WOUNDED)), "drain").change
    idle = tip(advise(query("laser-blaster+drain", target=BARE_WARHOUND)), "drain")
    assert idle[1:] == ("Laser Blaster: do not push the reactor for Shieldbane.", 0, True)
    assert tip(advise(query("plasma-blastgun", attacker="warhound", target=BARE_WARHOUND)), "maximal").gain > 0


def test_the_defender_overloads_only_if_the_option_is_in_play():
    guns = ("laser-blaster", "melta-cannon")
    assert "Voids to Full is best" in tip(advise(query(*guns, target=WOUNDED)), "defence").text
    overload = tip(advise(query(*guns, target=WOUNDED, effects=["overloading-void-shields"])), "defence")
    saved = outcome(*guns, target=WOUNDED).destroyed - outcome(*guns, target=WOUNDED, defence="overload").destroyed
    assert overload.gain == approx(saved)
    assert "for good" in overload.text


def test_a_kill_out_of_reach_gives_way_to_a_humbler_goal():
    assert advise(query("gatling-blaster", target="warhound")).goal == "collapse its shields"
    assert advise(query("melta-cannon", target={"chassis": "questoris", "knights": 4})).goal == "kill a model"


def cost(advice, topic):
    return next(cost for tip, cost in advice.costed_tips if tip.topic == topic)


def test_a_push_is_advised_with_what_it_does_to_the_reactor():
    advice = advise(query("laser-blaster", attacker={"chassis": "reaver", "heat": 4}))
    assert tip(advice, "drain").text == "Laser Blaster: push the reactor for Shieldbane."
    push = cost(advice, "drain")
    assert (push.reactor.overflow, push.reactor.red, push.otherwise.overflow) == (approx(1 / 6), approx(5 / 6), 0)
    assert push.text.startswith("Cost: 16.7% to burn the Body, 83.3% to end on red")
    assert advice.plan_cost == push
    sent = advice_json(advice)
    assert all(each["cost"]["text"] for each in sent["tips"])
    assert sent["plan_cost"]["reactor"]["overflow"] == approx(1 / 6)


def test_advice_against_a_push_says_what_it_spares():
    asked = query({"id": "laser-blaster", "drain": True}, target=BARE_WARHOUND)
    assert cost(advise(asked), "drain").text.startswith("Spares the reactor: ")


def test_aiming_costs_hits_and_voids_to_full_costs_heat():
    target = BARE_WARHOUND | {"structure_lost": {"head": 4}, "critical": {"head": 3}}
    assert "hits on average in place of" in cost(advise(query("laser-blaster", target=target)), "target").text
    assert cost(advise(query("laser-blaster")), "defence").reactor.mean_heat == approx(1)


def test_the_command_gives_the_cost_in_words_and_in_json(capsys):
    line = ["odds", "-a", "reaver", "-w", "laser-blaster", "-t", "warhound", "-r", "14", "--advice"]
    run(line)
    assert "to wake the Machine Spirit" in " ".join(capsys.readouterr().out.split())
    run([*line, "--json"])
    assert json.loads(capsys.readouterr().out)["advice"]["plan_cost"]["reactor"]["mean_heat"] == approx(1)
