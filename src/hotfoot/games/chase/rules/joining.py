"""Joining a chase, and changing between foot and vehicle."""

from hotfoot.core.play import Play
from hotfoot.core.refusal import BadInput, Refusal, TooLarge, quoted
from hotfoot.core.seat import SPECTATOR, Seat
from hotfoot.core.shapes import NewId, Shape
from hotfoot.core.words import counted
from hotfoot.games.chase.commands import AddParticipant, AddPassenger, ChangeMode
from hotfoot.games.chase.events import ModeChanged
from hotfoot.games.chase.participant import Participant
from hotfoot.games.chase.rules.fog import out_of_sight
from hotfoot.games.chase.rules.outcome import escape_if_there, fall_if_down, strand
from hotfoot.games.chase.rules.speed import roll_speed
from hotfoot.games.chase.rules.turns import able_to_act, must_afford, must_be_in_chase, must_be_their_turn, take_turn
from hotfoot.games.chase.state import Chase
from hotfoot.games.chase.tables import FOOT_MOV
from hotfoot.games.chase.vehicles import Vehicle, find_vehicle
from hotfoot.games.cthulhu.commands import MAX_PARTICIPANTS
from hotfoot.games.cthulhu.events import Joined
from hotfoot.games.cthulhu.scene import controlled, rolls_real_dice

_SEAT: Shape[dict[str, str]] = Shape(dict[str, NewId])  # under its key, so that a refusal names the field


def _may_join(chase: Chase, command: AddParticipant | AddPassenger, seat: Seat) -> None:
    seat.must_run_the_game("add somebody to the chase")
    if command.actor_id in chase.participants:
        problem = f"{quoted(command.actor_id)} is already in this chase. Give each their own id."
        raise BadInput("repeated_id", problem, ("actor_id",))
    if len(chase.participants) >= MAX_PARTICIPANTS:
        raise TooLarge("too_many", f"A chase holds at most {MAX_PARTICIPANTS} participants.")
    if command.player:
        # Only the Keeper may do this, since the newcomer's numbers would replace those on the roster.
        if chase.established or chase.round:
            seat.must_be_gm("bring a player's character into a chase that has begun")
        _SEAT.read({"actor_id": command.actor_id})


def _admit(chase: Chase, newcomer: Participant, unseen: bool, play: Play) -> None:
    """Somebody who joins where the players cannot see lies in ambush."""
    newcomer.hidden = unseen and not newcomer.player
    newcomer.real_dice = rolls_real_dice(chase.real_dice, newcomer)
    chase.participants[newcomer.actor_id] = newcomer
    play.emit(Joined(newcomer.actor_id))


def _take_the_wheel(driver: Participant, key: str | None, vehicle: Vehicle) -> None:
    driver.is_vehicle, driver.vehicle_key = True, key
    driver.mov_base = driver.mov_adjusted = vehicle.mov
    driver.build = driver.build_max = vehicle.build
    driver.armor = vehicle.armor
    driver.passengers = None if vehicle.room_in_back else vehicle.passengers


def _vehicle_of(chase: Chase, command: AddParticipant) -> tuple[str | None, Vehicle]:
    """Makes a vehicle from the numbers in the command, taking the rest from Table V."""
    if command.build is not None and command.build < 0:
        raise BadInput("bad_value", f"a vehicle's Build cannot be {command.build}.", ("build",))
    key, usual = None, Vehicle(mov=1, build=0, room_in_back=command.passengers is None)
    if command.vehicle_key:
        key, usual = find_vehicle(command.vehicle_key, chase.options.vehicles)
    return key, Vehicle(
        mov=command.mov or usual.mov,
        build=usual.build if command.build is None else command.build,
        armor=command.armor if isinstance(command.armor, int) else usual.armor,  # dice are the driver's own
        passengers=usual.passengers if command.passengers is None else command.passengers,
        room_in_back=usual.room_in_back,
    )


def add_participant(chase: Chase, command: AddParticipant, play: Play) -> Participant:
    _may_join(chase, command, play.seat)
    if command.mov is None and not command.vehicle_key:
        raise BadInput("missing_key", "'mov' is missing. Give it, or a vehicle_key.")
    position = command.current_position
    if position is None:
        position = min([p.position for p in chase.running(command.side)], default=0) if chase.location_chain else 0
    elif chase.location_chain:
        chase.location(position)
    newcomer = Participant(**command.fighter(), side=command.side, player=command.player, position=position)
    if command.is_vehicle or command.vehicle_key:
        newcomer.foot_mov, newcomer.foot_build = command.foot_mov or FOOT_MOV, command.foot_build
        _take_the_wheel(newcomer, *_vehicle_of(chase, command))
    else:
        newcomer.mov_base = newcomer.mov_adjusted = newcomer.foot_mov = command.mov or FOOT_MOV
    _admit(chase, newcomer, out_of_sight(chase, newcomer, SPECTATOR), play)
    if chase.established or chase.round:
        roll_speed(newcomer, play)
        fall_if_down(chase, newcomer, play)
    if chase.round:
        escape_if_there(chase, newcomer, play)
    return newcomer


