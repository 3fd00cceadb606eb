"""First Aid and Medicine, and what becomes of the dying without them."""

from functools import partial

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.combat.commands import FirstAid
from hotfoot.games.combat.events import Did, Treated
from hotfoot.games.combat.rules.hiding import come_to_light
from hotfoot.games.combat.rules.turns import able_to_act, must_be_there, on_turn, spend_turn
from hotfoot.games.combat.state import Combat, Combatant
from hotfoot.games.cthulhu.checks import Check, make_check, plain_check
from hotfoot.games.cthulhu.dice import dice_of
from hotfoot.games.cthulhu.tables import AID
from hotfoot.games.cthulhu.wounds import match_hit_points, roll_for


def may_treat(combat: Combat, command: FirstAid, seat: Seat) -> tuple[Combatant, Combatant, Check]:
    """Each skill gets one try a wound, or any number on the dying. Once the combat is decided, it takes no turn."""
    healer = (able_to_act if combat.over else on_turn)(combat, command.actor_id, seat)
    patient = combat.find(command.target_id, seat)
    must_be_there(patient)
    if patient.dead:
        raise Refusal("dead", f"{patient} is dead.")
    if patient.hp == patient.hp_max and not patient.unconscious:
        raise Refusal("no_change", f"{patient} is unhurt.")
    if command.skill in patient.treated and not patient.dying:
        raise Refusal("already_treated", f"{command.skill} has been tried on {patient} since their last wound.")
    return healer, patient, plain_check(healer, command.skill)


def first_aid(combat: Combat, command: FirstAid, play: Play) -> None:
    healer, patient, check = may_treat(combat, command, play.seat)
    spend_turn(healer)
    patient.treated = tuple(dict.fromkeys((*patient.treated, command.skill)))
    play.emit(treated := Treated(healer.actor_id, patient.actor_id, command.skill))
    if make_check(healer, check, play).passed:
        dice = dice_of(AID[command.skill])
        healed = min(roll_for(healer, dice, "healing", play) if dice.dice else dice.plus, patient.hp_max - patient.hp)
        treated.passed, treated.healed, treated.steadied = True, healed, patient.dying
        patient.turn_over |= patient.unconscious  # whoever comes round acts from the next round
        patient.hp += healed
        match_hit_points(patient)
    come_to_light(healer, patient, play)


def _cling_to_life(who: Combatant, play: Play) -> None:
    if not make_check(who, plain_check(who, "CON"), play, " to stay alive").passed:
        who.dead, who.dying = True, False
        play.emit(Did("died", who.actor_id))


def roll_for_the_dying(combat: Combat, play: Play) -> None:
    """At the end of every round after the one in which they fell."""
    dying = [who for who in combat.participants.values() if who.dying and who.dying_since < combat.round]
    play.together(partial(_cling_to_life, who, play) for who in dying)
