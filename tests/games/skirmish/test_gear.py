"""What is worn, used, bought, sold and learned."""

import os
import re
import time

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import gear, solo, summary, trade
from hotfoot.games.skirmish.vault import index
from hotfoot.games.skirmish.vault import vault as vaults
from tests.games.skirmish.scripted import HERO, PASS, check, declaration


def test_one_item_a_slot_counts_and_no_attribute_gains_more_than_three(game):
    for number, slot in enumerate(["ring", "ring", "neck", "head", "foot", "hand"]):
        game.give(f"charm-{number}", slot=slot, mechanical="luck +1")
    game.give("coat", slot="chest", mechanical="hp_max +2")
    assert (game.hero()["attributes"]["luck"], game.hero()["hp_max"]) == (1 + 3, 62)


def test_the_best_item_is_worn_until_another_is_chosen(game):
    game.give("axe", slot="weapon", mechanical="body +1")
    game.give("great-bow", slot="weapon", mechanical="edge +2")
    assert game.hero()["attributes"] == {"body": 3, "mind": 2, "edge": 6, "luck": 1}
    assert game.do(gear.equip, " AXE").character.attributes == {"body": 4, "mind": 2, "edge": 4, "luck": 1}
    commits = game.subjects()
    game.do(gear.equip, "axe")
    assert game.subjects() == commits
    game.do(trade.sell, "axe")
    assert (game.hero()["attributes"]["edge"], game.card(HERO).items("worn")) == (6, [])
    game.assert_sound()


def test_buying_using_and_selling(game):
    game.set(HERO, gold=45, hp=50)
    game.do(trade.buy, "potion")
    assert game.do(trade.buy, "Healing Potion").character.gold == 25
    assert [(item["name"], item["uses"]) for item in game.do(summary.inventory_of)["items"]] == [("Healing Potion", 2)]
    assert [game.do(gear.use, "potion").character.hp for _ in range(2)] == [56, 60]
    assert game.hero()["inventory"] == []
    wares = game.do(summary.inventory_of)["wares"]
    game.do(trade.buy, wares[3]["slug"])
    assert game.do(summary.inventory_of)["wares"] == wares[:3] + wares[4:]
    assert game.do(trade.sell, wares[3]["name"]).character.gold == 25 - 24 + 8
    game.assert_sound()


@pytest.mark.parametrize(
    ("errand", "thing", "code"),
    [
        ("buy", "potion", "too_dear"),
        ("buy", "a horse", "not_for_sale"),
        ("sell", "../ash", "not_carried"),
        ("sell", "ring", "bad_value"),
        ("use", "tonic", "no_use"),
        ("use", "tin ring", "no_use"),
        ("equip", "tonic", "not_wearable"),
        ("learn", "tough", "no_choice"),
    ],
)
def test_an_errand_that_cannot_be_done_changes_nothing(game, errand, thing, code):
    game.give("tonic", use="heal 2")
    game.give("tin-ring", slot="ring")
    game.give("iron-ring", slot="ring")
    before = game.snapshot()
    with pytest.raises(Refusal) as refused:
        game.do(trade.ERRANDS[errand], thing)
    assert (refused.value.code, game.snapshot()) == (code, before)


def test_during_an_outing_an_item_takes_a_turn_and_nothing_else_is_committed(game):
    game.give("tonic", use="heal 9")
    game.give("flash", use="bonus 5")
    game.begin()
    game.set(HERO, hp=30, gold=99)
    for errand in trade.ERRANDS.values():
        with pytest.raises(Refusal, match="still in progress"):
            game.do(errand, "tonic")
    drunk = game.do(solo.use_in_play, "tonic")
    assert (drunk.turn, drunk.progress, drunk.character.hp) == (1, 0, 39 - drunk.rolls[0].harm)
    flashed = game.do(solo.use_in_play, "flash")
    assert (flashed.rolls[0].value, flashed.character.inventory) == (4 + 5, [])
    game.assert_sound()


def test_a_potion_from_another_tool_heals(game):
    game.set(HERO, inventory="[a murky potion]", hp=1)
    assert game.do(gear.use, "potion").character.hp == 7


def test_each_level_brings_a_choice_of_three_knacks(game):
    game.set(HERO, level=3)
    first = game.do(summary.inventory_of)["knacks"]
    with pytest.raises(Refusal, match="not offered"):
        game.do(gear.learn, "flying")
    game.do(gear.learn, first[0])
    second = game.do(summary.inventory_of)["knacks"]
    assert game.do(gear.learn, second[1]).character.knacks == [first[0], second[1]]
    assert (len(first), len(second), game.do(summary.inventory_of)["knacks"]) == (3, 3, [])


def test_knacks_count_under_any_game_master(game):
    game.edit(HERO, "gold:", "knacks: [brawler, Thick Skinned]\ngold:")
    game.start()
    assert [roll.value for roll in game.turn(declaration(check(), check(kind="save"))).rolls] == [4, 3]
    (roll,) = game.turn("-", risk="heavy").rolls
    assert roll.harm == roll.harm_die.face + 1 - 1


