from fractions import Fraction
from itertools import product

import icepool
import pytest

from hotfoot.core.seat import GM
from tests.games.combat.seated import ADA, BO, GHOUL, REVOLVER, act, combat, fire, said
from tests.games.cthulhu.test_checks import kept

SHOTGUN = {"name": "12-gauge", "damage": "4D6/2D6/1D6"}
THOMPSON = {"name": "Thompson", "damage": "1D10", "ammo": 50, "automatic": True, "chance": 40}


def armed(*weapons, **skills):
    return ADA | {"weapons": list(weapons), "skills": skills or ADA["skills"]}


def chance(table, fight, **shot):
    return Fraction(table.odds(fight.id, GM, fire(**shot))["exact"])


def lost(fight):
    return GHOUL["hp"] - fight.who("ghoul")["hp"]


@pytest.mark.parametrize(
    ("shot", "percent"),
    [({}, 50), ({"range": "point_blank"}, 75), ({"shots": 2}, 25), ({"shots": 2, "range": "Point blank"}, 50)],
)
def test_the_worked_odds_for_handgun_50(table, shot, percent):
    assert chance(table, combat(table), **shot) == Fraction(percent, 100)


@pytest.mark.parametrize(("skill", "malfunction"), [(3, 100), (47, 100), (50, 96), (99, 90), (130, 100)])
def test_every_shot_has_the_odds_that_icepool_gives(table, skill, malfunction):
    guns = REVOLVER | {"malfunction": malfunction}, SHOTGUN | {"shots": 2, "malfunction": malfunction}
    fight = combat(table, armed(*guns, **{"Handgun": skill, "Rifle/Shotgun": skill}), GHOUL)
    ranges = {"point_blank": 1, "base": 1, "long": 2, "very_long": 5}
    for aimed in (False, True):
        for gun, range_, shots, cover, crowded in product(guns, ranges, (1, 2), (False, True), (False, True)):
            net = (range_ == "point_blank") + aimed - (shots > 1) - cover - crowded
            needed = skill // (1 if gun["name"] == "12-gauge" else ranges[range_])
            fails = min(malfunction, 96 if needed < 50 else 100)
            hits: icepool.Die = kept(max(min(net, 2), -2)).map(
                lambda roll, n=needed, f=fails: roll == 1 or roll <= min(n, f - 1)
            )
            shot = {"weapon": gun["name"], "range": range_, "shots": shots, "cover": cover, "into_melee": crowded}
            assert chance(table, fight, **shot) == hits.probability(True), shot
        fight.do(act("aim", "ada", "ghoul"))
        fight.do(act("end_turn", "ghoul"))


@pytest.mark.parametrize(
    ("gun", "range_", "rolls", "damage"),
    [
        (REVOLVER, "very_long", [7, 4], 4),
        (REVOLVER, "very_long", [1, 4], 14),
        (REVOLVER, "base", [7, 4], 14),
        (REVOLVER, "long", [26], 0),
        (REVOLVER | {"impales": False}, "base", [7], 10),
        (SHOTGUN, "base", [1], 24),
        (SHOTGUN, "long", [25, 7], 7),
        (SHOTGUN, "very_long", [3, 2], 2),
        ({"name": "Shotgun", "damage": "4D6"}, "base", [2], 24),
    ],
)
def test_what_a_shot_deals(table, gun, range_, rolls, damage):
    fight = combat(table, armed(gun), GHOUL)
    fight.told(fire(range=range_), *rolls)
    assert lost(fight) == damage


