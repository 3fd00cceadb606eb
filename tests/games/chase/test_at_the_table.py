import pytest

from hotfoot.core.seat import Seat
from hotfoot.games.chase.game import GAME as CHASE
from hotfoot.table.importing import start
from hotfoot.table.log.verify import verify_encounter
from tests.games.chase.seated import ADA, HOUND, Seated, move, sample, scenario

REAL_DICE = {"type": "set_habits", "actor_id": "ada", "real_dice": True}


def road(**obstacles):
    """With something just ahead of the quarry."""
    return [{}, {}, {}, obstacles, {}, {"label": "Ferry"}]


def labels(view):
    return [action["label"] for action in view["actions"]]


@pytest.mark.parametrize("name", ["foot", "car"])
def test_an_ai_finishes_a_sample_from_its_view_alone(table, name):
    chase = Seated(table, start(table, sample(name), "sample.yaml"))
    assert chase.play("ai")["outcome"] in ("escaped", "captured", "split")
    chase.do({"type": "end"}, "ai")
    assert verify_encounter(table, chase.id)["findings"] == []


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (REAL_DICE, "no_typed_dice"),
        (move("hound"), "not_your_turn"),
        ({"type": "begin_round"}, "round_not_over"),
        ({"type": "correct", "actor_id": "ada", "hp": 1}, "gm_only"),
        ({"type": "edit_location", "position": 3, "location": {}}, "gm_only"),
        ({"type": "extend_road", "terrain": "woods"}, "gm_only"),
        ({"type": "conclude", "outcome": "captured"}, "gm_only"),
    ],
)
def test_an_ai_has_a_narrower_seat_than_the_keeper(table, command, code):
    chase = Seated(table, scenario())
    assert chase.refused(command, "ai").code == code
    assert chase.do(command)["seq"] == 2


def test_running_it_anyway_goes_straight_to_round_1(table):
    chase = Seated(table, scenario(ADA | {"mov": 9}, HOUND, speed_roll=True, gap=1))
    assert (chase.view()["outcome"], labels(chase.view()), labels(chase.view("ada"))) == (
        "escaped",
        ["Run it anyway"],
        [],
    )
    view = chase.do({"type": "run_anyway"})
    assert (view["outcome"], view["round"], view["up"]) == (None, 1, "ada")
    assert [(who["position"], who["movement_actions"]) for who in view["participants"]] == [(1, 2), (0, 1)]


def test_a_road_too_short_to_spread_out_on_can_be_extended(table):
    fast, faster = ADA | {"mov": 9}, ADA | {"id": "bo", "mov": 18}
    chase = Seated(table, scenario(fast, faster, HOUND, speed_roll=True, options={"placement": "staggered"}))
    assert "Cut to the chase" not in labels(chase.do({"type": "run_anyway"}))
    assert labels(chase.do({"type": "extend_road", "terrain": "woods", "length": 8}))[0] == "Cut to the chase"
    assert chase.play(steps=2)["round"] == 1


def test_a_player_types_a_roll_and_buys_it_with_luck(table):
    chase = Seated(table, scenario(ADA | {"luck": 40}, HOUND, locations=road(hazard={"hazard_id": "Ditch"})))
    chase.do(REAL_DICE, "ada")
    assert chase.do(move("ada"), "ada")["prompt"]["text"] == "Ada: roll DEX 70. What do you get?"
    assert chase.answer(82, "ada")["prompt"]["options"][1]["label"] == "Spend 12 of 40 Luck"
    told = [(event["text"], event["math"]) for event in chase.answer("spend", "ada")["events"]]
    assert told == [
        ("Ada clears the ditch, and reaches open ground", ""),
        ("Ada: 82 less 12 Luck, a Regular success", "DEX 70 [typed]"),
    ]
    assert chase.who("ada")["luck"] == 28


def test_a_pursuer_who_catches_up_is_shown_the_grab_and_the_defender_their_chances(table):
    chase = Seated(table, scenario(ADA, HOUND | {"dex": 90, "mov": 9}, gap=1))
    grab = chase.do(move("hound"))["actions"][0]
    assert (grab["label"], grab["cost"], grab["percent"]) == ("Grab Ada", 1, "19%")
    chase.do(grab["command"])
    dodge = chase.view("ada")["prompt"]["options"][0]
    assert dodge["label"] == "Dodge: 81% to avoid it"
    # Brawl 25 each: she wins by a higher level, .01 * .99 + .04 * .95 + .07 * .88 + .13 * .75.
    assert chase.view("ada")["prompt"]["options"][1]["label"] == "Fight back: 77% to avoid it, 20.7% to hit back"


