from http.client import HTTPConnection

import pytest

from moderati.web.limits import Limits
from tests.support.serving import in_process, running


def relayed(address):
    return {"X-Forwarded-For": address, "X-Forwarded-Proto": "https"}


@pytest.mark.parametrize(("proxy", "believed"), [("127.0.0.1", True), ("192.0.2.1", False)])
def test_links_and_cookies_are_https_on_the_word_of_a_local_proxy_alone(tmp_path, proxy, believed):
    with in_process(tmp_path, address=proxy) as client:
        reply = client.get("/share", headers=relayed("192.0.2.7"))
    assert ('value="https://moderati.test"' in reply.text) == believed
    assert reply.headers["set-cookie"].endswith("; Secure") == believed


def test_each_visitor_behind_a_proxy_has_an_allowance_of_their_own(tmp_path):
    with in_process(tmp_path, Limits(requests_a_minute=1)) as client:
        visitors = ("192.0.2.7", "192.0.2.7", "192.0.2.8")
        assert [client.get("/share", headers=relayed(each)).status_code for each in visitors] == [200, 429, 200]


@pytest.mark.parametrize(("version", "status"), [("HTTP/1.1", 200), ("HTTP/1.0", 403)])
def test_a_proxy_that_adds_no_header_does_not_make_everyone_the_host(tmp_path, version, status):
    with running(tmp_path) as server:
        connection = HTTPConnection("127.0.0.1", server.port)
        connection._http_vsn_str = version
        connection.request("GET", "/share/lost")
        assert connection.getresponse().status == status
        connection.close()
