"""Schticks made at random from the whole language. Those that make no sense are thrown away."""

from typing import get_args

from hotfoot.core.refusal import BadInput
from hotfoot.games.fight.changes import NUMBER_NAMES, Until
from hotfoot.games.fight.schticks import SCHTICK, After, Who
from hotfoot.games.fight.sense import must_make_sense
from tests.games.fight.bout import TYPES

_NUMBERS = [*NUMBER_NAMES, *["attack", "defense", "toughness", "damage", "speed"] * 3, "skill:Driving", "skill:Guns"]


def _some(rng, chance, choices):
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < chance}


def _part(rng):
    who = _some(rng, 0.6, {"who": (*get_args(Who), "target")})
    if rng.random() < 0.5:
        amount = rng.choice(
            [{"add": rng.choice([-9, -2, 1, 3, 99, "x", "-x"])}] * 3 + [{"set": 0}, {"times": rng.choice([0, 0.5, 99])}]
        )
        return who | {"change": rng.choice(_NUMBERS)} | amount | _some(rng, 0.5, {"until": get_args(Until)})
    heal, size = rng.choice(["Guns", "Medicine", 5, "x"]), rng.choice([-9, -1, 2, 9, "x"])
    deeds = [{"heal": heal}, {"wounds": rng.choice([1, 40, "x"])}, {"points": size}, {"shots": size}]
    return who | rng.choice([*deeds, {"counterattack": True}, {"counterattack": True}])


def schtick(rng, name):
    conditions = {
        "attack": ["Guns"],
        "weapon": ["Gun"],
        "target": TYPES,
        "target_impaired": [True, False],
        "several_targets": [True, False],
        "sequence": [1, 2],
        "runner": ["self", "enemy"],
        "ask": ["It is dark"],
    }
    while True:
        written = {"name": name, "use": rng.choice(["always", "always", "option", "action", "reaction", "reaction"])}
        written |= _some(rng, 0.7, {"after": get_args(After)}) | _some(rng, 0.2, {"once": ["sequence", "fight"]})
        written |= {
            "when": _some(rng, 0.06, conditions),
            "cost": _some(rng, 0.3, {"points": [1, 2, "x"], "shots": [1, "x"]}),
        }
        written["do"] = [_part(rng) for _ in range(rng.choice([0, 1, 1, 1, 2, 3]))]
        try:
            must_make_sense(SCHTICK.read(written))
        except BadInput:
            continue
        return written


def schticks(rng, most):
    """The names repeat between owners, as they do for copies of one foe."""
    return [schtick(rng, f"Trick {number}") for number in range(rng.randint(0, most))]
