"""The exact odds of a command, worked out through the same guards that would run it."""

from hotfoot.core.game import Odds
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted, number, signed, term
from hotfoot.fight.attacks import take_aim
from hotfoot.fight.commands import Attack, Command, PreventEscape, RolledAction, UpCheck
from hotfoot.fight.escapes import may_prevent
from hotfoot.fight.state import Fight
from hotfoot.fight.swerve import chance
from hotfoot.fight.tables import UP_CHECK_DIFFICULTY
from hotfoot.fight.telling import terms
from hotfoot.fight.wounds import may_up_check


def _reaching(needed: int, command: RolledAction, of: str, *lines: str) -> Odds:
    dice = "Swerve + Fortune" if command.fortune else "a Swerve"
    need = f"Needs {dice} of {signed(needed)} or more"
    if command.swerve is not None and command.fortune != "roll":
        need += f", and has {signed(command.swerve + command.fortune)}"
    return Odds(chance(needed, command.swerve, command.fortune), of, [lines[0], need, *lines[1:]])


def odds(fight: Fight, command: Command, seat: Seat) -> Odds:
    match command:
        case PreventEscape():
            actor, runner, cost = may_prevent(fight, command, seat)
            return _reaching(
                runner.speed - actor.speed,
                command,
                f"to stop {runner}",
                f"Speed {actor.speed} against Speed {runner.speed}",
                f"One attempt. Costs {counted(cost, 'shot')}, win or lose",
            )
        case Attack():
            aim = take_aim(fight, command, seat)
            if aim.target.type == "mook":
                effect = "A hit drops one mook"
            else:
                margin = number(aim.actor.damage - aim.target.toughness)
                sum_ = f"Damage {aim.actor.damage}{term('Toughness', -aim.target.toughness)}"
                effect = f"A hit deals Outcome + {margin} wounds ({sum_})"
            of = "for each mook to hit" if aim.actor.type == "mook" else f"to hit {aim.target}"
            return _reaching(aim.needed, command, of, f"{terms(aim.attack)} against {terms(aim.defense)}", effect)
        case UpCheck():
            hero, _ = may_up_check(fight, command, seat)
            return _reaching(
                UP_CHECK_DIFFICULTY - hero.toughness,
                command,
                "to stay up",
                f"Toughness {hero.toughness} against {UP_CHECK_DIFFICULTY}",
                f"Gives {'2 Marks' if command.fortune else '1 Mark'} of Death",
            )
    return Odds()
