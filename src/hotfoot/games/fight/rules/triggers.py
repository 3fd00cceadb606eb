"""Schticks that something sets off, and asking their owners.

No schtick sets off another from here. A free attack, and an ally who goes down, wait for `aftermath.py`.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.words import counted, isolated, listed, number
from hotfoot.games.fight.combatant import Combatant
from hotfoot.games.fight.events import AnswerKept, SchtickUsed
from hotfoot.games.fight.rules.turns import spend
from hotfoot.games.fight.rules.using import (
    Using,
    carry_out,
    conditions_of,
    is_in_vain,
    is_spent,
    join_the_roll,
    pay_points,
)
from hotfoot.games.fight.schticks import Moment, Schtick
from hotfoot.games.fight.sentences import offer_words
from hotfoot.games.fight.state import TOP_SHOT, Fight
from hotfoot.games.fight.values import Situation, holds

HIGHEST_ASKED_X = 10  # It is asked as a choice, because an AI may not answer with a number.
MAX_EVENTS = 2000  # Past this many in one command, nothing more is set off, or a crowd could stall the table.

_NEWS: dict[Moment, str] = {
    "attacked": "{owner} is attacked{by}",
    "hit": "{owner} hits{whom}",
    "miss": "{owner} misses{whom}",
    "was_hit": "{owner} is hit{by}",
    "was_missed": "{owner} is missed{by}",
    "sequence_start": "A sequence begins for {owner}",
    "up_check": "{owner} makes an Up Check",
    "ally_down": "An ally of {owner} is down",
    "escape": "{actor} cheeses it",
}


def joins_the_roll(schtick: Schtick) -> bool:
    return schtick.after is None or any(map(schtick.counts_in_the_roll, schtick.do))


def _aimed_at(
    schtick: Schtick, owner: Combatant, situation: Situation, others: Sequence[Combatant]
) -> Sequence[Combatant] | None:
    """Its targets, or None if it waits for somebody else to run. A runner aims at pursuers only if it says so."""
    if schtick.after != "escape":
        return others
    runs = owner is situation.actor
    if schtick.when.runner == ("enemy" if runs else "self") or (runs and schtick.is_aimed and not schtick.when.runner):
        return None
    return others


def ready(
    fight: Fight, owner: Combatant, moment: Moment, situation: Situation, others: Sequence[Combatant]
) -> Iterator[Using]:
    """The schticks that could be used at this moment. Each is looked at only once the one before is dealt with."""
    for schtick in owner.schticks.waiting.get(moment, ()):
        targets = _aimed_at(schtick, owner, situation, others)
        if targets is None or not owner.present or is_spent(fight, owner, schtick):
            continue
        when = conditions_of(schtick)[0]
        targets = [target for target in targets if holds(when, fight, situation, [target])]
        if not (targets or holds(when, fight, situation, ())) or (schtick.is_aimed and not targets):
            continue
        if schtick.counterattacks and (situation.is_free or not owner.able or not any(t.present for t in targets)):
            continue
        using = Using(owner, schtick, situation, targets, x=int(schtick.lowest_x is not None))
        declined = schtick.asks and owner.reactions.get(schtick.name) == "never"
        if using.points <= owner.fortune and not (declined or is_in_vain(fight, using)):
            yield using


def _only_once_a_command(using: Using, play: Play) -> bool:
    """Whether it has been used already, and could otherwise be used for each of a crowd."""
    schtick, owner = using.schtick, using.owner.id
    if not (schtick.counterattacks or schtick.after == "ally_down"):
        return False
    return any(isinstance(e, SchtickUsed) and (e.actor, e.name) == (owner, schtick.name) for e in play.events)


def _news(using: Using, moment: Moment) -> str:
    situation, names = using.situation, listed([str(target) for target in using.targets])
    by, whom = names and f" by {names}", names and f" {names}"
    news = _NEWS[moment].format(owner=using.owner, actor=situation.actor, by=by, whom=whom)
    if (wounds := situation.threatened.get(using.owner.id)) is not None:
        return f"{news}, for {counted(wounds, 'wound')}"
    return news if situation.outcome is None else f"{news}, with an Outcome of {number(situation.outcome)}"


def _ask_for_x(using: Using, key: str, play: Play) -> int:
    owner, schtick = using.owner, using.schtick
    most = min(HIGHEST_ASKED_X, owner.fortune) if schtick.cost.points == "x" else HIGHEST_ASKED_X
    choices = [Option(str(x), str(x)) for x in range(1, most + 1)]
    return int(play.choose(Question(f"{key}:x", owner.id, f"What is x in {isolated(schtick.name)}?", options=choices)))


def _is_wanted(using: Using, moment: Moment, play: Play) -> bool:
    owner, schtick = using.owner, using.schtick
    has_x = schtick.lowest_x is not None
    if not schtick.asks or (owner.reactions.get(schtick.name) == "always" and not has_x):
        return True
    news = _news(using, moment)
    options = [
        Option("no", "Not now"),
        Option("yes", f"Use {isolated(schtick.name)}"),
        Option("never", "No, and don't ask"),
    ]
    options += [] if has_x else [Option("always", "Yes, and don't ask")]
    key, text = f"react:{owner.id}:{schtick.name}", f"{news}. {offer_words(schtick, owner.pool_name, owner.fortune)}"
    answer = play.choose(Question(key, owner.id, text, options=options))
    if answer in ("always", "never"):
        keep_answer(owner, schtick, answer, play)
    if answer == "yes" and has_x:
        using.x = _ask_for_x(using, key, play)
    return answer in ("yes", "always")


def keep_answer(owner: Combatant, schtick: Schtick, answer: Literal["ask", "always", "never"], play: Play) -> None:
    others = {each.name for each in owner.schticks} - {schtick.name}
    owner.reactions = {name: kept for name, kept in owner.reactions.items() if name in others}
    if answer != "ask":
        owner.reactions[schtick.name] = answer
    play.emit(AnswerKept(owner.id, schtick.name, answer))


def _paid(fight: Fight, using: Using, moment: Moment, play: Play) -> bool:
    if len(play.events) > MAX_EVENTS or _only_once_a_command(using, play) or not _is_wanted(using, moment, play):
        return False
    play.emit(pay_points(fight, using))
    if using.shots:
        play.emit(spend(fight, using.owner, using.shots, interrupt=True))
    return True


class Reactions:
    """The schticks that one roll sets off. Some count in the roll itself, and the rest of them follows it."""

    def __init__(self, fight: Fight, situation: Situation, play: Play) -> None:
        self._fight, self._situation, self._play = fight, situation, play
        self._joined: list[Using] = []

    def during(self, owner: Combatant, moment: Moment, others: Sequence[Combatant] = ()) -> None:
        for using in ready(self._fight, owner, moment, self._situation, others):
            again = any(used.owner is owner and used.schtick is using.schtick for used in self._joined)
            if joins_the_roll(using.schtick) and not again and _paid(self._fight, using, moment, self._play):
                join_the_roll(self._fight, using)
                self._joined.append(using)

    def finish(self) -> None:
        """Does the rest of what those that joined the roll do."""
        for using in self._joined:
            carry_out(self._fight, using, self._play, joined_the_roll=True)

    def after(self, owner: Combatant, moment: Moment, others: Sequence[Combatant] = ()) -> None:
        for using in ready(self._fight, owner, moment, self._situation, others):
            if not joins_the_roll(using.schtick) and _paid(self._fight, using, moment, self._play):
                carry_out(self._fight, using, self._play)


def set_off(
    fight: Fight, owner: Combatant, moment: Moment, situation: Situation, play: Play, others: Sequence[Combatant] = ()
) -> None:
    """For a moment that has no roll."""
    for using in ready(fight, owner, moment, situation, others):
        if _paid(fight, using, moment, play):
            carry_out(fight, using, play)


def start_sequence(fight: Fight, play: Play) -> None:
    for owner in fight.combatants:
        if "sequence_start" in owner.schticks.waiting:
            set_off(fight, owner, "sequence_start", Situation(owner, shot=TOP_SHOT), play)
