import json

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from tests.games.chase.seated import ADA, HOUND, Seated, move, scenario

DRIVERS = (ADA | {"vehicle": "car_standard"}, HOUND | {"vehicle": "car_standard"})
SEEN = [{"label": "Quay"}, {}, {}, {"hazard": {"hazard_id": "Oil"}}]
NASTY = {"label": "Crypt", "hazard": {"hazard_id": "Pit", "skill": "Occult"}}
BEYOND = [[{}], [NASTY] * 9, [{"barrier": {"hp": 9}}, {}], [{"label": "escape"}, {}, {}], [{}] * 30]
TRIES = [
    *(move("ada", "pedal_to_the_metal", locations=count) for count in range(2, 6)),
    {"type": "sudden_hazard", "caller": "players"},
    {"type": "sudden_hazard", "caller": "players", "position": 6},
    {"type": "edit_location", "position": 6, "location": {}},
    {"type": "correct", "actor_id": "ada", "position": 6},
    {"type": "random_hazard", "position": 6},
    {"type": "conceal"},
]


def foggy(table, beyond):
    return Seated(table, scenario(*DRIVERS, locations=SEEN + beyond, sight=1))


def attempt(call, *arguments):
    try:
        return call(*arguments)
    except Refusal as refusal:
        return refusal.as_json()


def all_that_is_shown(table, chase, seat):
    odds = [attempt(table.odds, chase.id, Seat(seat), command) for command in TRIES]
    refusals = [chase.refused(command, seat).message for command in TRIES[5:]]
    log = [entry["events"] for entry in table.log(chase.id, Seat(seat))]
    return chase.view(seat) | {"id": None, "dice": None}, odds, refusals, log


@pytest.mark.parametrize("seat", ["ada", "spectator"])
def test_roads_that_differ_only_out_of_sight_look_the_same(table, seat):
    shown = []
    for beyond in BEYOND:
        chase = foggy(table, beyond)
        chase.do({"type": "edit_location", "position": 4, "location": beyond[0]})
        chase.do({"type": "extend_road", "locations": beyond})
        chase.do({"type": "random_hazard"})
        shown.append(all_that_is_shown(table, chase, seat))
    assert all(each == shown[0] for each in shown)
    assert (len(shown[0][0]["locations"]), shown[0][0]["concealed"]) == (4, True)


def test_the_keeper_gets_the_true_odds_and_a_player_is_told_that_they_drive_blind(table):
    chase = foggy(table, [{"hazard": {"difficulty": "hard"}}, {}])
    keepers, players = (table.odds(chase.id, Seat(seat), TRIES[0]) for seat in ("gm", "ada"))
    assert ("Hard" in keepers["lines"][0], keepers["chance"] > 0) == (True, True)
    assert (players["chance"], players["lines"][1:]) == (None, ["Runs blind into 1 location"])


def test_a_driver_pulls_up_short_of_a_concealed_hazard_that_they_have_no_number_for(table):
    chase = Seated(table, scenario(*DRIVERS, locations=[{}] * 5 + [NASTY, {}], sight=1))
    view = chase.do(TRIES[3], "ada")
    assert (chase.who("ada")["position"], view["locations"][-1]["label"]) == (4, "Crypt")


def test_the_road_comes_into_sight_as_the_leader_moves_and_goes_again_on_undo(table):
    chase = Seated(table, scenario(locations=[{}, {}, {}, {"label": "Mews"}, {"label": "Crypt"}, {}], sight=1))
    assert chase.do(move("ada"), "ada")["locations"][-1]["label"] == "Crypt"
    chase.do({"type": "undo"})
    assert "Crypt" not in json.dumps(chase.view("ada"))
    assert "Mews" not in json.dumps(table.log(chase.id, Seat("ada")))
    chase.do({"type": "conceal"})
    assert (len(chase.view("ada")["locations"]), chase.view("ada")["concealed"]) == (6, False)


@pytest.mark.parametrize("change", [{"type": "extend_road"}, {"type": "choose_route", "actor_id": "ada"}])
def test_somebody_who_has_escaped_does_not_give_away_a_new_road(table, change):
    chase = Seated(table, scenario(ADA, ADA | {"id": "bo"}, HOUND, sight=1))
    chase.do({"type": "correct", "actor_id": "bo", "position": 7})
    assert not chase.view("ada")["concealed"]
    chase.do(change | {"locations": [{}, NASTY, NASTY]})
    assert "Crypt" not in json.dumps([chase.view("ada"), table.log(chase.id, Seat("ada"))])
    assert chase.who("bo", "ada")["position"] is None


def test_a_hazard_that_falls_out_of_sight_is_not_placed_for_the_players(table):
    chase = foggy(table, [{}] * 4)
    chase.do({"type": "sudden_hazard", "caller": "keeper", "position": 6, "hazard": {"hazard_id": "Pit"}})
    called, roll = table.log(chase.id, Seat("ada"))[-1]["events"]
    assert (called["type"], roll["type"], "position" in called) == ("sudden_hazard", "check", False)
    assert chase.view()["locations"][6]["hazard"]["hazard_id"] == "Pit"
