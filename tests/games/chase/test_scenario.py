import json
import random
import re
from pathlib import Path

import pytest

from hotfoot.chase import ChaseSession
from hotfoot.cli import run
from hotfoot.core.refusal import Refusal
from hotfoot.core.seat import AI, GM
from hotfoot.table.importing import start
from hotfoot.table.log.export import save_file
from tests.games.chase.seated import ADA, HOUND, Seated, move, sample, scenario

ROOT = Path(__file__).parents[3]
CLEAN = """\
kind: chase
name: Café Run
speed_roll: false
participants:
  - {name: Bo, rides_with: ada, weapons: {damage: 1D8, impales: false}}
  - id: ada
    name: Ada Lowe
    side: quarry
    player: true
    vehicle: car_standard
    skills: {Drive Auto: 60}
  - {name: Hound, side: pursuer}
locations:
  - Quay
  - Mews
  - Square
  - label: Bridge
    hazard: {skill: Spot Hidden, difficulty: hard, damage_dice: 1D6}
    barrier: {hp: 5}
  - Gate
"""


def state_of(table, source):
    return start(table, source if isinstance(source, bytes) else source.encode(), "my.yaml").step.state


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_editor_can_save_it(table, encoding):
    assert state_of(table, CLEAN.replace("\n", " \r\n").encode(encoding)) == state_of(table, CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("kind: chase", "Kind : CHASE"),
        ("speed_roll: false", "Speed Roll: No"),
        ("rides_with: ada", "Rides With: ada lowe"),
        ("side: quarry", "SIDE: ' Quarry '\n    con:\n    luck: null"),
        ("player: true", "Player: yes"),
        ("car_standard", "Car Standard"),
        ("car_standard", "Standard car"),
        ("Drive Auto: 60", "drive_auto: '060'"),
        ("Drive Auto: 60", "Drive Auto: 60%"),
        ("Spot Hidden, difficulty: hard, damage_dice: 1D6", "spot hidden, Difficulty: Hard, Damage Dice: d6"),
        ("hp: 5", "HP: thin fence"),
        ("{damage: 1D8, impales: false}", "[{Damage: 1d8, Impales: no}]"),
    ],
)
def test_it_reads_the_same_however_it_is_spelt(table, clean, typed):
    assert clean in CLEAN
    assert state_of(table, CLEAN.replace(clean, typed)) == state_of(table, CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "said"),
    [
        ("car_standard", "car_standrd", "line 10: participants[1].vehicle: There is no vehicle 'car_standrd'. Did"),
        (
            "rides_with: ada",
            "rides_with: hound",
            "line 5: participants[0].rides_with: 'hound' is not the id of a driver",
        ),
        ("rides_with: ada", "rides_with: ada, side: pursuer", "participants[0].side: a passenger is on their driver's"),
        ("rides_with: ada", "rides_with: ada, vehicle: truck", "nobody can both drive and ride"),
        ("Hound, side: pursuer", "Hound", "line 12: participants[2]: 'side' is missing"),
        ("side: pursuer", "side: quarry", "line 4: participants: A chase needs a pursuer"),
        ("name: Hound", "id: ADA", "line 12: participants[2].id: the id 'ADA' is repeated"),
        ("name: Hound", "dex: 50", "line 12: participants[2]: 'name' is missing"),
        ("name: Hound", "name: Hound, hp: 9, hp_max: 8", "participants[2].hp: 9 is above hp_max"),
        ("  - Mews", "  - Escape", "line 13: locations: The quarry starts at location 2"),
        ("difficulty: hard", "difficulty: hrad", "line 18: locations[3].hazard.difficulty: 'hrad' is not known. Did"),
        ("speed_roll: false", "terrain: woods", "Give locations, or a terrain and a length, but not both"),
        (CLEAN[CLEAN.index("locations") :], "terrain: wods", "line 13: terrain: 'wods' is not known. Did you mean"),
        (CLEAN[CLEAN.index("locations") :], "", "'locations' is missing. Give them, or a terrain"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_creates_nothing(table, clean, typed, said):
    with pytest.raises(Refusal) as caught:
        state_of(table, CLEAN.replace(clean, typed))
    assert said in caught.value.message
    assert table.listing() == []


def test_names_and_a_terrain_are_enough(table):
    runners = [{"name": "Ada", "side": "quarry", "skills": {"Jump": 60}}, {"name": "Ada", "side": "pursuer"}]
    view = table.create({"kind": "chase", "participants": runners, "terrain": "rooftops", "length": 11}).view(GM)
    assert (view["round"], len(view["locations"]), view["up"], view["next"]) == (1, 11, "ada", "ada-2")


def test_the_documented_scenario_starts(table):
    pages = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```yaml\n(kind: chase.*?)```", pages, re.S)
    assert len(json.loads(state_of(table, example))["participants"]) == 3


def test_the_export_is_what_the_library_would_have_saved_without_what_was_undone(table):
    chase = Seated(table, scenario(ADA | {"player": False}, HOUND, name="farm"))
    session = ChaseSession("farm", random.SystemRandom())
    session.add_participant("ada", "quarry", 8, 70, name="Ada")
    session.add_participant("hound", "pursuer", 8, 40, name="Hound")
    session.cut_to_the_chase(locations=[{}] * 8)
    session.begin_round()
    for command in (move("ada"), move("hound"), {"type": "begin_round"}):
        chase.do({"type": "correct", "actor_id": "ada", "hp": 1})
        chase.do({"type": "correct", "actor_id": "ada", "hp": 2})
        chase.do({"type": "undo"})
        chase.do({"type": "undo"})
        chase.do(command)
        session.do(command)
    assert save_file(table, chase.id, GM, "chase") == session.snapshot()
    with pytest.raises(Refusal, match="Only a human game master"):
        save_file(table, chase.id, AI, "chase")


def test_a_chase_goes_from_the_table_to_the_library_and_back(table, tmp_path, capsys):
    chase = Seated(table, start(table, sample("car"), "car.yaml"))
    chase.do({"type": "conceal", "sight": 2})
    while chase.play(steps=1)["prompt"] or chase.view()["seq"] < 5:
        pass
    file = tmp_path / "chase.json"
    assert run(["export", chase.id, "--format", "chase", "-o", str(file)]) == 0
    session = ChaseSession.load(file)
    assert session.up == chase.view()["up"]
    saved = session.save(tmp_path)
    saved.write_bytes(saved.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-16"))
    for command in ("new", "import"):
        capsys.readouterr()
        assert run([command, str(saved), "--json"]) == 0
        twin = json.loads(capsys.readouterr().out)
        assert {"vera", "tom", "ida"} <= set(twin["seats"])
        assert save_file(table, twin["id"], GM, "chase") == json.loads(file.read_text(encoding="utf-8"))


def test_a_library_save_seats_its_quarries_and_plays_on(table):
    snapshot = start(table, (ROOT / "tests" / "fixtures" / "chase-1.json").read_bytes(), "chase.json")
    assert "the quarry gets the seats" in snapshot.result(GM)["events"][0]["math"]
    assert "ada" in table.seats(snapshot)
    assert Seated(table, snapshot).play()["outcome"]


def test_a_save_from_before_the_speed_roll_is_guided_to_round_1_and_no_id_takes_the_keepers_seat(table):
    session = ChaseSession("farm")
    session.add_participant("gm", "quarry", 8)
    session.add_participant("the farmer", "pursuer", 8)
    chase = Seated(table, {"kind": "chase", "saved": session.snapshot()})
    assert not chase.who("gm")["player"]
    assert chase.play(steps=3)["round"] == 1


def test_a_damaged_save_is_refused_as_one(table):
    text = (ROOT / "tests" / "fixtures" / "chase-1.json").read_text(encoding="utf-8")
    for damaged, said in ((text[:900], "is cut short"), (text.replace('"outran"', '"outrun"'), "is damaged")):
        with pytest.raises(Refusal, match=f"my.yaml {said}"):
            state_of(table, damaged)
