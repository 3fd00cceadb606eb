"""Helping somebody else: Heal and Boost."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.fight.arithmetic import Value
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import Boost, Heal
from hotfoot.games.fight.events import Boosted, Healed
from hotfoot.games.fight.rules.declaring import SKILL_OF, Declared, acting, declare
from hotfoot.games.fight.rules.turns import able_to_act, must_be_present
from hotfoot.games.fight.rules.wounds import remove_wounds
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import must_have_fortune, roll_swerve
from hotfoot.games.fight.tables import BOOSTS
from hotfoot.games.fight.values import Situation, Values


def must_be_a_patient(actor: Combatant, target: Combatant) -> None:
    """Refuses a target who cannot be healed. Somebody who is out of the fight can be, but stays out."""
    if target.hidden or "cheesed_it" in target.status:
        must_be_present(target)
    if target.dead:
        raise Refusal("dead", f"{target} is past healing.")
    if not target.wounds:
        raise Refusal("no_wounds", f"{target} has no wounds to heal.")


def may_heal(fight: Fight, command: Heal, seat: Seat) -> tuple[Declared, Combatant, Value]:
    """The action, the patient and the healer's Medicine."""
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.target, seat)
    must_be_a_patient(actor, target)
    declared = declare(fight, "heal", Situation(targets=[target]), command, seat)
    return declared, target, declared.situation.rolled(Values(fight, actor, declared.situation).skill(SKILL_OF["heal"]))


def heal(fight: Fight, command: Heal, play: Play) -> None:
    declared, target, medicine = may_heal(fight, command, play.seat)
    with acting(fight, declared, play):
        roll = roll_swerve(declared.actor, *command.dice, play)
        healed = remove_wounds(target, medicine.total + roll.total)
        play.emit(Healed(declared.actor.id, target.id, medicine.counted(fight.sequence), roll, healed))


def must_be_an_ally(actor: Combatant, target: Combatant) -> None:
    if target is actor:
        raise Refusal("own_target", f"{actor} cannot boost themselves. Pick an ally.")
    must_be_present(target)
    if target.is_hero != actor.is_hero:
        raise Refusal("not_an_ally", f"{target} is on the other side. Pick an ally.")


def may_boost(fight: Fight, command: Boost, seat: Seat) -> tuple[Declared, Combatant, int]:
    """The action, the ally and the bonus."""
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.target, seat)
    must_be_an_ally(actor, target)
    if command.fortune:
        must_have_fortune(actor)
    bonus = BOOSTS[command.to][command.fortune]
    if (held := target.boosts.get(command.to, 0)) >= bonus:
        raise Refusal("already_boosted", f"{target} already has +{held} to {command.to.title()}. Boosts do not stack.")
    return declare(fight, "boost", Situation(targets=[target]), command, seat), target, bonus


def boost(fight: Fight, command: Boost, play: Play) -> None:
    declared, target, bonus = may_boost(fight, command, play.seat)
    with acting(fight, declared, play):
        declared.actor.fortune -= command.fortune
        target.boosts[command.to] = bonus
        play.emit(Boosted(declared.actor.id, target.id, command.to, bonus, command.fortune))
