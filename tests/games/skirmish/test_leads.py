"""Rumors, the stories that they chain into, and what play leaves on the cards."""

import re
import shutil

import pytest

from benchmarks import repeats
from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import camp, summary
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import FIXTURES, HERO, PASS, Game
from tests.games.skirmish.staged import library

SCENE = """
kind = "peril"
goal = "Hold the gate"
hook = "The gate leans. {keeper} leans too."
foe = "the gate"
people = ["keeper"]
beats = ["It creaks."]
won = "It holds."
lost = "It falls."
"""
KEEPER = '[people.keeper]\nname = "Una Vey"\nabout = "Keeps the gate."\n'
STORY = f"""
[story]
title = "The Gate"
chapters = ["it", "again"]
endings = [
  {{ id = "both", needs = ["it", "again"], good = true, text = "{{hero}} is thanked.", outcome = {{ gold = 50 }} }},
  {{ id = "late", needs = ["again"], text = "It comes too late." }},
  {{ id = "none", text = "Nothing stands.", outcome = {{ people = {{ keeper = "dead" }}, state = "razed" }} }},
]
[places.far-gate]
name = "Far Gate"
danger = 1
terrain = "ruin"
prose = "A gate with no wall."
{KEEPER}
[scenes.it]{SCENE}place = "ember-pass"
rumor = "A gate leans."
[scenes.again]{SCENE}place = "far-gate"
rumor = "Another gate leans at {{place}}."
rumor_after_loss = "A second gate is going the way of the first."
after_win = "One gate stands."
after_loss = "One gate is down."
"""


def rumor(game, slug, text, front='heard_at: "[[ember-pass]]"\n'):
    game.write(f"game/World/rumors/{slug}.md", f"---\n{front}---\n\n{text}\n")


def test_the_first_outing_brings_word_of_a_story_and_going_there_is_about_it(game):
    assert game.leads() == []
    closing = game.play()[-1].closing
    lead = game.leads()[0]
    assert (lead["location"], lead["story"], lead["chapter"]) == ("greywater-ford", "The Tenth Post", 1)
    assert any(lead["text"] in line for line in closing.lines)
    first, *_ = game.play(lead["location"])
    assert (first.lead.rumor, "yellow scarf" in first.narration) == (lead["rumor"], True)
    assert lead["rumor"] not in [each["rumor"] for each in game.leads()]
    second = next(each for each in game.leads() if each["chapter"] == 2)
    assert game.card(f"game/World/locations/{second['location']}.md").slugs("exits") == ["greywater-ford"]
    game.assert_sound()


@pytest.mark.parametrize(
    ("first", "second", "ending"),
    [(True, True, "Ash is thanked."), (False, True, "It comes too late."), (True, False, "Nothing stands.")],
)
def test_an_ending_depends_on_what_was_won_and_lost(game, first, second, ending):
    game.only_scene(STORY)
    game.play(wins=first)
    heard = next(lead["text"] for lead in game.leads() if lead["location"] == "far-gate")
    assert heard == ("Another gate leans at Far Gate." if first else "A second gate is going the way of the first.")
    reports = game.play("far-gate", wins=second)
    assert reports[0].narration.startswith("One gate stands." if first else "One gate is down.")
    assert ending in reports[-1].closing.lines
    story = game.do(summary.leads_of)["stories"][0]
    assert (story["results"], story["ending"]) == ([first, second], ending)
    assert (game.hero()["gold"] >= 50) == (first and second)
    assert (game.card("game/World/npcs/keeper.md").word("disposition") == "dead") == (not second)
    game.assert_sound()


def test_the_dead_do_not_speak_in_a_later_chapter(game):
    game.only_scene(STORY)
    game.play()
    game.set("game/World/npcs/keeper.md", disposition="dead")
    setting, hook = game.begin("far-gate").narration.split("\n\n")
    assert ("Una Vey is dead" in setting, "Una Vey" in hook) == (True, False)
    assert "Kin to the late Una Vey" in game.read("game/World/npcs/keeper-2.md")


def test_an_heir_inherits_the_story_and_can_face_the_killer(game):
    game.lead_to("fight/boar")
    game.set(HERO, gold=31)
    game.begin()
    while not (game.root / "game/Graveyard/ash-died-2026-03-14.md").exists():
        game.set(HERO, hp=1, status="[bleeding-severe]")
        game.say("I dodge carefully")
    grave = game.read("game/Graveyard/ash-died-2026-03-14.md")
    assert game.card("game/World/npcs/boar-of-ember-pass.md").word("disposition") == "hostile"
    game.do(camp.new_character, "Bo")
    assert game.read("game/Graveyard/ash-died-2026-03-14.md") == grave
    assert [(lead["rumor"], lead["killer"]) for lead in game.leads()] == [("what-killed-ash", "the boar"), ("a", "")]
    reports = game.play()
    assert all(words in reports[0].narration.casefold() for words in ("ash", "the boar"))
    assert game.hero()["gold"] >= 31
    assert game.card("game/World/npcs/boar-of-ember-pass.md").word("disposition") == "wary"
    assert game.begin(lead="a").goal == "Bring down the boar"
    game.assert_sound()


