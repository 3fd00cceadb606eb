"""Pullers take turns to roll a die and add their strength. The first to pull `goal` paces wins."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from hotfoot.core.game import Game, Odds, Party, System
from hotfoot.core.refusal import Forbidden, Refusal
from hotfoot.core.shapes import Flag, Json, Name, NewId, Record, Shape, between, length
from hotfoot.core.view import Board, Heading, Line


@dataclass(kw_only=True)
class Puller(Record):
    id: NewId
    name: Name
    player: Flag = True
    strength: Annotated[int, between(0, 3)] = 0  # only the game master and their own player know it
    blisters: Annotated[int, between(0, 999)] = 0  # one for each pull, and they last


@dataclass(kw_only=True)
class Scenario(Record):
    kind: Literal["tug"]
    name: Name = "A tug"
    goal: Annotated[int, between(1, 99)] = 10
    pullers: Annotated[list[Puller], length(2, 8)]


@dataclass
class Tug(Record):
    name: str
    goal: int
    pullers: list[Puller]  # whoever is up comes first
    paces: dict[str, int]

    @property
    def winner(self):
        return next((id_ for id_, paces in self.paces.items() if paces >= self.goal), None)


@dataclass(kw_only=True)
class Pull(Record):
    """Heave on the rope."""

    actor: Name
    type: Literal["pull"] = "pull"


@dataclass
class Pulled(Record):
    actor: str
    paces: int
    type: Literal["pulled"] = "pulled"


class PullerView(TypedDict):
    id: str
    name: str
    paces: int
    strength: NotRequired[int]


class TugBoard(Board):
    winner: str | None
    pullers: list[PullerView]
    actions: list[Json]


class TugView(Heading, TugBoard):
    pass


def start(scenario, play):
    return Tug(scenario.name, scenario.goal, scenario.pullers, {puller.id: 0 for puller in scenario.pullers})


def may_pull(tug, command, seat):
    if not seat.controls(command.actor):
        raise Forbidden("not_your_character", "You can pull only for your own character.")
    if tug.winner or command.actor != tug.pullers[0].id:
        raise Refusal("not_your_turn", "It is not their turn.")
    return tug.pullers[0]


def pull(tug, command, play):
    puller = may_pull(tug, command, play.seat)
    paces = play.roll(6, "pull") + puller.strength
    puller.blisters += 1
    tug.paces[puller.id] += paces
    tug.pullers.append(tug.pullers.pop(0))
    play.emit(Pulled(puller.id, paces))


def odds(tug, command, seat):
    puller = may_pull(tug, command, seat)
    needed = tug.goal - tug.paces[puller.id] - puller.strength
    return Odds(Fraction(sum(face >= needed for face in range(1, 7)), 6), "to win")


def board(tug, seat):
    up = None if tug.winner else tug.pullers[0].id
    pullers = [{"id": p.id, "name": p.name, "paces": tug.paces[p.id]} for p in tug.pullers]
    for entry, puller in zip(pullers, tug.pullers, strict=True):
        if seat.controls(puller.id):
            entry["strength"] = puller.strength
    actions = [{"label": "Pull", "command": {"type": "pull", "actor": up}}] if up and seat.controls(up) else []
    return {"name": tug.name, "up": up, "winner": tug.winner, "pullers": pullers, "actions": actions}


def cast(tug, seat):
    return {puller.id: puller.name for puller in tug.pullers}


def narrate(tug, event, seat):
    return Line(f"{cast(tug, seat)[event.actor]} pulls {event.paces}", tone="hit", about=(event.actor,))


GAME = Game(
    kind="tug",
    rules=1,
    system=System(
        kind="tug",
        title="Village games",
        sheet=lambda written: asdict(Shape(Puller).read(written)),
        carried=("blisters",),
        healed=lambda sheet: sheet | {"blisters": 0},
        has_seat=lambda sheet: sheet["player"],
    ),
    party=Party(key="pullers", members=lambda tug: {p.id: asdict(p) for p in tug.pullers if p.player}),
    scenario=Shape(Scenario),
    state=Shape(Tug),
    command=Pull,
    event=Shape(Pulled),
    start=start,
    rule=pull,
    decided=lambda tug: tug.winner is not None,
    check=lambda tug, before: None,  # reading the state has checked all its limits
    board=board,
    view_type=TugView,
    narrate=narrate,
    odds=odds,
    cast=cast,
    players=lambda tug: {puller.id: puller.name for puller in tug.pullers if puller.player},
)
