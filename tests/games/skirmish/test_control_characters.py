"""No text can leave a turn declared that cannot then be committed."""

import json
import re

import pytest

from hotfoot.core.refusal import BadInput
from hotfoot.games.skirmish import engine, solo
from hotfoot.games.skirmish.gm_protocol import Declaration, Met, Rumor
from tests.games.skirmish.scripted import FIXTURES, HERO, LOG, PASS, Game, check, foreseen

CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("I attack\x1b[0m", "I attack"),
        ("\x1b[A\x1bOBI attack\x9b1;31m", "I attack"),
        ("I attacj\bk", "I attack"),
        ("\bI attackk\x7f", "I attack"),
        ("I attack\0it\x07\x80", "I attack it"),
        ("I attack\u2028it\udcff now", "I attack it? now"),
    ],
)
def test_an_action_is_played_as_the_terminal_showed_it(game, typed, action):
    game.do(solo.begin, "ember-pass")
    assert game.do(solo.take_turn, typed).action == action
    assert game.subjects()[-1] == f"turn 1: {action}"
    assert f"> {action}\n" in game.read(LOG)
    game.assert_sound()


def test_an_action_of_nothing_but_control_characters_spends_nothing(game):
    game.start()
    with pytest.raises(BadInput, match="action"):
        game.declare(Declaration(action="\x1b[0m\0", checks=[check()]))
    assert game.do(engine.Skirmish).declared is None


@pytest.mark.parametrize(("action", "brief"), [(None, "我攻击"), ("\x1b\0", "…")])
def test_a_vault_stuck_on_a_declared_turn_plays_it_with_its_dice(tmp_path, action, brief):
    Game(tmp_path).git("clone", str(FIXTURES / "vault-1-zh.bundle"), "vault")
    game = Game(tmp_path / "vault")
    journal = json.loads((FIXTURES / "vault-1-zh-turn.json").read_bytes())
    journal["declaration"]["action"] = action or journal["declaration"]["action"]
    game.write(".git/hotfoot/turn.json", json.dumps(journal))
    report = game.do(solo.resume)
    assert [roll.line for roll in report.rolls] == [roll["line"] for roll in journal["verdict"]["rolls"]]
    assert f"turn 2: {brief}" in game.subjects()
    game.assert_sound()


def test_no_control_character_of_a_game_master_reaches_a_card_or_a_commit(game):
    words = "\x1b[1mOld\x1b[0m\0Tom\x85\x9f"
    game.start(scene=words, goal=words, options=[words])
    told = dict.fromkeys(("text", "brief", "event", "state", "item", "ending"), words)
    told |= {"met": [Met(name=words, description=words)], "rumor": Rumor(text=words), "memo": {words: words}}
    assert game.turn("+++", told).narration == "Old Tom"
    assert "turn 1: Old Tom" in game.subjects()
    assert not CONTROL.search(game.git("log", "--patch", "--text"))
    game.assert_sound()


@pytest.mark.parametrize("escape", [r"\e[0m", r"\0", r"\ud800"])
def test_escapes_on_cards_cannot_stop_a_fatal_turn(game, escape):
    text = f'"Old{escape}Tom"'.replace("\\", "\\\\")
    game.set(HERO, name=text, status=f"[{text}]", hp=1, **{"class": text})
    game.set(PASS, name=text, region=text, events=f"[{text}]")
    game.do(solo.begin, "ember-pass")
    game.declare(foreseen(game.do(engine.Skirmish), "-"))
    assert game.do(solo.resume).status == "dead"
    game.assert_sound()
