"""A group that plays together: its encounters, its roster, and who holds which seat."""

import hashlib
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from hotfoot import games
from hotfoot.core.refusal import BadInput, Forbidden, InTheBin, NotFound, Refusal, quoted
from hotfoot.core.seat import can_have_seat
from hotfoot.core.shapes import Name, Shape
from hotfoot.core.words import slug
from hotfoot.table.commands import RequestId
from hotfoot.table.roster import Member, Roster
from hotfoot.table.store.database import Taken
from hotfoot.table.store.store import Grant, Store, now

JOIN = "join"  # the seat of the one link from which players claim their characters
STANDING_SEATS = ("gm", "ai", "spectator")

_NAME: Shape[str] = Shape(Name)
_REQUEST_ID: Shape[str] = Shape(RequestId)
_CAMPAIGNS = "SELECT id, name, created, revision, playing, binned, players_edit FROM campaigns"


@dataclass(frozen=True, slots=True)
class Campaign:
    id: str
    name: str
    created: str
    revision: int  # rises with each change, so that open screens in every process can follow
    playing: str | None  # the encounter that the players' screens show
    binned: str | None  # when it was put in the bin
    players_edit: int | None  # 1 if the players may edit their own sheets between encounters


def new_id(name: str, fallback: str) -> str:
    return f"{slug(name, fallback)}-{secrets.token_hex(2)}"


def request_key(campaign: str | None, request_id: object) -> str | None:
    """Part of the id of whatever a request makes, by which a retry finds it in any process."""
    if request_id is None:
        return None
    try:
        return hashlib.sha256(f"{campaign}/{_REQUEST_ID.read(request_id)}".encode()).hexdigest()[:10]
    except BadInput as refusal:
        raise BadInput(refusal.code, refusal.problem, ("request_id",)) from None


def with_seat(roster: Roster, character: str) -> Member:
    member = roster.members.get(character)
    if member is None or not member.has_seat:  # the same words for a foe as for nobody
        raise NotFound("unknown_character", f"There is no seat for {quoted(character)}.")
    return member


def _must_not_be_binned(campaign: Campaign) -> None:
    if campaign.binned:
        raise InTheBin("unknown_campaign", f"The campaign {quoted(campaign.name)} is in the bin.")


class Campaigns:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._run = store.database.run

    def add(self, id_: str, name: str) -> None:
        """Call this inside a transaction, so that no campaign is left without its seats."""
        self._run("INSERT INTO campaigns VALUES (?, ?, ?, 0, NULL, NULL, NULL)", (id_, name, now()))
        for seat in (*STANDING_SEATS, JOIN):
            self.store.add_seat(id_, seat)

    def create(self, name: object) -> Campaign:
        name = _NAME.read(name)
        while True:
            with suppress(Taken), self.store.database.transaction():
                self.add(id_ := new_id(name, "campaign"), name)
                return self.get(id_)

    def get(self, id_: str, even_binned: bool = False) -> Campaign:
        rows = self._run(f"{_CAMPAIGNS} WHERE id = ?", (id_,))
        if not rows:
            raise NotFound(
                "unknown_campaign", f"There is no campaign {quoted(id_)}.", hint="`hotfoot list` shows them all."
            )
        campaign = Campaign(*rows[0])
        if not even_binned:
            _must_not_be_binned(campaign)
        return campaign

    def all(self, binned: bool = False) -> list[Campaign]:
        """Those in the bin, or else the others. The newest comes first."""
        rows = self._run(f"{_CAMPAIGNS} WHERE binned IS {'NOT ' * binned}NULL ORDER BY created DESC, id")
        return [Campaign(*row) for row in rows]

    def samples(self) -> set[str]:
        """The ids of the demo's campaigns, but for any in which the game master has started another encounter."""
        return {id_ for id_ in games.samples() if all(e.id == id_ for e in self.store.encounters(id_))}

    def roster(self, id_: str) -> Roster:
        """The roster, for reading only. Use `changing` to change it."""
        return Roster(self.store, self.get(id_).id)

    def touch(self, id_: str) -> Campaign:
        """Raises the revision. In a transaction, that also locks out anybody else who would change the campaign."""
        self._run("UPDATE campaigns SET revision = revision + 1 WHERE id = ?", (id_,))
        return self.get(id_, even_binned=True)

    @contextmanager
    def locked(self, id_: str) -> Iterator[None]:
        """A transaction on a campaign that is not in the bin. Open screens hear of it."""
        with self.store.database.transaction():
            _must_not_be_binned(self.touch(id_))
            yield

    @contextmanager
    def changing(self, id_: str) -> Iterator[Roster]:
        """As `locked`, with the roster."""
        with self.locked(id_):
            yield Roster(self.store, id_)

    def rename(self, id_: str, name: object) -> None:
        with self.locked(id_):
            self._run("UPDATE campaigns SET name = ? WHERE id = ?", (_NAME.read(name), id_))

    def let_players_edit(self, id_: str, allowed: bool) -> None:
        with self.locked(id_):
            self._run("UPDATE campaigns SET players_edit = ? WHERE id = ?", (int(allowed), id_))

    def rename_encounter(self, id_: str, name: object) -> None:
        with self.locked(self.store.encounter(id_).campaign):
            self._run("UPDATE encounters SET name = ? WHERE id = ?", (_NAME.read(name), id_))

    def move_players(self, id_: str, encounter: str) -> None:
        """Call this inside `locked`."""
        self._run("UPDATE campaigns SET playing = ? WHERE id = ?", (encounter, id_))

    def claim(self, id_: str, character: str, released: Collection[str] = ()) -> Grant:
        """Gives a character's seat to the first who asks for it, unless it is one from which they were `released`."""
        with self.changing(id_) as roster:
            member = with_seat(roster, character)
            if member.claimed:
                raise Refusal("seat_taken", f"Somebody is playing {member.name}. The game master can release the seat.")
            if character in released:
                raise Forbidden("seat_released", f"The game master released you from {member.name}. Ask for the seat.")
            return self.occupy(roster, member)

    def occupy(self, roster: Roster, member: Member) -> Grant:
        member.claimed = True
        roster.save(member)
        return Grant(self.store.seats(roster.campaign)[member.id], roster.campaign, member.id)

    def mark_claimed(self, id_: str, seat: str) -> None:
        """Marks a seat as taken when somebody sits down by its own link, and so did not claim it."""
        where = "WHERE campaign = ? AND id = ? AND claimed = 0"
        if can_have_seat(seat) and self._run(f"SELECT 1 FROM characters {where}", (id_, seat)):
            with self.locked(id_):
                self._run(f"UPDATE characters SET claimed = 1 {where}", (id_, seat))

    def release(self, id_: str, seat: str) -> Grant:
        """The seat gets a new link, and whoever held the old one is shut out."""
        with self.locked(id_):
            if seat not in self.store.seats(id_):
                raise NotFound("unknown_seat", f"There is no seat {quoted(seat)} in this campaign.")
            self.store.replace_seat(id_, seat)
            self._run("UPDATE characters SET claimed = 0 WHERE campaign = ? AND id = ?", (id_, seat))
            return Grant(self.store.seats(id_)[seat], id_, seat)
