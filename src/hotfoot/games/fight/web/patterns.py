"""The patterns from which a schtick is written."""

from dataclasses import dataclass

from hotfoot.core.shapes import Json


@dataclass(frozen=True, slots=True)
class Pattern:
    title: str
    example: str
    blanks: tuple[str, ...]  # the groups of fields that are shown at once. The rest are folded away.
    start: Json  # the schtick that it starts from, without a name


_POINT, _POINT_AND_SHOT = {"points": 1}, {"points": 1, "shots": 1}

PATTERNS = {
    "bonus": Pattern(
        "A bonus when…", "+2 Attack against mooks", ("do", "when"), {"do": [{"change": "attack", "add": 1}]}
    ),
    "buff": Pattern(
        "Pay for a buff",
        "1 point: +2 Defense for a while",
        ("cost", "do"),
        {"use": "action", "cost": _POINT_AND_SHOT, "do": [{"change": "defense", "add": 2}]},
    ),
    "option": Pattern(
        "An option on an attack",
        "1 point: +2 Damage",
        ("cost", "do"),
        {"use": "option", "cost": _POINT, "do": [{"change": "damage", "add": 2}]},
    ),
    "rider": Pattern(
        "On a hit…",
        "the target is at −1 Defense",
        ("do", "cost", "use"),
        {"after": "hit", "do": [{"who": "target", "change": "defense", "add": -1, "until": "keyframe"}]},
    ),
    "primed": Pattern(
        "After something happens…",
        "after a miss, +1 to the next attack",
        ("after", "do"),
        {"after": "miss", "do": [{"change": "attack", "add": 1, "until": "next_attack"}]},
    ),
    "reaction": Pattern(
        "A reaction",
        "when missed, strike back",
        ("after", "cost", "do"),
        {"use": "reaction", "after": "was_missed", "cost": _POINT_AND_SHOT, "do": [{"counterattack": True}]},
    ),
    "leader": Pattern(
        "Help allies or mooks",
        "+1 Attack for them all",
        ("do",),
        {"do": [{"who": "allies", "change": "attack", "add": 1}]},
    ),
    "heal": Pattern(
        "Heal somebody",
        "1 point: heal with any skill or attack",
        ("cost", "do"),
        {
            "use": "action",
            "when": {"several_targets": False},
            "cost": {"points": 1, "shots": 3},
            "do": [{"who": "target", "heal": "Medicine"}],
        },
    ),
    "note": Pattern("Just a note", "a favour that costs a point", ("text", "cost"), {}),
}
