"""Between a schtick and the blanks of its form, in which each row does one thing and no number is negative."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from hotfoot.core.refusal import BadInput
from hotfoot.core.shapes import Json, Record, length
from hotfoot.games.fight.changes import NUMBER_NAMES, SKILL
from hotfoot.games.fight.schticks import MAX_PARTS, SCHTICK, Part, Schtick
from hotfoot.games.fight.sense import must_make_sense

Typed = Annotated[str, length(None, 80)]
ONE_SKILL = "skill"
#: What a row can do, besides changing a number.
DEEDS = {
    "heal": "Heal",
    "wounds": "Deal wounds",
    "points": "Points",
    "shots": "Shots",
    "counterattack": "A free attack",
}
NUMBERS = {key: name[0].upper() + name[1:] for key, name in NUMBER_NAMES.items()} | {ONE_SKILL: "One skill"}

_BLANK_OF = dict.fromkeys(("add", "set", "times", "wounds", "points", "shots"), "amount") | {
    "change": "type",
    "heal": "skill",
}


@dataclass(slots=True, kw_only=True)
class Row(Record):
    type: Typed
    who: Typed = "self"
    skill: Typed = ""
    how: Literal["up", "down", "set", "times"] = "up"
    way: Literal["up", "down"] = "up"  # for points and shots
    amount: Typed = ""
    until: Typed | None = None


@dataclass(slots=True, kw_only=True)
class Blanks(Record):
    name: str = ""
    text: str = ""
    use: Typed = "always"
    after: Typed | None = None
    once: Typed | None = None
    when: Json = field(default_factory=dict)
    cost: dict[Typed, Typed] = field(default_factory=dict)
    do: Annotated[list[Row], length(None, MAX_PARTS)] = field(default_factory=list)


def _number(typed: str, lower: bool = False) -> int | float | str:
    """What is no number is left as it was typed, for the schtick's own check to refuse."""
    text = typed.strip().replace("−", "-").replace(",", ".")
    for kind in (int, float):
        with suppress(ValueError):
            return -abs(kind(text)) if lower else kind(text)
    return "-x" if lower and text.lower() == "x" else text


def _part(row: Row, index: int) -> Json:
    who: Json = {"who": row.who}
    if row.type == "counterattack":
        return {"counterattack": True}
    if row.type in ("heal", ONE_SKILL) and not row.skill.strip():
        raise BadInput("bad_value", "needs a name.", ("do", index, "skill"))
    if row.type == "heal":
        return who | {"heal": _number(row.skill)}
    if not row.amount.strip():
        raise BadInput("bad_value", "needs a number, or x.", ("do", index, "amount"))
    if row.type in DEEDS:
        return who | {row.type: _number(row.amount, row.way == "down")}
    change = SKILL + row.skill if row.type == ONE_SKILL else row.type
    how = row.how if row.how in ("set", "times") else "add"
    return who | {"change": change, how: _number(row.amount, row.how == "down"), "until": row.until}


def schtick_of(blanks: Blanks) -> Schtick:
    """A refusal's path leads to the blank at fault. Until it has a name, it is called "This schtick"."""
    written = {"name": blanks.name or "This schtick", "text": blanks.text, "use": blanks.use, "after": blanks.after}
    cost = {key: _number(typed) for key, typed in blanks.cost.items()}
    parts = [_part(row, index) for index, row in enumerate(blanks.do)]
    try:
        schtick = SCHTICK.read(written | {"once": blanks.once, "when": blanks.when, "cost": cost, "do": parts})
        must_make_sense(schtick)
    except BadInput as refusal:
        if refusal.path[:1] == ("do",) and refusal.path[2:]:
            refusal.path = (*refusal.path[:2], _BLANK_OF.get(str(refusal.path[2]), refusal.path[2]))
        raise
    return schtick


def _signed(number: int | str) -> tuple[Literal["up", "down"], str]:
    return "down" if str(number).startswith("-") else "up", str(number).removeprefix("-")


def rows_of(part: Part) -> Iterator[Row]:
    if part.change:
        is_skill = part.change.startswith(SKILL)
        type_, skill = (ONE_SKILL, part.change.removeprefix(SKILL)) if is_skill else (part.change, "")
        row = Row(type=type_, skill=skill, who=part.who, until=part.until)
        if part.set is not None:
            yield replace(row, how="set", amount=str(part.set))
        if part.times is not None:
            yield replace(row, how="times", amount=str(part.times).removesuffix(".0"))
        if part.add is not None:
            how, amount = _signed(part.add)
            yield replace(row, how=how, amount=amount)
    if part.heal is not None:
        yield Row(type="heal", who=part.who, skill=str(part.heal))
    for deed in ("points", "shots", "wounds"):
        if (number := getattr(part, deed)) is not None:
            way, amount = _signed(number)
            yield Row(type=deed, who=part.who, way=way, amount=amount)
    if part.counterattack:
        yield Row(type="counterattack")