def _driver_with_room(chase: Chase, vehicle_id: str, seat: Seat) -> Participant:
    driver = chase.find(vehicle_id, seat)
    if not driver.is_vehicle:
        raise Refusal("not_a_vehicle", f"{driver} is not driving, so nobody can ride with them.")
    must_be_in_chase(driver)
    if not driver.able:
        raise Refusal("stranded", f"{driver}'s vehicle is going nowhere.")
    if driver.passengers is not None and sum(p.in_chase for p in chase.riding_with(driver)) >= driver.passengers:
        raise Refusal("vehicle_full", f"{driver}'s vehicle takes only {counted(driver.passengers, 'passenger')}.")
    return driver


def add_passenger(chase: Chase, command: AddPassenger, play: Play) -> Participant:
    _may_join(chase, command, play.seat)
    driver = _driver_with_room(chase, command.vehicle_id, play.seat)
    passenger = Participant(**command.fighter(), side=driver.side, player=command.player, position=driver.position)
    passenger.vehicle_id, passenger.foot_mov = driver.actor_id, command.foot_mov or FOOT_MOV
    _admit(chase, passenger, driver.hidden, play)
    return passenger


def may_change_mode(chase: Chase, command: ChangeMode, seat: Seat) -> tuple[Participant, int]:
    """Returns who changes and what it costs. Somebody who is stranded need not wait for their turn."""
    actor, cost = controlled(chase, command.actor_id, seat), 0
    must_be_in_chase(actor)
    if command.vehicle_key and command.vehicle_id:
        raise BadInput("bad_value", "Give a vehicle_key to drive, or a vehicle_id to ride with, but not both.")
    if command.vehicle_key:
        seat.must_run_the_game("say that there is a vehicle to take")
        find_vehicle(command.vehicle_key, chase.options.vehicles)
    elif command.vehicle_id:
        driver = _driver_with_room(chase, command.vehicle_id, seat)
        if driver is actor or (driver.actor_id == actor.vehicle_id and not actor.stranded):
            raise Refusal("no_change", f"{actor} is in that vehicle already.")
        if driver.side != actor.side or driver.position != actor.position:
            raise Refusal("not_here", f"{actor} can ride only with their own side, at their own location.")
    elif actor.on_foot:
        raise Refusal("no_change", f"{actor} is on foot already.")
    if not actor.stranded:
        able_to_act(chase, actor.actor_id, seat)
        if actor.vehicle_id and actor.free_action_used:
            raise Refusal("already_acted", f"{actor} has acted this round. A passenger acts once.")
        cost = int(actor.vehicle_id is None and chase.round > 0)
        must_afford(chase, actor, cost)
        must_be_their_turn(chase, actor, seat)
    return actor, cost


def change_mode(chase: Chase, command: ChangeMode, play: Play) -> ModeChanged:
    """Gets into or out of a vehicle. This ends the turn, since the remaining actions were earned at another speed."""
    actor, cost = may_change_mode(chase, command, play.seat)
    if not actor.stranded:
        take_turn(chase, actor, play)
    changed = ModeChanged(actor.actor_id, None, command.vehicle_id, cost)
    play.emit(changed)
    strand(chase, chase.riding_with(actor), play)
    if actor.is_vehicle:
        actor.build, actor.armor = actor.foot_build, actor.foot_armor
    actor.is_vehicle = actor.wrecked = actor.stranded = False
    actor.vehicle_key, actor.vehicle_id, actor.passengers = None, command.vehicle_id, None
    actor.movement_actions_remaining = actor.assist_penalty_reduction = actor.build_max = 0
    actor.turn_over = actor.free_action_used = True
    actor.mov_base = actor.mov_adjusted = 0 if command.vehicle_id else actor.foot_mov
    if command.vehicle_key:
        actor.foot_build, actor.foot_armor = actor.build, actor.armor
        _take_the_wheel(actor, *find_vehicle(command.vehicle_key, chase.options.vehicles))
        changed.vehicle_key = actor.vehicle_key
    if command.vehicle_id is None and (chase.established or chase.round):
        roll_speed(actor, play)
    return changed
