"""What a move and a scene leave behind, as changes for the engine to write."""

from hotfoot.games.skirmish.gm_protocol import Declaration, Narration, Verdict
from hotfoot.games.skirmish.master.casting import appearance
from hotfoot.games.skirmish.master.script import script
from hotfoot.games.skirmish.master.stage import Stage
from hotfoot.games.skirmish.npcs import LADDER
from hotfoot.games.skirmish.scenes.shapes import Outcome


def _bystander(stage: Stage) -> str | None:
    """The slug of whoever a kindness or a cruelty touches: somebody on the character's side, or else the foe."""
    people = sorted(stage.people.items(), key=lambda item: (item[0] == stage.foe_key, "beast" in item[1].tags))
    return people[0][1].slug if people else None


def add_prizes(stage: Stage, declaration: Declaration, verdict: Verdict, narration: Narration) -> None:
    memo, changes, bystander = declaration.memo, narration.changes, _bystander(stage)
    prize = memo.get("prize") if verdict.rolls[0].success and verdict.ending != "dead" else None
    if prize == "gold":
        changes.gold += script("table")["prizes"]["gold"] + stage.situation.place.danger
    elif prize == "favor" and bystander:
        changes.dispositions[bystander] = "better"
    elif prize == "find" and (move := stage.moves.get(memo.get("move", ""))):
        narration.item = move.finds
    if memo.get("cruel") is True and verdict.ending != "dead":
        changes.notoriety += 1
        if wronged := str(memo.get("wronged") or "") or bystander:
            changes.dispositions[wronged] = "worse"


def _is_backward(stage: Stage, key: str, wanted: str, won: bool) -> bool:
    """A win never cools a friend, and a loss never warms an enemy."""
    now = stage.people[key].disposition if key in stage.people else ""
    if now not in LADDER or wanted not in LADDER:
        return False
    step = LADDER.index(wanted) - LADDER.index(now)
    return step < 0 and now in ("friendly", "loyal") if won else step > 0 and now == "hostile"


def _add_costs(stage: Stage, outcome: Outcome, narration: Narration, won: bool) -> None:
    table, changes = script("table"), narration.changes
    changes.gold += outcome.gold + table["purse"][stage.situation.place.danger] * won
    changes.notoriety += outcome.notoriety
    for key, wanted in outcome.people.items():
        if (slug := stage.slug_of(key)) and not _is_backward(stage, key, wanted, won):
            changes.dispositions[slug] = wanted
    if "who" in stage.people and "who" not in outcome.people:
        changes.dispositions.setdefault(stage.slug_of("who"), "better" if won else "worse")
    if not (won or outcome.people or outcome.danger or outcome.gold):
        changes.gold -= table["prizes"]["fine"]


def add_outcome(stage: Stage, verdict: Verdict, narration: Narration) -> None:
    """Called when a scene ends. The place's events, state and danger wait for the outing's last scene."""
    scene, ending = stage.scene, verdict.ending or verdict.scene_ending
    goal, won = stage.situation.standing.goal.rstrip(".。")[:150], ending == "won"
    if not goal.startswith(tuple(filter(None, stage.names.values()))):
        goal = goal[:1].lower() + goal[1:]
    event = stage.tell(stage.words["events"][ending if goal or ending == "dead" else "aimless"], goal=goal)
    narration.changes.memory = event
    narration.event = event if verdict.ending else None
    # A scene begun by an earlier Hotfoot has no cast yet.
    parts = [key for key in scene.people if key not in stage.plot.cast] + scene.found * won
    narration.cast = [appearance(stage, key) for key in parts]
    stage.plot.cast |= {key: (who.slug, who.name) for key, who in zip(parts, narration.cast, strict=True)}
    if ending == "dead":
        narration.changes.dispositions |= {slug: "hostile" for slug in [stage.slug_of(stage.foe_key)] if slug}
        return
    outcome = scene.on_win if won else scene.on_loss
    _add_costs(stage, outcome, narration, won)
    if verdict.ending:
        narration.state = outcome.state or stage.words["usual_states"]["won" if won else "lost"]
        narration.changes.danger = outcome.danger or -(won and stage.situation.place.is_worsened)
        narration.gossips = True
        narration.earns_rumor = won and not scene.rumor and script("table")["kinds"][scene.kind].get("rumor", False)
