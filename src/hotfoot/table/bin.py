"""The bin. Whatever is deleted waits there, whole, until it is restored or the bin is emptied."""

from hotfoot.core.refusal import Refusal
from hotfoot.core.shapes import Json
from hotfoot.table.campaigns import Campaigns
from hotfoot.table.prepared import Prepared
from hotfoot.table.store.store import now

_OF_A_CAMPAIGN = (
    "library",
    "seat_requests",
    "revoked_seats",
    "prepared",
    "changes",
    "appearances",
    "seats",
    "characters",
)


class Bin:
    """None of this changes a roster."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns, self._store = campaigns, campaigns.store
        self._run = self._store.database.run

    def delete_encounter(self, id_: str) -> None:
        """If the players were there, they wait for the next one."""
        campaign = self._store.encounter(id_, even_binned=True).campaign
        with self._campaigns.locked(campaign):
            if self._has_ended(id_):  # it was not started by mistake, so what was prepared for it need not come back
                self._run("DELETE FROM prepared WHERE campaign = ? AND started = ?", (campaign, id_))
            self._run("UPDATE encounters SET binned = ? WHERE id = ? AND binned IS NULL", (now(), id_))
            self._run("UPDATE campaigns SET playing = NULL WHERE id = ? AND playing = ?", (campaign, id_))

    def _has_ended(self, id_: str) -> bool:
        try:
            return self._store.head(id_).ended
        except Refusal:  # it is damaged, or in the bin already
            return False

    def restore_encounter(self, id_: str) -> None:
        with self._campaigns.locked(self._store.encounter(id_, even_binned=True).campaign):
            self._run("UPDATE encounters SET binned = NULL WHERE id = ?", (id_,))

    def delete_campaign(self, id_: str) -> None:
        """Its encounters go in at the same instant, which tells them apart from those that were there already."""
        with self._store.database.transaction():
            if self._campaigns.touch(id_).binned is None:
                when = now()
                self._run("UPDATE encounters SET binned = ? WHERE campaign = ? AND binned IS NULL", (when, id_))
                self._run("UPDATE campaigns SET binned = ? WHERE id = ?", (when, id_))

    def restore_campaign(self, id_: str) -> None:
        with self._store.database.transaction():
            if when := self._campaigns.touch(id_).binned:
                self._run("UPDATE encounters SET binned = NULL WHERE campaign = ? AND binned = ?", (id_, when))
                self._run("UPDATE campaigns SET binned = NULL WHERE id = ?", (id_,))

    def of_campaign(self, id_: str) -> list[Json]:
        """A campaign's deleted encounters, started or only prepared. The last to be deleted comes first."""
        rows = [(e.binned, e.id, e.kind, e.name, False) for e in self._store.encounters(id_, binned=True)]
        rows += [(p.binned, p.id, p.scenario["kind"], p.name, True) for p in Prepared(self._store, id_).binned()]
        keys = ("deleted", "id", "kind", "name", "prepared")
        return [dict(zip(keys, row, strict=True)) for row in sorted(rows, reverse=True)]

    def empty_campaign(self, id_: str) -> None:
        """Erases what `of_campaign` lists. The changes that it made to the roster stay."""
        with self._campaigns.locked(id_):
            self._erase_encounters(id_)
            self._run("DELETE FROM prepared WHERE campaign = ? AND binned IS NOT NULL", (id_,))

    def empty(self) -> None:
        """Erases every deleted campaign."""
        for campaign in self._campaigns.all(binned=True):
            with self._store.database.transaction():
                if self._campaigns.touch(campaign.id).binned:  # it may have been restored meanwhile
                    self._erase_encounters(campaign.id)
                    for table in _OF_A_CAMPAIGN:
                        self._run(f"DELETE FROM {table} WHERE campaign = ?", (campaign.id,))
                    self._run("DELETE FROM campaigns WHERE id = ?", (campaign.id,))

    def _erase_encounters(self, campaign: str) -> None:
        for encounter in self._store.encounters(campaign, binned=True):
            here = (campaign, encounter.id)
            # A later encounter may get this id, and an undo there must not take these changes back.
            self._run("UPDATE changes SET encounter = NULL WHERE campaign = ? AND encounter = ?", here)
            self._run("UPDATE prepared SET started = NULL WHERE campaign = ? AND started = ?", here)
            self._run("DELETE FROM appearances WHERE campaign = ? AND encounter = ?", here)
            self._run("DELETE FROM packed_steps WHERE encounter = ?", (encounter.id,))
            self._run("DELETE FROM encounters WHERE id = ?", (encounter.id,))
