"""Checks: a skill against a difficulty."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.core.words import isolated
from hotfoot.games.fight.arithmetic import Value, total
from hotfoot.games.fight.commands import AskCheck, Check, Waive
from hotfoot.games.fight.events import CheckAsked, Checked, Waived
from hotfoot.games.fight.rules.declaring import Declared, acting, declare
from hotfoot.games.fight.rules.fortune import attempt
from hotfoot.games.fight.rules.turns import able_to_act, controlled, find_each, must_be_present
from hotfoot.games.fight.state import Fight, OwedCheck
from hotfoot.games.fight.values import Situation, Values


def no_check() -> Refusal:
    return Refusal("no_check", "That check has been made already, or dropped.")


def owed_checks(fight: Fight) -> list[OwedCheck]:
    return [owed for owed in fight.checks if fight.find(owed.actor).present]


def _settles(command: Check, owed: OwedCheck) -> bool:
    same_skill = owed.skill.casefold() == command.skill.casefold()
    return same_skill and (owed.actor, owed.difficulty) == (command.actor, command.difficulty)


def may_check(fight: Fight, command: Check, seat: Seat) -> tuple[Declared, Value]:
    """The action, and the skill as it stands."""
    actor = able_to_act(fight, command.actor, seat) if command.cost else controlled(fight, command.actor, seat)
    must_be_present(actor)
    if command.asked and not any(_settles(command, owed) for owed in fight.checks):
        raise no_check()
    declared = declare(fight, "check", Situation(), command, seat, skill=command.skill)
    return declared, declared.situation.rolled(Values(fight, actor, declared.situation).skill(command.skill))


def check(fight: Fight, command: Check, play: Play) -> None:
    declared, skill = may_check(fight, command, play.seat)
    actor, terms = declared.actor, skill.counted(fight.sequence)
    with acting(fight, declared, play, interrupt=not command.cost):
        needed = command.difficulty - total(terms)
        roll = attempt(fight, actor, needed, command.dice, f"{isolated(command.skill)} check", play)
        play.emit(Checked(actor.id, terms, roll, command.difficulty, roll.total >= needed))
    fight.checks = [owed for owed in fight.checks if not _settles(command, owed)]


def ask_check(fight: Fight, command: AskCheck, play: Play) -> None:
    """A player owes one check at a time, so asking again replaces it."""
    play.seat.must_run_the_game("ask for a check")
    if not command.actors:
        raise Refusal("no_target", "Pick who makes the check.")
    asked = find_each(fight, command.actors, play.seat)
    for combatant in asked:
        must_be_present(combatant)
    play.emit(CheckAsked(command.actors, command.skill, command.difficulty))
    fight.checks = [owed for owed in fight.checks if owed.actor not in command.actors]
    fight.checks += [OwedCheck(c.id, command.skill, command.difficulty) for c in asked if c.type == "pc"]
    for combatant in asked:
        if combatant.type != "pc":
            check(fight, Check(actor=combatant.id, skill=command.skill, difficulty=command.difficulty), play)


def waive(fight: Fight, command: Waive, play: Play) -> None:
    if command.what == "crashes":
        play.seat.must_be_gm("spare those who crash")
    play.seat.must_run_the_game("drop a check")
    if not (owed := fight.checks if command.what == "checks" else fight.crashes):
        raise Refusal("nothing_to_correct", f"No {command.what} are waiting.")
    owed.clear()
    play.emit(Waived(command.what))
