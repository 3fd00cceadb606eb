"""What an action would risk, worked out through the same guards that would run it."""

from hotfoot.core.seat import Seat
from hotfoot.core.words import listed, percent
from hotfoot.games.combat import commands as c
from hotfoot.games.combat.rules import aid, gunfire, melee, turns
from hotfoot.games.combat.state import Combat
from hotfoot.games.cthulhu.commands import AskCheck, AskSanity, Reload
from hotfoot.games.cthulhu.tables import AID, READIED_GUN
from hotfoot.games.cthulhu.view.offers import Prospect, asked_odds, gun_odds, melee_odds


def _firing(combat: Combat, command: c.Fire, seat: Seat) -> Prospect:
    """The chance is against a target who does not dive."""
    shot = gunfire.may_fire(combat, command, seat)
    bonuses = shot.bonuses + ["point blank"] * (command.range == "point_blank")
    penalties = shot.penalties + ["several shots"] * (1 < command.shots <= (shot.aim.gun.shots or 1))
    lines = [
        f"{kind} for {listed(reasons)}" for kind, reasons in (("Bonus", bonuses), ("Penalty", penalties)) if reasons
    ]
    if shot.if_they_dive:
        lines.append(f"{percent(shot.if_they_dive.volleys[0].check.chance)} if they dive in time")
    return gun_odds(shot.aim, shot.target.armor, shot.target.armor_dice, 1, *lines)


def prospect(combat: Combat, command: c.Command, seat: Seat) -> Prospect:
    """The odds of a command, ignoring Luck. Its `cost` is 1 if it uses a turn or an attack."""
    match command:
        case c.Melee():
            return melee_odds(melee.may_melee(combat, command, seat), command.defense_kind)
        case c.Fire():
            return _firing(combat, command, seat)
        case c.FirstAid():
            _, patient, check = aid.may_treat(combat, command, seat)
            gives = f"{check}. Gives {AID[command.skill]} HP" + ", and stops them dying" * patient.dying
            return Prospect(check.chance, "to help", [gives], int(not combat.over))
        case AskCheck() | AskSanity():
            return asked_odds(combat, command, seat)
        case c.TakeAim():
            gunfire.may_aim(combat, command, seat)
            return Prospect(lines=["A bonus die on the next turn's shots, unless hurt first"], cost=1)
        case c.Ready():
            shooter = gunfire.may_ready(combat, command, seat)
            return Prospect(
                lines=[f"Act at DEX {shooter.dex + READIED_GUN * command.readied}"], cost=int(command.readied)
            )
        case Reload():
            gunfire.may_reload(combat, command, seat)
            return Prospect(cost=int(not combat.over))
        case c.Flee():
            turns.may_flee(combat, command, seat)
            return Prospect(lines=["They may give chase"], cost=1)
        case c.PickUp():
            turns.may_pick_up(combat, command, seat)
            return Prospect(cost=1)
        case c.Delay():
            turns.may_delay(combat, command, seat)
            return Prospect(lines=["Step in later"])
        case c.EndTurn():
            turns.may_end_turn(combat, command, seat)
        case c.Release():
            melee.may_release(combat, command, seat)
        case c.GiveUp():
            turns.may_give_up(combat, command, seat)
    return Prospect()
