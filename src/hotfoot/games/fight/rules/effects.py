"""Effects: a change to a number, or a note, that ends by itself."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal, quoted, suggest
from hotfoot.core.seat import Seat
from hotfoot.games.fight.combatant import Combatant, Effect
from hotfoot.games.fight.commands import AddEffect, EndEffect
from hotfoot.games.fight.events import EffectBegan, EffectEnded
from hotfoot.games.fight.state import Fight

MAX_EFFECTS = 20


def _is_over(effect: Effect, fight: Fight) -> bool:
    return fight.sequence > effect.sequence or (fight.sequence == effect.sequence and fight.shot <= effect.shot)


def _named(bearer: Combatant, name: str) -> Effect | None:
    return next((effect for effect in bearer.effects if effect.name.casefold() == name.casefold()), None)


def _must_be_allowed(effect: Effect, seat: Seat) -> None:
    if effect.changes:
        seat.must_be_gm("change a number with an effect")


def may_add_effect(fight: Fight, command: AddEffect, seat: Seat) -> tuple[Combatant, Effect]:
    seat.must_run_the_game("add an effect")
    bearer = fight.find(command.actor)
    shot = fight.shot if command.shot is None else command.shot
    next_time = fight.sequence if shot < fight.shot else fight.sequence + 1
    effect = Effect(command.name, command.changes, command.amount, command.sequence or next_time, shot)
    _must_be_allowed(effect, seat)
    if bool(effect.changes) != bool(effect.amount):
        raise BadInput("bad_value", "Say both which number changes and by how much, or neither for a note.")
    if _is_over(effect, fight):
        raise Refusal("time_passed", f"Shot {shot} of sequence {effect.sequence} has come already. Pick a later time.")
    if _named(bearer, effect.name):
        raise Refusal("repeated_effect", f"{bearer} already has an effect called {quoted(effect.name)}. End it first.")
    if len(bearer.effects) >= MAX_EFFECTS:
        raise Refusal("too_many_effects", f"{bearer} has {MAX_EFFECTS} effects, which is the limit. End one first.")
    return bearer, effect


def add_effect(fight: Fight, command: AddEffect, play: Play) -> None:
    bearer, effect = may_add_effect(fight, command, play.seat)
    bearer.effects.append(effect)
    play.emit(EffectBegan(bearer.id, effect))


def end_effect(fight: Fight, command: EndEffect, play: Play) -> None:
    play.seat.must_run_the_game("end an effect")
    bearer = fight.find(command.actor)
    effect = _named(bearer, command.name)
    if effect is None:
        others = suggest(command.name, [other.name for other in bearer.effects])
        raise Refusal("unknown_effect", f"{bearer} has no effect called {quoted(command.name)}. {others}")
    _must_be_allowed(effect, play.seat)
    bearer.effects.remove(effect)
    play.emit(EffectEnded(bearer.id, effect.name, early=True))


def expire(fight: Fight, play: Play) -> None:
    for bearer in fight.combatants:
        for effect in [effect for effect in bearer.effects if _is_over(effect, fight)]:
            bearer.effects.remove(effect)
            play.emit(EffectEnded(bearer.id, effect.name))
