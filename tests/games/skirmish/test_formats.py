"""Vaults that are already out there: our own of format 1, and one that another tool wrote."""

import shutil

import pytest

from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.games.skirmish import camp, engine, starting, summary
from hotfoot.games.skirmish.expedition import turn_headed
from hotfoot.games.skirmish.gm_protocol import Met
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import FIXTURES, Game

QUE = "game/Characters/shen-que.md"
FLATS = "game/World/locations/salt-flats.md"
FIRST, SAGA, UNFINISHED = sorted(f"game/Expeditions/{p.name}" for p in FIXTURES.glob("irregular-vault/game/Exp*/*"))


@pytest.fixture
def foreign(tmp_path):
    game = Game(shutil.copytree(FIXTURES / "irregular-vault", tmp_path / "vault"))
    game.git("init", "-b", "master")
    game.commit("all of it at once")
    return game


def lines_lost(game, path):
    now = game.read(path).splitlines(keepends=True)
    was = (FIXTURES / "irregular-vault" / path).read_bytes().decode().splitlines(keepends=True)
    return [line.split(":")[0].strip() for line in was if line not in now]


def test_a_vault_of_format_1_opens_verifies_and_plays(tmp_path):
    Game(tmp_path).git("clone", str(FIXTURES / "vault-1.bundle"), "vault")
    game = Game(tmp_path / "vault")
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.unchecked, verdict.expeditions) == ([], [], 4)
    assert verdict.rolls_checked == verdict.rolls > 8
    standing = game.do(engine.Skirmish).standing
    assert (standing.turns, standing.progress, standing.goal) == (1, 1, "Get past the wolf")
    assert game.turn("++").status == "survived"
    game.do(camp.rest)
    game.start("sallow-marsh")
    game.finish()
    game.assert_sound()


def test_a_vault_with_stories_gear_and_an_expedition_under_way_verifies_and_plays(tmp_path):
    Game(tmp_path).git("clone", str(FIXTURES / "vault-1-stories.bundle"), "vault")
    game = Game(tmp_path / "vault")
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.unchecked, verdict.expeditions) == ([], [], 10)
    assert [game.hero()[key] for key in ("gold", "knacks", "hp_max")] == [45, ["keen-eyed"], 14]
    stories = game.do(summary.leads_of)["stories"]
    assert [(story["title"], bool(story["ending"])) for story in stories][::2] == [
        ("The Tenth Post", True),
        ("The Cut Dyke", False),
    ]
    report = game.say("1")
    assert (report.tier, report.scene, report.turn) == ("expedition", 2, 7)
    game.assert_sound()


def test_a_chinese_log_with_the_earlier_headings_and_bare_roll_lines_verifies_and_plays(tmp_path):
    Game(tmp_path).git("clone", str(FIXTURES / "vault-1-zh.bundle"), "vault")
    game = Game(tmp_path / "vault")
    report = game.turn("+")
    game.finish()
    log = game.read(f"game/Expeditions/{report.expedition}.md")
    assert "\n## 第 1 回合\n" in log
    assert "\n## 回合 2\n" in log
    assert f"\n`{report.rolls[0].line}`\n<!-- roll " in log
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.unchecked, verdict.rolls_checked) == ([], [], verdict.rolls)


def test_a_newer_vault_is_refused(game):
    game.write("game/.hotfoot.json", '{"format": 2}')
    for attempt in (game.start, lambda: verify_vault(game.root)):
        with pytest.raises(StorageTrouble, match="newer Hotfoot"):
            attempt()


