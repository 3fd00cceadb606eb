"""A fight as it stands."""

from dataclasses import dataclass, field
from typing import Literal

from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Record
from hotfoot.games.fight.combatant import Combatant, Place
from hotfoot.games.fight.tables import SIDES, Side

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

    def admits(self, combatant: Combatant) -> bool:
        """Whether `combatant` may, at this moment, try to stop the runner."""
        return combatant.able and combatant.has_shots and self.opens < combatant.place < self.closes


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

    def rank(self, combatant: Combatant) -> tuple[int, bool, Place]:
        """A sort key for the order of play, in which the smaller acts first."""
        place = combatant.place
        return place[0], self.held != (combatant.id, combatant.shot), place

    @property
    def awaited(self) -> list[Combatant]:
        """The combatants who have yet to roll initiative. Nobody acts until they all have."""
        return [c for c in self.combatants if c.shot is None and c.able]

    def acting(self, among: list[Combatant]) -> list[Combatant]:
        """Those of `among` who still have a turn in this sequence, in the order given."""
        return [] if self.awaited else [c for c in among if c.has_shots and c.able]

    def still_to_act(self) -> list[Combatant]:
        return sorted(self.acting(self.combatants), key=self.rank)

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
        return min((c for c in acting if c.shot == top), key=self.rank, default=None)

    def has_left(self, side: Side) -> bool:
        """Whether anybody on that side can still fight. A hidden foe who is still to come counts."""
        return any(c.side == side and not c.gone for c in self.combatants)

    @property
    def beaten(self) -> Side | None:
        """The side that fought and has nobody left, which decides the fight."""
        fought = {c.side for c in self.combatants}
        return next((side for side in SIDES if side in fought and not self.has_left(side)), None)

    def eligible(self, escape: Escape) -> list[Combatant]:
        return [c for c in self.still_to_act() if escape.admits(c)]

    def close_escape(self, runner: Combatant) -> None:
        self.escapes = [escape for escape in self.escapes if escape.runner != runner.id]
        runner.clear("cheesing_it")

    def forget_gaps(self, driver: Combatant) -> None:
        self.near = [pair for pair in self.near if driver.id not in pair]

    def hide(self, combatant: Combatant) -> None:
        """Hides a combatant. Their escape and their gaps are dropped, since every seat can see those."""
        self.close_escape(combatant)
        self.forget_gaps(combatant)
        combatant.hidden = True
