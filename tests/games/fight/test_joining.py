"""Adding, editing and removing combatants; typed initiative; and what lasts."""

import pytest

from hotfoot.core.seat import GM
from hotfoot.games.fight.game import GAME as FIGHT
from tests.games.fight.bout import Bout, one, scenario


def yard(**settings):
    return Bout(one("mei", "pc", 6, wounds=4), one("foe", "featured_foe", 6), **settings)


@pytest.mark.parametrize(("speed", "shot", "order"), [(9, 6, "mei lo foe"), (1, 4, "mei foe lo")])
def test_a_newcomer_rolls_but_never_takes_the_turn(speed, shot, order):
    bout = yard()
    words = bout.do("add", combatant=one("lo", "uber_boss", speed=speed), dice=[3], by="ai")
    assert (bout["lo"].shot, bout.order(), bout.view()["up"]) == (shot, order.split(), "mei")
    assert ("held back" in words) == (speed == 9)
    bout.do("wait", "mei", shots=1, by="mei")
    assert bout.view()["up"] == order.split()[1]


def test_a_newcomer_does_not_reopen_a_sequence_that_is_over():
    bout = Bout(one("mei", "pc", 0))
    bout.do("add", combatant=one("lo", "boss"), dice=[6])
    assert bout.offered("gm") == ["next_sequence"]


def test_copies_are_numbered_past_the_names_in_use():
    bout = yard()
    for _ in range(2):
        bout.do("add", combatant={"name": "Guard", "type": "ally", "shot": 2}, copies=2)
    assert [(c.id, c.name) for c in bout.state.combatants[2:]] == [(f"guard-{n}", f"Guard {n}") for n in range(1, 5)]


@pytest.mark.parametrize(
    ("code", "by", "type_", "fields"),
    [
        ("gm_only", "mei", "add", {"combatant": one("x", "mook")}),
        ("gm_only", "ai", "add", {"combatant": one("x", "pc")}),
        ("gm_only", "ai", "add", {"combatant": one("x", "boss", 30)}),
        ("gm_only", "ai", "edit", {"actor": "foe", "name": "Bo"}),
        ("gm_only", "ai", "remove", {"actor": "foe"}),
        ("gm_only", "ai", "adjust", {"ask_dodge": "players"}),
        ("repeated_id", "gm", "add", {"combatant": one("MEI", "pc")}),
        ("repeated_name", "gm", "edit", {"actor": "mei", "skills": {"Driving": 9, "driving": 8}}),
        ("repeated_name", "gm", "edit", {"actor": "mei", "weapons": [{"name": "Gun"}, {"name": "gun"}]}),
        ("nothing_to_correct", "gm", "edit", {"actor": "mei", "name": "mei", "vehicle": "none", "weapons": []}),
    ],
)
def test_a_refused_change_changes_nothing(code, by, type_, fields):
    yard().refuses(code, type_, by=by, **fields)


def test_a_fight_has_a_limit():
    Bout(*(one(f"m{n}", "mook", 1) for n in range(199))).refuses(
        "fight_full", "add", combatant=one("x", "mook"), copies=2
    )


def test_a_hidden_foe_comes_and_goes_unheard():
    bout = yard()
    for type_, fields in [
        ("add", {"combatant": one("lo", "boss", hidden=True)}),
        ("edit", {"actor": "lo", "name": "Uncle", "wounds": 3}),
        ("effect", {"actor": "lo", "name": "Lurking"}),
        ("remove", {"actor": "lo"}),
    ]:
        assert bout.do(type_, **fields)
        assert bout.told("mei") == ""


def test_an_edit_keeps_the_turn_and_fits_the_numbers_to_the_new_type():
    bout = yard()
    assert "edits foe's type and vehicle" in bout.do("edit", "foe", becomes="boss", vehicle="compact", wounds=40)
    assert (bout.view()["up"], bout["foe"].impairment) == ("mei", 1)
    bout.do("edit", "foe", becomes="mook", count=4, vehicle="none")
    assert (bout["foe"].wounds, bout["foe"].count, bout["foe"].vehicle) == (0, 4, None)
    bout.do("edit", "foe", becomes="pc", wounds=35, fortune=8)
    assert (bout["foe"].count, bout["foe"].status, bout["foe"].max_fortune) == (1, ["up_check_required"], 8)
    bout.do("edit", "foe", becomes="ally")
    assert bout["foe"].status == ["out_of_fight"]


