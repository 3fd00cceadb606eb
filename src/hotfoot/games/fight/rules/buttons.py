"""What a combatant does with their own schticks and points: `use`, `react` and `spend`."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.core.seat import AI, Seat
from hotfoot.core.words import isolated
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import React, Spend, Use
from hotfoot.games.fight.events import Paid, Tallied
from hotfoot.games.fight.rules.aid import must_be_a_patient
from hotfoot.games.fight.rules.declaring import Declared, acting, declare, schtick_called
from hotfoot.games.fight.rules.triggers import keep_answer
from hotfoot.games.fight.rules.turns import (
    able_to_act,
    controlled,
    find_each,
    move_by,
    must_be_able,
    must_be_present,
    spend,
)
from hotfoot.games.fight.rules.using import Using, carry_out
from hotfoot.games.fight.schticks import Schtick
from hotfoot.games.fight.state import TOP_SHOT, Fight
from hotfoot.games.fight.swerve import must_afford
from hotfoot.games.fight.values import Situation, Values


def buttons_of(fight: Fight, owner: Combatant) -> list[Schtick]:
    """Nobody can be asked as a fight starts, so a reaction to that is a button too."""
    starting = owner.schticks.waiting.get("sequence_start", ()) if fight.sequence == 1 else ()
    return [*owner.schticks.buttons, *(each for each in starting if each.asks and each.name not in owner.used)]


def only_heals(schtick: Schtick) -> bool:
    return bool(schtick.do) and all(part.heal is not None and part.who == schtick.do[0].who for part in schtick.do)


def must_suit(owner: Combatant, schtick: Schtick, target: Combatant) -> None:
    if only_heals(schtick):
        must_be_a_patient(owner, target)
    else:
        must_be_present(target)
    if target is owner and schtick.counterattacks:
        raise Refusal("own_target", f"{owner} cannot attack themselves. Pick another target.")


def _at_any_time(fight: Fight, actor: str, seat: Seat) -> Combatant:
    combatant = controlled(fight, actor, seat)
    must_be_able(combatant)
    return combatant


def may_use(fight: Fight, command: Use, seat: Seat) -> Declared:
    owner = controlled(fight, command.actor, seat)
    schtick = schtick_called(owner, command.schtick)
    name = isolated(schtick.name)
    if schtick not in buttons_of(fight, owner):
        how = "Tick it in an action" if schtick.is_ticked else "It needs no using"
        raise Refusal(
            "not_an_action", f"{name} is not an action. {'Its owner is asked at its moment' if schtick.asks else how}."
        )
    if schtick.use == "action":
        able_to_act(fight, owner.id, seat)
    else:
        _at_any_time(fight, owner.id, seat)
    targets = find_each(fight, command.targets or [], seat)
    if bool(targets) != schtick.is_aimed:
        raise Refusal("no_target", f"{name} takes no target." if targets else f"Pick a target for {name}.")
    for target in targets:
        must_suit(owner, schtick, target)
    if only_heals(schtick) and schtick.do[0].who == "self":
        must_be_a_patient(owner, owner)
    if command.adjust and command.adjust.roll and not schtick.rolls_to_heal:
        raise BadInput("bad_value", f"means nothing for {name}.", ("adjust", "roll"))
    if command.dice != (None, 0) and not (schtick.counterattacks or schtick.rolls_to_heal):
        raise BadInput(
            "bad_value", f"is not needed, since {name} rolls nothing.", ("fortune" if command.fortune else "swerve",)
        )
    situation = Situation(targets=targets, several=len(targets) > 1 if targets else None)
    using = Using(owner, schtick, situation, targets, dice=command.dice)
    return declare(fight, "use", situation, command, seat, using=using)


def use(fight: Fight, command: Use, play: Play) -> None:
    declared = may_use(fight, command, play.seat)
    using = declared.schticks[0]
    with acting(fight, declared, play, interrupt=using.schtick.use != "action"):
        if using.schtick.after == "sequence_start":
            _as_if_at_the_start(fight, using, play)
        else:
            carry_out(fight, using, play)


def _as_if_at_the_start(fight: Fight, using: Using, play: Play) -> None:
    """Whoever has their initiative already is moved by as much as it would have changed."""
    before = [(c, Values(fight, c).of("initiative").total) for c in fight.combatants if c.shot is not None and c.able]
    using.situation.shot = TOP_SHOT
    carry_out(fight, using, play)
    for combatant, old in before:
        if shots := Values(fight, combatant).of("initiative").total - old:
            move_by(combatant, shots)
            play.emit(Tallied(combatant.id, "shots", shots))


def react(fight: Fight, command: React, play: Play) -> None:
    owner = controlled(fight, command.actor, play.seat)
    schtick = schtick_called(owner, command.schtick)
    name = isolated(schtick.name)
    if not schtick.asks:
        raise Refusal("not_a_reaction", f"{name} is not a reaction, so nobody is asked about it.")
    if command.answer == "always" and schtick.lowest_x is not None:
        raise Refusal("bad_value", f"{name} needs an x each time, so it cannot be used without asking.")
    if owner.reactions.get(schtick.name, "ask") == command.answer:
        raise Refusal("nothing_to_correct", f"{name} is set to that already.")
    keep_answer(owner, schtick, command.answer, play)


def may_spend(fight: Fight, command: Spend, seat: Seat) -> Combatant:
    """An AI spends only for whoever is up, or it could put the order of play as it liked."""
    actor = able_to_act(fight, command.actor, seat) if seat == AI else _at_any_time(fight, command.actor, seat)
    if not (command.points or command.shots):
        raise BadInput("missing_key", "Say how many points or shots to spend.")
    must_afford(actor, command.points)
    return actor


def pay(fight: Fight, command: Spend, play: Play) -> None:
    actor = may_spend(fight, command, play.seat)
    actor.fortune -= command.points
    play.emit(Paid(actor.id, command.points, command.shots, command.why))
    if command.shots:
        play.emit(spend(fight, actor, command.shots, interrupt=True))
