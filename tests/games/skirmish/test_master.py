import json
import random
import re
from dataclasses import replace

import pytest

from benchmarks import deaths, players
from hotfoot.core.shapes import Shape
from hotfoot.games.skirmish import camp, master, solo
from hotfoot.games.skirmish.characters import living
from hotfoot.games.skirmish.dice import Dice
from hotfoot.games.skirmish.gm_protocol import Check, Declaration, Person, Standing
from hotfoot.games.skirmish.master.plot import Plot
from hotfoot.games.skirmish.master.script import phrases
from hotfoot.games.skirmish.rules import must_be_fair, resolve, standing_after
from hotfoot.games.skirmish.vault.vault import opened
from tests.games.skirmish import staged
from tests.games.skirmish.staged import CHINESE, HERO, LANGS, at, has_sentences, library, within

SHAPES = {}


def valid(record):
    shape = SHAPES.get(type(record)) or SHAPES.setdefault(type(record), Shape(type(record)))
    shape.read(json.loads(json.dumps(shape.plain(record))))
    return record


def declared(situation, text):
    return valid(master.judge(situation, text).choice.declaration)


def after(situation, declaration, seed=None):
    """The verdict and narration of a turn, and the situation that follows."""
    verdict = resolve(situation, declaration, Dice(seed or situation.seed, situation.standing.turns + 1))
    narration = valid(master.narrate(situation, declaration, verdict))
    hero = replace(situation.hero, hp=verdict.hp, status=verdict.status)
    return (
        verdict,
        narration,
        replace(situation, hero=hero, standing=standing_after(situation.standing, verdict, narration)),
    )


def play_out(situation, actions):
    """Checks what must hold on every turn, and gives the last verdict and narration."""
    while True:
        offers = master.choices(replace(situation, seed="moved"))
        assert [choice.stake for choice in offers] == ["careful", "steady", "bold"]
        assert len({choice.checks[0].attribute for choice in offers}) == 3
        assert situation.standing.options in ([], [choice.text for choice in offers])
        declaration = declared(situation, next(actions))
        must_be_fair(situation, declaration)
        verdict, narration, situation = after(situation, declaration)
        assert has_sentences(narration.text, 2, 4), narration.text
        assert not re.search("[{}]", f"{narration.text}{narration.ending}{narration.event}{narration.options}")
        if verdict.ending:
            return verdict, narration


def scene_of(opening):
    return library("en").entry(Plot.of(opening.memo).encounter).scene


def blanks(value):
    if isinstance(value, dict):
        return {key: blanks(inner) for key, inner in value.items()}
    return list(map(blanks, value)) if isinstance(value, list) else sorted(set(re.findall(r"{\w+}", value)))


def test_the_game_masters_own_phrases_are_the_same_in_both_languages():
    assert blanks(phrases("en")) == blanks(phrases("zh"))
    assert not CHINESE.search(repr(phrases("en")))


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("file", library("en").names)
def test_every_scene_opens_and_plays_to_an_end(file, lang):
    chooser = random.Random(file)
    for key in library(lang).book(file).scenes:
        for seed in range(2):
            opening, situation = staged.opened(f"{file}/{key}", lang, seed)
            assert has_sentences(valid(opening).scene, 3, 6)
            assert not re.search("[{}]", opening.scene + opening.goal)
            play_out(
                situation, iter(chooser.choices(["1", "2", "3", "dodge and hide", "小心观察", "pray all out"], k=5))
            )


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("slug", ["high-pass", "old-crypt", "gap"])
def test_twelve_in_a_row_are_twelve_scenes_of_all_four_kinds(slug, lang):
    found = []
    for seed in range(12):
        found.append(valid(master.open_scene(at(lang, seed, [o.memo for o in found[-1:]], slug=slug))))
        assert has_sentences(found[-1].scene, 3, 5)  # which leaves room for a trigger
    assert len({scene_of(opening).goal for opening in found}) == 12
    assert {scene_of(opening).kind for opening in found} == {"fight", "peril", "mystery", "parley"}


def openings(count=60, **place):
    return [master.open_scene(at(seed=seed, **place)) for seed in range(count)]


