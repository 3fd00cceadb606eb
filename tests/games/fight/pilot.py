"""How to play a fight at random."""

from hotfoot.games.fight.state import TOP_SHOT
from hotfoot.games.fight.totals import Totals
from hotfoot.games.fight.values import Values
from tests.games.fight.bout import TYPES, one, scenario
from tests.games.fight.generated import schticks
from tests.table.random_play import Pilot

ACTIONS = ("attack", "heal", "boost", "chase", "cheese_it", "wait", "next_sequence", "reload")
_GUN = {"name": "Gun", "damage": 11, "mook_bonus": 1, "attack": "Guns", "reload": 5}
_MODELS = [None, "motorcycle", "pickup", "big_rig"]
_EFFECTS = ["Dazed", "Fleet"]


def _settings(rng):
    return {
        "initiative": rng.choice(["rolled", "rolled", "typed"]),
        "ask_dodge": rng.choice(["players", "players", "everyone", "nobody"]),
        "ask_boss_roll": rng.random() < 0.5,
        "ask_fortune": rng.random() < 0.5,
        "show_numbers": rng.random() < 0.3,
    }


def _scenario(rng):
    mei = one("mei", "pc", wounds=rng.choice([0, 33, 36, 36]), weapons=[_GUN], vehicle=rng.choice(_MODELS))
    cast = [mei, one("sol", "pc", fortune=1, vehicle="police_car", chase_points=rng.choice([0, 30]))]
    for index, type_ in enumerate(rng.choices(TYPES, k=4)):
        numbers = {"count": rng.randint(1, 3)} if type_ == "mook" else {"wounds": rng.choice([0, 28, 34, 48])}
        cast.append(one(f"c{index}", type_, rng.choice([None, 9, 10]), vehicle=rng.choice(_MODELS), **numbers))
    mei["attacks"] = {"Guns": 14, "Fists": 11}
    for entry in cast:
        entry |= {"schticks": schticks(rng, 6), "fortune": entry.get("fortune", 6)}
    secrets = {"name": "Xanthe", "wounds": 777, "damage": 97, "vehicle": {"name": "Zqmobile"}}
    never = {"when": {"sequence": 99}, "do": [{"change": "defense", "add": 1}]}
    secrets["schticks"] = [{"name": "Zqnote", "text": "Zqtext"}, {"name": "Zqguard", **never}]
    return scenario(*cast, one("zq-lurker", "boss", rng.choice([None, 11]), hidden=True, **secrets), **_settings(rng))


def _attack(rng, ids):
    targets = rng.sample(ids, min(rng.randint(1, 3), len(ids)))
    extras = {
        "weapon": rng.choice(["gun", "Unarmed"]),
        "stunt": True,
        "mooks": {targets[0]: rng.randint(1, 3)},
        "swerves": [rng.randint(-5, 9) for _ in range(rng.randint(1, 3))],
        "dodge": {targets[-1]: rng.choice(["no", "yes", "fortune", 4])},
        "dodge_cost": 0,
        "with": "fists",
        "schticks": [f"Trick {rng.randint(0, 3)}"],
        "x": rng.randint(-1, 3),
        "adjust": {rng.choice(["attack", "defense", "damage", "toughness", "cost", "roll"]): rng.randint(-9, 9)},
    }
    return {"type": "attack", "targets": targets, **dict(rng.sample(list(extras.items()), rng.randint(0, 2)))}


