"""The Python of a phone alone, run here without a browser."""

import asyncio
import gzip
import io
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from html import unescape
from urllib.parse import quote, urlencode

import pytest

from moderati.errors import ModeratiError
from moderati.games.errors import NotSavedError
from moderati.games.storage.database import FILE_NAME, Database
from moderati.lab.job import Job
from moderati.lab.queue import Bounds
from moderati.site.compiler.packs import LATER
from moderati.site.phone import backup
from moderati.site.phone.app import Phone
from moderati.site.phone.cookies import CookieJar
from moderati.site.phone.later import LaterPacks, NotDownloadedError
from moderati.site.phone.prepared import make_index
from moderati.site.phone.simulations import WorkerQueue
from moderati.site.phone.transport import Request
from moderati.ui.templating import environment

SITE = "https://club.example/titans/#"
FORM = {"content-type": "application/x-www-form-urlencoded", "accept": "text/html"}


@pytest.fixture
def new_phone(tmp_path, monkeypatch):
    monkeypatch.setitem(environment().globals, "phone_alone", False)  # so that it is put back
    environment().cache.clear()  # an imported template keeps the globals that it first saw
    phones = []
    yield lambda *more: phones.append(Phone(tmp_path / str(len(phones)), SITE, make_index(), *more)) or phones[-1]
    for phone in phones:
        phone.close()
    environment().cache.clear()


@pytest.fixture
def phone(new_phone):
    return new_phone()


def get(phone, address):
    return asyncio.run(phone.fetch(Request(address, headers={"accept": "text/html"})))


def post(phone, address, **fields):
    return asyncio.run(phone.fetch(Request(address, "POST", FORM, urlencode(fields).encode())))


def text_of(phone, address):
    return get(phone, address).body.decode()


def start_game(phone):
    query = get(phone, "/draw").address.partition("?")[2]
    return post(phone, f"/games?{query}", way="cardboard")


def test_redirects_are_followed_with_their_cookies_and_the_fragment(phone):
    assert re.fullmatch(r"/mission\?code=.*#start", get(phone, "/draw#start").address)
    started = start_game(phone)
    assert (started.status, started.redirected) == (200, True)
    assert f'href="{started.address}"' in text_of(phone, "/games")


def test_routes_are_tried_in_the_servers_order_whichever_came_first(phone):
    assert get(phone, "/share/lost").status == 403  # the server's module, which has a /share of its own
    assert "How to get one" in text_of(phone, "/share")
    assert get(phone, "/nowhere").status == 404


_HOME_ALONE = """
import asyncio, json, pathlib, sys
from moderati.site.phone.bridge import Phone, Request
phone = Phone(pathlib.Path(sys.argv[1]), "", json.load(sys.stdin))
home = asyncio.run(phone.fetch(Request("/"))).body.decode()
for_home = list(sys.modules)
import moderati.web.app
print(json.dumps([home, for_home, list(sys.modules)]))
"""


def test_home_imports_no_rule_and_no_route_imports_a_large_library(phone):
    start_game(phone)
    phone.close()
    command = [sys.executable, "-c", _HOME_ALONE, phone.folder]
    home, for_home, for_routes = json.loads(subprocess.check_output(command, input=json.dumps(make_index()).encode()))
    assert all(words in home for words in ("Under way", "Stronghold", "Arid World"))
    assert [name for name in for_home if name.startswith(("moderati.abilities", "moderati.scenarios"))] == []
    assert set(LATER) & set(for_routes) == set()


def test_a_change_is_passed_on_to_be_stored_at_once_and_told_to_live_pages_later(new_phone, monkeypatch):
    stores, told = [], []
    phone = new_phone(lambda: stores.append(True))
    address = start_game(phone).address
    phone.close()
    phone.reopen()
    monkeypatch.setattr(phone.site.streams, "announce", told.append)
    stores.clear()
    tap = Request(f"{address}/actions/rename", "POST", {"content-type": "application/json"}, b'{"player": "Ada"}')
    assert asyncio.run(phone.fetch(tap)).status == 200
    assert (stores, told) == ([True], [])
    phone.announce_changes()
    assert told == [address.removeprefix("/games/")]


def test_a_cookie_goes_only_below_its_path_and_can_be_deleted(phone):
    CookieJar(phone.site.manager).take(["seat=one; Path=/games/a", "seat=two; Path=/games/ab", "all=x; Path=/"])
    jar = CookieJar(phone.site.manager)
    assert jar.header("/games/a/menu").endswith("; all=x; seat=one")
    assert "seat" not in jar.header("/games")
    jar.take(['all=""; Max-Age=0; Path=/'])
    assert "all" not in jar.header("/").partition(";")[2]


def test_what_needs_a_server_says_so_and_offers_no_dead_link(phone):
    menu = text_of(phone, f"{start_game(phone).address}/menu")
    assert "needs a server" in menu
    assert SITE not in menu
    assert re.search(r'value="phones"[^>]* disabled', text_of(phone, "/draw"))
    assert "needs a server" in text_of(phone, "/clash")