def test_a_shot_on_the_move_is_still_offered_after_the_last_action(table):
    chase = Seated(table, scenario(ADA | {"skills": {"Handgun": 50}}, HOUND))
    view = chase.do(move("ada"), "ada")
    assert (view["up"], labels(view)[-1]) == ("hound", "Fire at Hound")
    chase.do(move("hound"))
    assert "Fire at Hound" not in labels(chase.view("ada"))


@pytest.mark.parametrize(
    "obstacles",
    [{"hazard": {"skill": "Occult"}}, {"barrier": {"skill": "Occult"}}, {"hazard": {"skill": "Occult"}, "barrier": {}}],
)
@pytest.mark.parametrize("keeper", ["gm", "ai"])
def test_a_skill_that_the_mover_lacks_is_explained_and_can_be_got_round(table, obstacles, keeper):
    chase = Seated(table, scenario(ADA, HOUND, locations=road(**obstacles)))
    assert (
        chase.view("ada")["held_up"]["why"]
        == "The way ahead takes Occult, which Ada lacks. Ask the Keeper what to roll."
    )
    assert not any("instead" in label for label in labels(chase.view("ada")))
    offer = chase.view(keeper)["actions"][0]
    assert (offer["label"].endswith("with DEX instead"), offer["percent"]) == (True, "70%")
    assert chase.do(offer["command"], keeper)["events"][1]["math"] == "DEX 70"


def test_a_player_sees_their_own_numbers_and_only_the_track_of_others(table):
    chase = Seated(table, scenario(ADA, HOUND | {"hp": 77, "skills": {"Occult": 66}}))
    assert chase.who("ada", "ada")["hp"] == 10
    chase.do({"type": "correct", "actor_id": "hound", "hp": 71})
    hound = chase.who("hound", "ada")
    assert (hound["condition"], hound["movement_actions"], "hp" in hound, "skills" in hound) == (
        "hurt",
        1,
        False,
        False,
    )
    assert table.head(chase.id).result(Seat("ada"))["events"] == [
        {"type": "corrected", "text": "The Keeper corrects Hound's hit points", "math": "", "tone": "plain"}
    ]


def test_extending_moves_the_escape_and_forking_replaces_the_road_ahead(table):
    chase = Seated(table, scenario(locations=road()))
    longer = chase.do({"type": "extend_road", "terrain": "Docks", "length": 3})["locations"]
    assert (len(longer), longer[-1]["label"], [each["escape"] for each in longer].count(True)) == (9, "Ferry", 1)
    forked = chase.do({"type": "choose_route", "actor_id": "ada", "terrain": "woods", "length": 2})["locations"]
    assert (len(forked), forked[:3], forked[-1]["hazard"]) == (5, longer[:3], None)
    assert chase.refused({"type": "extend_road", "terrain": "wods"}).message.endswith("Did you mean 'woods'?")
    assert chase.refused({"type": "choose_route", "actor_id": "ada"}).code == "missing_key"


def test_injuries_and_luck_go_back_to_the_roster_but_the_car_does_not(table):
    imported = {"name": "Ada Lowe", "dex": 70, "con": None, "mov": 7, "hp": 12, "build": 1, "luck": 50, "skills": {}}
    campaign = table.campaigns.create("Tuesdays").id
    with table.campaigns.changing(campaign) as roster:
        assert roster.add("chase", imported).has_seat
    driver = {"id": "ada-lowe", "side": "quarry", "vehicle": "sports_car"}
    chase = Seated(table, scenario(driver, HOUND), campaign=campaign)
    chase.do({"type": "correct", "actor_id": "ada-lowe", "hp": 5, "luck": 31, "major_wound": True, "build": 3})
    sheet = table.campaigns.roster(campaign).find("ada-lowe").sheet
    assert [sheet[key] for key in ("hp", "hp_max", "luck", "major_wound", "build", "mov")] == [5, 12, 31, True, 1, 7]
    again = Seated(table, scenario({"id": "ada-lowe", "side": "quarry"}, HOUND), campaign=campaign).who("ada-lowe")
    assert (again["hp"], again["luck"], again["status"], again["mov_adjusted"]) == (5, 31, ["major_wound"], 7)
    assert CHASE.system.healed(sheet) == sheet | {"hp": 12, "major_wound": False}


