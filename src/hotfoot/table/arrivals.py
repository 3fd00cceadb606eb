"""Bringing characters back to an encounter as they now are."""

from contextlib import suppress
from dataclasses import replace

from hotfoot.core.dice import SealedDice
from hotfoot.core.seat import GM
from hotfoot.core.shapes import Json
from hotfoot.table.campaigns import Campaigns
from hotfoot.table.carry_over import CarryOver
from hotfoot.table.referee import arrival_step
from hotfoot.table.snapshot import Snapshot
from hotfoot.table.store.database import Taken
from hotfoot.table.store.store import no_such_encounter, now


class Arrivals:
    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns, self._store = campaigns, campaigns.store

    def bring_players(self, campaign: str, id_: str) -> None:
        """Moves the players' screens to an encounter. Whoever has changed since they were there arrives by a step."""
        while True:
            with suppress(Taken), self._campaigns.locked(campaign):  # a command may take the step's number first
                if self._store.campaign_of(id_) != campaign:
                    raise no_such_encounter(id_)
                self.arrive(campaign, Snapshot(id_, self._store.head(id_)))
                self._campaigns.move_players(campaign, id_)
                return

    def arrive(self, campaign: str, head: Snapshot) -> bool:
        """Appends the step that brings everybody up to date, if anybody is behind. Call it inside `locked`."""
        if sheets := self._behind(campaign, head):
            dice = SealedDice(head.step.secret or "", head.step.next_die)
            self._store.append(head.encounter, replace(arrival_step(head.step, sheets, dice), at=now()))
        return bool(sheets)

    def unlike_the_roster(self, campaign: str, head: Snapshot) -> list[str]:
        """The names of those whose wounds here, or anything else that they carry, are not the roster's."""
        names, carried = head.game.cast(head.state, GM), set(head.game.system.carried)
        behind = self._behind(campaign, head)
        return [names[who] for who, keys in behind.items() if who in names and carried & set(keys)]

    def _behind(self, campaign: str, head: Snapshot) -> dict[str, Json]:
        """An encounter that has ended stays as it was."""
        if head.step.ended or head.game.party.arrive is None:
            return {}
        return CarryOver(self._store, campaign, head).behind()
