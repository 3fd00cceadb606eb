"""Two servers that share nothing but a PostgreSQL, as on two machines."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.table.store.cluster import PASSWORD, Cluster
from tests.table.story import RUN, YARD, prevent
from tests.web.harness import Encounter, Server, heard


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as own:
        yield own


@pytest.fixture(scope="module")
def servers(cluster, tmp_path_factory):
    homes = [tmp_path_factory.mktemp("machine") / "home" for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        pair = list(pool.map(lambda home: Server(home, "serve", "--db", cluster.url), homes))
    yield pair
    for server in pair:
        server.stop()
        assert PASSWORD not in server.log.read_text() + json.dumps(server.announced)


def at_both(servers, scenario=YARD):
    first = servers[0].create(scenario)
    return first, Encounter(servers[1], first.id, first.seats)


def wound(points):
    return {"type": "correct", "actor": "sol", "wounds": points}


def test_clients_on_both_see_one_order_of_steps(servers):
    here, there = at_both(servers)

    def write(n):
        reply = (here, there)[n % 2].post("gm", wound(n + 1)).json()
        return {key: value for key, value in reply.items() if key != "events"}

    with here.live("gm") as first, there.live("gm") as second, ThreadPoolExecutor(6) as pool:
        assert heard(first) == heard(second)
        replies = sorted(pool.map(write, range(24)), key=lambda view: view["seq"])
        assert [view["seq"] for view in replies] == list(range(2, 26))
        assert [heard(first) for _ in replies] == [heard(second) for _ in replies] == replies


def test_of_two_racing_preventions_one_wins(servers, cluster):
    here, there = at_both(servers)
    here.post("mei", RUN)
    hold = cluster.holding("LOCK packed_steps IN EXCLUSIVE MODE")
    with here.live("gm") as first, there.live("gm") as second, ThreadPoolExecutor(2) as pool, hold as release:
        assert heard(first) == heard(second)
        racing = pool.submit(here.post, "gm", prevent("foe", 9)), pool.submit(there.post, "sol", prevent("sol", 9))
        release(once_waiting=2)  # both have judged the same step, and are about to write
        replies = [race.result() for race in racing]
        assert heard(first) == heard(second) == here.view()  # the loser's server had its own version ready
    assert sorted(reply.json().get("error", {}).get("code", "won") for reply in replies) == ["no_escape", "won"]
    assert here.view() == there.view()
    assert (here.combatant("foe")["shot"], here.combatant("sol")["shot"]) in [(8, 10), (11, 7)]


def test_a_request_repeated_at_the_other_server_acts_once(servers):
    here, there = at_both(servers)
    assert here.post("mei", RUN, request_id="tap").json() == there.post("mei", RUN, request_id="tap").json()
    assert there.view()["seq"] == 2


def test_a_released_seat_is_shut_out_and_the_table_moves_on_at_the_other_server(servers):
    here, there = at_both(servers)
    with there.live("mei") as mei, there.live("sol", screen=True) as sol:
        assert heard(mei)["seq"] == heard(sol)["seq"] == 1
        here.server.call("POST", f"/api/campaigns/{here.id}/seats/mei/release", here.seats["gm"])
        with pytest.raises(ConnectionClosed, match="4403"):
            heard(mei)
        here.server.call("POST", f"/api/encounters?campaign={here.id}", here.seats["gm"], json=YARD)
        assert heard(sol) == {"go": f"/campaigns/{here.id}?as=sol"}


def test_all_recover_from_a_database_crash_without_reconnecting(servers, cluster):
    here, there = at_both(servers)
    with here.live("gm") as first, there.live("sol") as second:
        here.post("gm", wound(1))
        assert [heard(socket)["seq"] for socket in (first, first, second, second)] == [1, 2, 1, 2]
        cluster.stop(crash=True)
        try:
            refusals = [fight.post("gm", wound(2), request_id="again") for fight in (here, there)]
        finally:
            cluster.start()
        assert {(r.status_code, r.json()["error"]["code"]) for r in refusals} == {(503, "database_unreachable")}
        assert there.post("gm", wound(2), request_id="again").json()["seq"] == 3
        assert here.post("gm", wound(3)).json()["seq"] == 4
        assert [heard(socket)["seq"] for socket in (first, first, second, second)] == [3, 4, 3, 4]


def test_a_step_whose_notice_was_missed_still_arrives(servers, cluster):
    here, there = at_both(servers)
    with there.live("gm") as socket:
        here.post("gm", wound(1))
        assert [heard(socket)["seq"] for _ in range(2)] == [1, 2]
        cluster.sql("ALTER TABLE packed_steps DISABLE TRIGGER announce")
        here.post("gm", wound(2))
        cluster.sql("ALTER TABLE packed_steps ENABLE TRIGGER announce")
        cluster.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'hotfoot'")
        assert heard(socket)["seq"] == 3


def test_a_locked_campaign_holds_up_no_other(servers, cluster):
    (locked, _), (free, _) = at_both(servers), at_both(servers)
    hold = f"SELECT 1 FROM campaigns WHERE id = '{locked.id}' FOR UPDATE"
    with ThreadPoolExecutor(1) as pool, cluster.holding(hold) as release:
        joining = pool.submit(locked.do, "add", combatant={"name": "Kit", "type": "pc"})
        assert free.post("mei", RUN).status_code == 200
        release(once_waiting=1)
        assert joining.result()["seq"] == 2
