"""A skirmish turn in process: open the vault, declare, roll, narrate, and commit with every write synced.

Run from the repository's root: python -m benchmarks.turns [--profile]
"""

import cProfile
import pstats
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hotfoot.games.skirmish import camp, solo
from hotfoot.games.skirmish.characters import living
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.vault import EXPEDITIONS, LOCATIONS, LOOT, NPCS, RUMORS, opened

SKIRMISHES = 40
CARDS = 2000
TARGET_MS = 25


class Player:
    def __init__(self, folder: Path, more_cards: int) -> None:
        self.where = folder / "vault", folder / "secrets"
        self.turns: list[float] = []
        self.last_turns: list[float] = []  # these make two commits
        camp.init_vault(self.where[0], "en", self.where[1])
        folders = (EXPEDITIONS, LOCATIONS, LOOT, NPCS, RUMORS)
        for number in range(more_cards):
            path = f"{folders[number % len(folders)]}/2020-01-01-card-{number}.md"
            card = Card.new(path, {"slug": f"card-{number}", "status": "survived"}, f"Card {number}. " * 80)
            (self.where[0] / path).write_bytes(card.content())

    def skirmish(self, profile: cProfile.Profile | None) -> None:
        with opened(*self.where) as vault:
            (camp.rest if living(vault) else camp.new_character)(vault)
            report = solo.begin(vault, "ember-pass")
        while report.closing is None:
            if profile:
                profile.enable()
            began = time.perf_counter()
            with opened(*self.where) as vault:
                report = solo.take_turn(vault, "1")
            (self.last_turns if report.closing else self.turns).append((time.perf_counter() - began) * 1000)
            if profile:
                profile.disable()


def main() -> None:
    profile = cProfile.Profile() if "--profile" in sys.argv else None
    with tempfile.TemporaryDirectory() as folder:
        small, large = Player(Path(folder, "small"), 0), Player(Path(folder, "large"), CARDS)
        for _ in range(SKIRMISHES):  # by turns, so that both meet the same load on the machine
            small.skirmish(None)
            large.skirmish(profile)
    for name, player in (("starter vault", small), (f"{CARDS:,} cards", large)):
        for kind, times in (("a turn", player.turns), ("a last turn, with its ending", player.last_turns)):
            print(f"{name}, {kind}: median {statistics.median(times):.1f} ms, best {min(times):.1f} ms of {len(times)}")
    ratio = statistics.median(large.turns) / statistics.median(small.turns)
    print(f"The large vault takes {ratio:.2f} times as long. Targets: {TARGET_MS} ms a turn, and twice as long.")
    if profile:
        pstats.Stats(profile).sort_stats("tottime").print_stats(20)


if __name__ == "__main__":
    main()
