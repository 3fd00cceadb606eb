"""The stated limits, met by a server that has little memory to spare."""

import resource
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from hotfoot.web.limits import BURST, REQUESTS_A_SECOND, SOCKETS_A_SEAT, Limits, TooMany
from tests.web.harness import Server, heard

SPARE = 200 << 20
FIGHT = {"kind": "fight", "combatants": [{"id": "mei", "type": "pc"}, {"id": "lo", "type": "boss"}]}
LAUGHS = "kind: fight\na0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("capped") / "home", env={"MALLOC_ARENA_MAX": "1"})
    if sys.platform == "linux":
        data = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[5]) * resource.getpagesize()
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (data + SPARE, data + SPARE))
    yield server
    server.stop()


def posted(server, path, head, chunks=()):
    """The status of a request that no client library would send."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as line:
        start = f"POST {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {server.host}\r\n{head}\r\n\r\n"
        line.sendall(start.encode())
        for chunk in chunks:
            line.sendall(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        return int(line.recv(4096).split()[1])


@pytest.mark.parametrize("path", ["/api/encounters", "/api/import", "/api/campaigns", "/api/encounters/x/commands"])
def test_a_huge_body_is_refused_without_being_kept(capped, path):
    assert posted(capped, path, f"content-length: {10**12}") == 413
    assert posted(capped, path, "transfer-encoding: chunked", [b" " * (1 << 20)] * 260) == 413


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/campaigns", "[" * 60_000),
        ("/api/encounters", "[" * 200_000),
        ("/api/encounters", LAUGHS),
        ("/api/import", '{"hotfoot_export": 1, "steps": ' + "[" * 1_000_000),
        ("/api/import", '{"hotfoot_export": 1, "steps": [' + "[]," * 5_000_000 + "[]]}"),
        ("/api/import", "[" * 500_000),
        ("/api/import", '{"hotfoot_export": 1, "steps": [' + "é,a," * 3_000_000),
    ],
    ids=range(7),
)
def test_a_body_built_to_swell_is_refused(capped, path, body):
    assert capped.call("POST", path, capped.host, content=body).status_code in (413, 422)
    assert capped.create(FIGHT).view()["seq"] == 1


def test_a_seat_has_only_so_many_sockets_and_the_others_still_connect(capped):
    fight = capped.create(FIGHT)
    with ExitStack() as screens:
        for _ in range(SOCKETS_A_SEAT):
            heard(screens.enter_context(fight.live("spectator")))
        with pytest.raises(InvalidStatus):
            fight.live("spectator")
        with fight.live("mei") as player:
            assert heard(player)["seq"] == 1


def test_a_long_message_closes_the_socket(capped):
    with capped.create(FIGHT).live("mei") as player:
        heard(player)
        player.send("x" * 5000)
        with pytest.raises(ConnectionClosed):
            heard(player)


def test_a_seat_gets_a_burst_and_then_a_steady_rate():
    limits = Limits()

    def granted(token, now):
        for count in range(2 * BURST):
            try:
                limits.charge(token, now)
            except TooMany:
                return count
        return None

    assert granted("mei", 0) == pytest.approx(BURST, abs=1)
    assert granted("mei", 1) == pytest.approx(REQUESTS_A_SECOND, abs=1)
    assert granted("sol", 1) == pytest.approx(BURST, abs=1)


def test_a_seat_that_floods_is_told_to_wait_and_the_others_are_not(table):
    from starlette.testclient import TestClient

    from hotfoot.web.app import create_app
    from hotfoot.web.site import Site

    app = create_app(table, Site("http://localhost"))
    seats = table.seats(table.create(FIGHT, id_="yard"))
    app.state.context.limits.charge(seats["mei"], now=10**12)  # as if it had used up its share for a long while
    with TestClient(app, "http://localhost") as client:
        mei, gm = (
            client.get("/api/encounters/yard", headers={"authorization": f"Bearer {seats[s]}"}) for s in ("mei", "gm")
        )
    assert (mei.status_code, mei.headers["retry-after"], gm.status_code) == (429, "1", 200)
