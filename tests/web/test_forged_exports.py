"""An export is a file that anybody can edit. Importing one gives no more than a scenario could."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.table.store.tampering import tamper_at
from tests.table.story import YARD
from tests.web.harness import Encounter

CHASE = {
    "kind": "chase",
    "participants": [{"id": "mei", "side": "quarry", "player": True}, {"id": "hound", "side": "pursuer"}],
    "terrain": "docks",
    "length": 8,
    "speed_roll": False,
}


def exported(server, written=YARD, rules=1):
    encounter = server.create(written)
    encounter.do("end")
    document = server.call("GET", f"{encounter.path}/export", encounter.seats["gm"]).json()
    for step in document["steps"]:
        step["rules"] = rules
    return encounter, document


def bring_in(encounter, document):
    return encounter.server.call("POST", f"/api/import?campaign={encounter.id}", encounter.seats["gm"], json=document)


@pytest.mark.parametrize("written", [YARD, CHASE])
@pytest.mark.parametrize("id_", ["host", "gm", "ai", "join", "spectator", "Host", "a/b", " mei", ""])
def test_an_id_that_no_scenario_could_have_is_refused(server, written, id_):
    encounter, document = exported(server, written)
    reply = bring_in(encounter, json.loads(json.dumps(document).replace('"mei"', json.dumps(id_))))
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, "bad_export")


@pytest.mark.parametrize("seq", [1, 2])
@pytest.mark.parametrize(
    "change",
    [
        {"wounds": -1},
        {"wounds": 1000},
        {"attack": 100},
        {"name": "two\nlines"},
        {"id": "SOL"},
        {"hidden": True},
        {"count": 3},
        {"status": ["cheesing_it"]},
        {"weapons": [{"name": "Gun", "damage": 9, "mook_bonus": 0}] * 2},
    ],
)
def test_every_state_gets_a_scenarios_checks_since_an_undo_can_go_back_to_it(server, seq, change):
    encounter, document = exported(server)
    document["steps"][seq - 1]["state"]["combatants"][0] |= change
    assert "no scenario could have" in bring_in(encounter, document).json()["error"]["message"]


@pytest.mark.parametrize("change", [{"at": "yesterday"}, {"undo_to": 7}, {"events": [{"type": "went_out"}]}])
def test_a_step_that_would_break_a_later_page_is_refused(server, change):
    encounter, document = exported(server)
    document["steps"][-1] |= change
    assert bring_in(encounter, document).json()["error"]["code"] == "bad_export"


def test_rules_that_never_existed_are_refused(server):
    encounter, document = exported(server, rules=99)
    reply = bring_in(encounter, document)
    assert (reply.status_code, "version 99" in reply.json()["error"]["message"]) == (422, True)


@pytest.mark.parametrize(("wounds", "checked"), [(0, True), (5, False)])
def test_the_verdict_says_checked_only_of_what_was_run_again(server, wounds, checked):
    encounter, document = exported(server)
    for step in document["steps"]:
        step["state"]["combatants"][0]["wounds"] = wounds
    id_ = bring_in(encounter, document).json()["id"]
    verdict = server.call("GET", f"/encounters/{id_}/panels/verdict", encounter.seats["mei"]).text
    assert ("checks out" in verdict, "Only part" in verdict) == (checked, not checked)


@pytest.mark.parametrize("id_", ["host", "gm", "ai"])
def test_such_a_seat_is_harmless_in_a_database_that_has_one(server, id_):
    fight, other = server.create(YARD), server.create(YARD)
    token = f"planted-{fight.id}"
    with closing(sqlite3.connect(server.home / "hotfoot.sqlite3", isolation_level=None)) as database:
        renamed = {"old": '"mei"', "new": f'"{id_}"', "id": id_, "it": fight.id}
        tamper_at(server, "UPDATE steps SET state = replace(state, :old, :new) WHERE encounter = :it", renamed)
        database.execute(
            "UPDATE characters SET id = :id, sheet = replace(sheet, :old, :new), numbers = replace(numbers, :old, :new)"
            " WHERE campaign = :it AND id = 'mei'",
            renamed,
        )
        database.execute("INSERT INTO seats VALUES (?, ?, 'host')", (token, fight.id))
    for path in ("/api/campaigns", f"/api/campaigns/{other.id}", other.path, fight.path):
        assert server.call("GET", path, token).status_code == 401
    assert server.call("GET", f"/s/{token}").status_code == 403

    campaign = f"/api/campaigns/{fight.id}"
    seats = server.call("GET", campaign, fight.seats["gm"]).json()["seats"]
    assert "host" not in seats
    assert server.call("POST", f"{campaign}/seats/host/release", seats["gm"]).status_code == 404
    assert server.call("POST", f"{campaign}/claim", seats["join"], json={"character": id_}).status_code == 404
    assert f"claim-{id_}" not in server.call("GET", f"/campaigns/{fight.id}/join", seats["join"]).text
    assert server.call("GET", f"/campaigns/{fight.id}", seats["gm"]).status_code == 200
    Encounter(server, fight.id, seats).do("edit", actor=id_, wounds=3)  # the game master runs them
    assert server.call("DELETE", f"{campaign}/characters/{id_}", seats["gm"]).json()["seats"] == seats
