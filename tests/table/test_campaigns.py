"""A roster from one encounter to the next, and who holds its seats."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM, Seat
from hotfoot.table import roster as rosters
from tests.games.fight.bout import one, scenario
from tests.table.story import END, MEI, RUN, UNDO, YARD, refused

pytestmark = pytest.mark.usefixtures("either_database")

REMATCH = scenario({"id": "mei", "type": "pc"}, one("brute", "boss", 3))


def sheet(table, who="mei"):
    return table.campaigns.roster("yard").find(who).sheet


def correct(table, encounter="yard", **numbers):
    table.do(encounter, GM, {"type": "correct", "actor": "mei", **numbers})


@pytest.fixture
def yard(table):
    table.create(YARD, id_="yard")
    return table


def test_the_heroes_of_a_lone_encounter_are_its_roster(yard):
    assert list(yard.campaigns.roster("yard").members) == ["mei", "sol"]


def test_wounds_fortune_and_marks_carry_over_but_an_escape_does_not(yard):
    correct(yard, wounds=27, fortune=1, marks=2)
    yard.do("yard", GM, {"type": "death_check", "actor": "mei", "swerve": 9})
    yard.do("yard", GM, RUN)
    yard.do("yard", GM, END)
    mei = yard.create(REMATCH, campaign="yard").state.find("mei")
    assert (mei.wounds, mei.fortune, mei.marks, mei.impairment, mei.status) == (27, 1, 2, 1, [])


def test_an_undo_takes_a_wound_off_the_roster(yard):
    correct(yard, wounds=9)
    assert sheet(yard)["wounds"] == 9
    yard.do("yard", GM, UNDO)
    assert sheet(yard)["wounds"] == 0


def test_a_full_heal_lasts_and_leaves_the_encounter_as_it_was(yard):
    fresh = dict(sheet(yard))
    correct(yard, wounds=30, fortune=0, marks=1)
    with yard.campaigns.changing("yard") as roster:
        roster.heal()
    assert sheet(yard) == fresh
    assert yard.head("yard").state.find("mei").wounds == 30
    assert yard.create(REMATCH, campaign="yard").state.find("mei").wounds == 0


def test_an_edit_in_mid_fight_reaches_the_roster(yard):
    correct(yard, attack=17)
    assert sheet(yard)["attack"] == 17


def test_a_seat_is_the_same_in_the_next_encounter(yard):
    assert yard.seats(yard.create(REMATCH, campaign="yard"))["mei"] == yard.seats(yard.head("yard"))["mei"]


def test_a_player_whose_id_a_foe_has_only_watches(yard):
    snapshot = yard.create(scenario(one("mei", "pc", 3), one("sol", "boss", 9, wounds=17)), campaign="yard")
    assert snapshot.view(Seat("sol")) == snapshot.view(Seat("spectator"))
    assert (
        refused(yard.do, snapshot.encounter, Seat("sol"), {"type": "wait", "actor": "sol", "shots": 1}) == "spectator"
    )


def test_of_many_who_claim_at_once_one_gets_the_seat(yard):
    def claim(_):
        with suppress(Refusal):
            return yard.campaigns.claim("yard", "mei")

    with ThreadPoolExecutor(6) as pool:
        assert len([grant for grant in pool.map(claim, range(6)) if grant]) == 1


def test_a_released_seat_has_a_new_token_and_can_be_claimed_again(yard):
    first = yard.campaigns.claim("yard", "mei")
    yard.campaigns.release("yard", "mei")
    assert yard.store.grants([first.token]) == []
    assert yard.campaigns.claim("yard", "mei").token != first.token


@pytest.mark.parametrize("who", ["foe", "gm", "ai", "join", "nobody"])
def test_only_a_player_character_can_be_claimed(yard, who):
    assert refused(yard.campaigns.claim, "yard", who) == "unknown_character"


def test_a_namesake_does_not_inherit_a_removed_characters_seat(yard):
    token = yard.store.seats("yard")["mei"]
    with yard.campaigns.changing("yard") as roster:
        roster.remove("mei")
        assert roster.add("fight", {"name": "Mei", "type": "pc"}).id == "mei-2"
    assert yard.store.grants([token]) == []


def test_a_refused_change_leaves_the_whole_roster_as_it_was(yard, monkeypatch):
    monkeypatch.setattr(rosters, "MAX_CHARACTERS", 3)

    def add_two():
        with yard.campaigns.changing("yard") as roster:
            for name in ("Kit", "Bo"):
                roster.add("fight", {"name": name, "type": "pc"})

    assert refused(add_two) == "roster_full"
    assert list(yard.campaigns.roster("yard").members) == ["mei", "sol"]


def test_an_unknown_campaign_gets_no_encounter(table):
    assert refused(table.add, [table.create(YARD).step], campaign="nowhere") == "unknown_campaign"
    assert len(table.listing()) == 1


def test_a_chases_injuries_go_back_to_the_roster(yard):
    with yard.campaigns.changing("yard") as roster:
        roster.add("chase", {"name": "Ida", "hp": 11, "luck": 50, "skills": {"Climb": 60}})
    people = [{"id": "ida", "side": "quarry"}, {"name": "Ghoul", "side": "pursuer"}]
    chase = {"kind": "chase", "participants": people, "terrain": "woods", "speed_roll": False}
    first = yard.create(chase, campaign="yard").encounter
    yard.do(first, GM, {"type": "correct", "actor_id": "ida", "hp": 4})
    ida = yard.create(chase, campaign="yard").state.participants["ida"]
    assert (ida.hp, ida.hp_max, ida.own("Climb")) == (4, 11, 60)
    assert "Ida" in json.dumps(yard.head(first).view(MEI))
