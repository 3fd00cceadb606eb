"""How to play a combat at random."""

from tests.table.random_play import Pilot

WEAPONS = [
    {"name": "Knife", "damage": "1D4+DB", "impales": True},
    {"name": "Bottle", "damage": "1D3+½DB"},
    {"name": "Revolver", "damage": "1D10", "ammo": 2, "ammo_max": 6, "shots": 3, "malfunction": 90},
    {"name": "Shotgun", "damage": "4D6/1D6", "ammo": 1, "shots": 2},
    {"name": "Thompson", "damage": "1D10+2", "ammo": 20, "automatic": True},
]


def person(rng, id_, **more):
    numbers = {
        "dex": rng.choice([30, 50, 50, 80]),
        "con": 40,
        "hp": rng.choice([4, 14, 30]),
        "luck": rng.choice([None, 70]),
    }
    body = {"build": rng.choice([-2, 0, 1, 3]), "armor": rng.choice([0, 0, 2, "1D3"]), "san": rng.choice([3, 50])}
    skills = {"Handgun": 50, "Brawl": 60, "Medicine": 60}
    return {"id": id_, **numbers, **body, "skills": skills, "weapons": rng.sample(WEAPONS, rng.randint(0, 3)), **more}


def scenario(rng):
    resists = {"firearms": rng.choice([None, "half", "minimum", "immune"])}
    return {
        "kind": "combat",
        "real_dice": rng.choice(["nobody", "nobody", "players", "everyone"]),
        "participants": [
            person(rng, "ada", player=True, held_by=rng.choice([None, "ghoul"]), readied=rng.random() < 0.3),
            person(rng, "bo", player=True, arrives_in=rng.choice([0, 2])),
            person(rng, "ghoul", attacks_per_round=rng.randint(1, 3), resists=resists),
            person(rng, "zqlurker", name="Zqlurker", hidden=True),
        ],
    }


def _commands(rng, view):
    ids = [who["id"] for who in view["participants"]]
    actor = {"actor_id": rng.choice([view["up"] or "ada"] * 2 + [rng.choice(ids)])}
    pair = actor | {"target_id": rng.choice(ids)}
    weapon = {"weapon": rng.choice([None, None, "unarmed", rng.choice(WEAPONS)["name"]])}
    shots = {"shots": rng.choice([1, 1, 2, 9]), "range": rng.choice(["point_blank", "base", "very_long"])}
    numbers = [{"hp": rng.randint(0, 4)}, {"hp": 0, "major_wound": True}, {"hp": 2, "back": True}, {"cover": True}]
    return [
        {"type": "melee", **pair, **weapon},
        {"type": "melee", **pair, "maneuver": rng.choice(["grab", "break_free"]), "defense_kind": "none"},
        {"type": "melee", **pair, "maneuver": rng.choice(["trip", "disarm", "disarm"])},
        {"type": "fire", **pair, **weapon, **shots},
        {"type": rng.choice(["aim", "first_aid"]), **pair},
        {"type": rng.choice(["reload", "ready", "pick_up", "release", "delay", "end_turn"]), **actor},
        {"type": rng.choice(["pick_up", "release", "flee", "give_up"]), **actor},
        {"type": "wound", **actor, "amount": rng.choice([1, 4, 9]), "heal": rng.random() < 0.5},
        {"type": "correct", **actor, **rng.choice(numbers)},
        {"type": "reveal", "actor_id": "zqlurker", "hidden": rng.random() < 0.7},
        {"type": "add_participant", "participant": person(rng, f"late{rng.randrange(3)}")},
        {"type": "check", "actor_ids": rng.sample(ids, 2), "skill": "Listen"},
        {"type": "sanity", "actor_ids": rng.sample(ids, 3), "loss": "1/2D6"},
        {"type": "set_habits", **actor, "real_dice": rng.random() < 0.5},
        rng.choice([{"type": "new_day"}, {"type": "begin_round"}, {"type": "set_dice", "real_dice": "players"}]),
    ]


def invariants(combat):
    assert combat.over or combat.up, "somebody must be up"
    for who in combat.participants.values():
        assert 0 <= who.hp <= who.hp_max
        assert who.unconscious or not (who.hp == 0 or who.dead or who.dying)
        assert all(0 <= gun.ammo <= gun.ammo_max for gun in who.weapons if gun.ammo is not None)
        assert min(who.san or 0, who.luck or 0) >= 0
        assert who.attacks_made <= who.attacks_per_round
        assert not who.held_by or (combat.find(who.held_by).able and not who.fled)


COMBAT_PILOT = Pilot(
    scenario, _commands, lambda combat: ["Zqlurker", "zqlurker"] * combat.find("zqlurker").hidden, invariants
)
