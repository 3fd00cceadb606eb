"""A chase's past, built from its events: the rounds, and what has yet to be drained into a campaign's logs."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Discriminator

from hotfoot.core.shapes import Json, Record, Shape
from hotfoot.games.chase.events import Deed, Event, Moved, RoundBegan, TurnBegan
from hotfoot.games.chase.participant import Count
from hotfoot.games.cthulhu.events import Checked, Rolled

EVENT: Shape[Event] = Shape(Event)


def plain(event: Event) -> Json:
    return event.plain() if isinstance(event, Moved) else EVENT.plain(event)


@dataclass(slots=True)
class History(Record):
    rounds: list[Json] = field(default_factory=list)
    pending_rolls: list[Annotated[Checked | Rolled, Discriminator("type")]] = field(default_factory=list)
    pending_events: list[Event] = field(default_factory=list)
    rolls_drained: Count = 0

    def record(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Checked | Rolled):
                self.pending_rolls.append(event)
                continue
            self.pending_events.append(event)
            if isinstance(event, RoundBegan):
                self.rounds.append({"round": event.round, "dex_order": list(event.dex_order), "turns": []})
            elif self.rounds and isinstance(event, TurnBegan):
                self._turn_of(event.actor_id)["out_of_order"] = event.out_of_order
            elif self.rounds and isinstance(event, Deed):
                self._turn_of(event.actor_id)["actions_taken"].append(plain(event))

    def _turn_of(self, actor_id: str) -> Json:
        turns: list[Json] = self.rounds[-1]["turns"]
        if not turns or turns[-1]["actor_id"] != actor_id:
            turns.append({"actor_id": actor_id, "out_of_order": False, "actions_taken": []})
        return turns[-1]

    def drain_rolls(self, chase_id: str) -> list[Json]:
        numbered = enumerate(self.pending_rolls, self.rolls_drained + 1)
        rolls = [{"roll_id": f"{chase_id}-{number}", **plain(roll)} for number, roll in numbered]
        self.rolls_drained += len(rolls)
        self.pending_rolls = []
        return rolls

    def drain_events(self) -> list[Json]:
        events, self.pending_events = self.pending_events, []
        return [plain(event) for event in events]
