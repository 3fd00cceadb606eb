"""A card whose front matter or file has been moved is read, or else named. It never vanishes."""

from functools import partial

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import camp, engine, solo, starting
from hotfoot.games.skirmish.summary import state_of
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import HERO, LOG, PASS, check, declaration

ABOVE = ["# Notes\n", "---\n", "---\n\n", "---\n---\n", "\ufeff# Notes\r\n\r\nMind the wolf.\r\n", "%% draft %%\n"]


def move(game, path, folder):
    moved = f"{folder}/{path.rpartition('/')[2]}".lstrip("/")
    game.write(moved, game.read(path))
    (game.root / path).unlink()
    return moved


def paths_found(game):
    return {finding.path for finding in verify_vault(game.root).findings}


@pytest.mark.parametrize("above", ABOVE)
def test_front_matter_is_read_and_written_below_whatever_lies_above_it(game, above):
    game.set(PASS, danger=4)
    game.start()
    clean = game.do(engine.Skirmish).situation
    for path in (HERO, PASS, LOG):
        game.write(path, above + game.read(path))
    situation = game.do(engine.Skirmish).situation
    assert (situation.hero, situation.place.danger, situation.standing) == (clean.hero, 4, clean.standing)
    report = game.turn("-++", gain=2, risk="heavy")
    assert game.read(HERO).startswith(f"{above}---\nname: Ash\n")
    assert f"\nhp: {60 - report.rolls[0].harm}\n" in game.read(HERO)
    game.assert_sound()


@pytest.mark.parametrize("path", [HERO, PASS])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"^---\n", ""),
        (r"^---", "—"),
        (r"^---", "----"),
        (r"^---", "```yaml\n---"),
        (r"\nslug", "\n---\nslug"),
        (r"^---", "---\nfirst_entered_by: null\n---\n# Title\n---"),
    ],
)
def test_keys_outside_the_front_matter_are_named_with_their_line(game, path, old, new):
    game.edit(path, old, new)
    before = game.snapshot()
    with pytest.raises(Refusal, match=rf"{path}, line \d+: .*'---'"):
        game.start()
    assert game.snapshot() == before
    assert path in paths_found(game)


@pytest.mark.parametrize(
    "text",
    [
        "# Cave\n\nDark.\n\n---\n\nNote: it floods.\nSo stay high.\n\n---\n",
        "tags: #place\n\n---\n\nA cave.\n",
        "# Format\n\nCards look like this:\n\n```yaml\n---\nhp: 10\n---\n```\n",
        "Danger: considerable.\n",
    ],
)
def test_prose_is_not_taken_for_front_matter(text):
    card = Card("a.md", text.encode())
    assert (card.values, card.body) == ({}, text)


@pytest.mark.parametrize("text", ["", "A note to self.\nname: Ash\nhp: 12\n"])
def test_a_character_whose_front_matter_is_gone_is_not_replaced(game, text):
    game.write(HERO, text)
    for act in (state_of, camp.new_character, camp.rest):
        with pytest.raises(Refusal, match=f"{HERO}, line 1: no front matter"):
            game.do(act)
    assert paths_found(game) == {HERO}


def test_cards_in_subfolders_are_played_where_they_lie(game):
    game.start()
    declared = game.declare(declaration())
    hero, place = move(game, HERO, "game/Characters/mine"), move(game, PASS, "game/World/locations/north/high")
    log = move(game, LOG, "game/Expeditions/2026")
    assert game.turn(declaration(check(subject="crow"))).rolls == declared.verdict.rolls
    game.finish()
    assert game.card(log).text("status") == "survived"
    game.do(partial(solo.begin, location="Ember Pass", generate=True))
    assert [file.relative_to(game.root).as_posix() for file in game.root.rglob("ember-pass*")] == [place]
    game.set(hero, hp=1)
    assert game.turn("-").status == "dead"
    move(game, "game/Graveyard/ash-died-2026-03-14.md", "game/Graveyard/old")
    assert game.do(camp.new_character, "Ash").slug == "ash-2"
    game.assert_sound()


@pytest.mark.parametrize("folder", ["", "game", "game/Loot", "game/characters-old"])
def test_a_character_outside_their_folder_is_named(game, folder):
    moved = move(game, HERO, folder)
    for act in (state_of, camp.new_character, camp.rest):
        with pytest.raises(Refusal, match=f"{moved} is not where.*game/Characters"):
            game.do(act)
    assert (paths_found(game), game.findings()) == ({moved}, {"misplaced_card"})
    move(game, moved, "game/Characters")
    game.assert_sound()


@pytest.mark.parametrize("folder", ["", "game/World", "game/World/npcs", "game/World/locations/_old"])
def test_no_twin_is_made_of_a_location_outside_its_folder(game, folder):
    moved = move(game, PASS, folder)
    with pytest.raises(Refusal, match=f"{moved} is not where"):
        game.do(partial(solo.begin, location="ember-pass", generate=True))
    assert not (game.root / PASS).exists()


def test_a_skirmish_outside_its_folder_is_named(game):
    game.start()
    moved = move(game, LOG, "game")
    with pytest.raises(Refusal, match=f"{moved} is not where"):
        game.turn()


def test_copies_in_subfolders_do_not_stop_play_and_verify_names_them(game):
    old, twin = "game/Characters/archive/birch.md", "game/World/locations/a/ember-pass.md"
    game.write(old, "---\nname: Birch\nhp: 9\n---\n")
    game.write(twin, "---\ndanger: 5\n---\n")
    game.write("game/Characters/Templates/hero.md", "---\nname: {{title}}\nhp: 10\n---\n")
    situation = game.do(starting.look, "Ember Pass")
    assert (situation.hero.name, situation.place.danger) == ("Ash", 2)
    assert (paths_found(game), game.findings()) == ({old, twin}, {"several_characters", "duplicate_card"})