def test_removing_a_runner_closes_their_escape_and_their_wounds_still_count():
    bout = yard()
    bout.do("cheese_it", "mei")
    assert "removes mei" in bout.do("remove", "mei")
    assert (bout.order(), bout.eligible(), FIGHT.players(bout.state)) == (["foe"], {}, {})
    assert FIGHT.party.members(bout.state)["mei"]["wounds"] == 4
    bout.do("add", combatant={"name": "Mei", "type": "pc", "shot": 1})
    assert list(FIGHT.players(bout.state)) == ["mei-2"]


def test_a_new_player_character_gets_a_seat(table):
    id_ = table.create(scenario(one("foe", "featured_foe", 6))).encounter
    table.do(id_, GM, {"type": "add", "combatant": one("sol", "pc")})
    seats = table.seats(table.do(id_, GM, {"type": "edit", "actor": "foe", "becomes": "pc"}))
    assert {"sol", "foe"} <= set(seats)


def test_the_game_master_can_show_the_numbers():
    bout = yard()
    assert "wounds" not in bout.view("mei")["combatants"][1]
    assert "now shown" in bout.do("adjust", show_numbers=True)
    assert bout.view("mei")["combatants"][1]["wounds"] == 0


def test_typed_initiative_holds_the_fight_until_every_die_is_in():
    bout = Bout(one("mei", "pc"), one("sol", "pc"), one("foe", "boss"), one("set", "ally", 9), initiative="typed")
    assert (bout.view()["awaited"], bout.view()["up"], bout.offered("sol")) == (
        ["mei", "sol", "foe"],
        None,
        ["initiative"],
    )
    bout.refuses("initiative_first", "wait", "set", shots=1)
    bout.refuses("initiative_first", "next_sequence")
    bout.refuses("not_your_character", "initiative", "mei", die=1, by="sol")
    bout.refuses("gm_only", "initiative", by="sol")
    bout.refuses("no_typed_dice", "initiative", "foe", die=6, by="ai")
    assert "Speed 7 + die 5 [typed]" in bout.do("initiative", "sol", die=5, by="sol")
    bout.refuses("has_initiative", "initiative", "sol", die=6, by="sol")
    bout.do("add", combatant=one("late", "mook"))
    bout.do("initiative", dice=[1, 4, 1], by="ai")
    assert (bout.order(), bout.view()["up"]) == (["sol", "foe", "set", "mei", "late"], "sol")


def test_worked_example_6_with_a_typed_die():
    bout = Bout(one("mei", "pc", -2))
    bout.do("next_sequence", initiative="typed")
    bout.do("initiative", "mei", die=4)
    assert bout["mei"].shot == 9


def test_a_sheet_holds_what_lasts_and_a_full_heal_restores_fortune():
    gear = {"weapons": [{"name": "Gun", "damage": 11, "mook_bonus": 0}], "skills": {"Driving": 12}}
    bout = Bout(one("mei", "pc", 9, max_fortune=8, wounds=35, vehicle="pickup", **gear), one("foe", "boss", 5))
    bout.do("up_check", "mei", swerve=0, fortune=2)
    bout.do("effect", "mei", name="Dazed")
    bout.do("cheese_it", "mei")
    (sheet,) = FIGHT.party.members(bout.state).values()
    assert FIGHT.system.sheet(sheet) == sheet | gear | {"wounds": 35, "fortune": 7, "marks": 2, "vehicle": None}
    assert not {"shot", "status", "effects"} & set(sheet)
    assert FIGHT.system.healed(sheet) == sheet | {"wounds": 0, "fortune": 8, "marks": 0}
    assert Bout(sheet | {"shot": 9})["mei"].status == ["up_check_required"]
    assert Bout(sheet | {"dead": True})["mei"].status == ["out_of_fight"]


def test_a_newcomer_who_loses_the_tie_to_a_runner_may_stop_them():
    bout = yard()
    bout.do("add", combatant={"id": "lo", "type": "boss"}, dice=[6])
    assert bout.order() == ["mei", "lo", "foe"]
    bout.do("cheese_it", "mei", by="mei")
    assert bout.eligible() == {"mei": ["lo", "foe"]}
