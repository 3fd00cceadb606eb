"""Scene files: those that come with Hotfoot, and those that people write."""

import re
from pathlib import Path

import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish.lore import starter_people, starter_places
from hotfoot.games.skirmish.scenes.checking import check_vault
from hotfoot.games.skirmish.scenes.reading import BLANK, read_book
from tests.games.skirmish.scripted import FIXTURES
from tests.games.skirmish.staged import CHINESE, library

MILL = (FIXTURES / "scenes-1.en.toml").read_text("utf-8")
WORDS = {
    "goal",
    "hook",
    "foe",
    "won",
    "lost",
    "death",
    "text",
    "win",
    "lose",
    "finds",
    "name",
    "about",
    "prose",
    "state",
}
WORDS |= {"title", "echo", "rumor", "rumor_after_loss", "after_win", "after_loss", "beats", "gains", "hurts"}


def mechanics(value):
    """A file without its words."""
    if hasattr(value, "__dataclass_fields__"):
        kept = {
            key: inner for key, inner in vars(value).items() if key not in ("things", "protect", "against", "signs")
        }
        return {key: bool(inner) if key in WORDS else mechanics(inner) for key, inner in kept.items()}
    if isinstance(value, dict):
        return {key: mechanics(inner) for key, inner in value.items()}
    return list(map(mechanics, value)) if isinstance(value, list) else value


def test_both_languages_have_the_same_files_and_mechanics():
    english, chinese = library("en"), library("zh")
    assert english.names == chinese.names
    assert all(mechanics(english.book(name)) == mechanics(chinese.book(name)) for name in english.names)
    assert len({entry.key for entry in english.entries()}) == len(list(english.entries()))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_built_in_scene_is_in_its_language_and_has_a_card_for_everybody(lang):
    for entry in library(lang).entries():
        scene = entry.scene
        assert set(scene.people + scene.found) <= {*entry.book.people, *starter_people(lang)}
        assert scene.place in (None, *entry.book.places, *starter_places(lang))
        assert "「" not in scene.hook or scene.people or scene.cast or scene.occasion == "revenge", entry.id
        for _, phrase in scene.phrases():
            assert not (re.search("[a-zA-Z]", BLANK.sub("", phrase)) if lang == "zh" else CHINESE.search(phrase))


def test_the_manuals_scene_is_the_fixture():
    assert MILL in (Path(__file__).parents[3] / "docs/scenes.md").read_text("utf-8")


def test_a_vaults_own_scene_is_chosen_by_the_places_card(game):
    game.write(
        "game/Scenes/Mill.EN.toml",
        "\ufeff" + MILL.replace("\n", "  \r\n").replace("kind", "KIND").replace('"peril"', '" Peril"'),
    )
    game.write("game/Scenes/mill.zh.toml", MILL.replace("Stop the", "Never the"))
    game.write("game/World/locations/mill.md", "---\ndanger: 1\n---\nA mill wheel turns in the river.\n")
    assert [file["file"] for file in game.do(check_vault)["files"]] == [
        "game/Scenes/Mill.EN.toml",
        "game/Scenes/mill.zh.toml",
    ]
    for name in ("fight", "peril", "mystery", "parley", "reunions"):  # a file of the same name replaces ours
        game.write(
            f"game/Scenes/{name}.en.toml", MILL.replace("backward-mill", name).replace('"water", "town"', '"marsh"')
        )
    reports = game.play("mill")
    assert (reports[0].goal, len(reports[0].options)) == ("Stop the mill wheel", 3)
    assert game.card("game/World/npcs/miller-of-mill.md").word("disposition") == "friendly"
    game.assert_sound()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('kind = "peril"', "kind = peril", r"not valid TOML.*line 9"),
        ("goal =", "gaol =", "scenes.backward-mill: unknown key 'gaol'. Did you mean 'goal'"),
        ('attribute = "body"', 'attribute = "brawn"', r"moves\[0\].attribute: 'brawn' is not known"),
        ('"bruised"', '"brused"', "is not a status. Did you mean 'bruised'"),
        ("says the miller", "says {miler}", "hook: {miler} stands for nobody here. Did you mean 'miller'"),
        ("says the miller", "says {miller", "has a brace with no partner"),
        ('foe = "the mill wheel"', 'foe = "{foe}"', "stands for nobody"),
        ('{ miller = "friendly" }', '{ baker = "friendly" }', "on_win.people: 'baker' has no part here"),
        ("people = [", "borrows = false\npeople = [", "needs a careful move"),
        ("people = [", "danger = [4, 1]\npeople = [", "from the lowest to the highest"),
        ("people = [", 'Kind = "fight"\npeople = [', "'kind' is given twice"),
        ("format = 1", "format = 2", "newer Hotfoot"),
        (
            "format = 1",
            'story = { title = "T", chapters = ["mil"], endings = [{ id = "a", text = "A." }] }',
            "is no scene",
        ),
        (
            "format = 1",
            'story = { title = "T", chapters = ["backward-mill"], endings = [{ id = "a", text = "A." }] }',
            "'rumor' is missing",
        ),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(Refusal, match=f"^mill.en.toml.*{message}"):
        read_book(MILL.replace(old, new), "mill.en.toml")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("mill.toml", MILL, "such as mill.en.toml"),
        ("mill.en.toml", "x", "not valid TOML"),
        ("big.en.toml", "#" * 300_000, "256 KiB"),
    ],
    ids=["name", "syntax", "size"],
)
def test_a_broken_file_stops_an_outing_before_anything_is_written(game, name, text, message):
    game.write(f"game/Scenes/{name}", text)
    before = game.snapshot()
    for attempt in (game.begin, game.leads, lambda: game.do(check_vault)):
        with pytest.raises(Refusal, match=message):
            attempt()
    assert game.snapshot() == before


def test_the_check_names_somebody_who_has_no_card(game):
    game.write("game/Scenes/mill.en.toml", MILL.replace("[people.miller]", "[people.miler]"))
    with pytest.raises(Refusal, match=r"'miller' has no card, and is not under \[people\]"):
        game.do(check_vault)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('near = "ember-pass"', 'near = "ember-psas"', "there is no place 'ember-psas'"),
        ("after = []", 'after = ["mill"]', "mill comes after mill"),
        ("at_least = 1", "at_least = 2", "at_least: can never be met"),
    ],
)
def test_the_check_names_a_story_that_cannot_work(game, old, new, message):
    endings = '[{ id = "a", text = "A.", at_least = 1 }, { id = "b", text = "B." }]'
    story = f"""{MILL}rumor = "Go."
place = "mill"
[story]
title = "T"
after = []
chapters = ["backward-mill"]
endings = {endings}
[places]
mill = {{ name = "Mill", danger = 1, terrain = "water", prose = "Wet.", near = "ember-pass" }}"""
    game.write("game/Scenes/mill.en.toml", story)
    game.do(check_vault)
    game.write("game/Scenes/mill.en.toml", story.replace(old, new))
    with pytest.raises(Refusal, match=message):
        game.do(check_vault)


def test_an_outing_goes_on_when_its_scene_is_taken_away(game):
    game.only_scene(MILL.replace("backward-mill", "it"))
    report = game.begin()
    (game.root / "game/Scenes/own.en.toml").unlink()
    while report.closing is None:
        report = game.say("1")
    game.assert_sound()
