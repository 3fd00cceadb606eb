"""Rolls that the Keeper asks for: checks, and Sanity. Everybody is asked at once."""

from collections.abc import Callable
from functools import partial

from hotfoot.core.play import Option, Play, Question
from hotfoot.core.refusal import BadInput, Refusal, quoted, suggest
from hotfoot.core.seat import Seat
from hotfoot.core.words import percent
from hotfoot.games.cthulhu.checks import Check, make_check, roll_check
from hotfoot.games.cthulhu.commands import AskCheck, Asking, AskSanity, NewDay
from hotfoot.games.cthulhu.dice import dice_of
from hotfoot.games.cthulhu.events import DayBegan, Maddened, RollAsked, Shaken
from hotfoot.games.cthulhu.fighter import Fighter
from hotfoot.games.cthulhu.numbers import MAX_SCORE, sanity_dice
from hotfoot.games.cthulhu.scene import Scene, find
from hotfoot.games.cthulhu.tables import BASE_SKILLS, BASES_WHEN_ASKED, BOUT, SHARE_OF_A_DAY, SHOCK
from hotfoot.games.cthulhu.wounds import roll_for

Rolls = list[tuple[Fighter, Check]]


def _number(who: Fighter, skill: str, fallback: int | None = None) -> int:
    for number in (who.own(skill), fallback, who.usual(skill), BASES_WHEN_ASKED.get(skill)):
        if number is not None:
            return number
    others = suggest(skill, [*who.skills, *BASE_SKILLS, *BASES_WHEN_ASKED, "DEX", "Dodge"])
    raise Refusal("unknown_skill", f"{who} has no number for {quoted(skill)}. Give a target. {others}")


def _sanity_of(who: Fighter) -> int:
    """Sanity starts at POW."""
    san = who.own("Sanity") if who.own("Sanity") is not None else who.own("POW")
    if san is None:
        raise Refusal("no_sanity", f"{who}'s sheet has no SAN. The Keeper can correct that.")
    return san


def rolls_asked(scene: Scene[Fighter], command: AskCheck | AskSanity, seat: Seat) -> Rolls:
    """Who rolls what, with the Keeper's own people first."""
    seat.must_run_the_game("ask for a roll")
    asked = sorted((find(scene, id_, seat) for id_ in dict.fromkeys(command.actor_ids)), key=lambda who: who.player)
    for who in asked:
        if who.dead or (who.unconscious and isinstance(command, AskSanity)):
            raise Refusal("unconscious", f"{who} is down, and cannot roll that.")
    if isinstance(command, AskSanity):
        return [(who, Check("Sanity", _sanity_of(who))) for who in asked]
    if command.skill == "Sanity":
        raise BadInput("bad_value", "Sanity has a roll of its own, which takes what it can lose.", ("skill",))
    if command.target is not None and any(who.player for who in asked):
        seat.must_be_gm("give a player's character a number to roll against")
    dice = command.difficulty, command.bonus, command.penalty
    return [(who, Check(command.skill, _number(who, command.skill, command.target), *dice)) for who in asked]


def _roll_together(
    rolls: Rolls, command: Asking, stake: str, roll: Callable[[Fighter, Check], object], play: Play
) -> None:
    def take_part(who: Fighter, check: Check) -> None:
        if who.player and command.ask_players and not who.real_dice:  # real dice bring their own question
            option = Option("roll", f"Roll: {percent(check.chance)} to pass")
            text = f"{who}: the Keeper asks for {check}{stake}."
            play.choose(Question(f"asked:{who.actor_id}", who.actor_id, text, options=[option]))
        roll(who, check)

    play.together(partial(take_part, who, check) for who, check in rolls)


def ask_check(scene: Scene[Fighter], command: AskCheck, play: Play) -> None:
    rolls = rolls_asked(scene, command, play.seat)
    play.emit(RollAsked([who.actor_id for who, _ in rolls], command.skill, command.difficulty))
    _roll_together(rolls, command, "", partial(make_check, play=play), play)


def _face_horror(who: Fighter, check: Check, loss: str, stake: str, play: Play) -> None:
    checked = roll_check(who, check, play, stake)
    dice = sanity_dice(loss)[not checked.passed]
    rolled = dice.highest if checked.outcome == "fumble" or not dice.dice else roll_for(who, dice, "sanity", play)
    lost, at_dawn = min(rolled, check.target), check.target + who.san_lost_today
    who.san, who.san_lost_today = check.target - lost, min(who.san_lost_today + lost, MAX_SCORE)
    play.emit(shaken := Shaken(who.actor_id, lost, who.san))
    if lost and who.san == 0:
        who.insane, shaken.insanity = True, "permanent"
        return
    if lost and not who.insane and who.san_lost_today * SHARE_OF_A_DAY >= at_dawn:
        who.insane, shaken.insanity = True, "indefinite"
    shock = f", having lost {lost} Sanity. A success brings madness"
    if lost >= SHOCK and roll_check(who, Check("INT", _number(who, "INT")), play, shock).passed:
        who.bout = roll_for(who, dice_of(BOUT), "bout", play)
        play.emit(Maddened(who.actor_id, who.bout))


def ask_sanity(scene: Scene[Fighter], command: AskSanity, play: Play) -> None:
    rolls, stake = rolls_asked(scene, command, play.seat), f", with {command.loss} at stake"
    play.emit(RollAsked([who.actor_id for who, _ in rolls], "Sanity", "regular", command.loss))
    _roll_together(rolls, command, stake, partial(_face_horror, loss=command.loss, stake=stake, play=play), play)


def new_day(scene: Scene[Fighter], command: NewDay, play: Play) -> None:
    play.seat.must_run_the_game("begin a day")
    for who in scene.participants.values():
        who.san_lost_today = 0
    play.emit(DayBegan())
