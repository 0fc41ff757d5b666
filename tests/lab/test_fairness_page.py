import re
import threading
from html import unescape

import pytest

from moderati.lab.queue import Bounds, JobQueue
from moderati.scenarios.code import to_code
from moderati.scenarios.draw import draw
from tests.support.browser import club, serious_faults  # noqa: F401
from tests.support.lab import Oracle
from tests.support.serving import ApiGame


def address(seed, **terms):
    return f"/fairness?code={to_code(draw(seed, secret=True, **terms))}"


@pytest.fixture
def held(client):
    """The queue's battles wait until `release`, which returns when the first job is done."""
    go, done = threading.Event(), threading.Event()
    queue = client.app.state.queue = JobQueue(
        lambda key: queue.find(key).done and done.set(),
        Bounds(games=20, waiting=1),
        lambda: Oracle(lambda *_: go.wait(60) and "green"),
    )
    yield lambda: (go.set(), done.wait(60))
    go.set()


def test_the_page_and_games_are_served_while_the_battles_wait(client, held):
    assert "0 of 20 battles" in client.post(address(1)).text
    assert ApiGame.create(client, "table").play(until=lambda view: view["version"] > 2)["version"] > 2
    held()
    page = client.get(address(1)).text
    assert "Green is favoured." in page
    assert "measures how bots play" in page


def test_nothing_is_played_until_it_is_asked_for(client, held):
    assert "Start the battles" in client.get(address(1)).text
    assert not client.app.state.queue._jobs


def test_a_job_can_be_stopped_and_started_again(client, held):
    page = client.post(address(1), data={"blue": "venator"}).text
    action, job = re.search(r'action="(/fairness/stop[^"]*)".*?value="(\w+)"', page).groups()
    assert "Stopping" in client.post(unescape(action), data={"job": job}).text
    held()
    assert "It stopped after 0 of 20 battles." in client.get(address(1) + "&blue=venator").text
    assert "It stopped" not in client.post(unescape(action).replace("stop", "again"), data={"job": job}).text


def test_the_queue_is_bounded_and_asking_again_takes_no_place(client, held):
    assert [client.post(address(seed)).status_code for seed in (1, 1, 2, 2, 3)] == [200, 200, 200, 200, 429]
    assert "Waiting for another simulation" in client.get(address(2)).text


@pytest.mark.parametrize(
    "path", ["/fairness", "/fairness?code=<xmp>", address(1) + "&blue=nobody", "/fairness/events?job=x"]
)
def test_bad_input_is_refused(client, path):
    reply = client.get(path, headers={"Accept": "text/html"})
    assert (reply.is_client_error, "<xmp>" in reply.text) == (True, False)


def test_the_mission_page_leads_to_an_answer_that_fills_in_by_itself(club):  # noqa: F811
    club.server._app.state.queue = JobQueue(club.server.site.streams.announce, Bounds(games=2))
    page = club.phone(f"/mission?code={to_code(draw(1, secret=True, rounds=1))}")
    page.get_by_label("Your force").select_option("household")
    page.get_by_role("group", name="You play").get_by_label("Green").check()
    page.get_by_role("button", name="How fair is this?").click()
    assert page.get_by_label("Green’s force").input_value() == "household"
    page.get_by_role("button", name="Start the battles").click()
    page.locator("#answer[data-done=true]").wait_for(timeout=120_000)
    assert "These battles show no clear favourite." in page.inner_text("#answer")
    assert "Questoris" in page.get_by_role("table", name="Green").inner_text()
    assert serious_faults(page) == []