def test_a_force_passes_by_a_link_to_the_site(new_phone):
    sender, receiver = new_phone(), new_phone()
    force = post(sender, "/forces", preset="axiom").address
    link = unescape(re.search(r'id="link" value="(.*?)"', text_of(sender, f"/links{force}"))[1])
    assert link.startswith(f"{SITE}/links/force?")
    offered = text_of(receiver, f"/phone/open?link={quote(f'Try this: {link}', safe='')}")
    saved = post(receiver, "/forces/import", text=unescape(re.search(r'(?s)name="text" value="(.*?)"', offered)[1]))
    assert text_of(receiver, f"{saved.address}/list.toml") == text_of(sender, f"{force}/list.toml")
    assert "cut short" in text_of(receiver, link.removeprefix(SITE)[:-9])


def test_house_rules_pass_by_a_link_alone_or_with_a_mission(new_phone):
    sender, receiver = new_phone(), new_phone()

    def passed(address):
        link = unescape(re.search(r'id="link" value="(.*?)"', text_of(sender, address))[1])
        assert link.startswith(SITE)
        return get(receiver, link.removeprefix(SITE))

    listed = post(sender, "/house-rules", text="[rounds]\nopen-engine-war = 4", name="Short nights").body.decode()
    offered = passed(re.search(r'href="(/links/house-rules/.*?)"', listed)[1])
    assert "Short nights" in offered.body.decode()
    drawn = get(sender, f"/draw?{offered.address.partition('?')[2]}").address
    mission = passed(drawn.replace("/mission", "/links/mission"))
    assert (mission.address, "Short nights" in mission.body.decode()) == (drawn, True)


@pytest.mark.parametrize("link", ["", "a mission", "https://club.example/#//elsewhere.example"])
def test_a_pasted_link_never_leads_out_of_the_app(phone, link):
    assert not get(phone, f"/phone/open?link={quote(link, safe='')}").address.startswith(("//", "http"))


def test_a_backup_brings_the_games_to_another_phone(new_phone):
    old, new = new_phone(), new_phone()
    game, replaced = start_game(old).address, start_game(new).address
    backup.restore(new, io.BytesIO(get(old, "/phone/backup").body), "a.backup")
    assert (get(new, game).address, get(new, game).status, get(new, replaced).status) == (game, 200, 404)


def _edited(good, folder, statement):
    (path := folder / "edited").write_bytes(gzip.decompress(good))
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)
    return gzip.compress(path.read_bytes())


def _of_a_server(_, folder):
    Database(folder / "server").close()
    return gzip.compress((folder / "server" / FILE_NAME).read_bytes())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good, _: b"", "not a whole backup"),
        (lambda good, _: b'{"format": "moderati"}', "not a whole backup"),
        (lambda good, _: good[:-20], "not a whole backup"),
        (lambda good, _: gzip.compress(gzip.decompress(good)[:5000]), "damaged"),
        (lambda good, folder: _edited(good, folder, "PRAGMA user_version=99"), "newer Moderati"),
        (_of_a_server, "a server's file"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(phone, tmp_path, spoil, cause):
    game = start_game(phone).address
    with pytest.raises(ModeratiError, match=f"bad.backup: .*{cause}"):
        backup.restore(phone, io.BytesIO(spoil(backup.make(phone), tmp_path)), "bad.backup")
    assert get(phone, game).status == 200


def test_a_backup_past_the_limit_is_refused(phone, monkeypatch):
    monkeypatch.setattr(backup, "MOST_BYTES", 1000)
    with pytest.raises(ModeratiError, match="limit"):
        backup.restore(phone, io.BytesIO(backup.make(phone)), "large.backup")


def test_a_refusal_is_the_apps_own_page_or_json(phone):
    error = NotSavedError("It is full.")
    page, tap = (asyncio.run(phone.refuse(Request("/", headers=each), error)) for each in (FORM, {}))
    assert (page.status, b"<h1>Not saved</h1>" in page.body, tap.body) == (507, True, b'{"error":"It is full."}')


def test_a_later_pack_is_unpacked_once_and_its_lack_is_told():
    unpacked = []
    finder = LaterPacks(["numpy", "networkx"], lambda name: name == "numpy" and not unpacked.append(name))
    for name in ("json", "numpy", "numpy"):
        finder.find_spec(name)
    assert unpacked == ["numpy"]
    with pytest.raises(NotDownloadedError):
        finder.find_spec("networkx")


def test_stop_ends_the_worker_in_mid_battle_and_the_next_job_begins():
    async def simulate():
        battles = []

        async def play(job, game):
            battles.append(asyncio.Future())
            return await battles[-1]

        queue = WorkerQueue(lambda _: None, play, lambda: battles[-1].done() or battles[-1].set_result(b""))
        queue.bounds = Bounds(games=2)
        first, second = (queue.ask(Job(seed=seed, rounds=1)) for seed in (1, 2))
        await asyncio.sleep(0)
        queue.stop(first.job.fingerprint)
        await asyncio.sleep(0)
        return first.done, first.results, second.begun, second.done

    assert asyncio.run(simulate()) == (True, [], True, False)
