import pytest

from moderati.web.limits import Limits
from tests.support.serving import ApiGame, in_process

PHONE = "192.0.2.7"  # only what the app is told its client is


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "null"},
        {"Origin": "http://moderati.test:81"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_post_from_another_site_fails(client, headers):
    game = ApiGame.create(client)
    cookie = {"Cookie": f"seat={game.tokens['blue']}", "Accept": "text/html"}
    edit = {"unit": "b1", "add": {"heat": 1}}
    refused = client.post(f"/games/{game.id}/actions/edit", json=edit, headers=cookie | headers)
    assert (refused.status_code, refused.headers.get("set-cookie")) == (403, None)
    assert game.view()["version"] == 0
    own = cookie | {"Origin": "http://moderati.test"}
    assert client.post(f"/games/{game.id}/actions/edit", json=edit, headers=own).status_code == 200


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(client):
    reply = client.get("/")
    policy = reply.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert "HttpOnly" in reply.headers["set-cookie"]


def test_bodies_are_limited_whether_or_not_they_state_their_length(tmp_path):
    with in_process(tmp_path, Limits(body_bytes=1000, upload_bytes=5000)) as client:
        assert client.post("/api/games", content=b" " * 1001).status_code == 413
        unstated = client.post("/api/games", content=iter([b" " * 600] * 2))
        assert (unstated.status_code, "limit of 1,000 bytes" in unstated.text) == (413, True)
        upload = client.post("/forces/import", files={"file": ("list.txt", b" " * 80_000)})
        assert (upload.status_code, upload.json()["error"]) == (
            413,
            "The upload: larger than the limit of 5,000 bytes.",
        )


def test_requests_are_limited_for_each_address(tmp_path):
    with in_process(tmp_path, Limits(requests_a_minute=2), PHONE) as client:
        replies = [client.get("/palette.css") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[-1].headers["retry-after"]


@pytest.mark.parametrize(("address", "last"), [(PHONE, 429), ("127.0.0.1", 201)])
def test_new_games_are_limited_more_loosely_for_this_computer(tmp_path, address, last):
    with in_process(tmp_path, Limits(games_a_minute=1), address) as client:
        assert [client.post("/api/games", json={"mode": "table"}).status_code for _ in range(2)] == [201, last]


@pytest.mark.parametrize(("address", "name"), [(PHONE, "localhost"), ("127.0.0.1", "moderati.test")])
def test_only_the_host_can_share(tmp_path, address, name):
    with in_process(tmp_path, address=address) as client:
        client.app.state.site.sharing.start = pytest.fail
        assert client.post("/share", headers={"Host": name}).status_code == 403


@pytest.mark.parametrize("name", ["a b", "[:::::]", "x/y", "<script>"])
def test_a_host_that_is_no_name_is_refused(client, name):
    assert client.get("/share", headers={"Host": name}).status_code == 400


def test_a_form_cannot_send_the_browser_to_another_site(client):
    reply = client.post(
        "/share", data={"back": "//elsewhere.test"}, headers={"Host": "localhost"}, follow_redirects=False
    )
    assert reply.headers["location"] == "/share"
