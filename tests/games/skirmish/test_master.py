import json
import random
import re
from dataclasses import replace

import pytest

from benchmarks import deaths
from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Shape
from hotfoot.games.skirmish import camp, master, solo
from hotfoot.games.skirmish.characters import living
from hotfoot.games.skirmish.dice import Dice, digest
from hotfoot.games.skirmish.gm_protocol import Check, Declaration, Hero, Person, Place, Situation, Standing
from hotfoot.games.skirmish.master.plot import Plot
from hotfoot.games.skirmish.master.script import encounters, script
from hotfoot.games.skirmish.rules import must_be_fair, resolve
from hotfoot.games.skirmish.vault.vault import opened

LANGS = ("en", "zh")
CHINESE = re.compile("[\u4e00-\u9fff]")
HERO = Hero(
    slug="ash",
    name="Ash",
    calling="",
    level=1,
    xp=0,
    xp_to_next=300,
    hp=12,
    hp_max=12,
    attributes={"body": 2, "mind": 3, "edge": 4, "luck": 1},
    status=[],
    inventory=[],
)
SHAPES = {}


def valid(record):
    shape = SHAPES.get(type(record)) or SHAPES.setdefault(type(record), Shape(type(record)))
    shape.read(json.loads(json.dumps(shape.plain(record))))
    return record


def sentences(text):
    """A speech and the words that carry it are one sentence."""
    return len(re.findall(r"[.!?]」?(?= [A-Z「]|\n|$)|[。！？]", re.sub(r"(?<=「)[^」]*(?=.」)", "…", text)))


def at(lang="en", seed="0", earlier=(), **place):
    place = Place(**{"slug": "gap", "name": "Gap", "danger": 2} | place)
    return Situation(lang=lang, seed=digest(str(seed), 0, ""), hero=HERO, place=place, earlier=list(earlier))


def within(encounter, lang="en", seed="0", **standing):
    memo = Plot(encounter=encounter, seed=str(seed), who="Bo").memo
    situation = at(lang, seed, danger=encounters()[encounter].danger[0])
    return replace(situation, standing=Standing(**{"goal": "Win", "memo": memo} | standing))


def play_out(situation, actions):
    """Checks what must hold on every turn, and gives the last verdict and narration."""
    while True:
        standing, danger = situation.standing, situation.place.danger
        offers = master.choices(replace(situation, seed="moved"))
        assert len({choice.attribute for choice in offers}) == len({choice.text for choice in offers}) == 3
        assert standing.options in ([], [choice.text for choice in offers])
        declaration = valid(master.judge(situation, next(actions)))
        must_be_fair(declaration, danger)
        verdict = resolve(situation.hero, danger, standing, declaration, Dice(situation.seed, standing.turns + 1))
        narration = valid(master.narrate(situation, declaration, verdict))
        assert narration == master.narrate(situation, declaration, verdict)
        assert 2 <= sentences(narration.text) <= 4, narration.text
        if verdict.ending:
            return verdict, narration
        standing = replace(
            standing, turns=verdict.turn, progress=verdict.progress, options=narration.options, memo=narration.memo
        )
        situation = replace(situation, standing=standing, hero=replace(HERO, hp=verdict.hp, status=verdict.status))


def phrases(value):
    if isinstance(value, str):
        return [value] if "|" in value else []
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [phrase for entry in inner for phrase in phrases(entry)]


def test_every_phrase_is_in_both_languages_with_known_names():
    files = ["table", "places", "verbs", *(f"encounters/{name}" for name in script("table")["files"])]
    for phrase in phrases([script(name) for name in files]):
        english, chinese = phrase.split("|")
        assert not CHINESE.search(english), phrase
        assert not re.search("[a-z]", re.sub(r"{\w+}", "", chinese)), phrase
        names = {"who", "foe", "pack", "leader", "place", "hero", "goal", "text", "event", "rumor"}
        assert set(re.findall(r"{(\w+)}", phrase)) <= names, phrase


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("key", encounters())
def test_every_encounter_keeps_to_length_and_plays_to_an_end(key, lang):
    story, situation = encounters()[key], within(key, lang)
    plot = Plot.at(situation)

    def longest(*told):
        return max(sentences(plot.tell(situation, phrase)) for phrase in told)

    outcomes = [phrase for move in story.moves + story.shared for phrase in (move.win, move.lose)]
    assert longest(story.hook) <= 3
    assert longest(*outcomes, *story.gains, *story.hurts) == 1
    assert longest(story.won, story.lost, *story.beats) <= 2
    assert ("{who}" in repr(story)) == (story.cast not in ("", "pack"))
    chooser = random.Random(key)
    for seed in range(6):
        typed = ["1", "2", "3", "attack and hide", "小心观察", "pray all out"]
        play_out(within(key, lang, seed), iter(chooser.choices(typed, k=5)))


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("slug", ["high-pass", "old-crypt", "gap"])
def test_ten_in_a_row_are_ten_encounters_of_all_four_kinds(slug, lang):
    memos = []
    for seed in range(10):
        opening = valid(master.open_scene(at(lang, seed, memos, slug=slug)))
        assert 3 <= sentences(opening.scene) <= 5  # which leaves room for a trigger
        memos.append(opening.memo)
    stories = [Plot.of(memo).story for memo in memos]
    assert len({story.id for story in stories}) == 10
    assert {story.kind for story in stories} == {"fight", "peril", "mystery", "parley"}


