import hashlib
import hmac
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hotfoot.core.dice import SealedDice, fingerprint, sealed_die
from hotfoot.core.play import Option, Play, Question
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.runner import Answer, Done, Waiting, run
from hotfoot.core.words import isolated, percent, slug
from hotfoot.games.fight.game import GAME as FIGHT
from hotfoot.table.commands import command_shape

DODGE = Question("dodge", "mei", "Dodge?", options=[Option("no", "No"), Option("yes", "Yes")])


def test_a_die_is_the_published_function_of_secret_and_number():
    assert fingerprint("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    dice = SealedDice("abc", first=7)
    for number in range(7, 60):
        digest = hmac.new(b"abc", str(number).encode(), hashlib.sha256).hexdigest()
        assert dice.randint(0, 9) == int(digest, 16) % 10


def test_the_incomplete_last_lap_is_drawn_again():
    sides = 2**256 * 2 // 3  # without a redraw, the lower half would come up two times in three
    low = sum(sealed_die("abc", number, sides) <= sides // 2 for number in range(2000))
    assert 920 < low < 1080


def duel(state, command, play):
    state.append(play.roll(6, "blow"))
    state.append(play.choose(DODGE))
    state.append(play.roll(6, "blow"))
    state.append(play.typed("die", "mei", "What does it show?", 1, 6))


def test_a_paused_run_keeps_its_dice_and_agrees_with_a_direct_one():
    for seed in range(50):
        direct, rng, answers = [], random.Random(seed), []
        duel(direct, None, Play(random.Random(seed)))
        for value in (direct[1], direct[3]):
            waiting = run(duel, [], None, rng, answers=answers)
            assert isinstance(waiting, Waiting)
            answers = [*waiting.answers, Answer(waiting.questions[0].key, waiting.questions[0].shape, value)]
        paused = []
        assert isinstance(run(duel, paused, None, rng, answers=answers), Done)
        assert paused == direct


@pytest.mark.parametrize("stale", [Answer("parry", "no|yes", "yes"), Answer("dodge", "yes|maybe", "yes")])
def test_an_answer_to_another_question_is_not_used(stale):
    assert run(duel, [], None, random.Random(1), answers=[stale]).questions == [DODGE]


def test_refusing_after_a_roll_is_a_fault_in_the_rule():
    def fudge(state, command, play):
        play.roll(6, "die")
        raise Refusal("no", "No.")

    with pytest.raises(RuntimeError, match="free reroll"):
        run(fudge, [], None, random.Random(1))


WORDS = st.sampled_from(
    ["type", "actor", "targets", "fortune", "value", "prompt", "attack", "answer", "id", "pc", "name", "\ud800", ""]
)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.integers() | st.none(), inner, max_size=3),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(WORDS, JUNK)
def test_junk_anywhere_is_read_or_gets_a_printable_refusal(key, junk):
    command, written = command_shape("fight"), FIGHT.scenario
    for shape, data in (
        (command, junk),
        (command, {"type": "attack", "actor": "a", "targets": ["b"], key: junk}),
        (command, {"type": "answer", "prompt": "p2", "value": 1, key: junk}),
        (written, {"kind": "fight", "combatants": junk}),
        (written, {"kind": "fight", "combatants": [{"id": "a", "type": "pc", key: junk}]}),
    ):
        try:
            said = shape.dump(shape.read(data))
        except BadInput as refusal:
            said = refusal.message
        assert said.isprintable()


def test_words():
    chances = (0, Fraction(1, 5000), Fraction(4, 7), Fraction(4999, 5000), 1)
    assert [percent(chance) for chance in chances] == ["0%", "<0.1%", "57.1%", ">99.9%", "100%"]
    assert [slug("Café Lo!", "x", {"cafe-lo"}), slug("?!", "pc")] == ["cafe-lo-2", "pc"]
    assert [isolated("Mei"), isolated("דן")] == ["Mei", "\u2068דן\u2069"]
