"""The organiser's pages on a phone with no server. The phone's Python is run here without a browser."""

import asyncio
import json
from contextlib import closing
from urllib.parse import urlencode

from moderati.site.phone.app import Phone
from moderati.site.phone.prepared import make_index
from moderati.site.phone.transport import Request
from moderati.ui.templating import environment
from tests.support.tournaments import form_of


def test_a_phone_alone_runs_a_round_and_offers_nothing_to_scan(tmp_path, monkeypatch):
    monkeypatch.setitem(environment().globals, "phone_alone", False)  # so that it is put back
    with closing(Phone(tmp_path, "https://club.example/#", make_index())) as phone:

        def fetch(address, kind="", body=""):
            headers = {"accept": "text/html", "content-type": f"application/{kind}"}
            reply = asyncio.run(phone.fetch(Request(address, "POST" if kind else "GET", headers, body.encode())))
            assert reply.status == 200, reply.body
            return reply

        made = fetch("/tournaments", "x-www-form-urlencoded", urlencode(form_of(["Ann", "Bo"], rounds="1")))
        base = made.address.removesuffix("/organise")
        pages = [made.body, fetch(f"{base}/tv").body]
        fetch(f"{base}/actions/pair", "json", json.dumps({"round": 1}))
        (table,) = phone.app.state.tournaments.latest()[0].current.tables
        result = {"round": 1, "players": table.players, "first": "20", "second": "5"}
        fetch(f"{base}/actions/result", "json", json.dumps(result))
        pages += [fetch(f"{base}/organise?tab={tab}").body for tab in ("players", "more", "standings")]
        assert "1–0–0" in pages[-1].decode()
        assert not any(b'class="qr"' in page or b"/organiser/" in page for page in pages)