def test_real_dice_are_typed_for_an_injury_and_lost_actions_and_a_surprise_roll_says_why(table):
    pit = road(hazard={"damage_dice": "1D6"})
    chase = Seated(table, scenario(ADA | {"con": 50, "luck": 9, "mov": 9}, HOUND, locations=pit))
    chase.do(REAL_DICE, "ada")
    asked = [chase.do(move("ada", cautious_bonus_actions=1), "ada")["prompt"]["text"]]
    asked += [chase.answer(value, "ada")["prompt"]["text"] for value in (90, 5, 55, "spend")]
    assert asked == [
        "Ada: roll DEX 70, 1 bonus die. Roll 2 tens dice, and keep the lowest result. What do you get?",
        "Ada: roll 1D6 for the hit points you lose. What is the total?",
        "Ada: roll CON 50 to stay conscious. What do you get?",
        "Ada rolled 55 on CON, and needs 50 to stay conscious. Spend Luck?",
        "Ada: roll 1D3 for the actions you lose. What is the total?",
    ]
    chase.answer(3, "ada")
    assert (chase.who("ada")["hp"], chase.who("ada")["movement_debt"]) == (5, 3)


def test_in_a_crash_the_driver_types_the_build_lost_and_each_rider_their_own_injury(table):
    rider = {"id": "bo", "name": "Bo", "rides_with": "ada", "player": True}
    chase = Seated(table, scenario(ADA | {"vehicle": "car_standard"}, rider, HOUND))
    for id_ in ("ada", "bo"):
        chase.do(REAL_DICE | {"actor_id": id_}, id_)
    chase.do({"type": "collision", "actor_id": "ada", "severity": "moderate"})
    for seat, value in (("ada", 2), ("ada", 1), ("bo", 4), ("ada", 3)):
        chase.answer(value, seat)
    ada = chase.who("ada")
    assert (ada["vehicle"]["build"], ada["hp"], chase.who("bo")["hp"], ada["movement_debt"]) == (3, 9, 6, 3)
    chase.do({"type": "end"})
    assert verify_encounter(table, chase.id)["findings"] == []


def test_a_weapon_rolls_its_own_chance_until_the_keeper_corrects_it(table):
    gun = {"name": ".32 revolver", "damage": "1D8", "kind": "firearm", "chance": 45}
    hook = {"name": "Boathook", "damage": "1D8", "kind": "melee", "chance": 65, "skill": "Spear"}
    chase = Seated(table, scenario(ADA | {"weapons": [gun, hook], "skills": {"Spear": 30}}, HOUND))
    chase.do({"type": "correct", "actor_id": "hound", "position": 2})

    def rolls():
        return {action["label"].split()[0]: " ".join(action["lines"]) for action in chase.view("ada")["actions"]}

    assert rolls()["Fire"].startswith(".32 Revolver 45,")
    assert rolls()["Strike"].startswith("Boathook 65")
    assert rolls()["Trip"].startswith("Brawl 25")
    chase.do({"type": "correct", "actor_id": "ada", "skills": {".32 revolver": 70}})
    assert rolls()["Fire"].startswith(".32 Revolver 70,")


def test_a_sudden_hazard_that_the_keeper_wins_never_lands_on_the_foe_for_want_of_sight(table):
    call = {"type": "sudden_hazard", "caller": "players"}
    chase = Seated(table, scenario(ADA | {"luck": 0}, HOUND, locations=road(hazard={}), sight=1))
    chase.do({"type": "set_dice", "real_dice": "players"})
    chase.do(call, "ada")
    chase.answer(50, "ada")
    assert chase.view()["prompt"]["options"][0]["label"].endswith("ahead of everyone")


def test_a_smash_that_cannot_succeed_at_once_says_that_it_wears_the_barrier_down(table):
    chase = Seated(table, scenario(ADA | {"mov": 9}, HOUND, locations=road(barrier={"hp": 5})))
    smash = next(action for action in chase.view()["actions"] if action["label"] == "Batter it")
    line = "1D3 cannot break 5 HP in one try. The damage adds up from try to try"
    assert (smash["percent"], smash["lines"], "Smash through" in labels(chase.view())) == (None, [line], False)
    assert chase.do(smash["command"])["locations"][3]["barrier"]["hp"] < 5
