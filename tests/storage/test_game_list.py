import re

from moderati.games import past_games
from tests.support.serving import client  # noqa: F401


def test_games_are_listed_a_page_at_a_time_and_none_is_missed(client, monkeypatch):  # noqa: F811
    monkeypatch.setattr(past_games, "PER_PAGE", 2)
    made = [client.post("/clash", data={"own": "blue-1"}).url.path.split("/")[2] for _ in range(5)]
    pages, address = [], ["/games"]
    while address:
        page = client.get(address[0]).text
        pages.append(re.findall(r'id="game-(\w+)"', page))
        address = re.findall(r'rel="next" href="([^"]+)"', page)
    assert pages == [[made[4], made[3]], [made[2], made[1]], [made[0]]]
    assert "no older games" in client.get("/games?finished=9").text
    assert client.get("/games?finished=0").status_code == 422
