"""Crowded encounters in mid-play, one for each game, for looking at screens."""

import yaml

from hotfoot.games import samples


def sample(name):
    return yaml.safe_load(samples()[f"demo-{name}"].read_text("utf-8"))


def crowded_fight(server):
    """Sixteen combatants. Mooks have just wounded three heroes, and missed a fourth."""
    scenario = sample("fight")
    scenario["combatants"] += [
        {"id": "twins", "name": "Brother Cleaver of the Eastern Gate", "type": "featured_foe", "shot": 9, "wounds": 27},
        {"id": "lotus", "name": "Black Lotus", "type": "featured_foe", "shot": 8},
        {"id": "waiters", "name": "Poisonous Waiters", "type": "mook", "count": 4, "shot": 6},
        {"id": "gunmen", "name": "Rooftop Gunmen", "type": "mook", "count": 8, "shot": 4},
        {"id": "auntie", "name": "Auntie Fong", "type": "boss", "shot": 3},
    ]
    fight = server.create(scenario)
    fight.do("adjust", ask_dodge="nobody")
    fight.do("wound", actor="dutch", amount=19)
    fight.do("wait", actor="mei", shots=1)
    fight.do("effect", actor="razor", name="Tea in the eyes", changes="attack", amount=-2)
    fight.do("attack", actor="dutch", targets=["gunmen"], mooks={"gunmen": 2}, swerve=3)
    targets = ["cook", "dutch", "sol", "mei"]
    mooks = dict(zip(targets, (2, 1, 2, 1), strict=True))
    fight.do("attack", actor="thugs", targets=targets, mooks=mooks, swerves=[-2, 0, 9, 7, 1, 11])
    return fight


def crowded_chase(server):
    """Four investigators with six pursuers on top of them, on a long road."""
    scenario = sample("foot-chase") | {"speed_roll": False}
    nell, amos, _ = scenario["participants"]
    nell |= {"skills": nell["skills"] | {"Handgun": 50}, "weapons": [{"name": "Revolver", "damage": "1D10", "ammo": 6}]}
    friends = [
        amos | {"id": "ida", "name": "Ida Marsh", "dex": 45},
        amos | {"id": "tom", "name": "Tom Brandt", "dex": 40},
    ]
    cultists = [{"name": f"Cultist {n}", "side": "pursuer", "dex": 30 + n, "hp": 10} for n in range(1, 5)]
    ghoul = {"name": "Ghoul", "side": "pursuer", "dex": 65, "mov": 9, "hp": 13}
    scenario["participants"] += [*friends, *cultists, ghoul]
    scenario["locations"][-1:-1] = [f"Wharf {n}" for n in range(1, 9)]
    chase = server.create(scenario)
    for who in chase.view()["participants"]:
        if who["side"] == "pursuer":
            chase.do("correct", actor_id=who["id"], position=2)
    chase.do("correct", actor_id="ida", position=12)
    chase.do("correct", actor_id="tom", position=4)
    chase.do("wound", actor_id="amos", amount=4)
    return chase


def crowded_combat(server):
    """Five investigators against eleven foes."""
    scenario = sample("combat")
    edith, walter, *_ = scenario["participants"]
    names = {"ida": "Ida Marsh", "tom": "Tom Brandt", "oakes": "Professor Wilhelmina Oakes"}
    scenario["participants"] += [walter | {"id": id_, "name": name, "dex": 48} for id_, name in names.items()]
    scenario["participants"] += [{"name": "Cultist", "copies": 6, "dex": 40, "hp": 10}]
    scenario["participants"] += [{"name": "Ghoul", "copies": 3, "dex": 55, "hp": 13, "armor": 1}]
    combat = server.create(scenario)
    combat.do("wound", actor_id=edith["id"], amount=4)
    combat.do("wound", actor_id="cultist-2", amount=11)
    combat.do("fire", actor_id="walter", target_id="ghoul-1", weapon="Shotgun", range="point_blank", dive=False)
    settle(combat)
    return combat


def settle(encounter):
    """Gives every question its first answer."""
    while prompt := encounter.view()["prompt"]:
        encounter.do("answer", prompt=prompt["id"], value=prompt["options"][0]["value"])
