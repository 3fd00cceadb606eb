"""A campaign's characters, between encounters.

Nothing is written back when an encounter ends. A row notes the encounter that its character last entered, and their
sheet there when the row was written; whatever has moved since is newer. So wounds carry over from an
encounter that nobody ended, an undo takes them back, and no crash can fall between the two.
"""

import json
from dataclasses import dataclass

from hotfoot.core.game import System
from hotfoot.core.refusal import BadInput, NotFound, Refusal, StorageTrouble, quoted, suggest
from hotfoot.core.seat import RESERVED, can_have_seat
from hotfoot.core.shapes import Json, Shape
from hotfoot.core.words import slug
from hotfoot.games import game_of
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.store.store import Store

MAX_CHARACTERS = 200

_SAVE = """INSERT INTO characters
    VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT COALESCE(MAX(place), 0) + 1 FROM characters WHERE campaign = ?))
    ON CONFLICT (campaign, id) DO UPDATE
    SET sheet = excluded.sheet, claimed = excluded.claimed, encounter = excluded.encounter, numbers = excluded.numbers
"""
_SHEET: Shape[Json] = Shape(Json)
_NUMBERS: Shape[Json | None] = Shape(Json | None)


class DamagedSheet(StorageTrouble):
    def __init__(self, campaign: str, id_: str) -> None:
        message = f"The sheet of {id_} on the roster of {campaign} is damaged. Edit and save it, or restore a backup."
        super().__init__("sheet_damaged", message)


@dataclass(slots=True)
class Member:
    id: str
    kind: str  # of their system
    sheet: Json
    claimed: bool = False
    encounter: str | None = None
    numbers: Json | None = None  # their sheet as it stands in that encounter

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    @property
    def system(self) -> System:
        return game_of(self.kind).system

    @property
    def has_seat(self) -> bool:
        return can_have_seat(self.id) and self.system.has_seat(self.sheet)

    def plain(self) -> Json:
        seating = {"has_seat": self.has_seat, "claimed": self.claimed}
        return {"id": self.id, "kind": self.kind, "name": self.name, **seating, "sheet": self.sheet}


def _read(sheet: str, numbers: str) -> tuple[Json, Json | None] | None:
    """A row's sheet and numbers, or None if their JSON is damaged."""
    try:
        whole = _SHEET.load(sheet), _NUMBERS.load(numbers)
    except StorageTrouble:
        return None
    return whole if "name" in whole[0] else None


