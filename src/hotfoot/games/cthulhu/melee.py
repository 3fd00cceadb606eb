"""One exchange of blows."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.games.cthulhu.checks import EXTREME, RANK, plain_check
from hotfoot.games.cthulhu.contests import Contest, build_penalty
from hotfoot.games.cthulhu.events import Defense, Exchanged, Maneuver
from hotfoot.games.cthulhu.fighter import Fighter, Weapon
from hotfoot.games.cthulhu.tables import UNARMED
from hotfoot.games.cthulhu.wounds import blow, extreme_damage, roll_damage, wound

_FISTS = Weapon(name="Unarmed", damage=UNARMED)


def _fighting_skill(fighter: Fighter) -> str:
    return fighter.skill_with(fighter.weapon_for("melee"), "Brawl")


def square_up(attacker: Fighter, defender: Fighter, defense: Defense, maneuver: Maneuver | None) -> Contest:
    """Returns the contest that an attack calls for, or refuses the attack."""
    if attacker is defender:
        raise Refusal("own_target", f"{attacker} cannot attack themselves. Pick another target.")
    if attacker.unconscious:
        raise Refusal("unconscious", f"{attacker} is down, and cannot attack.")
    penalty = build_penalty(attacker, defender, maneuver) if maneuver else 0
    attack = plain_check(attacker, "Brawl" if maneuver else _fighting_skill(attacker), int(defender.defended), penalty)
    if defense == "none" or defender.unconscious:
        return Contest(attack, None, True)
    if defense == "dodge":
        return Contest(attack, plain_check(defender, "Dodge"), False)
    return Contest(attack, plain_check(defender, _fighting_skill(defender)), True)


def _strike(striker: Fighter, victim: Fighter, extreme: bool, play: Play) -> int:
    weapon = striker.weapon_for("melee") or _FISTS
    dice = blow(striker, weapon.damage)
    if extreme:
        rolled = extreme_damage(striker, dice, weapon.damage if weapon.impales else None, play)
    else:
        rolled = roll_damage(striker, dice, play)
    return wound(victim, rolled, victim.armor, play).damage


def exchange(
    attacker: Fighter, defender: Fighter, defense: Defense, maneuver: Maneuver | None, play: Play
) -> Exchanged:
    contest = square_up(attacker, defender, defense, maneuver)
    done = Exchanged(attacker.actor_id, defender.actor_id, defense if contest.defense else "none", maneuver, "miss")
    play.emit(done)
    winner, attack = contest.roll(attacker, defender, play)
    defender.defended |= contest.defense is not None
    if winner == "attacker" and maneuver:
        done.result = "grabbed" if maneuver == "grab" else "tripped"
    elif winner == "attacker":
        done.result, done.extreme = "hit", RANK[attack.outcome] >= EXTREME
        done.damage = _strike(attacker, defender, done.extreme, play)
    elif winner == "defender" and defense == "fight_back":
        done.result = "countered"
        done.damage = _strike(defender, attacker, False, play)
    return done
