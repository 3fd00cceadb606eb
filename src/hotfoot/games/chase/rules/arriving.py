"""Coming back to a chase after being changed somewhere else."""

from hotfoot.core.play import Play
from hotfoot.core.shapes import Json
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.outcome import end_if_over, fall_if_down
from hotfoot.games.chase.state import Chase
from hotfoot.games.cthulhu.fighter import Weapon


def arrive(chase: Chase, who: Participant, changed: Json, play: Play) -> None:
    """`changed` has the keys of a person's sheet. Somebody who was healed wakes up, but one who was caught stays so."""
    fields = {"mov": "foot_mov"} | ({"build": "foot_build", "armor": "foot_armor"} if who.is_vehicle else {})
    for key, value in changed.items():
        setattr(who, fields.get(key, key), [Weapon(**weapon) for weapon in value] if key == "weapons" else value)
    if "mov" in changed and who.on_foot:  # their speed roll still counts
        who.mov_adjusted = max(who.mov_adjusted + who.foot_mov - who.mov_base, 0)
        who.mov_base = who.foot_mov
    if "hp" in changed or "dead" in changed:
        who.unconscious = who.hp == 0 or who.dead
        who.dying = who.hp == 0 and who.major_wound and not who.dead
    if chase.outcome is None:
        fall_if_down(chase, who, play)
        end_if_over(chase, play)
