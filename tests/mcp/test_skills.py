"""The Agent Skills, as files and as prompts."""

import json
import re

import pytest
from jsonschema import validate
from ruamel.yaml import YAML

from hotfoot.cli import run
from hotfoot.games import PACKAGES
from hotfoot.mcp.skills import skill_of
from tests.mcp.host import after


def examples(game):
    blocks = re.findall(r"^```\n(.*?)^```$", skill_of(game).body, re.DOTALL | re.MULTILINE)
    assert len(blocks) == skill_of(game).body.count("```") / 2 >= 3
    return [line.split(" ", 1) for block in blocks for line in block.splitlines()]


def pass_the_turn(host, reply):
    commands = [move["command"] for move in reply["moves"]]
    idle = ("answer", "wait", "end_turn", "next_sequence", "begin_round", "run_anyway")
    return host.act(reply, next(command for command in commands if command["type"] in idle))


@pytest.mark.parametrize("game", PACKAGES)
def test_every_example_runs(host, game):
    """Where an example must wait for its turn, or for the end, play goes on until then."""
    schemas = {tool.name: tool.input_schema for tool in host.ask("list_tools").tools}
    table = {}
    for tool, text in examples(game):
        if tool == "rest":
            host.finish_skirmish(turn=2, check={"kind": "save", "subject": "ice", "attribute": "luck", "dc": 10})
        for _ in range(50):
            written = text.replace("ENCOUNTER", json.dumps(table.get("encounter"))).replace(
                "SEQ", str(table.get("seq"))
            )
            validate(json.loads(written), schemas[tool])
            reply = host.attempt(tool, json.loads(written))
            if reply.get("error", {}).get("code") not in ("not_your_turn", "waiting", "chase_over"):
                break
            table = pass_the_turn(host, table)
        if tool == "rest" and "error" in reply:  # the dice are sealed, and now and then they kill
            host("roll_character", request_id="heir")
            reply = host.attempt(tool, json.loads(written))
        assert "error" not in reply, (tool, reply)
        table = reply if "seq" in reply else table
    assert game == "skirmish" or host.refusal("act", **after(table, {"type": "end"}))["code"] == "ended"


def test_the_skills_are_written_as_valid_files_and_offered_as_prompts(host, tmp_path, capsys):
    assert run(["skills", str(tmp_path / "a b"), "--json"]) == 0
    paths = sorted((tmp_path / "a b").glob("*/SKILL.md"))
    assert sorted(json.loads(capsys.readouterr().out)["skills"]) == list(map(str, paths))
    prompts = {prompt.name: prompt for prompt in host.ask("list_prompts").prompts}
    assert len(paths) == len(prompts) == len(PACKAGES)
    for path in paths:
        _, front, body = path.read_text(encoding="utf-8").split("---\n", 2)
        values = YAML(typ="safe").load(front)
        assert values == {"name": path.parent.name, "description": prompts[path.parent.name].description}
        assert re.fullmatch("[a-z]+(-[a-z]+)*", values["name"])
        assert len(values["description"]) <= 1024
        assert ("[meta]" in body, "「」" in body, len(body.splitlines()) < 80) == (True, True, True)
        prompt = host.ask("get_prompt", values["name"], {"request": "at night"}).messages[0].content.text
        assert prompt == f"{body.strip()}\n\nThe player asks: at night"


def test_an_edited_skill_is_not_overwritten_unasked(tmp_path, capsys):
    edited = tmp_path / "hotfoot-chase/SKILL.md"
    edited.parent.mkdir()
    edited.write_text("Mine")
    assert run(["skills", str(tmp_path)]) == 1
    assert (list(tmp_path.glob("*/*")), edited.read_text()) == ([edited], "Mine")
    assert "--force" in capsys.readouterr().err
    assert run(["skills", str(tmp_path), "--force"]) == run(["skills", str(tmp_path)]) == 0
    assert edited.read_text(encoding="utf-8") == skill_of("chase").text
    assert run(["skills", str(edited)]) == 1
    assert "Cannot write" in capsys.readouterr().err