@pytest.mark.parametrize(
    ("slug", "text", "location", "scene"),
    [
        (
            "the-birds-have-left-2",
            "No bird has flown over Sallow Marsh.",
            "sallow-marsh",
            "hearsay/the-birds-have-left",
        ),
        ("the-debt-collector", "A man is asking at Ninewells about debts.", "ninewells", "gossip/the-debt-collector"),
        ("mine", "Something is digging under [[blackvein-mine|the old pit]].", "blackvein-mine", ""),
        ("hask", "They say that Old Hask has a second boat.", "greywater-ford", ""),
        ("vague", "The \\*tide\\* is late this year.", "ember-pass", ""),
    ],
)
def test_a_rumor_from_an_earlier_vault_is_a_lead_as_it_stands(game, slug, text, location, scene):
    rumor(game, slug, text)
    game.commit()
    before = game.snapshot()
    (lead,) = game.leads()
    assert (lead["location"], lead["scene"], game.snapshot()) == (location, scene, before)
    first, *_ = game.play(location)
    assert first.lead.rumor == slug
    assert scene or lead["text"] in first.narration
    assert game.card(f"game/World/rumors/{slug}.md").word("followed") == "won"
    game.assert_sound()


def test_a_story_brings_its_places_and_people_to_another_tools_vault(tmp_path):
    game = Game(shutil.copytree(FIXTURES / "irregular-vault", tmp_path / "vault"))
    game.git("init", "-b", "master")
    game.commit()
    game.do(camp.rest)
    inherited = game.findings()
    game.edit("game/Characters/shen-que.md", r"hp: 41", "hp: 99")
    for chapter in (0, 1):
        report = game.begin(next(lead["location"] for lead in game.leads() if lead["chapter"] == chapter))
        while report.closing is None:
            report = game.say("1")
    assert game.card("game/World/npcs/old-hask.md").name == "老艄"
    assert game.findings() == inherited


def test_a_lead_that_is_not_open_there_is_refused(game):
    rumor(game, "vague", "The tide is late.")
    with pytest.raises(Refusal, match="Did you mean 'vague'"):
        game.begin(lead="vagu")


def test_whoever_speaks_gets_a_card_and_remembers(game):
    game.lead_to("parley/hanging")
    game.play()
    smith, sella = (game.card(f"game/World/npcs/{slug}.md") for slug in ("smith-of-ember-pass", "sella-ash"))
    assert (smith.name, smith.slugs("known_to"), smith.slugs("location")) == ("The smith", ["ash"], ["ember-pass"])
    assert smith.items("memories") == ["2026-03-14: Ash managed to talk the crowd out of hanging Sella Ash."]
    assert sella.word("disposition") in ("friendly", "loyal")
    assert (game.card(PASS).text("state"), game.hero()["gold"] >= 6) == ("reconciled", True)


def test_losing_costs_something_that_stays_and_a_later_win_calms_the_place(game):
    costs = 'on_loss = { state = "overrun", danger = 1, gold = -5, people = { keeper = "dead" } }\n'
    game.set(HERO, gold=7)
    for _ in range(2):
        game.only_scene(f"{KEEPER}[scenes.it]{SCENE}{costs}")
        game.play(wins=False, lead="own")
    game.do(camp.rest)
    assert ([game.card(PASS).text(key) for key in ("state", "danger")], game.hero()["gold"]) == (["overrun", "3"], 0)
    assert game.card("game/World/npcs/keeper-of-ember-pass.md").text("died_on") == "2026-03-14"
    game.only_scene(f"{KEEPER}[scenes.it]{SCENE}{costs}")
    game.play(lead="own")
    assert game.card(PASS).text("danger") == "2"


def test_notoriety_starts_a_rumor_and_answering_it_clears_the_name(game):
    game.only_scene(f"{KEEPER}[scenes.it]{SCENE}on_win = {{ notoriety = 3 }}\n")
    game.play()
    assert game.card(HERO).values["notoriety"] == {"the cinder marches": "3"}
    assert game.play(lead="what-ash-did")[-1].character.notoriety < 3


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_built_in_stories_are_seven_and_each_has_several_endings(lang):
    stories = library(lang).stories()
    assert len(stories) == 7
    assert all(3 <= len(story.chapters) <= 5 and len(story.endings) >= 3 for story in stories.values())
    *earlier, last = stories
    assert sorted(stories[last].after) == sorted(earlier)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_thirty_outings_end_several_stories_and_seldom_repeat_a_sentence(tmp_path, lang):
    run = repeats.play(tmp_path, lang)
    assert run.repeated <= 0.15
    assert run.stories >= 3
    assert not re.search("[{}]", "".join(run.told))
    verdict = verify_vault(tmp_path / "vault")
    assert (verdict.findings, verdict.unchecked) == ([], [])


def chapter_heard(game):
    game.lead_to("tenth-post/yellow-scarf")
    game.play()
    return next(lead for lead in game.leads() if lead["story"] == "The Tenth Post")


def test_a_story_whose_rumor_is_deleted_is_heard_of_again(game):
    lead = chapter_heard(game)
    for file in game.root.glob("game/World/rumors/*.md"):
        if "followed:" not in file.read_text("utf-8"):
            file.unlink()
    game.play("tallow-inn")
    assert lead["scene"] in [again["scene"] for again in game.leads()]


def test_a_chapter_outlives_its_places_card(game):
    lead = chapter_heard(game)
    (game.root / "game/World/locations/boot-acre.md").unlink()
    report = game.begin("boot-acre")
    assert (report.place, report.lead.rumor) == ("Boot Acre", lead["rumor"])
