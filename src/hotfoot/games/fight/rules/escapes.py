"""Cheese It: running from a fight, and the one chance to stop it."""

from typing import Literal

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import listed
from hotfoot.games.fight.arithmetic import Value, if_changed
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import CheeseIt, FinishEscape, PreventEscape
from hotfoot.games.fight.events import EscapeAttempted, EscapeContested, Escaped
from hotfoot.games.fight.rules.declaring import Declared, acting, declare
from hotfoot.games.fight.rules.effects import use_up
from hotfoot.games.fight.rules.fortune import attempt
from hotfoot.games.fight.rules.triggers import set_off
from hotfoot.games.fight.rules.turns import able_to_act, controlled, must_be_able
from hotfoot.games.fight.rules.up_checks import roll_up_check
from hotfoot.games.fight.state import Escape, Fight
from hotfoot.games.fight.values import Situation, Values


def may_run(fight: Fight, command: CheeseIt, seat: Seat) -> Declared:
    able_to_act(fight, command.actor, seat)
    return declare(fight, "cheese_it", Situation(), command, seat)


def cheese_it(fight: Fight, command: CheeseIt, play: Play) -> None:
    declared = may_run(fight, command, play.seat)
    runner = declared.actor
    declared_at = fight.place(runner)
    if fight.held == (runner.id, runner.shot):  # they are ahead of everybody on this shot, whatever the tie order
        declared_at = (declared_at[0], -1, 0, "", "")
    with acting(fight, declared, play):
        runner.mark("cheesing_it")
        escape = Escape(runner.id, opens=declared_at, closes=fight.place(runner))
        fight.escapes.append(escape)
        eligible = fight.eligible(escape)
        play.emit(EscapeAttempted(runner.id, [c.id for c in eligible]))
    set_off(fight, runner, "escape", declared.situation, play, [c for c in eligible if c.side != runner.side])
    for enemy in fight.combatants:
        if enemy.side != runner.side and runner.present:
            set_off(fight, enemy, "escape", declared.situation, play, [runner])


def _open_escape(fight: Fight, runner: Combatant) -> Escape:
    for escape in fight.escapes:
        if escape.runner == runner.id:
            return escape
    if "cheesed_it" in runner.status:
        raise Refusal("no_escape", f"{runner} has already got away.")
    raise Refusal("no_escape", f"{runner} is not escaping. Each escape gets only one attempt to stop it.")


def may_prevent(fight: Fight, command: PreventEscape, seat: Seat) -> tuple[Declared, Combatant, Value, Value]:
    """The action, the runner, the preventer's Speed and the runner's."""
    actor = controlled(fight, command.actor, seat)
    runner = fight.find(command.runner, seat)
    escape = _open_escape(fight, runner)
    must_be_able(actor)
    if not fight.may_stop(actor, escape):
        eligible = fight.eligible(escape)
        others = f"{listed([str(c) for c in eligible], 'or')} can" if eligible else "Nobody can"
        raise Refusal(
            "not_eligible", f"{actor} does not act between {runner} running and their next turn. {others} try."
        )
    declared = declare(fight, "prevent_escape", Situation(targets=[runner]), command, seat)
    speed, to_beat = (Values(fight, who, declared.situation).of("speed") for who in (actor, runner))
    return declared, runner, declared.situation.rolled(speed), to_beat


def prevent_escape(fight: Fight, command: PreventEscape, play: Play) -> None:
    declared, runner, speed, to_beat = may_prevent(fight, command, play.seat)
    actor = declared.actor
    with acting(fight, declared, play, interrupt=True):
        roll = attempt(fight, actor, to_beat.total - speed.total, command.dice, f"try to stop {runner}", play)
        total = speed.total + roll.total
        stopped = total >= to_beat.total
        terms = if_changed(speed.counted(fight.sequence)), if_changed(to_beat.counted(fight.sequence))
        play.emit(EscapeContested(actor.id, runner.id, speed.total, roll, total, to_beat.total, stopped, *terms))
        if stopped:
            fight.close_escape(runner)
        else:
            leave(fight, runner, play)
        use_up(fight, runner, declared.situation, play)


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
    while fight.escapes:  # a schtick that one runner's Up Check sets off may put another out
        _get_away(fight, fight.find(fight.escapes[0].runner), how, play)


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
        runner.clear("up_check_required")  # a schtick that it set off may have wounded them again
    fight.close_escape(runner)
    runner.mark("cheesed_it")
    return True