@pytest.mark.parametrize(
    ("gun", "skills", "rolled"),
    [
        (SHOTGUN, {"Handgun": 70}, "Rifle/Shotgun 25"),
        ({"name": "Sawn-off", "damage": "4D6"}, {"Firearms (Rifle/Shotgun)": 55}, "Rifle/Shotgun 55"),
        ({"name": "Hunting rifle", "damage": "2D6"}, {"rifle": 45}, "Rifle/Shotgun 45"),
        (SHOTGUN, {"Firearms: Rifle/Shotgun": 66}, "Rifle/Shotgun 66"),
        ({"name": "Tommy gun", "damage": "1D10"}, {"Handgun": 70}, "Submachine Gun 15"),
        ({"name": ".38 Special", "damage": "1D10"}, {"Handgun": 70}, "Handgun 70"),
        ({"name": "Bow", "damage": "1D6", "kind": "firearm", "skill": "Archery"}, {"Archery": 35}, "Archery 35"),
        (SHOTGUN | {"chance": 33}, {"Rifle/Shotgun": 80}, "12-Gauge 33"),
    ],
)
def test_a_gun_rolls_the_skill_that_its_name_implies(table, gun, skills, rolled):
    assert f"roll {rolled}." in combat(table, armed(gun, **skills), GHOUL).do(fire())["prompt"]["text"]


def test_any_weapon_can_be_chosen_even_a_second_of_one_name(table):
    fight = combat(table, armed(REVOLVER, REVOLVER | {"damage": "1D4"}, {"name": "Axe", "damage": "1D8"}), GHOUL)
    assert "roll 1D4 for damage" in (fight.do(fire(weapon="revolver 2")) and fight.answer(40))["prompt"]["text"]
    fight.answer(1)
    assert [gun.get("ammo") for gun in fight.who("ada")["weapons"]] == [6, 5, None]
    fight.do(act("end_turn", "ghoul"))
    assert "Did you mean 'Axe'" in fight.refused(fire(weapon="Ax")).message
    assert fight.refused(act("melee", "ada", "ghoul", weapon="Revolver")).code == "wrong_weapon"
    fight.told(act("melee", "ada", "ghoul", weapon="Unarmed", defense_kind="none"), 2)
    assert lost(fight) == 1 + 3


def test_each_shot_spends_a_bullet_and_reloading_takes_a_turn(table):
    fight = combat(table, armed(REVOLVER | {"ammo": 2, "ammo_max": 6}), GHOUL)
    assert [fight.refused(fire(shots=shots)).code for shots in (3, 4)] == ["no_ammo", "too_many_shots"]
    fight.told(fire(shots=2), 90, 90)
    fight.do(act("end_turn", "ghoul"))
    assert "is empty" in fight.refused(fire()).message
    assert not any(action["command"]["type"] == "fire" for action in fight.view()["actions"])
    assert fight.do(act("reload"), "ada")["up"] == "ghoul"
    assert fight.who("ada")["weapons"][0]["ammo"] == 6


def test_a_malfunction_fires_nothing_ends_the_attack_and_is_beyond_luck(table):
    fight = combat(table, armed(REVOLVER | {"malfunction": 90}, Handgun=95) | {"luck": 99}, GHOUL)
    assert "Ada aims at Ghoul, but the gun does not fire" in said(fight.told(fire(shots=3), 90))
    assert (fight.who("ada")["weapons"][0]["ammo"], lost(fight)) == (6, 0)


def test_automatic_fire_comes_in_volleys_that_grow_harder(table):
    fight = combat(table, armed(THOMPSON), GHOUL)
    assert "first 20 bullets" in fight.refused(fire(shots=21)).message
    # Extreme: two impale and two do not. A success lands two. Then two misses, and a last volley of one.
    result = fight.told(fire(shots=17), 8, 1, 1, 1, 1, 40, 1, 1, 41, 21, 8, 1)
    checks = [(each["difficulty"], each["penalty"]) for each in result["events"] if each["type"] == "check"]
    assert checks == [("regular", 0), ("regular", 1), ("regular", 2), ("hard", 2), ("extreme", 2)]
    assert [each["hits"] for each in result["events"] if each["type"] == "fire"] == [4, 2, 0, 0, 1]
    assert (lost(fight), fight.who("ada")["weapons"][0]["ammo"]) == (11 + 11 + 1 + 1 + 2 + 1, 33)


