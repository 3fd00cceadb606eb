"""How to play a fight at random."""

from tests.fight.bout import TYPES, one, scenario
from tests.table.random_play import Pilot


def _scenario(rng):
    cast = [one("mei", "pc", wounds=rng.choice([0, 33])), one("sol", "pc", fortune=1)]
    for index, type_ in enumerate(rng.choices(TYPES, k=4)):
        numbers = {"count": rng.randint(1, 3)} if type_ == "mook" else {"wounds": rng.choice([0, 28, 34, 48])}
        cast.append(one(f"c{index}", type_, rng.choice([None, 9, 10]), **numbers))
    lurker = one("zq-lurker", "boss", rng.choice([None, 11]), name="Xanthe", hidden=True, wounds=777, damage=97)
    return scenario(*cast, lurker)


def _commands(rng, view):
    ids = [c["id"] for c in view["combatants"]]
    actor = {"actor": rng.choice([view["up"] or "mei", rng.choice([*ids, "zq-lurke"])])}
    runner = {"runner": rng.choice([escape["runner"] for escape in view["escapes"]] or ids)}
    dice = {"swerve": rng.choice([None, rng.randint(-8, 12)]), "fortune": rng.choice([0, 0, 0, 3, "roll"])}
    change = rng.choice([{"wounds": rng.randint(0, 55)}, {"shot": rng.randint(-3, 15)}, {"out": rng.random() < 0.4}])
    return [
        {"type": "attack", **actor, "targets": [rng.choice(ids)], **dice},
        {"type": "attack", **actor, "targets": [rng.choice(ids)]},
        {"type": "cheese_it", **actor, "cost": rng.choice([None, None, 0, 5])},
        {"type": "prevent_escape", **actor, **runner, **dice},
        {"type": "finish_escape", **runner},
        {"type": "up_check", **actor, **dice},
        {"type": "wait", **actor, "shots": rng.randint(0, 9)},
        {"type": "reveal", **actor},
        {"type": "next_sequence", "ask_players": rng.random() < 0.7},
        {"type": "correct", **actor, **change},
        {"type": "correct", **actor, "count": rng.randint(0, 3)},
        {"type": "adjust", "sequence": rng.randint(1, 3)},
    ]


def _planted(fight):
    # Whole JSON values, since bare digits turn up in any hash or time.
    return ["zq-lurker", "Xanthe", ": 777", ": 97,", "Damage 97"] if fight.find("zq-lurker").hidden else []


def _invariants(fight):
    assert sorted(e.runner for e in fight.escapes) == sorted(
        c.id for c in fight.combatants if "cheesing_it" in c.status
    )
    for c in fight.combatants:
        assert len({"cheesing_it", "cheesed_it", "out_of_fight"} & set(c.status)) <= 1
        assert min(c.fortune, c.wounds, c.count) >= 0
        assert not c.able or (c.count > 0 and c.shot is not None)
        assert "up_check_required" not in c.status or (c.at_limit and c.present)


FIGHT_PILOT = Pilot(_scenario, _commands, _planted, _invariants)
