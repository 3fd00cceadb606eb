"""A fight as it stands."""

from dataclasses import dataclass, field

from hotfoot.core.refusal import Refusal, quoted, suggest
from hotfoot.core.seat import GM, Seat
from hotfoot.core.shapes import Record
from hotfoot.fight.combatant import Combatant, Place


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

    def known_to(self, seat: Seat) -> list[Combatant]:
        return [c for c in self.combatants if seat.runs_the_game or not c.hidden]

    def find(self, id_: str, seat: Seat = GM) -> Combatant:
        """To a player, a hidden combatant is refused in the same words as one who does not exist."""
        for combatant in self.combatants:
            if combatant.id == id_ and (seat.runs_the_game or not combatant.hidden):
                return combatant
        others = suggest(id_, [c.id for c in self.known_to(seat)])
        raise Refusal("unknown_combatant", f"Nobody in this fight has the id {quoted(id_)}. {others}")

    def still_to_act(self) -> list[Combatant]:
        return sorted((c for c in self.combatants if c.able and c.has_shots), key=lambda c: c.place)

    @property
    def up(self) -> Combatant | None:
        """Whose turn it is; None once the sequence is over."""
        return next(iter(self.still_to_act()), None)

    def eligible(self, escape: Escape) -> list[Combatant]:
        return [c for c in self.still_to_act() if escape.admits(c)]

    def close_escape(self, runner: Combatant) -> None:
        self.escapes = [escape for escape in self.escapes if escape.runner != runner.id]
        runner.clear("cheesing_it")
