"""From a chase to a combat and back."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hotfoot.cli import run
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import GM, Seat
from hotfoot.table.log.verify import verify_encounter
from hotfoot.table.sequels import go_on
from hotfoot.table.table import open_table
from tests.games.chase.seated import Seated, move, scenario
from tests.games.combat.seated import ADA, BO, GHOUL, act, combat, fire

ROAD = [{"label": f"Mile {number}"} for number in range(9)]


@pytest.fixture
def caught(table):
    """Ada has fired once, lost 3 SAN and spent 5 Luck, and is grabbed at 2. Bo has run on to 4."""
    people = (
        ADA | {"side": "quarry", "luck": 50},
        BO | {"side": "quarry", "mov": 9},
        GHOUL | {"side": "pursuer", "mov": 10},
    )
    chase = Seated(table, scenario(*people, locations=ROAD, real_dice="everyone", name="The Docks", sight=2))
    chase.told({"type": "sanity", "actor_ids": ["ada"], "loss": "3/3"}, 10)
    chase.told(act("fire", "ada", "ghoul"), 55, "spend", 4)
    for who in ("bo", "bo", "ghoul", "ghoul"):
        chase.do(move(who))
    chase.told(act("melee", "ghoul", "ada", maneuver="grab", defense_kind="none"), 10)
    return chase


def following(scene, kind):
    return Seated(scene.table, go_on(scene.table, scene.id, GM, kind))


def numbers(scene):
    ada = scene.who("ada")
    return ada["hp"], ada["san"], ada["luck"], ada["weapons"][0]["ammo"], scene.who("ghoul")["hp"]


def test_a_chase_becomes_a_combat_and_then_a_chase_again(table, caught):
    seats, fight = table.seats(table.head(caught.id)), following(caught, "combat")
    assert (caught.view()["ended"], table.campaigns.get(caught.id).playing) == (True, fight.id)
    assert (table.seats(table.head(fight.id)), fight.view()["name"]) == (seats, "The Docks")
    assert (numbers(fight), fight.who("ada")["held_by"], fight.who("bo")["arrives_in"]) == (
        (12, 57, 45, 5, 56),
        "ghoul",
        2,
    )
    assert "Mile" not in json.dumps([fight.view("ada"), table.log(fight.id, Seat("ada"))])

    fight.told(act("melee", "ada", "ghoul", maneuver="break_free", defense_kind="none"), 10)
    fight.told(act("melee", "ghoul", "ada", defense_kind="none"), 40, 2)
    fight.do(act("flee"), "ada")
    again = following(fight, "chase")
    assert (numbers(again), [at["label"] for at in again.view()["locations"]]) == (
        (10, 57, 45, 5, 56),
        [f"Mile {n}" for n in range(2, 9)],
    )
    view = again.view()  # the first chase skipped the speed rolls, and so does this one
    assert [(who["id"], who["side"], who["position"]) for who in view["participants"]] == [
        ("ada", "quarry", 1),
        ("bo", "quarry", 1),
        ("ghoul", "pursuer", 0),
    ]
    sheet = table.campaigns.roster(caught.id).members["ada"].sheet
    assert (sheet["hp"], sheet["san"], sheet["luck"], sheet["weapons"][0]["ammo"]) == (10, 57, 45, 5)
    assert [verify_encounter(table, scene.id)["findings"] for scene in (caught, fight, again)] == [[]] * 3


def test_asking_twice_gives_one_combat_but_asking_after_an_undo_gives_another(table, caught):
    first = following(caught, "combat").id
    assert go_on(table, caught.id, GM, "Combat", expected_seq=2).encounter == first
    caught.do({"type": "undo"})
    assert following(caught, "combat").id != first


def test_a_grab_that_was_undone_is_no_hold(caught):
    caught.do({"type": "undo"})
    assert following(caught, "combat").who("ada")["held_by"] is None


def test_whoever_is_held_when_a_friend_flees_starts_the_chase_caught(table):
    fight = combat(
        table, ADA | {"held_by": "ghoul"}, BO, GHOUL, GHOUL | {"id": "zq", "hidden": True}, real_dice="nobody"
    )
    fight.do(act("flee", "bo"))
    chase = following(fight, "chase")
    assert ("captured" in chase.who("ada")["status"], len(chase.view("bo")["participants"])) == (True, 3)
    again = following(chase, "combat")
    assert (again.who("ada")["held_by"], again.who("zq")["status"]) == ("ghoul", ["hidden"])


def test_everybody_goes_on_to_the_chase_though_some_are_out_of_it(table):
    far, dying = BO | {"id": "cy", "arrives_in": 5}, BO | {"id": "di", "hp": 0, "hp_max": 9, "major_wound": True}
    foes = GHOUL, GHOUL | {"id": "coward"}, GHOUL | {"id": "zq", "hidden": True, "mov": 2}
    fight = combat(table, ADA | {"con": None}, far, dying, *foes, real_dice="nobody")
    fight.do(act("flee", "coward"))
    fight.do(act("flee"))
    chase = following(fight, "chase")
    assert {who["id"]: who["status"] for who in chase.view("ada")["participants"] if who["status"]} == {
        "cy": ["escaped"],
        "di": ["captured", "major_wound", "unconscious", "dying"],
        "coward": ["dropped_out"],
    }
    assert ("zq" in json.dumps(chase.view("ada")), chase.who("ada")["movement_actions"]) == (False, 1)
    chase.do(move("zq"))
    assert chase.who("zq", "ada")["position"] == 1


def test_a_combat_that_was_put_in_the_bin_does_not_stand_in_the_way_of_another(table, caught):
    first = following(caught, "combat").id
    table.bin.delete_encounter(first)
    assert following(caught, "combat").id == following(caught, "combat").id != first


def test_a_gun_reaches_somebody_who_is_a_round_away_and_a_fist_does_not(table):
    fight = combat(table, ADA, GHOUL | {"arrives_in": 1})
    assert fight.view("ada")["actions"][0]["label"] == "Fire at Ghoul with Revolver"
    assert fight.refused(act("melee", "ada", "ghoul")).code == "not_here"


def test_a_foe_who_flees_is_the_quarry_and_the_players_are_still_the_investigators_afterwards(table):
    fight = combat(table, real_dice="nobody")
    fight.do(act("flee", "ghoul"))
    chase = following(fight, "chase")
    assert (chase.who("ghoul")["side"], following(chase, "combat").who("ada")["side"]) == ("quarry", "investigators")


def test_a_refusal_leaves_the_encounter_running(table, caught):
    def refused(scene, kind, seat=GM, **more):
        before = scene.view(), len(table.listing())
        with pytest.raises(Refusal) as caught_:
            go_on(table, scene.id, seat, kind, **more)
        assert (scene.view(), len(table.listing())) == before
        return caught_.value.code

    assert [refused(caught, kind) for kind in ("chase", "fight", "brawl")] == ["bad_value"] * 3
    assert (refused(caught, "combat", Seat("ada")), refused(caught, "combat", expected_seq=1)) == ("gm_only", "stale")
    caught.do({"type": "check", "actor_ids": ["bo"], "skill": "Listen"})
    assert refused(caught, "combat") == "waiting"
    won = combat(table, ADA, GHOUL | {"hp": 1})
    won.told(fire(), 40, 5)
    assert refused(won, "chase") == "one_sided"


def test_a_kept_foe_stays_the_rosters_and_a_namesake_does_not_become_them(table, caught):
    with table.campaigns.changing(caught.id) as roster:
        roster.add("chase", {"id": "ghoul", "name": "Another ghoul", "player": False, "hp": 9})
    fight = following(caught, "combat")
    fight.told(act("fire", "ada", fight.who("ada")["held_by"], dive=False), 40, 5)
    assert table.campaigns.roster(caught.id).members["ghoul"].sheet["hp"] == 9


def test_a_shot_spends_the_rosters_ammunition_and_undoes_no_edit_to_its_weapons(table):
    fight = combat(table)
    with table.campaigns.changing(fight.id) as roster:
        roster.change("ada", {"weapons": [{"name": "Axe", "damage": "1D8"}, ADA["weapons"][0] | {"damage": "1D12"}]})
    fight.told(fire(), 90)

    def weapons():
        return [
            (each["name"], each["damage"], each.get("ammo"))
            for each in table.campaigns.roster(fight.id).members["ada"].sheet["weapons"]
        ]

    assert weapons() == [("Axe", "1D8", None), ("Revolver", "1D12", 5)]
    with table.campaigns.changing(fight.id) as roster:
        roster.heal("ada")
    assert weapons()[1] == ("Revolver", "1D12", 6)


def test_hotfoot_next_and_show(caught, capsys):
    assert run(["next", caught.id, "--kind", "combat", "--json"]) == 0
    created = json.loads(capsys.readouterr().out)
    assert (created["kind"], created["campaign"], "ada" in created["seats"]) == ("combat", caught.id, True)
    assert run(["show", created["id"]]) == 0
    shown = capsys.readouterr().out
    assert all(
        words in shown for words in ("HELD", "SAN 57", "Revolver 5 loaded", "2 rounds away", "Break free of Ghoul")
    )


def test_two_keepers_who_press_at_once_get_one_combat_in_either_database(either_database, table, caught):
    def press(_):
        with closing(open_table()) as own:
            return go_on(own, caught.id, GM, "combat").encounter

    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(press, range(2)))) == 1
    assert [row["ended"] for row in table.listing()] == [False, True]


def test_a_hidden_quarry_does_not_split_the_outcome_and_whoever_gave_up_stays_out(table):
    foes = GHOUL, GHOUL | {"id": "zq", "hidden": True}
    fight = combat(table, ADA | {"con": None}, BO, *foes, real_dice="nobody")
    fight.do(act("give_up", "bo"))
    fight.do(act("flee", "ghoul"))
    chase = following(fight, "chase")
    assert chase.do(act("give_up", "ghoul"))["outcome"] == "captured"
    again = following(chase, "combat")
    assert [again.who(id_)["status"] for id_ in ("ada", "bo", "ghoul", "zq")] == [
        [],
        ["gave_up"],
        [],
        ["hidden", "gave_up"],
    ]


def test_a_hidden_foe_can_give_chase_alone(table):
    fight = combat(table, ADA | {"con": None}, GHOUL | {"hidden": True}, real_dice="nobody")
    fight.do(act("flee"))
    assert [who["id"] for who in following(fight, "chase").view("ada")["participants"]] == ["ada"]
