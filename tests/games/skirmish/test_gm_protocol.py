"""What the engine refuses of a game master, and how it keeps the dice from being picked."""

import hashlib

import pytest

from hotfoot.core.refusal import BadInput, Refusal, Stale
from hotfoot.games.skirmish import camp, engine
from hotfoot.games.skirmish.dice import die
from hotfoot.games.skirmish.gm_protocol import Declaration, Met, NewPlace, Rumor
from hotfoot.games.skirmish.verify import verify_vault
from tests.games.skirmish.scripted import HERO, LOG, check, declaration, foreseen, narration

FORBIDDEN = [
    (declaration(check(dc=9)), "at least 10"),
    (declaration(check(dc=14)), "from 10 to 13"),
    (declaration(check(dc="12")), "whole number"),
    (declaration(*[check()] * 4), "this turn has 1 to 3"),
    (Declaration(action="I wait.", checks=[]), "at least one"),
    (Declaration(action=" ", checks=[check()]), "action"),
    (Declaration(action="\ud800", checks=[check()]), "Unicode"),
    (declaration(check(kind="retreat")), "kind"),
    (declaration(check(attribute="charm")), "attribute"),
    (declaration(check(gain=3)), "at most 2"),
    (declaration(check(gain=2)), "heavy risk"),
    (declaration(check(risk="none")), "must risk harm"),
    (declaration(check(status="cursed-perm")), "must end in"),
    (Declaration(action="Go.", checks=[check()], memo={"a": "x" * 9000}), "8 KiB"),
    (Declaration(action="Go.", checks=[check()], memo={"a": object()}), "plain JSON"),
    (Declaration(action="Go.", checks=[check()], memo={"a": float("nan")}), "plain JSON"),
]


def test_forbidden_checks_spend_nothing(game):
    game.start()
    before = game.snapshot()
    for declared, cause in FORBIDDEN:
        with pytest.raises(BadInput, match=cause):
            game.declare(declared)
    assert (game.do(engine.Skirmish).declared, game.snapshot()) == (None, before)


def test_forbidden_openings_start_nothing(game):
    before = game.snapshot()
    deep = NewPlace(name="Well", danger=6, description="Deep.")
    for changes in ({"needed": 1}, {"scene": ""}, {"options": ["a"] * 4}, {"location": "well", "new_place": deep}):
        with pytest.raises(BadInput):
            game.start(**changes)
    assert game.snapshot() == before


def test_a_check_in_other_letter_case_counts_the_same(game):
    game.start()
    (roll,) = game.turn(declaration(check(kind="Attack", attribute=" EDGE ", risk="Heavy", gain=2))).rolls
    assert (roll.label, roll.attribute, roll.value) == ("attack-wolf-1", "edge", 4)


def test_the_order_of_a_turn_is_kept(game):
    game.start()
    with game.open() as vault:
        skirmish = engine.Skirmish(vault)
        with pytest.raises(Refusal, match="Declare the turn's checks first"):
            skirmish.narrate(narration())
        skirmish.declare(foreseen(skirmish, "-"))
        with pytest.raises(BadInput, match="no success"):
            skirmish.narrate(narration(item="A crown"))
        skirmish.narrate(narration())
        for again in (lambda: skirmish.narrate(narration()), lambda: skirmish.declare(declaration())):
            with pytest.raises(Stale):
                again()


def test_two_holds_on_one_turn_cannot_both_play_it(game):
    game.start()
    with game.open() as vault:
        first, second = engine.Skirmish(vault), engine.Skirmish(vault)
        declared = first.declare(declaration())
        assert second.declare(declaration(check(subject="crow"))) == declared
        first.narrate(narration())
        with pytest.raises(Stale):
            second.narrate(narration())
    assert game.subjects()[-2:] == ["skirmish start: Ash at ember-pass", "turn 1: the wolf waits"]


def test_a_turn_cannot_be_played_once_the_vault_is_let_go(game):
    game.start()
    with pytest.raises(Stale):
        game.do(engine.Skirmish).declare(declaration())


def test_a_declared_turn_keeps_its_dice_whatever_is_done_to_git(game):
    game.start()
    declared = game.declare(declaration())
    other = declaration(check(subject="crow", dc=10))
    assert game.declare(other) == declared
    game.commit()
    assert game.turn(other).rolls == declared.verdict.rolls
    game.assert_sound()
    game.git("reset", "--hard", "HEAD~")
    assert game.turn(other).rolls == declared.verdict.rolls


@pytest.mark.parametrize(
    "words",
    [
        "[[nowhere]] [x](gone.md) ![[a]] [[[b]]]",
        "--> <!-- standing {} --> <!-- roll sha=a turn=1 label=b -->",
        "[Body 9 + d20=20 = 29 vs DC 10] 成功",
        "## Turn 4",
        "a: b #c \"d' \\ {e} *f &g",
        "../../outside",
        "Loot: d20=20 ```",
        "status: in-progress <!-- /ALIVE -->",
        "null",
    ],
)
def test_words_stay_words(game, words):
    game.set(HERO, tags="[character, retired]")
    game.do(camp.new_character, words)
    game.start("well", new_place=NewPlace(name=words, danger=0, description=words), scene=words, goal=words, needed=4)
    told = dict.fromkeys(("text", "brief", "event", "state", "item", "ending"), words)
    told |= {"met": [Met(name=words, slug=words, description=words)], "rumor": Rumor(text=words, heard_from=words)}
    game.turn("++", told | {"memo": {words: [[words]]}})
    assert game.do(engine.Skirmish).standing.memo == {words: [[words]]}
    closing = game.turn("++", {"ending": words}).closing
    assert closing.xp_gained == 2 * 2 + 4 * 3 + 5 * (3 + bool(closing.rumor))
    (game.root / HERO).rename(game.root / "game/retired.md")
    game.start()
    game.die(killed_by=words, last_words=words, ending=words)
    game.assert_sound()
    assert {path.name for path in game.root.parent.iterdir()} == {"vault"}


def test_sealed_dice_are_revealed_only_at_the_end(game):
    game.start(sealed=True, needed=8)
    (kept,) = game.secrets.iterdir()
    secret = kept.read_text()
    assert hashlib.sha256(secret.encode()).hexdigest() in game.git("log", "-1", "--format=%B")
    (roll,) = game.turn().rolls
    assert roll.d20 == die(roll.sha, 1, roll.label, 20, secret)
    assert not any(secret.encode() in path.read_bytes() for path in game.root.rglob("*") if path.is_file())
    assert any("not revealed" in doubt for doubt in verify_vault(game.root).unchecked)
    report = game.finish()
    assert report.closing.loot_d20 == die(report.rolls[0].sha, 99, "loot-drop", 20, secret)
    assert game.card(LOG).text("seal_secret") == secret
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.unchecked, verdict.rolls_checked) == ([], [], 5)


@pytest.mark.parametrize("declared_first", [False, True])
def test_play_goes_on_when_the_secret_is_lost(game, declared_first):
    game.start(sealed=True, needed=8)
    for _ in range(4 if declared_first else 1):
        game.turn()
    if declared_first:
        game.declare(declaration())
    next(game.secrets.iterdir()).unlink()
    report = game.turn()
    assert "was lost" in report.notes[0]
    assert report.notes[0] in game.read(LOG)
    if not report.closing:
        game.finish()
    verdict = verify_vault(game.root)
    assert (verdict.findings, verdict.rolls_checked) == ([], 0 if declared_first else 4)
    assert any("was lost" in doubt for doubt in verdict.unchecked)