def test_inhabitants_are_cast_by_what_they_are():
    people = [
        Person(slug="brack", name="Brack", has_card=True, disposition="hostile"),
        Person(slug="vole", name="Vole", has_card=True, disposition="hostile", known=True),
        Person(slug="captain-brack", name="A story's villain", has_card=True, disposition="hostile"),
        Person(slug="wolf-hunter", name="Una", has_card=True, disposition="friendly"),
        Person(slug="stone-golem", name="stone golem", has_card=False),
        Person(slug="skeleton", name="Bones", has_card=True, disposition="hostile"),
        Person(slug="old-tom", name="Tom", has_card=True, disposition="dead"),
    ]
    cast = {(scene_of(o).cast, o.met[0].name) for o in openings(inhabitants=people) if o.met and o.met[0].slug}
    parts = {"enemy": "Brack", "rival": "Vole", "local": "Una", "monster": "Stone Golem", "undead": "Bones"}
    assert cast == set(parts.items())


@pytest.mark.parametrize(("known", "words"), [(True, ": you managed to swim."), (False, ": Bo managed to swim.")])
def test_somebody_who_remembers_says_so(known, words):
    memory = f"2026-01-02: {'Ash' if known else 'Bo'} managed to swim."
    una = Person(slug="una", name="Una", has_card=True, disposition="friendly", known=known, memory=memory)
    met = [opening for opening in openings(30, inhabitants=[una]) if opening.met and opening.met[0].slug == "una"]
    assert met
    assert all(opening.scene.endswith(words) for opening in met)


@pytest.mark.parametrize("prose", ["Spiders hang here.", "梁上全是蜘蛛。"])
def test_wildlife_is_read_from_the_prose(prose):
    goals = {opening.goal for opening in openings(prose=prose) if scene_of(opening).cast == "pack"}
    assert goals == {"Drive off the spiders"}


def test_each_visit_tells_more_of_the_places_card():
    memos, told = [], []
    for seed in range(4):
        place = {"prose": "Salt creaks. A mast stands up. Gulls walk.", "events": ["2026-01-02: a wall fell."]}
        opening = master.open_scene(at("en", seed, memos, **place))
        memos, told = [opening.memo], [*told, opening.scene]
    assert all(map(str.__contains__, told, ["a wall fell.", "Salt creaks.", "A mast stands up.", "Gulls walk."]))


def test_the_last_event_is_recalled():
    assert "the statue fell on bo." in openings(1, events=["x", "2026-01-02: the statue fell on [[bo]]."])[0].scene
    assert ": you tried to" in openings(1, events=["2026-01-02: Ash tried to swim, and failed."])[0].scene


def test_the_bold_can_still_win_on_the_last_turn():
    bold = master.choices(within("pack", turns=4, progress=0))[2]
    assert sum(check.gain for check in bold.checks) >= 6


def test_each_stake_is_favored_in_turn_with_one_more_roll():
    favored = [c for turns in range(3) for c in master.choices(within("duel", turns=turns)) if c.is_favored]
    assert {choice.stake: len(choice.checks) for choice in favored} == {"careful": 2, "steady": 3, "bold": 2}


def test_a_careful_success_sets_up_the_next_turn_only():
    situation = replace(within("boar"), hero=replace(HERO, attributes=dict.fromkeys(HERO.attributes, 30)))
    set_up = after(situation, declared(situation, "1"))[2]
    assert [choice.declaration.bonus for choice in master.choices(set_up)] == [0, 3, 3]
    verdict, _, spent = after(set_up, declared(set_up, "I dodge"))
    assert (verdict.rolls[0].value, master.choices(spent)[1].declaration.bonus) == (33, 0)


def test_a_story_tells_its_plot_even_when_it_is_won_quickly():
    situation = replace(
        within("tenth-post/yellow-scarf"), hero=replace(HERO, attributes=dict.fromkeys(HERO.attributes, 30))
    )
    told = ""
    for _ in range(3):
        verdict, narration, situation = after(situation, declared(situation, "I dodge"))
        told += narration.text
    assert verdict.ending == "won"
    assert all(
        beat.partition("{")[0][:20] in told for beat in library("en").entry("tenth-post/yellow-scarf").scene.beats
    )


