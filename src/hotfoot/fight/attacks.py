"""Attacks."""

from dataclasses import dataclass

from hotfoot.core.play import Play
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import Seat
from hotfoot.fight.combatant import Combatant
from hotfoot.fight.commands import Attack
from hotfoot.fight.events import Attacked, MooksAttacked
from hotfoot.fight.state import Fight
from hotfoot.fight.swerve import check_dice, roll_swerve
from hotfoot.fight.turns import able_to_act, cost_of, must_be_present, spend
from hotfoot.fight.wounds import drop_mooks, wound

Terms = list[tuple[str, int]]


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def _terms(base: tuple[str, int], *changes: tuple[str, int]) -> Terms:
    return [base, *(change for change in changes if change[1])]


@dataclass(slots=True)
class Aim:
    """An attack that is legal and not yet rolled. The rule and the odds both read it."""

    actor: Combatant
    target: Combatant
    attack: Terms
    defense: Terms
    cost: int

    @property
    def needed(self) -> int:
        return total(self.defense) - total(self.attack)


def take_aim(fight: Fight, command: Attack, seat: Seat) -> Aim:
    actor = able_to_act(fight, command.actor, seat)
    target = fight.find(command.targets[0], seat)
    if target is actor:
        raise Refusal("own_target", f"{actor} cannot attack themselves. Pick another target.")
    must_be_present(target)
    check_dice(actor, command.swerve, command.fortune, seat)
    attack = _terms(("Attack", actor.attack), ("Impairment", -actor.impairment))
    defense = _terms(("Defense", target.defense), ("Impairment", -target.impairment))
    return Aim(actor, target, attack, defense, cost_of(actor, "attack", command, seat))


def attack(fight: Fight, command: Attack, play: Play) -> None:
    aim = take_aim(fight, command, play.seat)
    actor, target = aim.actor, aim.target
    spent = spend(fight, actor, aim.cost, "attack")
    rolls = [roll_swerve(actor, command.swerve, command.fortune, play) for _ in range(actor.count)]
    outcomes = [roll.total - aim.needed for roll in rolls]
    if actor.type == "mook":
        play.emit(MooksAttacked(actor.id, target.id, aim.attack, rolls, aim.defense, outcomes))
    else:
        play.emit(Attacked(actor.id, [target.id], aim.attack, rolls[0], aim.defense, outcomes[0]))
    hits = [outcome for outcome in outcomes if outcome >= 0]
    if hits and target.type == "mook":
        drop_mooks(fight, target, len(hits), play)
    elif hits:
        wound(fight, target, hits, actor.damage, play)
    play.emit(spent)
