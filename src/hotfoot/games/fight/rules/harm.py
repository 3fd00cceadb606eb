"""Harm that nobody rolls for: an explosion, a fall or a crash."""

from collections.abc import Iterator

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal, quoted
from hotfoot.core.seat import Seat
from hotfoot.games.fight.arithmetic import Value
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.commands import MAX_TARGETS, Correct, Harm, Wound
from hotfoot.games.fight.entries import MAX_MOOKS
from hotfoot.games.fight.events import Harmed, Tallied
from hotfoot.games.fight.rules.corrections import correct
from hotfoot.games.fight.rules.turns import find_each, must_be_present
from hotfoot.games.fight.rules.wounds import drop_mooks, take_wounds, wound
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.tables import CRASH_SMACKDOWN
from hotfoot.games.fight.values import Values


def crashes(fight: Fight) -> Iterator[Harm]:
    """The command that would confirm each crash that still has somebody in it."""
    for crash in fight.crashes:
        if aboard := [id_ for id_ in crash.aboard if fight.find(id_).present]:
            yield Harm(targets=aboard[:MAX_TARGETS], smackdown=CRASH_SMACKDOWN, why="The crash", crash=crash.driver)


def may_harm(fight: Fight, command: Harm, seat: Seat) -> list[Combatant]:
    """An AI may only confirm a crash as it stands."""
    if not (seat.runs_the_game and command in crashes(fight)):
        seat.must_be_gm("deal harm")
    if command.crash and all(crash.driver != command.crash for crash in fight.crashes):
        raise Refusal("no_crash", "That crash has been dealt with already.")
    if not command.targets:
        raise Refusal("no_target", "Pick a target.")
    targets = find_each(fight, command.targets, seat)
    for target in targets:
        must_be_present(target)
    for id_ in command.mooks or ():
        if not any(target.id == id_ and target.type == "mook" for target in targets):
            raise BadInput("bad_value", f"{quoted(id_)} is not a group of mooks among the targets.", ("mooks",))
    return targets


def harm(fight: Fight, command: Harm, play: Play) -> None:
    targets = may_harm(fight, command, play.seat)
    fight.crashes = [crash for crash in fight.crashes if crash.driver != command.crash]
    play.emit(Harmed(command.targets, command.smackdown, command.why))
    # It strikes all at once, so somebody who falls to it still shields their allies from it.
    for target, toughness in [(target, Values(fight, target).of("toughness")) for target in targets]:
        if target.type == "mook":
            drop_mooks(fight, target, (command.mooks or {}).get(target.id, 1), play)
        else:
            wound(fight, target, [], Value.of("Smackdown", command.smackdown), toughness, play)


def wound_or_heal(fight: Fight, command: Wound, play: Play) -> None:
    """Wounds have all their usual results. Healing is a correction, so it brings back somebody whom they put out."""
    play.seat.must_be_gm("deal or heal wounds")
    who, amount = fight.find(command.actor), command.amount
    if command.heal and who.type == "mook":
        correct(fight, Correct(actor=who.id, count=min(who.count + amount, MAX_MOOKS)), play)
    elif command.heal:
        if not who.wounds:
            raise Refusal("nothing_to_correct", f"{who} has no wounds to heal.")
        correct(fight, Correct(actor=who.id, wounds=max(who.wounds - amount, 0)), play)
    elif who.type == "mook":
        must_be_present(who)
        drop_mooks(fight, who, amount, play)
    else:
        must_be_present(who)
        play.emit(Tallied(who.id, "wounds", amount))
        take_wounds(fight, who, amount, play)