@pytest.mark.parametrize(("dodge", "penalty"), [(50, 1), (51, 0)])
def test_diving_for_cover_is_the_targets_choice_and_costs_their_next_attack(table, dodge, penalty):
    fight = combat(table, ADA, GHOUL | {"dex": 90, "weapons": REVOLVER})
    assert fight.refused(act("fire", "ghoul", "ada", dive=False), "ai").code == "not_your_character"
    fight.do(act("fire", "ghoul", "ada"))
    assert [option["value"] for option in fight.view("ada")["prompt"]["options"]] == ["stand", "dive"]
    result = [fight.answer(value) for value in ("dive", dodge, 90)][-1]
    assert [each["penalty"] for each in result["events"] if each["type"] == "check"] == [0, penalty]
    assert fight.refused(fire()).code == "no_attacks"
    fight.do(act("end_turn"))
    assert fight.who("ada")["attacks_left"] == 1


def test_firing_into_a_melee_takes_a_penalty_die_and_a_wound_spoils_an_aim(table):
    fight = combat(table, ADA, BO, GHOUL)
    fight.do(act("aim", "ada", "ghoul"))
    fight.told(act("melee", "bo", "ghoul", defense_kind="none"), 90)
    fight.told(act("melee", "ghoul", "ada", defense_kind="none"), 40, 1)
    assert chance(table, fight) == Fraction(1, 4)
    assert fight.refused(act("fire", "ada", "ghoul", into_melee=False), "ada").code == "gm_only"


@pytest.mark.parametrize(
    ("body", "rolls", "damage"),
    [
        ({"resists": {"firearms": "half"}, "armor": 1}, [40, 9], 3),
        ({"resists": {"firearms": "minimum"}}, [1], 1),
        ({"resists": {"firearms": "immune"}}, [1], 0),
        ({"resists": {"melee": "immune"}}, [40, 9], 9),
        ({"armor": "1d6"}, [40, 9, 4], 5),
    ],
)
def test_armour_dice_and_resistance(table, body, rolls, damage):
    fight = combat(table, ADA, GHOUL | body)
    fight.told(fire(), *rolls)
    assert lost(fight) == damage


@pytest.mark.parametrize(
    ("weapon", "offered"),
    [
        ({"name": "Colt 1911"}, "Fire Colt 1911"),
        ({"name": "Old Betsy", "skill": "Handgun"}, "Fire Old Betsy"),
        ({"name": "Rifle butt"}, "Strike with Rifle butt"),
        ({"name": "Knife"}, "Strike with Knife"),
    ],
)
def test_a_weapon_with_no_kind_is_what_its_name_or_skill_says(table, weapon, offered):
    fight = combat(table, armed(weapon | {"damage": "1D6 + damage bonus"}), GHOUL)
    assert [action["deed"] for action in fight.view()["actions"] if weapon["name"] in action["deed"]] == [offered]


def test_a_damage_bonus_makes_a_melee_weapon_and_points_of_armour_replace_dice(table):
    fight = combat(table, ADA | {"weapons": "1d6+db"}, GHOUL | {"armor": "1D4"})
    assert table.odds(fight.id, GM, fire())["lines"] == ["Handgun 50. Deals 1D10 less armour 1D4"]
    fight.do(act("correct", "ghoul", armor=0))
    assert table.odds(fight.id, GM, fire())["lines"] == ["Handgun 50. Deals 1D10"]


def test_a_magazine_that_is_made_smaller_on_the_roster_holds_no_more(table):
    fight = combat(table)
    with table.campaigns.changing(fight.id) as roster:
        roster.change("ada", {"weapons": [REVOLVER | {"ammo": 2}]})
    fight.told(fire(), 90)
    assert table.campaigns.roster(fight.id).members["ada"].sheet["weapons"][0]["ammo"] == 2
