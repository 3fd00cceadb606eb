"""Helping somebody else: Heal and Boost."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.fight.arithmetic import total
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Boost, Heal
from hotfoot.games.fight.events import Boosted, Healed
from hotfoot.games.fight.rules.turns import able_to_act, cost_of, must_be_present, spend
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import check_dice, must_have_fortune, roll_swerve
from hotfoot.games.fight.tables import BOOSTS


def must_be_a_patient(actor: Combatant, target: Combatant) -> None:
    """Refuses a target who cannot be healed. Somebody who is out of the fight can be, but stays out."""
    if target.hidden or "cheesed_it" in target.status:
        must_be_present(target)
    if target.dead:
        raise Refusal("dead", f"{target} is past healing.")
    if not target.wounds:
        raise Refusal("no_wounds", f"{target} has no wounds to heal.")


def may_heal(fight: Fight, command: Heal, seat: Seat) -> tuple[Combatant, Combatant, int]:
    """The healer, the patient and the cost."""
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.target, seat)
    must_be_a_patient(actor, target)
    check_dice(actor, command.swerve, command.fortune, seat)
    return actor, target, cost_of(actor, "heal", command.cost, seat)


def heal(fight: Fight, command: Heal, play: Play) -> None:
    actor, target, cost = may_heal(fight, command, play.seat)
    spent = spend(fight, actor, cost, "heal")
    medicine = actor.skill("Medicine")
    roll = roll_swerve(actor, command.swerve, command.fortune, play)
    healed = min(max(total(medicine) + roll.total, 0), target.wounds)
    target.wounds -= healed
    if not target.at_limit:
        target.clear("up_check_required")
    play.emit(Healed(actor.id, target.id, medicine, roll, healed))
    play.emit(spent)


def must_be_an_ally(actor: Combatant, target: Combatant) -> None:
    if target is actor:
        raise Refusal("own_target", f"{actor} cannot boost themselves. Pick an ally.")
    must_be_present(target)
    if target.is_hero != actor.is_hero:
        raise Refusal("not_an_ally", f"{target} is on the other side. Pick an ally.")


def may_boost(fight: Fight, command: Boost, seat: Seat) -> tuple[Combatant, Combatant, int, int]:
    """The booster, the ally, the bonus and the cost."""
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.target, seat)
    must_be_an_ally(actor, target)
    if command.fortune:
        must_have_fortune(actor)
    bonus = BOOSTS[command.to][command.fortune]
    if (held := target.boosts.get(command.to, 0)) >= bonus:
        raise Refusal("already_boosted", f"{target} already has +{held} to {command.to.title()}. Boosts do not stack.")
    return actor, target, bonus, cost_of(actor, "boost", command.cost, seat)


def boost(fight: Fight, command: Boost, play: Play) -> None:
    actor, target, bonus, cost = may_boost(fight, command, play.seat)
    spent = spend(fight, actor, cost, "boost")
    actor.fortune -= command.fortune
    target.boosts[command.to] = bonus
    play.emit(Boosted(actor.id, target.id, command.to, bonus, command.fortune))
    play.emit(spent)
