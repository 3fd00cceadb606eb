"""In words: schticks, adjustments, spending, checks and reloading."""

from hotfoot.core.seat import Seat
from hotfoot.core.view import Line
from hotfoot.core.words import counted, isolated, listed, signed
from hotfoot.games.fight import events as e
from hotfoot.games.fight.arithmetic import summed, total
from hotfoot.games.fight.state import Fight
from hotfoot.games.fight.view.narration.rolls import contest, wounds_now
from hotfoot.games.fight.view.privacy import wounds_are_secret

_ADJUSTED = {
    "defense": "the target's Defense",
    "toughness": "the target's Toughness",
    "roll": "the roll",
    "cost": "the cost",
}
_ANSWERS = {"ask": "is asked about {}", "always": "uses {} without being asked", "never": "is not asked about {}"}
_WAIVED = {"checks": "The checks that were asked for are dropped", "crashes": "Everybody walks away from the crash"}


def _points(fight: Fight, id_: str, points: int) -> str:
    return f"{points} {fight.anyone(id_).pool_name}"


def _of_tally(fight: Fight, event: e.Tallied, name: str, seat: Seat) -> Line:
    size, gains = abs(event.amount), event.amount > 0
    if event.what != "wounds":
        amount = counted(size, "shot") if event.what == "shots" else _points(fight, event.target, size)
        return Line(f"{name} {'gains' if gains else 'loses'} {amount}")
    if wounds_are_secret(fight, fight.anyone(event.target), seat):
        return Line(
            f"{name} {'takes wounds' if gains else 'recovers'}", tone="hit" if gains else "stop", words_only=True
        )
    text = f"{name} {'takes' if gains else 'heals'} {counted(size, 'wound')}{wounds_now(fight, event, seat)}"
    return Line(text, tone="hit" if gains else "stop")


def of_schticks(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.SchtickUsed():
            on = f" on {listed([names[id_] for id_ in event.targets])}" if event.targets else ""
            notes = [f"x = {event.x}"] * (event.x is not None)
            notes += [_points(fight, event.actor, event.points)] * bool(event.points)
            return Line(f"{names[event.actor]} uses {isolated(event.name)}{on}", "; ".join(notes), "stop")
        case e.FreeAttack():
            return Line(f"{names[event.actor]} gets a free attack", tone="note", words_only=True)
        case e.Tallied():
            return _of_tally(fight, event, names[event.target], seat)
        case e.AnswerKept() if seat.controls(event.actor):
            return Line(
                f"From now on, {names[event.actor]} {_ANSWERS[event.answer].format(isolated(event.name))}", tone="note"
            )
    return None


def of_sheets(fight: Fight, event: e.Event, names: dict[str, str], seat: Seat) -> Line | None:
    match event:
        case e.Adjusted():
            changes = [
                f"{signed(amount)} to {_ADJUSTED.get(key, key.title())}" for key, amount in event.changes.items()
            ]
            why = f": {isolated(event.why)}" if event.why else ""
            return Line(f"{names[event.actor]} {'adjusts' if changes else 'notes'}{why}", listed(changes))
        case e.Paid():
            paid = [f"{event.points} {fight.find(event.actor).pool_name}"] * bool(event.points)
            paid += [counted(event.shots, "shot")] * bool(event.shots)
            return Line(f"{names[event.actor]} pays {listed(paid)}{f': {isolated(event.why)}' if event.why else ''}")
        case e.Checked():
            text = (
                f"{names[event.actor]} {'makes' if event.passed else 'fails'} the {isolated(event.skill[0][0])} check"
            )
            roller = fight.find(event.actor)
            return contest(text, "stop" if event.passed else "miss", roller, event.skill, event.roll, event.difficulty)
        case e.CheckAsked():
            asked = listed([names[id_] for id_ in event.targets])
            return Line(f"A check of {isolated(event.skill)} for {asked}", f"Difficulty {event.difficulty}")
        case e.Waived():
            return Line(_WAIVED[event.what])
        case e.ReloadChecked():
            dry = event.die < total(event.reload)
            text = f"{names[event.actor]}'s {isolated(event.weapon)} {'runs dry' if dry else 'is still loaded'}"
            return Line(
                text, f"Die {event.die} {'<' if dry else '≥'} {summed(event.reload)}", "miss" if dry else "note"
            )
        case e.Reloaded():
            return Line(f"{names[event.actor]} reloads {isolated(event.weapon)}")
    return None
