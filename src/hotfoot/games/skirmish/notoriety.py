"""How badly a character is thought of, region by region."""

from hotfoot.games.skirmish.vault.card import Card
from hotfoot.games.skirmish.vault.text import Value, one_line, target

_ANYWHERE = "anywhere"


def notoriety_of(character: Card) -> dict[str, int]:
    """By region. A card with one number, as other tools write it, has it everywhere."""
    written = character.values.get("notoriety")
    if isinstance(written, dict):
        return {region: character.number("notoriety", 0, region) for region in written}
    return {_ANYWHERE: character.number("notoriety", 0)} if written else {}


def _region(place: Card) -> str:
    return one_line(target(place.text("region"))).casefold() or _ANYWHERE


def notoriety_at(character: Card, place: Card) -> int:
    known = notoriety_of(character)
    return known.get(_region(place), known.get(_ANYWHERE, 0))


def add_notoriety(character: Card, place: Card, more: int) -> tuple[int, int]:
    """Gives the number in the place's region, before and after."""
    before = notoriety_at(character, place)
    after = max(before + more, 0)
    if after != before and character.text("notoriety") and not isinstance(character.values["notoriety"], dict):
        character.set("notoriety", after)
    elif after != before:
        regions: dict[str, Value] = {**notoriety_of(character), _region(place): after}
        character.set("notoriety", regions)
    return before, after
