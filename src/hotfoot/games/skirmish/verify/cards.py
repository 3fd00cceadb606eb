"""Cards that are in the vault, but that play passes over."""

from hotfoot.games.skirmish.characters import lives
from hotfoot.games.skirmish.misplaced import advice, misplaced
from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import folded, is_card
from hotfoot.games.skirmish.vault.vault import CHARACTERS, Vault, folder_of
from hotfoot.games.skirmish.verify.history import History
from hotfoot.games.skirmish.verify.verdict import Tally


def check_cards(tally: Tally, history: History, vault: Vault, notes: dict[str, Card]) -> None:
    for card, home in misplaced(vault):
        tally.wrong("misplaced_card", card.path, None, f"Play does not look for this card here. {advice(home)}")
    played: dict[tuple[str, str], str] = {}
    alive: list[str] = []
    for path in sorted(filter(is_card, notes), key=lambda path: (path.count("/"), path)):
        card, folder = notes[path], folder_of(path)
        with tally.reading(path):
            if folder and card.values and (first := played.setdefault((folder, folded(card.slug)), path)) != path:
                tally.wrong("duplicate_card", path, None, f"Play reads {first} in its place. Keep one of the two.")
            elif folder == CHARACTERS and lives(vault, card):
                alive.append(path)
            elif folder == CHARACTERS and not card.values and _had_hp(history, path):
                tally.wrong("broken_card", path, 1, "This character has lost their front matter. Restore it from git.")
    for path in alive[1:]:
        message = f"Only one character may be alive, and {alive[0]} is too. Tag one of them `retired`."
        tally.wrong("several_characters", path, None, message)


def _had_hp(history: History, path: str) -> bool:
    return path in history.pasts and any(version.page.said("hp") for version in history.pasts[path].versions)
