"""Rolling an attack, and what it does."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, repeat

from hotfoot.core.play import Play
from hotfoot.core.words import percent
from hotfoot.games.fight.arithmetic import Terms, total
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Attack
from hotfoot.games.fight.events import Attacked, MooksAttacked
from hotfoot.games.fight.rules.aim import Aim, take_aim
from hotfoot.games.fight.rules.dodges import dodge, dodge_terms
from hotfoot.games.fight.rules.turns import spend
from hotfoot.games.fight.rules.wounds import drop_mooks, wound
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import Roll, chance, roll_swerve


def attack(fight: Fight, command: Attack, play: Play) -> None:
    aim = take_aim(fight, command, play.seat)
    actor = aim.actor
    spent = spend(fight, actor, aim.cost, "attack")
    first = len(play.events)
    dodges: dict[str, Terms] = {}
    for volley in aim.volleys:
        for target in volley:
            dodges[target.id] = dodge(fight, target, partial(_threat, aim, volley, target, dodges), command, play)
    # The dodges' events are held back, so that the log tells of the attack first.
    asides, play.events[first:] = play.events[first:], []
    rolls = (roll_swerve(actor, swerve, command.fortune, play) for swerve in command.swerves or repeat(command.swerve))
    for volley in aim.volleys:
        if actor.type == "mook":
            _mooks_strike(fight, aim, volley[0], dodges, rolls, play)
        else:
            _strike(fight, aim, dodges, next(rolls), play)
    actor.boosts.pop("attack", None)
    for target in aim.targets:
        target.boosts.pop("defense", None)
    play.events.extend([*asides, spent])


def _threat(aim: Aim, volley: list[Combatant], target: Combatant, dodges: dict[str, Terms]) -> str:
    """Describes an attack to its target. The odds ignore a typed Swerve, so that they do not give it away."""
    standing, dodging = (
        percent(chance(total(aim.defense(volley, dodges | {target.id: added})) - total(aim.attack(volley))))
        for added in ([], dodge_terms())
    )
    if aim.actor.type == "mook":
        return f"{aim.heads[target.id]} of {aim.actor} go for {target}: {standing} each to hit, {dodging} if dodged."
    return f"{aim.actor} attacks {target}: {standing} to hit, {dodging} if dodged."


def _strike(fight: Fight, aim: Aim, dodges: dict[str, Terms], roll: Roll, play: Play) -> None:
    attack, defense = aim.attack(aim.targets), aim.defense(aim.targets, dodges)
    outcome = total(attack) + roll.total - total(defense)
    weapon = aim.weapon.name if aim.weapon else None
    play.emit(Attacked(aim.actor.id, [target.id for target in aim.targets], attack, roll, defense, outcome, weapon))
    if outcome >= 0:
        for target in aim.targets:
            _hit(fight, aim, target, [outcome] * aim.heads[target.id], play)


def _mooks_strike(
    fight: Fight, aim: Aim, target: Combatant, dodges: dict[str, Terms], rolls: Iterator[Roll], play: Play
) -> None:
    attack, defense = aim.attack([target]), aim.defense([target], dodges)
    theirs = list(islice(rolls, aim.heads[target.id]))
    outcomes = [total(attack) + roll.total - total(defense) for roll in theirs]
    play.emit(MooksAttacked(aim.actor.id, target.id, attack, theirs, defense, outcomes))
    if hits := [outcome for outcome in outcomes if outcome >= 0]:
        _hit(fight, aim, target, hits, play)


def _hit(fight: Fight, aim: Aim, target: Combatant, outcomes: list[int], play: Play) -> None:
    if target.type == "mook":
        drop_mooks(fight, target, len(outcomes), play)
    else:
        wound(fight, target, outcomes, aim.damage, play)