def test_a_longer_expedition_ends_in_rest_for_half_xp(foreign):
    for attempt in (foreign.turn, lambda: foreign.start("salt-flats")):
        with pytest.raises(Refusal, match="hotfoot rest"):
            attempt()
    rested = foreign.do(camp.rest)
    assert (rested.location, rested.character.xp, rested.character.hp) == ("reed-hut", 31 + (3 * 2 + 3) // 2, 41)
    assert foreign.card(UNFINISHED).text("status") == "retreated"


def test_irregular_cards_are_read(foreign):
    foreign.do(camp.rest)
    seen = foreign.do(starting.look, "SALT flats")
    assert (seen.lang, seen.hero.calling, seen.hero.xp_to_next) == ("zh", "走私客", 300)
    assert seen.hero.attributes == {"body": 2, "mind": 4, "edge": 3 + 1, "luck": 1}
    assert seen.hero.inventory == ["盐刀", "锡戒", "半截绳子"]
    assert (seen.place.name, seen.place.danger, seen.place.state) == ("白盐滩", 2, "干裂")
    assert [person.name for person in seen.place.inhabitants] == ["吴摆渡", "过秤人"]
    assert "野狗" in seen.place.prose
    assert foreign.do(starting.look, "crow-steps").place.name == "乌鸦阶"


def test_a_life_and_a_death_change_only_what_they_must(foreign):
    inherited = foreign.findings()
    foreign.do(camp.rest)
    foreign.set(QUE, xp=295)
    foreign.start("salt-flats", met=[Met(name="吴摆渡"), Met(name="过秤人")])
    foreign.turn("+-", {"event": "盐壳塌了。", "item": "铜秤砣", "met": [Met(name="小满")]}, status="dazed-light")
    assert foreign.turn("++").character.level == 2
    assert lines_lost(foreign, QUE) == ["level", "xp", "hp", "hp_max", "status", "body"]
    assert "  body: 3   # 旧伤\n" in foreign.read(QUE)
    assert "hp: 42  # 喝过药\n" in foreign.read(QUE)
    assert lines_lost(foreign, FLATS) == ["inhabitants", "events"]
    assert foreign.read(FLATS).count("\n") == foreign.read(FLATS).count("\r\n")
    assert foreign.card(FLATS).slugs("inhabitants") == ["ferry-wu", "the-weigher", "xiaoman"]
    assert foreign.card("game/World/npcs/ferry-wu.md").slugs("known_to") == ["lao-gu-died-2025-01-02", "shen-que"]

    foreign.start("crow-steps")
    assert foreign.read("game/World/locations/crow-steps.md").endswith("蛇在石缝里过冬。\n")
    foreign.die()
    assert foreign.card(FIRST).slugs("character") == ["shen-que-died-2026-03-14"]
    assert lines_lost(foreign, "README.md") == ["- [沈雀](game/Characters/shen-que.md)"]
    assert len(foreign.do(camp.new_character).inventory) == 1
    assert (foreign.findings(), foreign.git("status", "--porcelain")) == (inherited, "")


def test_a_skirmish_that_another_tool_began_is_resumed(foreign):
    foreign.set(UNFINISHED, tier="skirmish")
    assert foreign.turn("-").turn == 4
    assert foreign.turn("-").status == "survived"


def test_turn_headings_as_tools_write_them():
    headings = [
        "## Turn 3",
        "**T4**",
        "### 第 5 回合",
        "# 第十轮",
        "## 第十二回合",
        "## 第二十回合",
        "## 第 2 章",
        "Turn 1",
    ]
    assert list(map(turn_headed, headings)) == [3, 4, 5, 10, 12, 20, None, None]


def test_verify_tells_the_wrong_from_the_uncheckable(foreign):
    verdict = verify_vault(foreign.root)
    assert sorted((finding.path, finding.code) for finding in verdict.findings) == [
        (FIRST, "shared_commit"),
        (SAGA, "wrong_verdict"),
        (SAGA, "wrong_xp"),
        (UNFINISHED, "shared_commit"),
    ]
    assert (verdict.rolls, verdict.rolls_checked) == (5, 0)
    doubted = [sentence.partition(" in ")[0] for sentence in verdict.unchecked]
    assert doubted == ["5 rolls", "1 loot roll", "1 XP award", "1 death"]
