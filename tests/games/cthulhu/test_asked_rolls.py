"""Checks and Sanity, which a chase and a combat both have."""

import pytest

from hotfoot.table.log.verify import verify_encounter
from tests.games.chase.seated import Seated, scenario
from tests.games.combat.seated import ADA, BO, GHOUL, combat, said


@pytest.fixture(params=["chase", "combat"])
def start(request, table):
    def started(ada=(), real_dice="everyone"):
        people = ADA | dict(ada), BO, GHOUL
        if request.param == "combat":
            return combat(table, *people, real_dice=real_dice)
        sided = [who | {"side": "quarry" if who.get("player") else "pursuer"} for who in people]
        return Seated(table, scenario(*sided, real_dice=real_dice))

    return started


def sanity(loss, *ids):
    return {"type": "sanity", "actor_ids": list(ids or ["ada"]), "loss": loss}


def test_san_60_rolls_100_on_1_1d6_and_loses_6_and_an_int_roll_follows(start):
    scene = start()
    scene.do(sanity("1 / 1d6"))
    assert "roll INT 70" in scene.answer("00", "ada")["prompt"]["text"]
    scene.answer(70, "ada")
    assert "Ada has a bout of madness" in said(scene.answer(2, "ada"))
    assert (scene.who("ada")["san"], scene.who("ada")["bout"]) == (54, 2)
    scene.do({"type": "begin_round"})
    assert scene.do({"type": "begin_round"})["participants"][0]["status"] == []


@pytest.mark.parametrize(("rolls", "san"), [([60], 59), ([61, 4], 56), ([61, 5, 71], 55)])
def test_a_sanity_roll_takes_no_luck(start, rolls, san):
    scene = start({"luck": 99})
    scene.told(sanity("1/1D6"), *rolls)
    assert (scene.who("ada")["san"], scene.who("ada")["status"], "san" in scene.who("ada", "bo")) == (san, [], False)


def test_a_fifth_in_one_day_is_indefinite_insanity_and_0_is_permanent(start, table):
    scene = start()
    for _ in range(2):
        scene.told(sanity("4/4"), 30)
    scene.do({"type": "new_day"})
    for _ in range(2):
        scene.told(sanity("4/4"), 30)
    assert said(scene.told(sanity("2/2"), 30))[-1] == "Ada loses 2 Sanity: 42 left"
    assert said(scene.told(sanity("1/1"), 30))[-1] == "Ada loses 1 Sanity: 41 left, indefinitely insane"
    assert said(scene.told(sanity("99/99"), 30))[-1] == "Ada loses 41 Sanity: 0 left, permanently insane"
    sheet = table.campaigns.roster(scene.id).members["ada"].sheet
    assert (sheet["san"], sheet["san_lost_today"], sheet["insane"]) == (0, 52, True)
    scene.do({"type": "undo"})
    assert table.campaigns.roster(scene.id).members["ada"].sheet["san"] == 41


def test_everybody_is_asked_at_once_and_answers_in_any_order(start, table):
    scene = start({"luck": 99}, "players")
    scene.do({"type": "check", "actor_ids": ["ada", "bo", "ghoul"], "skill": "spot hidden", "difficulty": "Hard"})
    prompts = {seat: scene.view(seat)["prompt"] for seat in ("ada", "bo", "spectator")}
    assert [prompts[seat]["for"] for seat in prompts] == ["ada", "bo", "ada"]

    def answer(seat, value, prompt=None):
        return {"type": "answer", "prompt": (prompt or prompts[seat])["id"], "value": value}

    assert scene.refused(answer("ada", 1), "bo").code == "not_your_prompt"
    assert "text" not in scene.do(answer("bo", 12), "bo")["prompt"]
    assert scene.refused(answer("bo", 1), "bo").code == "wrong_prompt"
    luck = scene.do(answer("ada", 20), "ada")["prompt"]
    result = scene.do(answer("ada", "spend", luck), "ada")
    assert [(each["actor_id"], each["passed"]) for each in result["events"][2:]] == [("ada", True), ("bo", True)]
    assert (scene.who("ada")["luck"], verify_encounter(table, scene.id)["findings"]) == (91, [])
    assert scene.do({"type": "undo"})["prompt"] is None


def test_with_dice_on_screen_a_player_taps_to_roll_unless_the_keeper_rolls_for_them(start):
    scene = start(real_dice="nobody")
    ask = {"type": "check", "actor_ids": ["ada"], "skill": "Library Use"}
    assert scene.do(ask)["prompt"]["options"] == [{"value": "roll", "label": "Roll: 20% to pass"}]
    assert scene.answer("roll", "ada")["events"][1]["target"] == 20
    assert scene.told(ask | {"ask_players": False})["events"][1]["skill"] == "Library Use"


def test_what_cannot_be_asked(start):
    scene, check = start(), {"type": "check", "actor_ids": ["ada"], "skill": "Zymurgy"}
    assert "Ghoul's sheet has no SAN" in scene.refused(sanity("0/1", "ada", "ghoul")).message
    assert scene.refused(sanity("0/1"), "ada").code == "gm_only"
    assert scene.refused(check).code == "unknown_skill"
    assert scene.refused(check | {"target": 500}, "ai").code == "gm_only"
    assert "roll Zymurgy 5." in scene.do(check | {"target": 5})["prompt"]["text"]
