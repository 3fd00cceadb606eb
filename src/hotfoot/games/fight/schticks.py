"""A schtick as its owner wrote it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator, StringConstraints

from hotfoot.core.shapes import AnyCase, Flag, Name, Record, Shape, length
from hotfoot.games.fight.changes import ALWAYS, DEFENSIVE, Amount, Change, Changeable, Factor, Size, Until, When

MAX_SCHTICKS = 20
MAX_PARTS = 10
MAX_TEXT = 1000

Usage = Literal["always", "option", "action", "reaction"]
After = Literal["hit", "miss", "was_hit", "was_missed", "sequence_start", "up_check", "ally_down", "escape"]
Who = Literal["self", "target", "allies", "mooks"]
#: What sets a schtick off. A reaction with no `after` comes when its owner is `attacked`, before the roll.
Moment = After | Literal["attacked"]

ATTACK_MOMENTS = ("hit", "miss", "was_hit", "was_missed")

_LOWER = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)
X = Annotated[Literal["x"], _LOWER]
SignedX = Annotated[Literal["x", "-x"], _LOWER]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT, pattern=r"^[^\x00]*$")]


def given(number: int | str | None, x: int) -> int:
    """A number of a schtick, once `x` has been typed."""
    return (-x if number == "-x" else x) if isinstance(number, str) else number or 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Cost(Record):
    points: Size | X = 0
    shots: Size | X = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Part(Record):
    """One thing that a schtick does. `heal` names the skill or attack to roll, or is a number of wounds."""

    who: Annotated[Who, AnyCase] = "self"
    change: Changeable | None = None
    add: Amount | SignedX | None = None
    set: Size | X | None = None
    times: Factor | X | None = None
    until: Annotated[Until, AnyCase] | None = None
    heal: Size | Name | None = None
    wounds: Size | X | None = None
    points: Amount | SignedX | None = None
    shots: Amount | SignedX | None = None
    counterattack: Flag = False

    @property
    def heals_with(self) -> str | None:
        return self.heal if isinstance(self.heal, str) and self.heal.lower() != "x" else None

    @property
    def heals_by(self) -> int | str | None:
        return None if self.heals_with else "x" if isinstance(self.heal, str) else self.heal

    @property
    def happens(self) -> bool:
        """Whether it does anything besides changing a number."""
        return self.counterattack or any(n is not None for n in (self.heal, self.wounds, self.points, self.shots))

    @property
    def guards(self) -> bool:
        """Whether its change matters when its owner is attacked."""
        return self.change in (("attack", "damage") if self.who == "target" else DEFENSIVE)

    def with_x(self, x: int) -> Change:
        """Its change, with `x` filled in."""
        times = x if isinstance(self.times, str) else self.times
        fixed = None if self.set is None else given(self.set, x)
        return Change(change=self.change or "", add=given(self.add, x), set=fixed, times=times)


@dataclass(frozen=True, slots=True, kw_only=True)
class Schtick(Record):
    """With only a name and a text it is a note. With a `cost` too, it is a button that pays it."""

    name: Name
    text: Text = ""
    use: Annotated[Usage, AnyCase] = "always"
    after: Annotated[After, AnyCase] | None = None
    when: When = ALWAYS
    cost: Cost = Cost()
    once: Annotated[Literal["sequence", "fight"], AnyCase] | None = None
    do: Annotated[list[Part], length(None, MAX_PARTS)] = field(default_factory=list)

    @property
    def is_passive(self) -> bool:
        return self.use == "always" and self.after is None

    @property
    def simply_holds(self) -> bool:
        return self.is_passive and self.when.ask is None

    @property
    def only_pays(self) -> bool:
        """Such a button stands for something that the table works out, and so needs no turn."""
        return self.simply_holds and not self.do and bool(self.cost.points or self.cost.shots or self.once)

    @property
    def is_button(self) -> bool:
        return self.use == "action" or self.only_pays

    @property
    def is_ticked(self) -> bool:
        """Whether it counts only if its owner ticks it, in an action of their own."""
        if self.use != "always" or self.when.ask is None:
            return self.use == "option"
        return self.after in ("hit", "miss") or (self.after is None and not (self.do and self._only_guards))

    @property
    def _only_guards(self) -> bool:
        return all(part.guards for part in self.do)

    @property
    def moment(self) -> Moment | None:
        """What sets it off, unless that is a tick or a button."""
        if self.is_passive:
            return "attacked" if self.when.ask and any(part.guards for part in self.do) else None
        if self.is_ticked or self.use == "action":
            return None
        return self.after or "attacked"

    @property
    def asks(self) -> bool:
        """Whether its owner is asked when its moment comes."""
        return self.moment is not None and (self.use == "reaction" or self.when.ask is not None)

    @property
    def outside_attacks(self) -> bool:
        return self.use == "action" or self.after not in (None, *ATTACK_MOMENTS)

    @property
    def counterattacks(self) -> bool:
        return any(part.counterattack for part in self.do)

    @property
    def rolls_to_heal(self) -> bool:
        return any(part.heals_with for part in self.do)

    @property
    def is_aimed(self) -> bool:
        return any(part.who == "target" or part.counterattack for part in self.do)

    def _sizes(self) -> Iterator[object]:
        """Its numbers that cannot be negative."""
        yield from (self.cost.points, self.cost.shots)
        for part in self.do:
            yield from (part.set, part.times, part.wounds, part.heals_by)

    @property
    def lowest_x(self) -> int | None:
        """None if it has no x."""
        if "x" in self._sizes():
            return 0
        amounts = (n for part in self.do for n in (part.add, part.points, part.shots))
        return -99 if any(isinstance(n, str) for n in amounts) else None

    def lasts(self, part: Part) -> Until:
        return part.until or ("action" if self.use == "option" or self.is_passive else "keyframe")

    def counts_in_the_roll(self, part: Part) -> bool:
        """Whether a change counts in the very roll that sets it off, and not only afterwards."""
        until = self.lasts(part)
        if part.change is None or until == "next_attack" or (self.counterattacks and not self.is_ticked):
            return False
        soaks = self.use == "reaction" and part.change in ("damage", "toughness", "up_check")
        return self.after is None or until == "action" or soaks


WrittenSchticks = Annotated[list[Schtick], length(0, MAX_SCHTICKS)]
SCHTICK: Shape[Schtick] = Shape(Schtick)