def _of_sheets(rng, view, ids, actor, dice):
    """The commands for schticks, checks, harm, rides and reloading."""
    owned = [(c["id"], schtick) for c in view["combatants"] for schtick in c["schticks"]] or [("mei", {"name": "?"})]
    owner, schtick = rng.choice([pair for pair in owned if pair[0] == view["up"]] or owned)
    named, some = {"actor": owner, "schtick": schtick["name"]}, rng.sample(ids, min(2, len(ids)))
    x = rng.choice([{}, {}, {"x": rng.randint(0, 3)}])
    check = {"skill": rng.choice(["Notice", "Guns", "speed"]), "difficulty": rng.randint(5, 15)}
    covers = {"side": rng.choice(["hero", "foe"]), "name": "Smoke"}
    shot = {"type": "attack", "actor": "mei", "targets": some[:1], "weapon": "Gun"}
    asking = {"type": "ask_check", "actors": ["sol"], **check}
    walkers, drivers = ([c["id"] for c in view["combatants"] if ("vehicle" in c) == has] for has in (False, True))
    ticked = {"actor": owner, "schticks": [schtick["name"]], **x}
    return [
        {"type": "use", **named, **x, **rng.choice([{}, {"targets": some[:1]}, {"targets": some}])},
        {"type": "attack", **ticked, "targets": some[:1]},
        {"type": "cheese_it", **ticked},
        *(action["command"] for action in view["actions"] * 3 if action["command"]["type"] == "use"),
        {"type": "react", **named, "answer": rng.choice(["ask", "always", "never"])},
        {"type": "spend", **actor, "points": rng.randint(0, 2), "shots": rng.randint(0, 2)},
        {"type": "check", **actor, **check, **dice, "cost": rng.choice([None, 3])},
        {"type": "ask_check", "actors": some, **check},
        {"type": "waive", "what": "crashes"},
        {"type": "harm", "targets": some, "smackdown": rng.randint(0, 30)},
        *({"type": "ride", "actor": walker, "driver": driver} for walker in walkers[:2] for driver in drivers[:2]),
        {"type": "ride", **actor, "driver": rng.choice([None, "sol", rng.choice(ids)])},
        *({"type": "reload", "actor": c["id"], "weapon": "gun"} for c in view["combatants"] * 20 if "empty" in c),
        *[{"type": "waive", "what": "checks"} if view["checks"] else asking] * 4,
        *([{"type": "adjust", "sequence": 2}] * 4 if view["sequence"] == 1 else [shot] * 4),
        {"type": "effect", **covers, "do": [{"change": "impairment", "add": 1}, {"change": "cost:attack", "set": 1}]},
        {"type": "end_effect", **covers},
        {"type": "edit", **actor, "schticks": schticks(rng, 3)},
    ]


def _commands(rng, view):
    ids = [c["id"] for c in view["combatants"]] or ["mei"]
    actor = {"actor": rng.choice([view["up"] or "mei", rng.choice([*ids, "zq-lurke"])])}
    target = {"target": rng.choice(ids)}
    runner = {"runner": rng.choice([escape["runner"] for escape in view["escapes"]] or ids)}
    dice = {"swerve": rng.choice([None, rng.randint(-8, 12)]), "fortune": rng.choice([0, 0, 0, 3, "roll"])}
    flag = {rng.choice(["out", "out", "escaped", "hidden"]): rng.random() < 0.4}
    change = rng.choice([{"wounds": rng.randint(0, 55)}, {"shot": rng.randint(-3, 15)}, {"marks": rng.randint(0, 3)}])
    sheet = {"becomes": rng.choice(TYPES), "vehicle": rng.choice(["none", "compact"]), "role": "evader", "name": "Al"}
    newcomer = {"name": "Extra", "type": rng.choice(TYPES), "hidden": rng.random() < 0.2}
    effect = rng.choice(
        [{}, {"changes": rng.choice(["attack", "defense", "toughness", "speed", "damage"]), "amount": -8}]
    )
    borne = [{"actor": c["id"], "name": e["name"]} for c in view["combatants"] for e in c["effects"]]
    marked = [c["id"] for c in view["combatants"] if c["marks"]]
    return [
        *_of_sheets(rng, view, ids, actor, dice),
        {"type": "attack", **actor, "targets": [rng.choice(ids)], **dice},
        {"type": "attack", **actor, "targets": ["mei"]},
        _attack(rng, ids) | actor,
        _attack(rng, ids) | actor,
        {"type": "heal", **actor, **target, **dice},
        {"type": "boost", **actor, **target, "to": rng.choice(["attack", "defense"]), "fortune": rng.random() < 0.3},
        {"type": "chase", **actor, **target, **dice, "move": rng.choice([None, None, "ram", "widen"])},
        {"type": "gap", **actor, "target": "sol", "gap": rng.choice(["near", "near", "far"])},
        {"type": "cheese_it", **actor, "cost": rng.choice([None, None, 0, 5])},
        {"type": "prevent_escape", **actor, **runner, **dice},
        {"type": "finish_escape", **runner},
        {"type": "up_check", **actor, **dice},
        *({"type": "death_check", "actor": id_, "swerve": dice["swerve"]} for id_ in marked * 2),
        {"type": "wait", **actor, "shots": rng.randint(0, 9)},
        {"type": "reveal", **rng.choice([actor, {"actor": "zq-lurker"}])},
        {"type": "next_sequence", "ask_players": rng.random() < 0.5},
        {"type": "initiative", **actor, "die": rng.randint(1, 6)},
        {"type": "effect", **actor, "name": rng.choice(_EFFECTS), "shot": rng.choice([None, 8]), **effect},
        *({"type": "end_effect", **named} for named in borne),
        {"type": "add", "combatant": newcomer, "copies": rng.choice([1, 1, 2])},
        {"type": "edit", **actor, **dict(rng.sample(list(sheet.items()), 2))},
        {"type": "remove", **actor},
        {"type": "wound", **actor, "amount": rng.choice([1, 4, 30]), "heal": rng.random() < 0.5},
        {"type": "correct", **actor, **change},
        {"type": "correct", **actor, **flag},
        {"type": "correct", "actor": "zq-lurker", "hidden": rng.random() < 0.5},
        {"type": "correct", **actor, "count": rng.randint(0, 3)},
        {"type": "adjust", **rng.choice([{"sequence": rng.randint(1, 3)}, _settings(rng)])},
    ]