@pytest.mark.parametrize(
    "memo", [{}, {"mood": "grim"}, Plot().memo | {"used": [1]}, Plot().memo | {"encounter": "gone"}, {"encounter": []}]
)
def test_it_takes_over_from_another_game_master(memo):
    situation = replace(at(), standing=Standing(turns=1, goal="Ring the bell.", memo=memo))
    checks = [Check(kind="talk", subject="bo", attribute="luck", dc=12)] * 3
    declaration = Declaration(action="I sing", checks=checks, memo={"verbs": [{}], "move": []})
    assert len(after(situation, declaration)[1].options) == 3
    assert "ring the bell" in play_out(situation, iter("1111"))[1].event


def test_it_goes_on_with_a_scene_and_options_from_the_first_version_of_its_memo():
    lists = {"used": ["hanging.0", "gains.1"], "passed": [], "stale": []}
    memo = {"master": 1, "encounter": "hanging", "seed": "a", "who": "Bo", "subject": "hanging", "pack": "wolf"} | lists
    shown = ["Listen, and let the smith run on", "Plant your feet and say it again"]
    shown.append("Climb up and put your own neck in the noose")
    situation = replace(at(), standing=Standing(turns=1, goal="Save Bo", memo=memo, options=shown))
    assert [choice.text for choice in master.choices(situation)] == shown
    while not (played := after(situation, declared(situation, "1")))[0].ending:
        situation = played[2]
    assert [who.name for who in played[1].cast] == ["The smith"]


def test_a_death_names_its_cause():
    dying = (replace(within("boar", seed=seed), hero=replace(HERO, hp=1)) for seed in range(20))
    ends = (play_out(situation, iter("33333")) for situation in dying)
    narration = next(narration for verdict, narration in ends if verdict.ending == "dead")
    assert (narration.killed_by, narration.killer) == ("the boar", "boar-of-gap")
    assert narration.last_words
    assert has_sentences(narration.ending, 1, 5)


def test_thought_beats_any_one_stake_and_about_one_in_twenty_dies_at_danger_two():
    def ends(player, danger=2):
        return [deaths.play(number, danger, player).ending for number in range(120)]

    thoughtful = ends(players.thoughtful)
    for stake in ("careful", "steady", "bold"):
        assert thoughtful.count("won") >= ends(players.FIXED[stake]).count("won") + 12
    assert 1 <= thoughtful.count("dead") <= 12
    assert ends(players.thoughtful, 4).count("dead") > 2 * thoughtful.count("dead")


@pytest.mark.parametrize("lang", LANGS)
def test_an_invented_place_suits_its_name(lang):
    place = valid(master.invent_place("salt-cave", lang, "seed"))
    assert (place.name, place.tags) == ("Salt Cave", ["underground"])
    assert bool(CHINESE.search(place.description)) == (lang == "zh")


@pytest.mark.parametrize(
    "card",
    [
        "Only prose.",
        f"---\nname: '{{who}} {'long ' * 60}'\ninhabitants: ['{{0}} x', '[[灰狼]]', {'n' * 90}]\n"
        "events: ['{x}', '']\n---\n",
        "---\ndanger: 0\ninhabitants: [[a-guard]]\n---\n# Title\n\n| a | b |\n",
    ],
    ids=["bare", "awkward", "safe"],
)
def test_any_card_plays_in_a_real_vault(tmp_path, card):
    where = tmp_path / "vault", tmp_path / "secrets"
    camp.init_vault(where[0], "en", where[1])
    (where[0] / "game/World/locations/odd.md").write_text(card, encoding="utf-8")
    for _ in range(2):
        with opened(*where) as vault:
            (camp.rest if living(vault) else camp.new_character)(vault)
            report = solo.begin(vault, "odd")
        while not report.closing:
            with opened(*where) as vault:
                report = solo.take_turn(vault, "2")
    with opened(*where) as vault:
        assert len([event for event in vault.card("game/World/locations/odd.md").items("events") if ":" in event]) == 2


def test_a_bad_run_is_not_told_in_the_same_words_twice():
    situation, told = replace(within("duel"), hero=replace(HERO, hp=99)), []
    for _ in range(4):
        declaration = declared(situation, "2")
        turns = (after(situation, declaration, str(seed)) for seed in range(999))
        _, narration, situation = next(turn for turn in turns if not any(roll.success for roll in turn[0].rolls))
        told += narration.text.split(". ")
    assert len(set(told)) == len(told)
