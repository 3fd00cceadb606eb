"""The parts of a turn that both games have: who is next, the choices, and the sheet."""

from collections.abc import Iterable, Iterator, Sequence

from hotfoot.core.shapes import Json
from hotfoot.core.words import isolated
from hotfoot.games.cthulhu.web.people import People
from hotfoot.web.parts import Part, part
from hotfoot.web.table.cards import ahead_of_you
from hotfoot.web.viewer import AnyViewer

_PARTS = "cthulhu/cards.html:"
_MOST_CHOICES = 6


def what_comes_next(viewer: AnyViewer, people: People) -> str:
    view, own = viewer.view, people.get(viewer.seat.character or "")
    if own and own["id"] != view["up"]:
        queue = sorted((who["person"] for who in people.values() if who["waiting"]), key=lambda p: p.id != view["up"])
        if ahead := ahead_of_you(viewer, queue):
            return f"You act {ahead}."
        return "You are out of it." if own["person"].gone else "You act again in the next round."
    return f"Next: {isolated(people[view['next']]['name'])}" if view["next"] else "Last in this round"


def _by_deed(actions: Iterable[Json], people: People) -> list[tuple[str, list[Json]]]:
    deeds: dict[str, list[Json]] = {}
    for action in actions:
        target = people.get(action["command"].get("target_id", ""))
        aimed = {"target": target["name"], "look": target["person"].look} if target else {}
        deeds.setdefault(action["deed"] or action["label"], []).append(action | aimed)
    return list(deeds.items())


def grouped(major: Sequence[Json], minor: Sequence[Json], people: People) -> Json:
    """For the `choice_groups` macro: one choice for each action, which opens to its targets if it has several.

    Each action has an `icon`, and `notes` to go under its label. If there are many, the `rare` ones are folded away.
    """
    deeds = _by_deed(major, people)
    if len(deeds) + len(minor) <= _MOST_CHOICES:
        return {"deeds": deeds, "minor": list(minor), "rare": None}
    rare: Json = {
        "deeds": [deed for deed in deeds if deed[1][0]["rare"]],
        "minor": [each for each in minor if each["rare"]],
    }
    usual: Json = {"deeds": [deed for deed in deeds if deed not in rare["deeds"]]}
    usual["minor"] = [each for each in minor if not each["rare"]]
    return {**usual, "rare": rare if rare["deeds"] or rare["minor"] else None}


def choices(viewer: AnyViewer, groups: Json) -> Part | None:
    if not (groups["deeds"] or groups["minor"] or groups["rare"]):
        return None
    return part("choices", _PARTS + "choices", groups=groups, seq=viewer.view["seq"])


def out_of_turn(viewer: AnyViewer, own: Json) -> Part | None:
    is_waiting = viewer.player and own["id"] != viewer.view["up"] and not own["person"].gone
    return part("out-of-turn", _PARTS + "out_of_turn") if is_waiting else None


def sheet(who: Json, *more: tuple[str, object]) -> Part:
    """`more` are the game's own numbers. A console's row has the rest."""
    guns = [
        (gun["name"], "/".join(str(gun[key]) for key in ("ammo", "ammo_max") if key in gun)) for gun in who["weapons"]
    ]
    resists = [(kind.title(), way.title()) for kind, way in (who["resists"] or {}).items() if way]
    return part("sheet", _PARTS + "sheet", numbers=[*more, *resists, *(gun for gun in guns if gun[1])])


def own_sheet(who: Json, *more: tuple[str, object]) -> Iterator[Part]:
    own = [("SAN", who["san"]), ("Luck", who["luck"]), ("DEX", who["dex"]), *more]
    own += [("Armour", who["armor_dice"] or who["armor"] or None), ("Dice", "Real" if who["real_dice"] else None)]
    yield sheet(who, *(number for number in own if number[1] is not None))
    yield part("gear", _PARTS + "gear", weapons=who["weapons"], skills=who["skills"])
