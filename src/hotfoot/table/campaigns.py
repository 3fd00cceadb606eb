"""A group that plays together: its encounters, its roster, and who holds which seat."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from hotfoot.core.refusal import NotFound, Refusal, quoted
from hotfoot.core.seat import can_have_seat
from hotfoot.core.shapes import Name, Shape
from hotfoot.core.words import slug
from hotfoot.table.roster import Roster
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.store.database import Taken
from hotfoot.table.store.store import Grant, Store, no_such_encounter, now

JOIN = "join"  # the seat of the one link from which players claim their characters
STANDING_SEATS = ("gm", "ai", "spectator")

_NAME: Shape[str] = Shape(Name)
_CAMPAIGNS = "SELECT id, name, created, revision, playing FROM campaigns"


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    created: str
    revision: int  # rises with each change, so that open screens in every process can follow
    playing: str | None  # the encounter that the players' screens show


def new_id(name: str, fallback: str) -> str:
    return f"{slug(name, fallback)}-{secrets.token_hex(2)}"


class Campaigns:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._run = store.database.run

    def add(self, id_: str, name: str) -> None:
        """Call this inside a transaction, so that no campaign is left without its seats."""
        self._run("INSERT INTO campaigns VALUES (?, ?, ?, 0, NULL)", (id_, name, now()))
        for seat in (*STANDING_SEATS, JOIN):
            self.store.add_seat(id_, seat)

    def create(self, name: object) -> Campaign:
        name = _NAME.read(name)
        while True:
            with suppress(Taken), self.store.database.transaction():
                self.add(id_ := new_id(name, "campaign"), name)
                return self.get(id_)

    def get(self, id_: str) -> Campaign:
        rows = self._run(f"{_CAMPAIGNS} WHERE id = ?", (id_,))
        if not rows:
            raise NotFound(
                "unknown_campaign", f"There is no campaign {quoted(id_)}.", hint="`hotfoot list` shows them all."
            )
        return Campaign(*rows[0])

    def all(self) -> list[Campaign]:
        """The newest first."""
        return [Campaign(*row) for row in self._run(f"{_CAMPAIGNS} ORDER BY created DESC, id")]

    def roster(self, id_: str) -> Roster:
        """The roster, for reading only. Use `changing` to change it."""
        return Roster(self.store, self.get(id_).id)

    @contextmanager
    def changing(self, id_: str) -> Iterator[Roster]:
        """A transaction on the roster. Raising the revision first locks out anybody else who would change it."""
        with self.store.database.transaction():
            self._run("UPDATE campaigns SET revision = revision + 1 WHERE id = ?", (id_,))
            yield self.roster(id_)

    def rename(self, id_: str, name: object) -> None:
        with self.changing(id_):
            self._run("UPDATE campaigns SET name = ? WHERE id = ?", (_NAME.read(name), id_))

    def gather(self, id_: str, snapshot: Snapshot) -> None:
        """Moves the players' screens to an encounter, from which the roster then takes their wounds."""
        with self.changing(id_) as roster:
            if self.store.campaign_of(snapshot.encounter) != id_:
                raise no_such_encounter(snapshot.encounter)
            self._run("UPDATE campaigns SET playing = ? WHERE id = ?", (snapshot.encounter, id_))
            roster.follow(snapshot)

    def claim(self, id_: str, character: str) -> Grant:
        """Gives a character's seat to the first who asks for it."""
        with self.changing(id_) as roster:
            member = roster.members.get(character)
            if member is None or not member.has_seat:  # the same words for a foe as for nobody
                raise NotFound("unknown_character", f"There is no seat for {quoted(character)}.")
            if member.claimed:
                raise Refusal("seat_taken", f"Somebody is playing {member.name}. The game master can release the seat.")
            member.claimed = True
            roster.save(member)
            return Grant(self.store.seats(id_)[character], id_, character)

    def mark_claimed(self, grant: Grant) -> None:
        """Marks a seat as taken when somebody opens its own link, and so did not claim it."""
        where, seat = "WHERE campaign = ? AND id = ? AND claimed = 0", (grant.campaign, grant.seat)
        if can_have_seat(grant.seat) and self._run(f"SELECT 1 FROM characters {where}", seat):
            with self.changing(grant.campaign):
                self._run(f"UPDATE characters SET claimed = 1 {where}", seat)

    def release(self, id_: str, seat: str) -> Grant:
        """The seat gets a new link, and whoever held the old one is shut out."""
        with self.changing(id_):
            if seat not in self.store.seats(id_):
                raise NotFound("unknown_seat", f"There is no seat {quoted(seat)} in this campaign.")
            self.store.replace_seat(id_, seat)
            self._run("UPDATE characters SET claimed = 0 WHERE campaign = ? AND id = ?", (id_, seat))
            return Grant(self.store.seats(id_)[seat], id_, seat)
