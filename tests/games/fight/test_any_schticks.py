"""No set of schticks can loop, leave a question that nobody can answer, or refuse after a roll."""

import random
from collections import Counter

import pytest

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.runner import Answer, Waiting, run
from hotfoot.core.seat import AI, GM, SPECTATOR, Seat
from hotfoot.games.fight.game import GAME as FIGHT
from hotfoot.games.fight.schticks import SCHTICK
from hotfoot.games.fight.sentences import sentence
from hotfoot.table.commands import command_shape
from tests.games.fight.bout import Bout, one
from tests.games.fight.generated import schtick, schticks
from tests.games.fight.pilot import FIGHT_PILOT

MOST_QUESTIONS = 200


def played(fight, sent, seat, rng):
    """The state and the events after a command whose questions are answered at random. The runner itself raises an
    error if a rule refuses after a roll or an answer."""
    stored, command, answers = FIGHT.state.dump(fight), command_shape("fight").read(sent), []
    for _ in range(MOST_QUESTIONS):
        draft = FIGHT.state.load(stored)
        result = run(FIGHT.rule, draft, command, rng, seat, answers)
        if not isinstance(result, Waiting):
            return draft, result.events
        question = result.questions[0]
        assert seat != AI or question.kind == "choice"  # an AI may not type a number, nor cancel
        values = [option.value for option in question.options] or range(question.low, question.high + 1)
        answers = [*result.answers, Answer(question.key, question.shape, rng.choice(values))]
    raise AssertionError(f"{sent} never ends.")


def fight_with_schticks(seed, seen):
    rng = random.Random(seed)
    written = FIGHT_PILOT.scenario(rng)
    for entry in written["combatants"]:
        entry["schticks"] = schticks(rng, 14)
    fight = FIGHT.start(FIGHT.scenario.read(written), Play(rng))
    for _ in range(60):
        seat = rng.choice([GM, GM, AI])
        board = FIGHT.board(fight, seat)
        offered = bool(board["actions"]) and rng.random() < 0.6
        sent = rng.choice(board["actions"])["command"] if offered else rng.choice(FIGHT_PILOT.commands(rng, board))
        try:
            FIGHT.odds(fight, command_shape("fight").read(sent), seat)
            fight, events = played(fight, sent, seat, rng)
        except Refusal:
            assert not offered, sent
            continue
        FIGHT_PILOT.invariants(fight)
        assert FIGHT.state.load(FIGHT.state.dump(fight)) == fight
        for event in events:
            assert FIGHT.narrate(fight, FIGHT.event.read(FIGHT.event.plain(event)), GM) or event.type == "edited"
            for looker in (SPECTATOR, Seat("mei")):
                FIGHT.narrate(fight, event, looker)
            seen[event.type] += 1
    ending = Play(rng)
    FIGHT.finish(fight, ending)
    assert all(FIGHT.narrate(fight, event, GM) for event in ending.events)


def test_fights_between_people_with_any_schticks_play_to_their_end():
    seen = Counter()
    for seed in range(100):
        fight_with_schticks(seed, seen)
    assert {"schtick_used", "free_attack", "tallied", "answer_kept", "effect_began", "healed"} <= set(seen)


@pytest.mark.parametrize("after", ["hit", "miss", "was_hit", "was_missed", "ally_down"])
def test_a_crowd_in_which_everything_answers_everything_comes_to_rest(after):
    riposte = [
        {"name": moment, "after": moment, "do": [{"counterattack": True}]}
        for moment in {after, "was_hit", "was_missed"}
    ]
    grief = {
        "name": "Grief",
        "after": "ally_down",
        "do": [{"who": "allies", "wounds": 40}, {"who": "target", "wounds": 40}],
    }
    crowd = [
        one(f"{type_}{n}", type_, 9, wounds=34, schticks=[*riposte, grief])
        for type_ in ("ally", "featured_foe")
        for n in range(6)
    ]
    attack = {"type": "attack", "actor": "ally0", "targets": [f"featured_foe{n}" for n in range(6)], "swerve": 30}
    fight, events = played(Bout(*crowd).state, attack, GM, random.Random(0))
    used = Counter((event.actor, event.name) for event in events if event.type == "schtick_used")
    assert max(used.values(), default=1) == 1
    assert not fight.has_left("foe")


def test_every_schtick_reads_back_as_one_sentence():
    rng = random.Random(0)
    for _ in range(2000):
        words = sentence(SCHTICK.read(schtick(rng, "Trick")))
        assert (words[0].isupper(), words[-1], ". " in words, "None" in words, "  " in words) == (
            True,
            ".",
            False,
            False,
            False,
        )


def test_an_army_that_all_cheer_each_other_is_cut_short():
    cheers = [{"name": f"Cheer {n}", "after": "ally_down", "do": [{"who": "allies", "shots": 1}]} for n in range(20)]
    army = Bout(*(one(f"foe{n}", "featured_foe", 9, schticks=cheers) for n in range(100))).state
    _, events = played(army, {"type": "harm", "targets": ["foe0"], "smackdown": 99}, GM, random.Random(0))
    assert 2000 < len(events) < 2200
