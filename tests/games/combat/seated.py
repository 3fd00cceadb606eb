"""A combat at a real table, where every die is typed so that a test can choose it."""

from tests.games.chase.seated import Seated

REVOLVER = {"name": "Revolver", "damage": "1D10", "ammo": 6, "shots": 3}
ADA = {"id": "ada", "name": "Ada", "player": True, "dex": 70, "con": 50, "hp": 12, "san": 60, "int": 70}
ADA |= {"skills": {"Handgun": 50, "Brawl": 50, "Dodge": 50}, "weapons": [REVOLVER]}
BO = {"id": "bo", "name": "Bo", "player": True, "dex": 60, "hp": 12, "san": 50}
GHOUL = {"id": "ghoul", "name": "Ghoul", "dex": 40, "hp": 60, "skills": {"Brawl": 50, "Dodge": 50}}


def combat(table, *participants, **more):
    written = {"kind": "combat", "participants": list(participants or (ADA, GHOUL)), "real_dice": "everyone"}
    return Seated(table, written | more)


def act(type_, actor_id="ada", target_id=None, **more):
    return {"type": type_, "actor_id": actor_id, **({"target_id": target_id} if target_id else {}), **more}


def fire(**more):
    return act("fire", "ada", "ghoul", **{"dive": False, **more})


def said(result):
    return [event["text"] for event in result["events"]]
