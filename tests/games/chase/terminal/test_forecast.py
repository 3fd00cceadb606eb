import sys
from pathlib import Path

import pytest

from hotfoot.chase import ChaseSession
from hotfoot.games import file_of
from hotfoot.games.chase.terminal import forecast as forecasting

ERASE_LINE = "\x1b[2K"
SAMPLE = file_of("chase", "samples", "car-chase.yaml").read_text("utf-8")


@pytest.fixture
def sample(hotfoot):
    Path("cars.yaml").write_text(SAMPLE.replace("\n", "\r\n"), encoding="utf-16", newline="")
    return "cars.yaml"


def test_a_scenario_in_words_and_in_json(hotfoot, sample):
    words, result = hotfoot("forecast", sample, "--runs", "50"), hotfoot("forecast", sample, "--runs", "50", "--json")
    assert (words.status, words.err, result.json["runs"]) == (0, "", 50)
    assert f"{result.json['wreck']['chance']:.0%} ±" in next(
        row for row in words.out.split("\n") if "have a wreck" in row
    )
    assert all(who["name"] in words.out for who in result.json["participants"])
    assert hotfoot("forecast", sample, "--runs", "50", "--seed", "2", "--json").json["chart"] != result.json["chart"]


def test_an_encounter_keeps_its_dice(hotfoot, sample, table):
    id_ = hotfoot("new", sample, "--json").json["id"]
    before = table.store.head(id_)
    assert hotfoot("forecast", id_, "--runs", "20", "--json").json["runs"] == 20
    assert table.store.head(id_) == before


def test_a_saved_chase_or_its_folder(hotfoot):
    session = ChaseSession("lane")
    session.add_participant("ada", "quarry", 8)
    session.add_participant("bo", "pursuer", 8)
    session.cut_to_the_chase(location_count=5)
    saved = session.save("campaign")
    before = saved.read_bytes()
    for path in (str(saved), "campaign"):
        result = hotfoot("forecast", path, "--runs", "9", "--json").json
        assert (result["escaped"]["chance"], result["rounds"]["mean"]) == (1, 2)
    assert saved.read_bytes() == before


def test_a_long_run_shows_a_progress_bar_at_a_terminal(hotfoot, sample, monkeypatch):
    monkeypatch.setattr(forecasting, "QUIET_SECONDS", 0)
    assert hotfoot("forecast", sample, "--runs", "5").err == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ran = hotfoot("forecast", sample, "--runs", "5", "--json")
    assert " 1 of 5" in ran.err
    assert (ran.err.endswith(ERASE_LINE), ran.json["runs"]) == (True, 5)


def test_refusals(hotfoot, sample, fight):
    asked = [("fight.yaml",), (fight,), ("nowhere.yaml",), (sample, "--runs", "0")]
    codes = [hotfoot("forecast", *arguments, "--json").json["error"]["code"] for arguments in asked]
    assert codes == ["not_a_chase", "not_a_chase", "unknown_file", "bad_value"]
