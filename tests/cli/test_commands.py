import json
import os
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.cli.processes import HOTFOOT

RUN = '{"type": "cheese_it", "actor": "mei"}'
STOP = '{"type": "prevent_escape", "actor": "razor", "runner": "mei", "swerve": 2}'


def test_new_gives_the_view_and_the_seats(hotfoot):
    created = hotfoot("new", "fight.yaml", "--json").json
    assert set(created.pop("seats")) == {"gm", "ai", "spectator", "mei"}
    assert created.pop("campaign") == created["id"]
    assert hotfoot("show", created["id"], "--json").json == created
    assert [row["id"] for row in hotfoot("list", "--json").json["encounters"]] == [created["id"]]
    assert "Dockside" in hotfoot("list").out


def test_an_escape_in_words(hotfoot, fight):
    assert "[bold]Mei[/x] 梅 is ESCAPING. Razor can try to stop them." in hotfoot("do", fight, RUN, "--as", "mei").out
    assert "Speed 7 + Swerve 2 [typed] = 9 ≥ Speed 7" in hotfoot("do", fight, STOP).out
    assert "ESCAPING" in hotfoot("undo", fight).out
    (stopped,) = [line for line in hotfoot("log", fight).out.splitlines() if "Razor stops" in line]
    assert stopped.endswith("[undone]")


def test_a_printed_command_runs(hotfoot, fight):
    (line,) = [line for line in hotfoot("show", fight).out.splitlines() if "Cheese It" in line]
    assert hotfoot("do", fight, line.split("'")[1], "--json").json["escapes"][0]["runner"] == "mei"


@pytest.mark.parametrize("seat", ["mei", "spectator"])
def test_as_narrows_the_view(hotfoot, fight, seat):
    assert "Uncle Lo" in hotfoot("show", fight).out
    shown = hotfoot("show", fight, "--as", seat).out
    assert "Razor" in shown
    assert "Uncle Lo" not in shown


def test_a_prompt_is_shown(hotfoot, fight):
    for actor in ("mei", "razor"):
        hotfoot("do", fight, json.dumps({"type": "correct", "actor": actor, "shot": 0}))
    hotfoot("do", fight, '{"type": "next_sequence", "ask_players": true}')
    prompt = hotfoot("show", fight, "--json").json["prompt"]
    assert f"(prompt {prompt['id']})\n  {prompt['text']}" in hotfoot("show", fight).out


def test_a_repeated_request_acts_once(hotfoot, fight):
    first, second = (hotfoot("do", fight, RUN, "--request-id", "tap", "--json").json for _ in range(2))
    assert first == second
    assert hotfoot("show", fight, "--json").json["seq"] == first["seq"] == 2


def test_an_export_verifies_until_it_is_altered(hotfoot, fight):
    hotfoot("do", fight, RUN)
    assert hotfoot("verify", fight, "--json").json["ok"]
    hotfoot("export", fight, "-o", "saved.json")
    document = json.loads(Path("saved.json").read_text())
    assert document == hotfoot("export", fight).json
    assert hotfoot("verify", "saved.json").status == 0
    document["steps"][1]["state"]["combatants"][0]["shot"] += 1
    Path("saved.json").write_text(json.dumps(document), encoding="utf-16")
    altered = hotfoot("verify", "saved.json")
    assert altered.status == 1
    assert "Step 2" in altered.out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["shw"], "usage"),
        (["show"], "usage"),
        (["serve", "--port", "70000"], "usage"),
        (["show", "nothing"], "unknown_encounter"),
        (["show", "ID", "--as", "razor"], "unknown_seat"),
        (["do", "ID", "{type"], "bad_json"),
        (["do", "ID", "[" * 50_000], "bad_json"),
        (["do", "ID", " " * 70_000], "file_too_large"),
        (["do", "ID", '{"type": "chese_it"}'], "unknown_type"),
        (["do", "ID", RUN, "--expected-seq", "9"], "stale"),
        (["do", "ID", RUN, "--request-id", "\udcff"], "bad_value"),
        (["export", "ID", "--as", "mei"], "gm_only"),
        (["export", "ID", "-o", "no/such/folder"], "unwritable_file"),
        (["new", "absent.yaml"], "unknown_file"),
        (["new", "."], "unreadable_file"),
        (["verify", "fight.yaml"], "bad_json"),
        (["verify", "absent.json"], "unknown_file"),
    ],
)
def test_a_refusal_is_a_sentence_or_an_object_and_changes_nothing(hotfoot, fight, arguments, code):
    arguments = [fight if word == "ID" else word for word in arguments]
    before = hotfoot("list", "--json")
    words, data = hotfoot(*arguments), hotfoot(*arguments, "--json")
    assert (words.status, words.out, data.status, data.err) == (1, "", 1, "")
    assert data.json == {"error": {"code": code, "message": words.err.strip()}}
    assert hotfoot("list", "--json") == before


def test_a_file_name_cannot_drive_the_terminal(hotfoot):
    assert r"\x1b[2J.yaml" in hotfoot("new", "\x1b[2J.yaml").err


def test_version(hotfoot):
    assert hotfoot("--version").out == f"hotfoot {version('hotfoot')}\n"


def test_a_piped_command_on_an_ascii_console(hotfoot, fight):
    hotfoot("do", fight, RUN)
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = subprocess.check_output([*HOTFOOT, "do", fight, "-"], input=STOP.encode("utf-16"), env=ascii_only)
    assert b"= 9 >= Speed 7" in shown


def test_the_board_names_the_other_side_first_to_stop_a_runner(hotfoot, fight):
    thugs = {"name": "Thugs", "type": "mook", "shot": 13}
    for command in ({"type": "add", "combatant": thugs}, {"type": "correct", "actor": "razor", "shot": 14}):
        hotfoot("do", fight, json.dumps(command))
    hotfoot("do", fight, '{"type": "cheese_it", "actor": "razor"}')
    assert "梅 or Thugs can try" in hotfoot("show", fight).out
