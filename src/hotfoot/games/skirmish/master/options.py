"""The three options of a turn: a careful one, a steady one and a bold one, each on its own attribute."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle, islice, product
from math import ceil
from typing import get_args

from hotfoot.games.skirmish.gm_protocol import Check, Declaration, Situation
from hotfoot.games.skirmish.lore.book import pick
from hotfoot.games.skirmish.master.script import script
from hotfoot.games.skirmish.master.stage import Stage
from hotfoot.games.skirmish.rules import chances
from hotfoot.games.skirmish.scenes.shapes import Move, Stake
from hotfoot.games.skirmish.tables import ROLLS, SCENE_TURNS, Attribute

STAKES: tuple[Stake, ...] = get_args(Stake)


@dataclass(frozen=True)
class Choice:
    """Something that the player may do this turn, and what it stands to bring besides progress."""

    declaration: Declaration
    chances: list[Fraction]  # of each check
    stake: Stake
    is_favored: bool = False
    sets_up: bool = False
    prize: str | None = None  # `gold`, `favor`, `breath` or `find`
    is_cruel: bool = False

    @property
    def text(self) -> str:
        return self.declaration.action

    @property
    def checks(self) -> list[Check]:
        return self.declaration.checks


def _deal(stage: Stage) -> tuple[str, ...]:
    plot, weights, moves = stage.plot, script("table")["offers"], stage.moves

    def appeal(key: str) -> float:
        score: float = pick(plot.seed, f"{key}:{len(plot.passed)}", range(weights["chance"]))
        score += weights["own"] * (key in stage.own_moves) + weights["heard"] * plot.staleness(moves[key].text)
        score += weights["passed"] * plot.passed.count(key) + weights["just_passed"] * (key in plot.passed[-3:])
        return float(score + weights["used"] * plot.used.count(key))

    scores = {key: appeal(key) for key in moves}
    best = {(moves[key].stake, moves[key].attribute): key for key in sorted(moves, key=scores.__getitem__)}
    hands = product(*([key for (has, _), key in best.items() if has == stake] for stake in STAKES))
    return max(
        hands, key=lambda hand: (len({moves[key].attribute for key in hand}), sum(map(scores.__getitem__, hand)))
    )


def offered(stage: Stage) -> tuple[str, ...]:
    """The ids of this turn's moves. Those that the player was shown stand, even if the scene's file has changed."""
    by_text = {stage.tell(move.text): key for key, move in reversed(stage.moves.items())}
    shown = tuple(by_text[text] for text in stage.situation.standing.options if text in by_text)
    return shown if tuple(stage.moves[key].stake for key in shown) == STAKES else _deal(stage)


def option_texts(stage: Stage) -> list[str]:
    """Deals the next turn's options."""
    return [stage.tell(stage.moves[key].text) for key in _deal(stage)]


def _favored(stage: Stage) -> Stake:
    """Each stake is favored in its turn, in an order of the scene's own."""
    order = sorted(STAKES, key=lambda stake: pick(stage.plot.seed, stake, range(1000)))
    return order[stage.situation.standing.turns % len(order)]


def checks_for(stage: Stage, stake: Stake, attribute: Attribute, is_favored: bool = False) -> list[Check]:
    table, situation = script("table"), stage.situation
    standing, tier, turn = situation.standing, situation.tier, situation.standing.turns + 1
    kind = table["kinds"][stage.scene.kind]["checks"][attribute]
    rows = table["stakes"][stake] + [table["favored"][stake]] * is_favored
    checks = [Check(kind=kind, subject=stage.plot.subject, attribute=attribute, **row) for row in rows]
    lacking, harder = max(standing.needed - standing.progress, 1), 0
    if situation.is_boss_turn(turn):
        rest = islice(cycle([replace(checks[-1], gain=1, risk=risk) for risk in ("light", "none")]), 9)
        checks, harder = [*checks, *rest][: tier.boss_rolls[is_favored]], 1
    elif stake == "bold" and turn == standing.began + SCENE_TURNS:  # a last chance, for those who dare
        checks = checks[:1] * min(ceil(lacking / checks[0].gain), ROLLS[1])
    else:
        checks = checks[:lacking]  # no more checks than it takes to win the goal
        if tier.is_long:  # where there are many more turns to live through
            checks[1:] = [replace(check, risk="none") for check in checks[1:]]
    harder += table["tiers"][tier.name]["dc"][situation.is_last_scene(standing.began)]
    checks = [replace(check, dc=min(check.dc + harder, tier.dc[1])) for check in checks]
    return checks if situation.place.danger else [replace(check, risk="none") for check in checks]


def bonus_for(stage: Stage, stake: Stake) -> int:
    bonuses = script("table")["bonuses"]
    allies = (person for key, person in stage.people.items() if key != stage.foe_key)
    has_friend = any(person.memory and person.disposition in ("friendly", "loyal") for person in allies)
    return int(bonuses["set_up"] * (stage.plot.is_set_up and stake != "careful") + bonuses["friend"] * has_friend)


def can_set_up(stage: Stage, stake: Stake) -> bool:
    standing = stage.situation.standing
    return stake == "careful" and standing.turns + 1 < standing.began + SCENE_TURNS


def choice_of(stage: Stage, key: str, is_offered: bool = True) -> Choice:
    """A move that the player has thought of unprompted is never the favored one."""
    situation, move, table = stage.situation, stage.moves[key], script("table")
    is_favored = is_offered and move.stake == _favored(stage)
    checks = checks_for(stage, move.stake, move.attribute, is_favored)
    if move.status and situation.place.danger:
        checks[0] = replace(checks[0], status=f"{move.status}-light")
    foe = stage.people.get(stage.foe_key)
    prize = _prize(stage, move)
    declaration = Declaration(
        action=stage.tell(move.text),
        checks=checks,
        memo={"move": key, "stake": move.stake, "prize": prize, "cruel": move.cruel},
        bonus=bonus_for(stage, move.stake) + table["bonuses"]["cruel"] * move.cruel,
        heals=table["prizes"]["breath"] * (prize == "breath"),
        opposed=foe.slug if foe and situation.tier.is_long and move.stake == "bold" else None,
    )
    odds = chances(situation, declaration)
    return Choice(declaration, odds, move.stake, is_favored, can_set_up(stage, move.stake), prize, move.cruel)


def _prize(stage: Stage, move: Move) -> str | None:
    situation = stage.situation
    if move.finds:
        return "find" if situation.standing.pick_ups < situation.tier.pick_ups else None
    return move.prize if stage.people or move.prize != "favor" else None


def choices(situation: Situation) -> list[Choice]:
    stage = Stage.at(situation)
    return [choice_of(stage, key) for key in offered(stage)]
