"""Part 4: melee and ramming. The chase keeps the actions and positions, and `games.cthulhu` settles the blows."""

from collections.abc import Callable

from hotfoot.core.play import Play
from hotfoot.core.refusal import Forbidden, Refusal
from hotfoot.core.seat import Seat
from hotfoot.games.chase.commands import Conflict, Melee, Ram
from hotfoot.games.chase.events import Rammed
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.crashes import dent, lose_actions, must_be_driving
from hotfoot.games.chase.rules.fog import out_of_sight
from hotfoot.games.chase.rules.movement import impact
from hotfoot.games.chase.rules.outcome import fall_if_down, lose
from hotfoot.games.chase.rules.turns import (
    able_to_act,
    count_attack,
    must_afford,
    must_be_in_chase,
    must_be_their_turn,
    must_have_an_attack,
    take_turn,
)
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import HIT_POINTS_PER_BUILD
from hotfoot.games.cthulhu.checks import plain_check
from hotfoot.games.cthulhu.contests import Contest, ask_for_defense, build_penalty
from hotfoot.games.cthulhu.events import Defense, Exchanged
from hotfoot.games.cthulhu.melee import Attack, exchange
from hotfoot.games.cthulhu.wounds import roll_damage


def opponents(chase: Chase, actor_id: str, target_id: str, seat: Seat) -> tuple[Participant, Participant]:
    attacker, defender = able_to_act(chase, actor_id, seat), chase.find(target_id, seat)
    if attacker is defender:
        raise Refusal("own_target", f"{attacker} cannot attack themselves. Pick another target.")
    must_be_in_chase(defender)
    if out_of_sight(chase, defender, seat):
        raise Refusal("not_here", f"{defender} is out of sight.")
    return attacker, defender


def _face_to_face(chase: Chase, command: Conflict, seat: Seat) -> tuple[Participant, Participant]:
    attacker, defender = opponents(chase, command.actor_id, command.target_id, seat)
    if attacker.position != defender.position:
        raise Refusal("not_here", f"{attacker} is not at {defender}'s location, and only firearms reach further.")
    if command.defense_kind and not seat.controls(defender.actor_id):
        raise Forbidden("not_your_character", f"It is for {defender} to choose a defence. Leave it out.")
    return attacker, defender


def _may_spend_an_action(chase: Chase, attacker: Participant, seat: Seat) -> None:
    must_afford(chase, attacker, 1)
    must_have_an_attack(chase, attacker)
    must_be_their_turn(chase, attacker, seat)


def _spend_an_action(chase: Chase, attacker: Participant, defender: Participant, play: Play) -> None:
    take_turn(chase, attacker, play)
    count_attack(chase, attacker, defender)
    attacker.movement_actions_remaining -= 1


def may_melee(chase: Chase, command: Melee, seat: Seat) -> Attack:
    attacker, defender = _face_to_face(chase, command, seat)
    for fighter in (attacker, defender):
        if not fighter.on_foot:
            raise Refusal("in_vehicle", f"{fighter} is in a vehicle, and melee is fought on foot. Ram or fire instead.")
    attack = Attack(attacker, defender, command.maneuver, command.weapon)
    attack.contest()
    _may_spend_an_action(chase, attacker, seat)
    return attack


def melee(
    chase: Chase, command: Melee, play: Play, resolve: Callable[[Attack, Play], Exchanged] = exchange
) -> Exchanged:
    attack = may_melee(chase, command, play.seat).answered(command.defense_kind, play)
    attacker, defender = chase.find(command.actor_id), chase.find(command.target_id)
    _spend_an_action(chase, attacker, defender, play)
    done = resolve(attack, play)
    if done.result == "tripped":
        lose_actions(chase, defender, play)
    elif done.result == "grabbed" and (attacker.side, defender.side) == ("pursuer", "quarry"):
        lose(chase, defender, "grabbed", play)
    fall_if_down(chase, defender, play)
    fall_if_down(chase, attacker, play)
    return done


def ram_contest(attacker: Participant, defender: Participant, defense: Defense) -> Contest:
    penalty = build_penalty(attacker, defender, "ram") + attacker.driving_penalty
    swerve = None if defense == "none" else plain_check(defender, "Drive Auto", penalty=defender.driving_penalty)
    prizes = "ram them", "ram them back" if defense == "fight_back" else "swerve clear"
    return Contest(plain_check(attacker, "Drive Auto", penalty=penalty), swerve, defense == "fight_back", prizes)


def may_ram(chase: Chase, command: Ram, seat: Seat) -> tuple[Participant, Participant]:
    attacker, defender = _face_to_face(chase, command, seat)
    must_be_driving(attacker)
    must_be_driving(defender)
    ram_contest(attacker, defender, "dodge")
    _may_spend_an_action(chase, attacker, seat)
    return attacker, defender


def ram(chase: Chase, command: Ram, play: Play) -> Rammed:
    attacker, defender = may_ram(chase, command, play.seat)
    defense = command.defense_kind
    if defense is None:
        dodging, back = ram_contest(attacker, defender, "dodge"), {"ram": ram_contest(attacker, defender, "fight_back")}
        defense = "fight_back" if ask_for_defense(attacker, defender, "ram", dodging, back, play) else "dodge"
    contest = ram_contest(attacker, defender, defense)
    _spend_an_action(chase, attacker, defender, play)
    rammed = Rammed(attacker.actor_id, defender.actor_id, defense, contest.attack.penalty)
    play.emit(rammed)
    winner, _ = contest.roll(attacker, defender, play)
    if winner == "attacker":
        rammed.result, striker, struck = "hit", attacker, defender
    elif winner == "defender" and defense == "fight_back":
        rammed.result, striker, struck = "countered", defender, attacker
    else:
        return rammed
    rammed.damage = roll_damage(striker, impact(striker), play)
    rammed.striker_damage = min(rammed.damage // 2, struck.build * HIT_POINTS_PER_BUILD)
    dent(chase, struck, rammed.damage, play)
    dent(chase, striker, rammed.striker_damage, play)
    return rammed
