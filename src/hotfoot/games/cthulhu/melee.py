"""One exchange of blows."""

from dataclasses import dataclass, replace

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.words import isolated
from hotfoot.games.cthulhu.checks import EXTREME, RANK, Check, plain_check
from hotfoot.games.cthulhu.contests import Contest, ask_for_defense, build_penalty
from hotfoot.games.cthulhu.dice import Dice
from hotfoot.games.cthulhu.events import AnyManeuver, Defense, Exchanged, ExchangeResult
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.weapons import FISTS, Weapon
from hotfoot.games.cthulhu.wounds import Blow, strike

VERBS = {None: "strike", "grab": "grab", "trip": "trip", "disarm": "disarm", "break_free": "break free of"}
_RESULTS: dict[str, ExchangeResult] = {
    "grab": "grabbed",
    "trip": "tripped",
    "disarm": "disarmed",
    "break_free": "broke_free",
}


def must_be_able_to_attack(attacker: Fighter, defender: Fighter) -> None:
    if attacker is defender:
        raise Refusal("own_target", f"{attacker} cannot attack themselves. Pick another target.")
    if attacker.unconscious:
        raise Refusal("unconscious", f"{attacker} is down, and cannot attack.")


def melee_weapons(fighter: Fighter) -> dict[str, Weapon]:
    """What they can strike with, their usual weapon first. Somebody who has nothing else has their fists."""
    return {name: weapon for name, weapon in fighter.in_hand.items() if not weapon.is_gun} or {FISTS.name: FISTS}


def melee_weapon(fighter: Fighter, wanted: str | None) -> tuple[str, Weapon]:
    if wanted is None:
        return next(iter(melee_weapons(fighter).items()))
    if wanted.casefold() == FISTS.name.casefold() and FISTS.name not in fighter.in_hand:
        return FISTS.name, FISTS
    name, weapon = fighter.weapon_called(wanted)
    if weapon.kind == "firearm" or (weapon.is_gun and weapon.ammo is not None):
        raise Refusal("wrong_weapon", f"{isolated(name)} is a firearm. Fire it, or strike with another weapon.")
    return name, weapon


def melee_dice(fighter: Fighter, weapon: Weapon = FISTS) -> Dice:
    return weapon.bands[0] + weapon.bonus(fighter.build, in_melee=True)


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack, and how it is met. Each weapon is named as in `Fighter.arms`, or is None for the usual one."""

    attacker: Fighter
    defender: Fighter
    maneuver: AnyManeuver | None = None
    weapon: str | None = None
    bonus: int = 0
    defense: Defense = "dodge"
    defending_weapon: str | None = None

    def met(self, defense: Defense, weapon: str | None = None) -> "Attack":
        return replace(self, defense=defense, defending_weapon=weapon)

    def contest(self) -> Contest:
        """The rolls that it calls for. This is also what refuses an attack."""
        attacker, defender, verb = self.attacker, self.defender, VERBS[self.maneuver]
        must_be_able_to_attack(attacker, defender)
        penalty = build_penalty(attacker, defender, verb) if self.maneuver else 0
        weapon = FISTS if self.maneuver and not self.weapon else melee_weapon(attacker, self.weapon)[1]
        attack = Check(*attacker.skill_with(weapon, "Brawl"), "regular", defender.defended + self.bonus, penalty)
        if self.defense == "none" or defender.unconscious:
            return Contest(attack, None, True)
        prize = f"{verb} them" if self.maneuver else "land the blow"
        if self.defense == "dodge":
            return Contest(attack, plain_check(defender, "Dodge"), False, (prize, "dodge it"))
        back = Check(*defender.skill_with(melee_weapon(defender, self.defending_weapon)[1], "Brawl"))
        return Contest(attack, back, True, (prize, "avoid it and hit back"))

    def answered(self, defense: Defense | None, play: Play) -> "Attack":
        """The attack as it is met. With no `defense`, a defender who can make one is asked."""
        if defense or self.defender.unconscious:
            return self.met(defense or "none")
        ways_back = {name: self.met("fight_back", name).contest() for name in melee_weapons(self.defender)}
        weapon = ask_for_defense(self.attacker, self.defender, VERBS[self.maneuver], self.contest(), ways_back, play)
        return self.met("fight_back", weapon) if weapon else self


def _hit(striker: Fighter, victim: Fighter, wanted: str | None, extreme: bool, play: Play) -> int:
    _, weapon = melee_weapon(striker, wanted)
    blow = Blow(melee_dice(striker, weapon), extreme, weapon.bands[0] if weapon.impales else None)
    return strike(striker, victim, blow, "melee", victim.armor, play).damage


def exchange(attack: Attack, play: Play) -> Exchanged:
    attacker, defender, maneuver, contest = attack.attacker, attack.defender, attack.maneuver, attack.contest()
    done = Exchanged(
        attacker.actor_id, defender.actor_id, attack.defense if contest.defense else "none", maneuver, "miss"
    )
    name, weapon = melee_weapon(attacker, attack.weapon)
    done.weapon = None if maneuver or weapon is FISTS else name
    play.emit(done)
    winner, rolled = contest.roll(attacker, defender, play)
    if contest.defense:
        defender.defend()
    if winner == "attacker" and maneuver:
        done.result = _RESULTS[maneuver]
    elif winner == "attacker":
        done.result, done.extreme = "hit", RANK[rolled.outcome] >= EXTREME
        done.damage = _hit(attacker, defender, attack.weapon, done.extreme, play)
    elif winner == "defender" and attack.defense == "fight_back":
        done.result = "countered"
        done.damage = _hit(defender, attacker, attack.defending_weapon, False, play)
    return done