def openings(count=60, **place):
    return [master.open_scene(at(seed=seed, **place)) for seed in range(count)]


def test_inhabitants_are_cast_by_what_they_are():
    people = [
        Person(slug="brack", name="Brack", has_card=True, disposition="hostile"),
        Person(slug="wolf-hunter", name="Una", has_card=True, disposition="friendly"),
        Person(slug="stone-golem", name="stone golem", has_card=False),
        Person(slug="skeleton", name="Bones", has_card=True, disposition="hostile"),
        Person(slug="old-tom", name="Tom", has_card=True, disposition="dead"),
    ]
    cast = {(Plot.of(o.memo).story.cast, o.met[0].name) for o in openings(inhabitants=people) if o.met}
    assert cast == {("enemy", "Brack"), ("local", "Una"), ("monster", "Stone Golem"), ("undead", "Bones")}


@pytest.mark.parametrize("prose", ["Spiders hang here.", "梁上全是蜘蛛。"])
def test_wildlife_is_read_from_the_prose(prose):
    goals = {opening.goal for opening in openings(prose=prose) if Plot.of(opening.memo).story.cast == "pack"}
    assert goals == {"Drive off the spiders"}


def test_the_last_event_is_recalled():
    assert "the statue fell on bo." in openings(1, events=["x", "2026-01-02: the statue fell on [[bo]]."])[0].scene
    assert ": you tried to" in openings(1, events=["2026-01-02: Ash tried to swim, and failed."])[0].scene


@pytest.mark.parametrize(
    ("text", "attributes", "risk"),
    [
        ("I stab it", ["body", "body"], "light"),
        ("Carefully LOOKING around", ["mind"], "light"),
        ("I go and hide, then shout", ["edge", "body"], "light"),
        ("I don't attack, I pray", ["luck", "luck"], "light"),
        ("attack, all out", ["body"], "heavy"),
        ("我想用剑砍过去", ["body", "body"], "light"),
        ("小心地打量四周", ["mind"], "light"),
        ("不要打，全力逃跑", ["edge"], "heavy"),
        ("make a torch from my shirt", ["mind", "mind"], "light"),
        ("run at them howling", ["luck"], "heavy"),
    ],
)
def test_free_text(text, attributes, risk):
    declaration = master.judge(within("pack"), text)
    assert declaration.action == text
    assert ([check.attribute for check in declaration.checks], declaration.checks[0].risk) == (attributes, risk)


@pytest.mark.parametrize("lang", LANGS)
def test_an_option_is_taken_by_number_or_by_its_words(lang):
    situation = within("duel", lang)
    choice = master.choices(situation)[1]
    for text in ("2", " ２ ", "2.", "Option 2", "二", "选2", choice.text):
        declaration = master.judge(situation, text)
        assert (declaration.action, declaration.checks) == (choice.text, choice.checks)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("text", ["", "4", "0", "flibber", "嗯", "I don't attack", "help", "can I attack?", "white"])
def test_it_asks_when_it_cannot_tell(text, lang):
    with pytest.raises(Refusal) as refused:
        master.judge(within("pack", lang), text)
    assert refused.value.code == "unclear_action"
    assert ("？" if lang == "zh" else "?") in refused.value.message


def test_the_bold_can_still_win_on_the_last_turn():
    bold = master.choices(within("pack", turns=4, progress=0))[2]
    assert sum(check.gain for check in bold.checks) >= 5


@pytest.mark.parametrize(
    "memo", [{}, {"mood": "grim"}, Plot().memo | {"used": [1]}, Plot().memo | {"encounter": "gone"}, {"encounter": []}]
)
def test_it_takes_over_from_another_game_master(memo):
    situation = replace(at(), standing=Standing(turns=1, goal="Ring the bell.", memo=memo))
    checks = [Check(kind="talk", subject="bo", attribute="luck", dc=12)] * 3
    declaration = Declaration(action="I sing", checks=checks, memo={"verbs": [{}], "move": []})
    verdict = resolve(HERO, 2, situation.standing, declaration, Dice(situation.seed, 2))
    assert len(valid(master.narrate(situation, declaration, verdict)).options) == 3
    assert "ring the bell" in play_out(situation, iter("1111"))[1].event


def test_a_death_names_its_cause():
    dying = (replace(within("boar", seed=seed), hero=replace(HERO, hp=1)) for seed in range(20))
    ends = (play_out(situation, iter("33333")) for situation in dying)
    narration = next(narration for verdict, narration in ends if verdict.ending == "dead")
    assert narration.killed_by == "the boar"
    assert narration.last_words
    assert 1 <= sentences(narration.ending) <= 5


def test_about_one_in_twenty_dies_at_danger_two_and_more_above():
    died = [sum(deaths.play(n, danger, deaths.sensible).ending == "dead" for n in range(200)) for danger in (2, 4)]
    assert 4 <= died[0] <= 18
    assert died[1] > 2 * died[0]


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
    situation, told = within("duel"), []
    declaration = master.judge(situation, "2")
    verdicts = (resolve(HERO, 1, situation.standing, declaration, Dice(str(n), 1)) for n in range(99))
    failed = next(verdict for verdict in verdicts if not any(roll.success for roll in verdict.rolls))
    for _ in range(4):
        narration = master.narrate(situation, declaration, failed)
        situation.standing.memo = narration.memo
        told.append(narration.text)
    assert len(set(told)) == 4
