import pytest
from playwright.sync_api import expect

from hotfoot.web.server import listen
from hotfoot.web.site import public_url
from tests.table.story import refused
from tests.web.harness import PHONE, Server
from tests.web.proxy import https_proxy

NAME = "games.localhost"  # browsers take any such name for loopback, and ask no DNS


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with https_proxy(tmp_path_factory.mktemp("proxy")) as running:
        running.host = f"{NAME}:{running.server_address[1]}"
        running.url = f"https://{running.host}"
        yield running


@pytest.fixture(scope="module")
def server(proxy, tmp_path_factory):
    behind = Server(tmp_path_factory.mktemp("behind") / "home", "serve", "--url", f"{proxy.url.upper()}/")
    proxy.behind = behind.port
    yield behind
    behind.stop()


@pytest.mark.parametrize("replaces_host", [False, True])
def test_a_remote_player_plays_over_https(proxy, fight, sit, replaces_host):
    proxy.replaces_host = replaces_host
    phone = sit(f"{proxy.url}/s/{fight.seats['mei']}", PHONE, ignore_https_errors=True)
    assert phone.url == f"{proxy.url}/encounters/{fight.id}?as=mei"
    assert [(cookie["secure"], cookie["httpOnly"]) for cookie in phone.context.cookies()] == [(True, True)]
    phone.get_by_role("button", name="Cheese It").tap()
    expect(phone.locator("body")).to_have_attribute("data-seq", "2")
    fight.do("wait", actor="razor", shots=1)
    expect(phone.locator("body")).to_have_attribute("data-seq", "3")


def test_links_and_redirects_name_the_proxy(proxy, server, fight):
    assert server.announced["links"]["host"] == f"{proxy.url}/s/{server.host}"
    seats = server.call("GET", f"/encounters/{fight.id}/panels/seats", fight.seats["gm"]).text
    assert f"{proxy.url}/s/{fight.seats['mei']}" in seats
    assert "127.0.0.1" not in seats
    assert server.call("GET", f"{fight.path}/").headers["location"] == proxy.url + fight.path


def test_only_the_proxys_name_and_origin_are_let_in(proxy, server, fight):
    def status(host, origin):
        return server.call("GET", fight.path, fight.seats["gm"], {"host": host, "origin": origin}).status_code

    assert status(proxy.host, proxy.url) == status(NAME, proxy.url) == 200
    assert status("elsewhere.example", proxy.url) == 403
    for origin in (f"http://{proxy.host}", f"https://{NAME}", "https://elsewhere.example", "null"):
        assert status(proxy.host, origin) == 403


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("https://würfel.example:8443", "https://xn--wrfel-kva.example:8443"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_address_is_read_as_a_browser_writes_it(typed, read):
    assert public_url(typed) == read


@pytest.mark.parametrize(
    "url", ["", "a.example", "ftp://a.example", "https://", "https://a.example/x", "https://a:x", "https://u@a b"]
)
def test_an_address_that_could_not_work_is_refused(url):
    assert refused(listen, 0, url=url) == "bad_url"


def test_the_address_to_listen_on():
    server = listen(0, bind=" LocalHost ", url="https://games.example.org")
    with server.listener:
        assert server.local_url == "http://{}:{}".format(*server.listener.getsockname())
        assert not server.site.lan
    assert refused(listen, 0, bind="games.example.org") == "bad_address"
    assert refused(listen, 0, lan=True, bind="127.0.0.1") == "usage"
