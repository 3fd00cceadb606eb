"""A fight as it stands."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Record
from hotfoot.games.fight.combatant import Combatant, Effect, Place
from hotfoot.games.fight.tables import SIDES, Side
from hotfoot.games.fight.totals import Totals

Initiative = Literal["rolled", "typed"]
#: Who is asked whether to dodge. With `everyone`, the game master is asked for a foe whom a player attacks.
AskDodge = Literal["players", "everyone", "nobody"]

#: Where the counter stands while initiative is awaited: above every shot.
TOP_SHOT = 200


@dataclass(slots=True)
class Escape(Record):
    """An open attempt to get away. Both ends of the window are fixed when the runner declares."""

    runner: str
    opens: Place
    closes: Place


@dataclass(slots=True)
class OwedCheck(Record):
    """A check that the game master has asked a player for. Play goes on meanwhile."""

    actor: str
    skill: str
    difficulty: int


@dataclass(slots=True)
class Crash(Record):
    """A crash whose Smackdown the game master has yet to confirm."""

    driver: str
    aboard: list[str]


@dataclass(slots=True)
class Fight(Record):
    name: str
    combatants: list[Combatant]
    sequence: int = 1
    escapes: list[Escape] = field(default_factory=list)
    initiative: Initiative = "rolled"
    ask_dodge: AskDodge = "players"
    ask_boss_roll: bool = False
    show_numbers: bool = False
    near: list[tuple[str, str]] = field(default_factory=list)  # pursuer and evader; every other pair is far
    # This is the id and shot of somebody who keeps the turn, although the tie order changed while they were up.
    held: tuple[str, int] | None = None
    #: Those who were removed and still matter: a hero's wounds count, and a hidden foe stays a secret.
    departed: list[Combatant] = field(default_factory=list)
    ask_fortune: bool = False
    effects: list[Effect] = field(default_factory=list)  # those that cover a whole side, newcomers included
    checks: list[OwedCheck] = field(default_factory=list)
    crashes: list[Crash] = field(default_factory=list)

    def known_to(self, seat: Seat) -> list[Combatant]:
        return [c for c in self.combatants if seat.runs_the_game or not c.hidden]

    def find(self, id_: str, seat: Seat = GM) -> Combatant:
        """Finds a combatant by id. A player who names a hidden one gets the refusal for an unknown id."""
        for combatant in self.combatants:
            if combatant.id == id_ and (seat.runs_the_game or not combatant.hidden):
                return combatant
        others = suggest(id_, [c.id for c in self.known_to(seat)])
        raise Refusal("unknown_combatant", f"Nobody in this fight has the id {quoted(id_)}. {others}")

    @property
    def everyone(self) -> list[Combatant]:
        return [*self.combatants, *self.departed]

    def anyone(self, id_: str) -> Combatant:
        """As `find`, but also finds a hero who was removed, and so still makes the checks that they owe."""
        return next((c for c in self.departed if c.id == id_), None) or self.find(id_)

    def effects_on(self, who: Combatant) -> list[Effect]:
        return [*who.effects, *(e for e in self.effects if e.side == who.side)] if self.effects else who.effects

    def place(self, who: Combatant, totals: Totals | None = None) -> Place:
        now = (totals or Totals(self)).of(who)
        slowness = now["impairment"] - now["speed"]
        return (-(who.shot or 0), who.template.tie, slowness, who.name.casefold(), who.id)

    def rank(self, combatant: Combatant, totals: Totals) -> tuple[int, bool, Place]:
        """A sort key for the order of play, in which the smaller acts first."""
        place = self.place(combatant, totals)
        return place[0], self.held != (combatant.id, combatant.shot), place

    @property
    def awaited(self) -> list[Combatant]:
        """The combatants who have yet to roll initiative. Nobody acts until they all have."""
        return [c for c in self.combatants if c.shot is None and c.able]

    def acting(self, among: list[Combatant]) -> list[Combatant]:
        """Those of `among` who still have a turn in this sequence, in the order given."""
        return [] if self.awaited else [c for c in among if c.has_shots and c.able]

    def still_to_act(self) -> list[Combatant]:
        return sorted(self.acting(self.combatants), key=partial(self.rank, totals=Totals(self)))

    @property
    def shot(self) -> int:
        """Where the counter stands."""
        if self.awaited:
            return TOP_SHOT
        return max((c.shot or 0 for c in self.combatants if c.has_shots and c.able), default=0)

    @property
    def up(self) -> Combatant | None:
        """Whose turn it is; None while initiative is awaited, and once the sequence is over."""
        acting = self.acting(self.combatants)
        top = max((c.shot or 0 for c in acting), default=0)
        tied = [c for c in acting if c.shot == top]
        return tied[0] if len(tied) == 1 else min(tied, key=partial(self.rank, totals=Totals(self)), default=None)

    def has_left(self, side: Side) -> bool:
        """Whether anybody on that side can still fight. A hidden foe who is still to come counts."""
        return any(c.side == side and not c.gone for c in self.combatants)

    @property
    def beaten(self) -> Side | None:
        """The side that fought and has nobody left, which decides the fight."""
        fought = {c.side for c in self.combatants}
        return next((side for side in SIDES if side in fought and not self.has_left(side)), None)

    def may_stop(self, who: Combatant, escape: Escape, totals: Totals | None = None) -> bool:
        """Whether `who` may, at this moment, try to stop the runner."""
        return who.able and who.has_shots and escape.opens < self.place(who, totals) < escape.closes

    def eligible(self, escape: Escape) -> list[Combatant]:
        return [c for c in self.still_to_act() if self.may_stop(c, escape)]

    def passengers(self, driver: Combatant) -> list[Combatant]:
        return [c for c in self.combatants if c.rides_with == driver.id and c.present]

    def close_escape(self, runner: Combatant) -> None:
        self.escapes = [escape for escape in self.escapes if escape.runner != runner.id]
        runner.clear("cheesing_it")

    def forget_gaps(self, driver: Combatant) -> None:
        self.near = [pair for pair in self.near if driver.id not in pair]

    def set_down(self, driver: Combatant) -> None:
        """Leaves a driver's passengers on foot."""
        for passenger in self.everyone:
            if passenger.rides_with == driver.id:
                passenger.rides_with = None

    def forget(self, combatant: Combatant) -> None:
        """Drops whatever names somebody who is hidden or removed, since every seat could see most of it."""
        self.close_escape(combatant)
        self.forget_gaps(combatant)
        self.set_down(combatant)
        self.checks = [check for check in self.checks if check.actor != combatant.id]
        for crash in self.crashes:
            crash.aboard = [id_ for id_ in crash.aboard if id_ != combatant.id]
        self.crashes = [crash for crash in self.crashes if crash.aboard]

    def hide(self, combatant: Combatant) -> None:
        self.forget(combatant)
        combatant.hidden = True
