"""A skirmish turn in process: open the vault, declare, roll, narrate, and commit with every write synced.

Run from the repository's root: python -m benchmarks.turns [--profile]
"""

import cProfile
import pstats
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hotfoot.games.skirmish import camp, solo, summary
from hotfoot.games.skirmish.characters import the_living
from hotfoot.games.skirmish.vault.vault import Vault, opened

SKIRMISHES = 30
PLAYED = 500
COMMANDS = 12


def _set_out(vault: Vault) -> None:
    """Follows a lead, with enough HP that one character lives through it all and keeps every item."""
    with vault.saving():
        the_living(vault).set("hp", 500)
        vault.draft_commit("patched up")
    leads = summary.leads_of(vault)["leads"]
    solo.begin(vault, leads[0]["location"] if leads else "ember-pass")


class Player:
    def __init__(self, folder: Path, played: int = 0) -> None:
        self.where = folder / "vault", folder / "secrets"
        camp.init_vault(self.where[0], "en", self.where[1])
        with opened(*self.where) as vault:
            camp.new_character(vault)
        for _ in range(played):
            self.skirmish({})

    def skirmish(self, times: dict[str, list[float]], profile: cProfile.Profile | None = None) -> None:
        with opened(*self.where) as vault:
            _set_out(vault)
        while True:
            began = time.perf_counter()
            with opened(*self.where) as vault:
                report = profile.runcall(solo.take_turn, vault, "2") if profile else solo.take_turn(vault, "2")
            is_last = getattr(report, "closing", None) is not None
            times.setdefault("a last turn" if is_last else "a turn", []).append((time.perf_counter() - began) * 1000)
            if is_last:
                return

    def command(self, times: dict[str, list[float]]) -> None:
        """A first turn, as a process of its own."""
        with opened(*self.where) as vault:
            _set_out(vault)
        began = time.perf_counter()
        command = [sys.executable, "-m", "hotfoot", "turn", "2", "--json", "--vault", str(self.where[0])]
        subprocess.run(command, check=True, capture_output=True)
        times.setdefault("`hotfoot turn`", []).append((time.perf_counter() - began) * 1000)
        with opened(*self.where) as vault:
            while not getattr(solo.take_turn(vault, "2"), "closing", None):
                pass


def main() -> None:
    profile = cProfile.Profile() if "--profile" in sys.argv else None
    new: dict[str, list[float]] = {}
    old: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        veteran = Player(Path(folder, "old"), PLAYED)
        for number in range(SKIRMISHES):  # by turns, so that both meet the same load on the machine
            newcomer = Player(Path(folder, f"new-{number}"))
            newcomer.skirmish(new)
            veteran.skirmish(old, profile)
            if number < COMMANDS:
                newcomer.command(new)
                veteran.command(old)
        with opened(*veteran.where) as vault:
            carried = len(summary.state_of(vault)["character"]["inventory"])
        cards = len(list(veteran.where[0].glob("game/**/*.md")))
    print(f"After {PLAYED} outings: {cards:,} cards, and {carried} items carried. The target is twice as long at most.")
    for kind in new:
        first, later = statistics.median(new[kind]), statistics.median(old[kind])
        print(f"{kind}: median {first:.0f} ms in a new vault, {later:.0f} ms in the old: {later / first:.2f} times")
    if profile:
        pstats.Stats(profile).sort_stats("cumulative").print_stats(45)


if __name__ == "__main__":
    main()