class Roster:
    """Read it, and change it, inside `Campaigns.changing`."""

    def __init__(self, store: Store, campaign: str) -> None:
        self.store, self.campaign = store, campaign
        self._run = store.database.run
        self.members: dict[str, Member] = {}
        self.damaged: dict[str, Member] = {}  # unreadable sheets, each with what their last encounter holds of it
        self.unread: list[StorageTrouble] = []  # the encounters whose wounds are missing from these sheets
        parties: dict[str, dict[str, Json]] = {}
        columns = "id, kind, sheet, claimed, encounter, numbers"
        for row in self._run(f"SELECT {columns} FROM characters WHERE campaign = ? ORDER BY place", (campaign,)):
            stored = _read(row[2], row[5])
            sheet, numbers = stored or ({"id": row[0], "name": row[0]}, None)
            member = Member(row[0], row[1], sheet, bool(row[3]), row[4], numbers)
            (self.members if stored else self.damaged)[member.id] = member
            if member.encounter and member.encounter not in parties:
                parties[member.encounter] = self._party_in(member.encounter)
            if (there := parties.get(member.encounter or "", {}).get(member.id)) is not None:
                member.sheet |= {k: value for k, value in there.items() if value != (member.numbers or {}).get(k)}
                member.numbers = there

    def _party_in(self, encounter: str) -> dict[str, Json]:
        try:
            head = Snapshot(encounter, self.store.head(encounter))
            return head.game.party.members(head.state)
        except StorageTrouble as trouble:  # a damaged encounter must not close the campaign
            self.unread.append(trouble)
            return {}

    def _must_be_whole(self, id_: object) -> None:
        if isinstance(id_, str) and id_ in self.damaged:
            raise DamagedSheet(self.campaign, id_)

    def find_even_damaged(self, id_: str) -> Member:
        return self.damaged.get(id_) or self.find(id_)

    def find(self, id_: str) -> Member:
        self._must_be_whole(id_)
        if id_ not in self.members:
            raise NotFound("unknown_character", f"Nobody on the roster is {quoted(id_)}. {suggest(id_, self.members)}")
        return self.members[id_]

    def save(self, member: Member) -> Member:
        row = json.dumps(member.sheet), int(member.claimed), member.encounter, json.dumps(member.numbers)
        self._run(_SAVE, (self.campaign, member.id, member.kind, *row, self.campaign))
        self.members[member.id] = member
        self.damaged.pop(member.id, None)
        if member.has_seat:
            self.store.add_seat(self.campaign, member.id)
        return member

    def add(self, kind: str, written: object) -> Member:
        """Adds a character. If their id is taken, a number is added to it."""
        if len(self.members) >= MAX_CHARACTERS:
            raise Refusal("roster_full", f"A roster holds {MAX_CHARACTERS} characters. Remove somebody first.")
        system = game_of(kind).system
        sheet = system.sheet(written)
        # A seat outlives its character, so that a later namesake never inherits their old encounters.
        taken = {id_.casefold() for id_ in (*RESERVED, *self.members, *self.damaged, *self.store.seats(self.campaign))}
        if sheet["id"].casefold() in taken:
            sheet["id"] = slug(sheet["id"], kind, taken)
        return self.save(Member(sheet["id"], system.kind, sheet))

    def change(self, id_: str, changes: object) -> Member:
        """Changes some keys of a sheet. Saving it also mends one that was damaged."""
        member = self.find_even_damaged(id_)
        if not isinstance(changes, dict):
            raise BadInput("bad_value", f"The changes must be a set of keys and values, not {quoted(changes)}.")
        if changes.get("id", id_) != id_:
            raise BadInput("bad_value", "cannot be changed, since a seat is named after it.", ("id",))
        member.sheet = member.system.sheet(member.sheet | changes)
        return self.save(member)

    def heal(self, id_: str | None = None) -> None:
        """Heals one character fully, or everybody if no id is given."""
        for member in list(self.members.values()) if id_ is None else [self.find(id_)]:
            member.sheet = member.system.healed(member.sheet)
            self.save(member)

    def remove(self, id_: str) -> None:
        """Takes a character off the roster, and revokes their link."""
        member = self.find_even_damaged(id_)
        self._run("DELETE FROM characters WHERE campaign = ? AND id = ?", (self.campaign, member.id))
        if can_have_seat(id_):
            self.store.replace_seat(self.campaign, id_)
        del (self.damaged if id_ in self.damaged else self.members)[id_]

    def filled(self, system: System, entry: object) -> object:
        """An entry of a scenario, with whatever it leaves out taken from the character of that id."""
        id_ = entry.get("id") if isinstance(entry, dict) else None
        self._must_be_whole(id_)
        member = self.members.get(id_) if isinstance(id_, str) else None
        return member.sheet | entry if member and member.system is system and isinstance(entry, dict) else entry

    def imposed(self, system: System, entry: object) -> object:
        """As `filled`, but the sheet beats the entry, however that spells the character's id or name."""
        if not isinstance(entry, dict):
            return entry
        written = str(entry.get("id") or entry.get("name") or "").strip()
        for spelling in (written, slug(written, "")):
            self._must_be_whole(spelling)
        members = [member for member in self.members.values() if member.system is system]
        same = [member for member in members if member.id == written]
        same += [m for m in members if slug(written, "") in (slug(m.id, m.id), slug(m.name, m.id))]
        if not same:
            return entry
        sheet = {key: value for key, value in same[0].sheet.items() if value not in (None, [], {})}
        if isinstance(given := entry.get("skills"), dict) and (own := sheet.get("skills")):
            known = {skill.casefold() for skill in own}
            sheet["skills"] = {skill: n for skill, n in given.items() if skill.strip().casefold() not in known} | own
        return entry | sheet

    def follow(self, snapshot: Snapshot) -> None:
        """From now on, the party of this encounter carries on from it. Any who are new join the roster."""
        system = snapshot.game.system
        # An edit to an old encounter must not pull the party back into it.
        playing = "SELECT 1 FROM campaigns WHERE id = ? AND playing = ?"
        wanted = bool(self._run(playing, (self.campaign, snapshot.encounter)))
        for id_, sheet in snapshot.game.party.members(snapshot.state).items():
            if id_ in self.damaged or not can_have_seat(id_):
                continue
            member = self.members.get(id_) or Member(id_, system.kind, sheet)
            if member.system is system and member.encounter != snapshot.encounter and (wanted or not member.encounter):
                member.encounter, member.numbers = snapshot.encounter, sheet
                member.sheet |= {key: sheet[key] for key in system.carried if key in sheet}
                self.save(member)
        for seat in snapshot.players:
            self.store.add_seat(self.campaign, seat)
