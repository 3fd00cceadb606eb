"""Cheese It: running from a fight, and the one chance to stop it."""

from typing import Literal

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import listed
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import CheeseIt, FinishEscape, PreventEscape
from hotfoot.games.fight.events import EscapeAttempted, EscapeContested, Escaped
from hotfoot.games.fight.rules.turns import able_to_act, controlled, cost_of, must_be_able, spend
from hotfoot.games.fight.rules.wounds import roll_up_check
from hotfoot.games.fight.state import Escape, Fight
from hotfoot.games.fight.swerve import check_dice, roll_swerve


def cheese_it(fight: Fight, command: CheeseIt, play: Play) -> None:
    runner = able_to_act(fight, command.actor, play.seat)
    cost = cost_of(runner, "cheese_it", command.cost, play.seat)
    declared_at = runner.place
    if fight.held == (runner.id, runner.shot):  # they are ahead of everybody on this shot, whatever the tie order
        declared_at = (declared_at[0], -1, 0, "", "")
    spent = spend(fight, runner, cost, "cheese_it")
    runner.mark("cheesing_it")
    escape = Escape(runner.id, opens=declared_at, closes=runner.place)
    fight.escapes.append(escape)
    play.emit(EscapeAttempted(runner.id, [c.id for c in fight.eligible(escape)]))
    play.emit(spent)


def _open_escape(fight: Fight, runner: Combatant) -> Escape:
    for escape in fight.escapes:
        if escape.runner == runner.id:
            return escape
    if "cheesed_it" in runner.status:
        raise Refusal("no_escape", f"{runner} has already got away.")
    raise Refusal("no_escape", f"{runner} is not escaping. Each escape gets only one attempt to stop it.")


def may_prevent(fight: Fight, command: PreventEscape, seat: Seat) -> tuple[Combatant, Combatant, int]:
    """The preventer, the runner and the cost."""
    actor = controlled(fight, command.actor, seat)
    runner = fight.find(command.runner, seat)
    escape = _open_escape(fight, runner)
    must_be_able(actor)
    if not escape.admits(actor):
        eligible = fight.eligible(escape)
        others = f"{listed([str(c) for c in eligible], 'or')} can" if eligible else "Nobody can"
        raise Refusal(
            "not_eligible", f"{actor} does not act between {runner} running and their next turn. {others} try."
        )
    check_dice(actor, command.swerve, command.fortune, seat)
    return actor, runner, cost_of(actor, "prevent_escape", command.cost, seat)


def prevent_escape(fight: Fight, command: PreventEscape, play: Play) -> None:
    actor, runner, cost = may_prevent(fight, command, play.seat)
    roll = roll_swerve(actor, command.swerve, command.fortune, play)
    speed, runner_speed = actor.now("speed"), runner.now("speed")
    total = speed + roll.total
    stopped = total >= runner_speed
    play.emit(EscapeContested(actor.id, runner.id, speed, roll, total, runner_speed, stopped))
    if stopped:
        fight.close_escape(runner)
    else:
        leave(fight, runner, play)
    play.emit(spend(fight, actor, cost, "prevent_escape", interrupt=True))


def may_get_away(fight: Fight, command: FinishEscape, seat: Seat) -> tuple[Combatant, list[Combatant]]:
    """The runner, and whoever could still have stopped them."""
    runner = controlled(fight, command.runner, seat)
    eligible = fight.eligible(_open_escape(fight, runner))
    # An AI chooses for the foes and allies, so it may pass up their chance, but not a player's.
    if eligible and not (seat.is_gm or (seat.runs_the_game and all(c.type != "pc" for c in eligible))):
        names = listed([str(c) for c in eligible], "or")
        raise Refusal("still_contested", f"{names} can still try to stop {runner}.")
    return runner, eligible


def finish_escape(fight: Fight, command: FinishEscape, play: Play) -> None:
    runner, eligible = may_get_away(fight, command, play.seat)
    _get_away(fight, runner, "let_go" if eligible else "unchallenged", play)


def complete_escapes(fight: Fight, how: Literal["sequence_ended", "fight_ended"], play: Play) -> None:
    for escape in list(fight.escapes):
        _get_away(fight, fight.find(escape.runner), how, play)


def _get_away(
    fight: Fight, runner: Combatant, how: Literal["unchallenged", "let_go", "sequence_ended", "fight_ended"], play: Play
) -> None:
    if leave(fight, runner, play):
        play.emit(Escaped(runner.id, how))


def leave(fight: Fight, runner: Combatant, play: Play) -> bool:
    """Whether they are gone. An Up Check that they owe is rolled first, and failing it puts them out instead."""
    if "up_check_required" in runner.status:
        roll_up_check(fight, runner, None, 0, play)
        if "out_of_fight" in runner.status:
            return False
    fight.close_escape(runner)
    runner.mark("cheesed_it")
    return True
