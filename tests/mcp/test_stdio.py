"""`hotfoot mcp` as a host runs it."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from hotfoot.cli.embedded_server import EmbeddedServer
from hotfoot.cli.server_discovery import Address, announced, running
from tests.cli.processes import visit
from tests.mcp.host import CHASE, FIGHT, OPENING, after, connected, declaring, narrating, process


def test_every_game_is_played_to_its_end_across_a_restart(home, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = process(home, "--port", str(port), "--vault", str(tmp_path / "my vault"))
    with connected(server) as host:
        assert running(None) is None
        calls = [("roll_character", {"request_id": "r"}), ("start_skirmish", OPENING), ("declare_turn", declaring(1))]
        calls += [("narrate_turn", narrating(1)), ("start_chase", CHASE), ("start_fight", FIGHT)]
        replies = [host(tool, **arguments) for tool, arguments in calls]
        chase, fight = replies[-2:]
        calls.append(("act", after(fight, fight["moves"][0]["command"])))
        replies.append(host("act", **calls[-1][1]))

        assert set(fight["links"]) == {"mei", "spectator"}
        assert "Mei Ling" in visit(fight["links"]["spectator"])
        assert running(None) == Address(f"http://127.0.0.1:{port}", lan=False)
        url, _, token = fight["links"]["mei"].partition("/s/")
        httpx.post(
            f"{url}/api/encounters/{fight['encounter']}/commands",
            json={"request_id": "web", "command": {"type": "wait", "actor": "mei", "shots": 2}},
            headers={"Authorization": f"Bearer {token}"},
            trust_env=False,
        ).raise_for_status()
        news = host("catch_up", encounter=fight["encounter"], seq=2)
        assert (news["seq"], "Mei Ling waits" in news["happened"][0]) == (3, True)

    assert running(None) is None
    with pytest.raises(httpx.ConnectError):
        visit(fight["links"]["mei"])

    with connected(server, mode="legacy") as host:
        for (tool, arguments), first in zip(calls, replies, strict=True):
            again = host(tool, **arguments)
            again.pop("outdated", None)
            assert again == first
        assert "Mei Ling" in visit(fight["links"]["mei"])
        briefing = host("briefing")
        assert (briefing["playing"]["seq"], briefing["skirmish"]["turns_played"]) == (3, 1)
        host.play_out(briefing["playing"])
        assert host.play_out(chase)["outcome"] in ("escaped", "captured")
        assert host.finish_skirmish(turn=2)["status"] in ("survived", "dead")
        for about in ({"encounter": fight["encounter"]}, {"encounter": chase["encounter"]}, {}):
            verdict = host("verify", **about)
            assert (verdict["ok"], verdict["unchecked"]) == (True, [])
    assert list((tmp_path / "my vault/game/Expeditions").glob("*ember-pass.md"))


def test_a_running_server_is_used_and_a_busy_port_is_passed_over(home):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        own = EmbeddedServer(busy.getsockname()[1], None)
        with announced(Address("http://127.0.0.1:1", lan=False), None):
            assert own.url() == "http://127.0.0.1:1"
        try:
            with ThreadPoolExecutor() as calls:  # as a tool does, which is not the thread that closes it
                url = calls.submit(own.url).result()
            assert not url.endswith((":1", f":{busy.getsockname()[1]}"))
            assert visit(f"{own.url()}/healthz") == '{"ok":true}'
        finally:
            own.close()
    assert running(None) is None