@pytest.mark.parametrize(
    ("notoriety", "dcs", "trades", "state"),
    [
        (2, [12, 13, 12], True, "smouldering"),
        (3, [13, 13, 12], True, "smouldering"),
        (6, [13, 13, 12], False, "smouldering"),
        (10, [13, 13, 12], False, "hostile"),
    ],
)
def test_notoriety_makes_people_harder_and_then_places(game, notoriety, dcs, trades, state):
    game.edit(HERO, "gold:", f"notoriety: {notoriety}\ngold:")
    assert game.do(summary.inventory_of)["trades"] == trades
    game.start(needed=8)
    rolls = game.turn(declaration(check(kind="talk"), check(kind="talk", dc=13), check())).rolls
    assert ([roll.dc for roll in rolls], game.card(PASS).text("state")) == (dcs, state)


def test_notoriety_stays_in_its_region(game):
    game.edit(HERO, "gold:", "notoriety: {The Salt Coast: 12}\ngold:")
    game.start()
    assert game.turn(declaration(check(kind="talk"))).rolls[0].dc == 12


def test_setting_out_again_without_rest_heals_a_tenth(game):
    game.play()
    game.set(HERO, hp=10, hp_max=59, inventory="[]")
    assert game.start().character.hp == 15


def test_a_skirmish_allows_one_pick_up_and_counts_four_discoveries(game):
    game.start(needed=3, met=[{"name": "A"}, {"name": "B"}])
    game.turn("+", {"item": "Key", "met": [{"name": "C"}, {"name": "D"}]})
    with pytest.raises(Refusal, match="one too many"):
        game.turn("++", {"item": "Lock"})
    assert game.turn().closing.xp_gained == 2 * 2 + 3 * 3 + 4 * 5
    game.assert_sound()


def test_a_turn_does_not_read_a_full_pack_again_but_sees_an_edit(game, monkeypatch):
    for number in range(20):
        game.give(f"ring-{number}", slot="ring", mechanical="luck +1")
    for file in game.root.glob("game/Loot/*"):
        os.utime(file, (1, 1))
    game.start()
    index._memo.cache_clear()  # as in a new process
    read, read_file = [], vaults.read_file
    monkeypatch.setattr(vaults, "read_file", lambda path, limit: read.append(str(path)) or read_file(path, limit))
    assert len(game.turn("+").character.inventory) == 20
    assert [path for path in read if "Loot" in path] == []
    game.set("game/Loot/ring-7.md", mechanical="luck +2")
    os.utime(game.root / "game/Loot/ring-7.md", (1, 1))
    assert game.hero()["attributes"]["luck"] == 3
    (game.root / ".git/hotfoot/index-1-loot_facts.json").write_text('{"x": 3}')
    index._memo.cache_clear()
    assert game.hero()["attributes"]["luck"] == 3


@pytest.mark.parametrize("settles_in", [-1, 10**15])
def test_each_edit_to_an_item_is_seen_by_a_process_that_stays_open(game, monkeypatch, settles_in):
    monkeypatch.setattr(index, "_SETTLED_NS", settles_in)
    game.give("ring", slot="ring", mechanical="luck +1")
    for bonus in (1, 2, 3, 1):
        game.set("game/Loot/ring.md", mechanical=f"luck +{bonus}")
        os.utime(game.root / "game/Loot/ring.md", (time.time() - bonus,) * 2)
        assert game.hero()["attributes"]["luck"] == 1 + bonus
    (game.root / "game/Loot/ring.md").unlink()
    assert game.hero()["attributes"]["luck"] == 1


def test_git_need_not_read_the_cards_that_play_wrote(game):
    game.play()
    game.start()
    sizes = re.findall(r"size: (\d+)", game.git("ls-files", "--debug", "game/Expeditions"))
    assert sorted(map(int, sizes)) == sorted(file.stat().st_size for file in game.root.glob("game/Expeditions/*"))


@pytest.mark.parametrize("typed", ["all", "e", "ord"])
def test_a_part_of_a_name_must_start_a_word(game, typed):
    game.give("elder-tally-cord", slot="waist", mechanical="mind +1")
    with pytest.raises(Refusal, match="tally-cord"):
        game.do(trade.sell, typed)
    assert "Elder Tally Cord" in game.do(trade.sell, "tal").line


def test_an_option_says_when_it_could_kill(game):
    game.begin()

    def odds(hp, status="[]"):
        game.set(HERO, hp=hp, status=status)
        return game.do(lambda vault: summary.told(vault, solo.resume(vault)))["odds"][2]

    harm = odds(50)["harm"]
    assert [odds(*hero)["fatal"] for hero in ([harm + 1], [harm], [harm + 1, "[bleeding-severe]"])] == [
        False,
        True,
        True,
    ]
