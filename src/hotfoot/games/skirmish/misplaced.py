"""Cards that lie outside their folder. Play does not read them, so they are named rather than taken for missing."""

from collections.abc import Iterator
from contextlib import suppress

from hotfoot.core.refusal import Refusal
from hotfoot.files.text import read_file
from hotfoot.games.skirmish.vault.card import MAX_BYTES, Card
from hotfoot.games.skirmish.vault.text import folded, is_card, slug_of
from hotfoot.games.skirmish.vault.vault import (
    CHARACTERS,
    EXPEDITIONS,
    GRAVEYARD,
    LOCATIONS,
    LOOT,
    NPCS,
    Vault,
    folder_of,
)


def _home_of(card: Card) -> str | None:
    """The folder that its front matter says it belongs in."""
    keys, tags = card.values.keys(), set(card.tags)
    if tags & {"template", "retired"}:
        return None
    if card.word("type") in ("location", "npc") and "slug" in keys:  # a person's own notes may have such a type
        return LOCATIONS if card.word("type") == "location" else NPCS
    if keys >= {"hp", "xp", "attributes"}:
        return GRAVEYARD if "dead" in tags or "-died-" in card.slug else CHARACTERS
    if keys >= {"tier", "character", "status"}:
        return EXPEDITIONS
    return LOOT if keys >= {"rarity", "slot"} else None


def _notes(vault: Vault) -> list[str]:
    """The game's notes, and those at the top of the vault, where a card is easily dropped in Obsidian."""
    top = (file.name for file in vault.root.glob("*.[mM][dD]") if file.is_file() and not file.is_symlink())
    return sorted({*vault.notes(), *top})


def _read(vault: Vault, path: str) -> Card:
    """Reads a card without adding it to the vault's drafts, so that it is never written."""
    return Card(path, read_file(vault.root / path, MAX_BYTES))


def misplaced(vault: Vault) -> Iterator[tuple[Card, str]]:
    """Each misplaced card, and the folder that it belongs in."""
    for path in filter(is_card, _notes(vault)):
        with suppress(Refusal):  # a note that cannot be read says nothing of where it belongs
            card = _read(vault, path)
            if (home := _home_of(card)) and home != folder_of(path):
                yield card, home


def advice(home: str) -> str:
    return f"Move it into {home}. If it is only a copy, start its name with an underscore."


def refusal_for(card: Card, home: str) -> Refusal:
    return Refusal("misplaced_card", f"{card.path} is not where play looks for it. {advice(home)}")


def must_have_no_namesake(vault: Vault, slug: str, home: str) -> None:
    """Refuses if a card that `home` lacks is elsewhere, since making it again would give one link two notes."""
    for path in _notes(vault):
        if folded(slug_of(path)) == folded(slug) and "/." not in path:
            is_another_card = False
            with suppress(Refusal):
                is_another_card = folder_of(path) not in (None, home) and _home_of(_read(vault, path)) != home
            if not is_another_card:
                remedy = f"Move it into {home}, or rename it if it is about something else."
                raise Refusal("misplaced_card", f"{path} is not where play looks for it. {remedy}")