def _planted(fight):
    # Whole JSON values, since bare digits turn up in any hash or time.
    hidden = any(c.id == "zq-lurker" and c.hidden for c in fight.combatants)
    return (
        ["zq-lurker", "Xanthe", "Zqmobile", ": 777", ": 97,", "Damage 97", "Zqnote", "Zqtext", "Zqguard"]
        if hidden
        else []
    )


def _invariants(fight):
    assert sorted(e.runner for e in fight.escapes) == sorted(
        c.id for c in fight.combatants if "cheesing_it" in c.status
    )
    ids = [c.id.casefold() for c in fight.everyone]
    assert len(ids) == len(set(ids))
    for pursuer, evader in fight.near:
        drivers = fight.find(pursuer), fight.find(evader)
        assert [(bool(c.driving), c.chase_role) for c in drivers] == [(True, "pursuer"), (True, "evader")]
    for c in fight.combatants:
        assert len({"cheesing_it", "cheesed_it", "out_of_fight"} & set(c.status)) <= 1
        assert min(c.fortune, c.max_fortune - c.fortune, c.wounds, c.count, c.chase_points) >= 0
        assert not c.able or c.count > 0
        assert not c.dead or "out_of_fight" in c.status
        assert "up_check_required" not in c.status or (c.at_limit and c.present and c.type == "pc")
        timed = [effect for effect in fight.effects_on(c) if effect.until == "keyframe"]
        assert all((effect.sequence, -effect.shot) > (fight.sequence, -fight.shot) for effect in timed)
        assert not c.rides_with or (fight.find(c.rides_with).driving and not c.driving)
        assert c.shot is None or c.shot < TOP_SHOT
        assert all(Values(fight, c).of(what).total == total for what, total in Totals(fight).of(c).items())
    assert not (fight.awaited and (fight.up or fight.escapes))


def keeps_the_turn(before, command, after):
    """Outside an action, whoever is up loses the turn only by leaving the order, paying shots, or to a typed shot.

    A schtick may also give somebody the shots to get ahead.
    """
    if command["type"] in (*ACTIONS, "undo") or before.up is None:
        return
    up = next((c for c in after.combatants if c.id == before.up.id), None)
    if up and up.able and up.shot == before.up.shot and after.up is not up:
        newcomer = next((c for c in before.combatants if c.id == after.up.id), None)
        typed_entrance = newcomer and newcomer.hidden and newcomer.shot and not newcomer.hid_in_play
        stopped = command["type"] == "prevent_escape" and after.up.id == command["runner"]
        gained = (
            newcomer and newcomer.able and any(p.shots for c in before.combatants for s in c.schticks for p in s.do)
        )
        assert "shot" in command or typed_entrance or stopped or gained, command
        assert after.up.shot > up.shot


FIGHT_PILOT = Pilot(_scenario, _commands, _planted, _invariants, keeps_the_turn)
