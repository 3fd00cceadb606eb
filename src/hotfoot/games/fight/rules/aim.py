"""Declaring an attack: at whom, with what, and how hard it is."""

from dataclasses import dataclass

from hotfoot.core.refusal import BadInput, Refusal, quoted, suggest
from hotfoot.core.seat import Seat
from hotfoot.core.words import counted
from hotfoot.games.fight.arithmetic import Terms, sum_of, total
from hotfoot.games.fight.combatant import Combatant, Weapon
from hotfoot.games.fight.commands import Attack
from hotfoot.games.fight.rules.dodges import check_dodges
from hotfoot.games.fight.rules.turns import able_to_act, cost_of, must_be_present
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.swerve import check_dice
from hotfoot.games.fight.tables import STUNT, UNARMED


@dataclass(slots=True)
class Aim:
    """An attack that is legal and not yet rolled. The rule and the odds both read it."""

    actor: Combatant
    targets: list[Combatant]
    # For each target, this is how many of them are attacked or, when mooks attack, how many mooks go for them.
    heads: dict[str, int]
    weapon: Weapon | None
    stunt: bool
    cost: int

    @property
    def volleys(self) -> list[list[Combatant]]:
        """The targets, grouped by who shares a roll. Attacking mooks split up, so each roll has one target."""
        return [[target] for target in self.targets] if self.actor.type == "mook" else [self.targets]

    @property
    def damage(self) -> int:
        usual, *effects = self.actor.terms("damage")
        return max((self.weapon.damage if self.weapon else usual[1]) + total(effects), 0)

    def attack(self, volley: list[Combatant]) -> Terms:
        bonus = self.weapon.mook_bonus if self.weapon and all(target.type == "mook" for target in volley) else 0
        return sum_of(*self.actor.terms("attack"), ("Mook bonus", bonus))

    def defense(self, volley: list[Combatant], dodges: dict[str, Terms]) -> Terms:
        highest = max((target.terms("defense") + dodges.get(target.id, []) for target in volley), key=total)
        attacked = 1 if self.actor.type == "mook" else sum(self.heads.values())
        return sum_of(*highest, ("Targets", attacked if attacked > 1 else 0), ("Stunt", STUNT * self.stunt))


def must_be_a_target(actor: Combatant, target: Combatant) -> None:
    if target is actor:
        raise Refusal("own_target", f"{actor} cannot attack themselves. Pick another target.")
    must_be_present(target)


def weapons_to_hand(actor: Combatant) -> list[Weapon]:
    listed = any(weapon.name.casefold() == "unarmed" for weapon in actor.weapons)
    return actor.weapons if listed else [*actor.weapons, Weapon("Unarmed", UNARMED)]


def _weapon(actor: Combatant, name: str) -> Weapon:
    weapons = weapons_to_hand(actor)
    for weapon in weapons:
        if weapon.name.casefold() == name.casefold():
            return weapon
    others = suggest(name, [weapon.name for weapon in weapons])
    raise Refusal("unknown_weapon", f"{actor} has no weapon called {quoted(name)}. {others}")


def _declared(targets: list[Combatant], mooks: dict[str, int]) -> dict[str, int]:
    """Declaring more mooks than there are is no fault, since a refusal would tell a player their number."""
    for target in targets:
        if target.type != "mook" and mooks.get(target.id, 1) != 1:
            raise Refusal("not_mooks", f"{target} is not a group of mooks.")
    return {target.id: mooks.get(target.id, 1) for target in targets}


def _split(group: Combatant, targets: list[Combatant], mooks: dict[str, int]) -> dict[str, int]:
    """Shares a group of mooks among its targets. Those who are given no number share the rest evenly."""
    others = [target.id for target in targets if target.id not in mooks]
    spare = group.count - sum(mooks.values())
    if spare < len(others):
        raise Refusal("too_few_mooks", f"That needs more than the {counted(group.count, 'mook')} of {group}.")
    return mooks | {id_: spare // len(others) + (index < spare % len(others)) for index, id_ in enumerate(others)}


def _check_swerves(aim: Aim, command: Attack, seat: Seat) -> None:
    if command.swerves is None:
        return
    seat.must_be_trusted_with_dice()
    if aim.actor.type != "mook" or command.swerve is not None:
        raise BadInput("bad_value", "is for a mook group, in place of one swerve.", ("swerves",))
    if len(command.swerves) != (rolling := sum(aim.heads.values())):
        problem = f"Give {counted(rolling, 'Swerve')}, one for each mook who attacks, not {len(command.swerves)}."
        raise Refusal("wrong_swerves", problem)


def take_aim(fight: Fight, command: Attack, seat: Seat) -> Aim:
    actor = able_to_act(fight, command.actor, seat)
    if not command.targets:
        raise Refusal("no_target", "Pick a target.")
    targets = [fight.find(id_, seat) for id_ in command.targets]
    for target in targets:
        must_be_a_target(actor, target)
        if command.targets.count(target.id) > 1:
            raise Refusal("repeated_target", f"{target} is named twice. Name each target once.")
    for key, by_target in (("mooks", command.mooks), ("dodge", command.dodge)):
        for id_ in by_target or ():
            if id_ not in command.targets:
                raise BadInput("bad_value", f"{quoted(id_)} is not one of the targets.", (key,))
    mooks = command.mooks or {}
    heads = _split(actor, targets, mooks) if actor.type == "mook" else _declared(targets, mooks)
    weapon = _weapon(actor, command.weapon) if command.weapon else None
    aim = Aim(actor, targets, heads, weapon, command.stunt, cost_of(actor, "attack", command.cost, seat))
    check_dice(actor, command.swerve, command.fortune, seat)
    _check_swerves(aim, command, seat)
    check_dodges(fight, targets, command, seat)
    return aim
