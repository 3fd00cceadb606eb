"""How a chase is likely to end: the real rules, played many times over on copies, with dice of their own."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal, quoted
from hotfoot.core.shapes import Json
from hotfoot.core.words import isolated
from hotfoot.games.chase import commands as c
from hotfoot.games.chase.events import Wrecked
from hotfoot.games.chase.forecast.policy import POLICY, Habits, going_on
from hotfoot.games.chase.forecast.tally import Tally
from hotfoot.games.chase.road.locations import Location
from hotfoot.games.chase.rules.dispatch import apply, must_be_running
from hotfoot.games.chase.rules.rounds import must_have_both_sides
from hotfoot.games.chase.rules.skills import has_no_number
from hotfoot.games.chase.scenario import ChaseScenario, get_going, set_up, start
from hotfoot.games.chase.state import Chase

T = TypeVar("T")

USUAL_RUNS = 2_000
MAX_RUNS = 1_000_000
MAX_COMMANDS = 5_000  # in one run, after which it counts as undecided

_BEGIN_ROUND, _ESTABLISH = c.BeginRound(), c.Establish()


class _QuickDice:
    """Dice that are quicker than `Random.randint`, and fair to one part in 10¹³."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def randint(self, a: int, b: int, /) -> int:
        return a + int(self._random() * (b - a + 1))


def _twin(original: T) -> T:
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin


def _copy(chase: Chase) -> Chase:
    """Copies everything that play can change. Skills, weapons and hazards are shared with the original."""
    return replace(
        chase,
        participants={id_: _twin(who) for id_, who in chase.participants.items()},
        location_chain=[
            Location(label=at.label, hazard=at.hazard, barrier=at.barrier and _twin(at.barrier))
            for at in chase.location_chain
        ],
    )


def _unattended(chase: Chase, play: Play) -> Chase:
    """Returns a copy in which nobody is prompted. A chase that ended at the speed roll is run anyway."""
    chase = _copy(chase)
    chase.fog = None
    for who in chase.participants.values():
        who.real_dice = who.hidden = False
        who.spend_luck = 0 if who.spend_luck == "ask" else who.spend_luck
    if chase.outran:
        apply(chase, c.RunAnyway(), play)
    must_be_running(chase)
    must_have_both_sides(chase)
    return chase


def _play_out(chase: Chase, habits: dict[str, Habits], play: Play) -> None:
    for _ in range(MAX_COMMANDS):
        if chase.outcome:
            return
        if who := chase.up:
            apply(chase, habits[who.actor_id].choice(chase, who), play)
            continue
        for who in going_on(chase):
            if who.in_chase:
                apply(chase, habits[who.actor_id].get_out, play)
        if not chase.outcome:
            apply(chase, _BEGIN_ROUND, play)


def _where(chase: Chase) -> str:
    """Names the first location ahead of whoever is up that takes a skill for which they have no number."""
    if mover := chase.up:
        for position, at in list(enumerate(chase.location_chain))[mover.position + 1 :]:
            if any(obstacle and has_no_number(mover, obstacle) for obstacle in (at.barrier, at.hazard)):
                return f"At location {position}, {isolated(at.label)}: "
    return ""


def check_runs(runs: int) -> None:
    if not 1 <= runs <= MAX_RUNS:
        raise BadInput("bad_value", f"must be from 1 to {MAX_RUNS:,}, not {quoted(runs)}.", ("runs",))


def forecast(
    source: Chase | ChaseScenario,
    runs: int = USUAL_RUNS,
    seed: int = 1,
    carry_on: Callable[[int], bool] = lambda done: True,
) -> Json:
    """Plays a chase `runs` times without changing `source`. `carry_on` is called after each, and False stops early."""
    check_runs(runs)
    play = Play(_QuickDice(seed))
    scenario = source if isinstance(source, ChaseScenario) and source.saved is None else None
    given = source if isinstance(source, Chase) else set_up(source, play) if scenario else start(source, play)
    first = _unattended(given, play)
    placed = first.round > 0 or (bool(first.location_chain) and any(p.position for p in first.participants.values()))
    speed_roll = not (placed or first.established) and (scenario is None or scenario.speed_roll)
    habits = {id_: Habits(who) for id_, who in first.participants.items()}
    tally = Tally(first)
    for done in range(1, runs + 1):
        play.events.clear()
        chase = _unattended(set_up(scenario, play), play) if scenario and scenario.terrain else _copy(first)
        try:
            if speed_roll:
                apply(chase, _ESTABLISH, play)
            if not placed:
                get_going(chase, play)
            _play_out(chase, habits, play)
        except Refusal as refusal:  # such as a hazard whose skill somebody has no number for
            raise Refusal(refusal.code, f"This chase cannot be played to its end. {_where(chase)}{refusal}") from None
        tally.add(chase, tally.has_vehicles and any(type(event) is Wrecked for event in play.events))
        if not carry_on(done):
            break
    heading = {"name": first.name, "round": first.round, "run_anyway": given.outran, "seed": seed}
    return heading | tally.summary() | {"policy": POLICY}
