"""Upgrading the rosters of database formats 1 and 2, which needs the games and so is not the store's job.

Such a row names the encounter that its character last entered, and their `numbers` there when the row was written.
Whatever has moved in that encounter since is newer than the row's sheet.
"""

import time

from hotfoot.core.refusal import Refusal, StorageTrouble
from hotfoot.core.shapes import Json
from hotfoot.table.carry_over import CarryOver
from hotfoot.table.roster import Member, Roster, read_sheet
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.store.store import Store

_PATIENCE_SECONDS = 300
_UNREADABLE = ("step_damaged", "step_missing", "newer_format", "bad_value")  # the last is an unknown game
_OLD_ROWS = "FROM characters WHERE encounter IS NOT NULL"


def upgrade_rosters(store: Store) -> None:
    """Each campaign is upgraded whole or not at all, and one that was missed is found at the next opening."""
    database, deadline = store.database, time.monotonic() + _PATIENCE_SECONDS
    while found := database.run(f"SELECT campaign {_OLD_ROWS} LIMIT 1"):
        [(campaign,)] = found
        try:
            with database.transaction():
                store.lock_campaign(campaign)
                if rows := database.run(f"SELECT id, encounter, numbers {_OLD_ROWS} AND campaign = ?", (campaign,)):
                    _upgrade(store, campaign, rows)
        except StorageTrouble as trouble:  # another process may be at the same work, for longer than a write waits
            if trouble.code != "database_locked" or time.monotonic() > deadline:
                raise


def _upgrade(store: Store, campaign: str, rows: list[tuple[str, str, str]]) -> None:
    roster = Roster(store, campaign)
    for encounter in store.encounters(campaign):
        if (head := _newest_readable(store, encounter.id)) is None:
            continue
        there, last_here = head.game.party.members(head.state), {}
        for id_, last, numbers in rows:
            if last == encounter.id and id_ in there and (member := roster.members.get(id_)):
                _catch_up(member, there[id_], read_sheet(numbers) or {})
                last_here[id_] = roster.save(member)
        carry_over = CarryOver(store, campaign, head)
        carry_over.recognise()
        if last_here:
            carry_over.trace(last_here)
    store.database.run("UPDATE characters SET encounter = NULL, numbers = 'null' WHERE campaign = ?", (campaign,))


def _catch_up(member: Member, there: Json, numbers: Json) -> None:
    system = member.system
    member.sheet |= {key: value for key, value in there.items() if key in numbers and value != numbers[key]}
    # What the older roster did not carry comes from the encounter, unless the character was healed or edited since.
    if all(member.sheet[key] == there[key] for key in system.tallies if key in member.sheet):
        member.sheet |= {key: there[key] for key in system.carried if key not in member.sheet}
    member.sheet = system.bounded(member.sheet)


def _newest_readable(store: Store, encounter: str) -> Snapshot | None:
    for seq in range(store.heads([encounter])[encounter], 0, -1):
        try:
            snapshot = Snapshot(encounter, store.step(encounter, seq))
            snapshot.must_be_whole()
            return snapshot
        except Refusal as refusal:
            if refusal.code not in _UNREADABLE:
                raise
    return None
