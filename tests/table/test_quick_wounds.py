"""The game master's quick damage and healing."""

from tests.games.chase import seated as chases
from tests.games.combat.seated import ADA, GHOUL, act, combat
from tests.games.fight.bout import Bout, one


def test_wounds_in_a_fight_have_their_usual_results_and_healing_takes_them_back():
    bout = Bout(
        one("mei", "pc", 9, wounds=30),
        one("fu", "featured_foe", 5),
        one("lo", "boss", 4),
        one("gang", "mook", 3, count=3),
    )
    assert "must make an Up Check" in bout.do("wound", "mei", amount=5)
    assert "refuses to fall" in bout.do("wound", "lo", amount=50, dice=[3])
    assert "out of the fight" in bout.do("wound", "fu", amount=35)
    bout.refuses("out_of_fight", "wound", "fu", amount=1)
    bout.do("wound", "gang", amount=9)
    for id_ in ("mei", "fu", "gang"):
        bout.do("wound", id_, amount=2, heal=True)
    assert [(bout[id_].wounds, bout[id_].status) for id_ in ("mei", "fu", "gang")] == [(33, []), (33, []), (0, [])]
    assert bout["gang"].count == 2
    bout.do("wound", "mei", amount=99, heal=True)
    assert "no wounds to heal" in bout.refuses("nothing_to_correct", "wound", "mei", amount=1, heal=True)
    bout.refuses("gm_only", "wound", "mei", amount=1, heal=True, by="mei")


def test_damage_in_a_combat_passes_armour_can_be_a_major_wound_and_healing_wakes(table):
    fight = combat(table, ADA | {"armor": 3}, ADA | {"id": "bo", "name": "Bo"}, GHOUL)
    fight.told(act("wound", amount=6), 99)  # the CON roll to stay conscious
    assert (fight.who("ada")["hp"], fight.who("ada")["status"]) == (6, ["major_wound", "unconscious"])
    fight.do(act("wound", amount=99, heal=True))
    assert (fight.who("ada", "spectator")["health"], fight.who("ada")["status"]) == (
        {"left": 12, "of": 12},
        ["major_wound"],
    )
    assert "health" not in fight.who("ghoul", "spectator")
    fight.do(act("wound", amount=13))
    assert "dead" in fight.who("ada")["status"]
    assert fight.refused(act("wound", amount=1, heal=True)).code == "unconscious"


def test_a_quarry_who_is_wounded_to_nothing_is_caught(table):
    chase = chases.Seated(table, chases.scenario())
    chase.do(act("wound", amount=chase.who("ada")["hp"]))
    assert chase.view()["outcome"] == "captured"
