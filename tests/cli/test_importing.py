"""In and out: characters, exports and recaps."""

import json
from pathlib import Path

import pytest

from hotfoot.core.seat import GM
from tests.table.story import END, SOL, UNDO, answer, play_story

HERO = {"name": "Kit", "user": {"email": "kit@example.com"}, "action_values": {"Type": "PC", "Defense": "15"}}


@pytest.fixture
def exported(hotfoot, table):
    hotfoot("export", play_story(table), "-o", "yard.json")
    return json.loads(Path("yard.json").read_text("utf-8"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_live_export_comes_back_whole_and_plays_on_under_a_new_secret(hotfoot, table, exported, encoding):
    Path("yard.json").write_text(json.dumps(exported, indent=1), encoding, newline="\r\n")
    copy = hotfoot("import", "yard.json", "--json").json
    original = table.head("yard").view(GM)
    assert (copy["combatants"], copy["prompt"]) == (original["combatants"], original["prompt"])
    assert copy["dice"]["fingerprint"] != original["dice"]["fingerprint"]
    assert copy["seats"]["mei"] != table.store.seats("yard")["mei"]
    assert table.log(copy["id"], GM)[:-1] == table.log("yard", GM)

    assert table.do(copy["id"], SOL, answer("p11", 2)).view(SOL)["sequence"] == 2
    assert table.do(copy["id"], GM, UNDO).view(SOL)["sequence"] == 1
    table.do(copy["id"], GM, END)
    verdict = hotfoot("verify", copy["id"], "--json").json
    assert verdict["ok"]
    assert "before an import" in verdict["unchecked"][0]


def test_an_ended_export_comes_back_step_for_step(hotfoot, table):
    table.do(play_story(table), GM, END)
    hotfoot("export", "yard", "-o", "yard.json")
    copy = hotfoot("import", "yard.json", "--json").json["id"]
    assert hotfoot("export", copy).json["steps"] == hotfoot("export", "yard").json["steps"]


def repeat_a_request(document):
    document["steps"][3]["request_id"] = document["steps"][2]["request_id"] = "twice"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda document: document["steps"].pop(3),
        lambda document: document["steps"][-1]["state"].update(sequence=9),
        lambda document: document["steps"][-1].update(rules=99, state={}),
        lambda document: document["steps"][-1].update(rules=99, events=[{"type": "nonsense"}]),
        repeat_a_request,
    ],
)
def test_an_altered_export_is_refused_whole(hotfoot, table, exported, spoil):
    spoil(exported)
    Path("yard.json").write_text(json.dumps(exported))
    assert hotfoot("import", "yard.json", "--json").json["error"]["code"] == "bad_export"
    assert (len(table.listing()), len(table.campaigns.all())) == (1, 1)


def test_an_export_that_was_cut_short_is_named_as_one(hotfoot, exported):
    Path("yard.json").write_text(json.dumps(exported)[:900])
    assert "cut short" in hotfoot("import", "yard.json").err


def test_a_dry_run_saves_nothing(hotfoot, table, exported):
    Path("kit.json").write_text(json.dumps(HERO))
    shown = hotfoot("import", "kit.json", "--dry-run", "--json").json
    assert [(sheet["name"], sheet["defense"]) for sheet in shown["characters"]] == [("Kit", 15)]
    assert "example.com" not in json.dumps(shown)
    assert "Nothing was saved" in hotfoot("import", "yard.json", "--dry-run").out
    assert (len(table.listing()), len(table.campaigns.all())) == (1, 1)


def test_an_imported_character_fights_by_id(hotfoot):
    Path("kit.json").write_text(json.dumps(HERO))
    campaign = hotfoot("import", "kit.json", "--json").json["campaign"]
    assert "on the roster already" in hotfoot("import", "kit.json", "--campaign", campaign, "--dry-run").out
    Path("next.yaml").write_text("kind: fight\ncombatants: [{id: kit}, {name: Thugs, type: mook}]")
    fight = hotfoot("new", "next.yaml", "--campaign", campaign, "--json").json
    assert [(c["name"], c["defense"]) for c in fight["combatants"] if c["id"] == "kit"] == [("Kit", 15)]


def test_a_recap_tells_what_stands_as_that_seat_saw_it(hotfoot, fight):
    hotfoot("do", fight, '{"type": "reveal", "actor": "lo"}')
    hotfoot("undo", fight)
    hotfoot("do", fight, '{"type": "cheese_it", "actor": "mei"}')
    hotfoot("export", fight, "--format", "markdown", "--as", "mei", "-o", "recap.md")
    recap = Path("recap.md").read_text("utf-8")
    assert recap.startswith("# Dockside\n")
    assert "\n## Sequence 1" in recap
    assert r"\[bold\]Mei\[/x\] 梅: wounds 0" in recap
    assert "Uncle Lo" not in recap
    assert hotfoot("export", fight, "--format", "markdown", "--as", "mei").out == recap


def test_a_recap_has_one_bullet_for_each_action_under_its_sequence(hotfoot, fight):
    hotfoot("do", fight, '{"type": "reveal", "actor": "lo"}')
    hotfoot("do", fight, '{"type": "attack", "actor": "mei", "targets": ["lo"], "swerve": 9}')
    recap = hotfoot("export", fight, "--format", "markdown").out
    assert [line for line in recap.splitlines() if line.startswith("##")] == ["## Sequence 1 begins", "## The party"]
    assert "\n- **Uncle Lo joins the fight**\n" in recap
    assert "\n  - Uncle Lo takes " in recap
    assert "spends" not in recap


def test_a_file_that_is_not_unicode_keeps_its_names_and_gets_a_warning(hotfoot):
    Path("gbk.yaml").write_text("kind: fight\nname: 码头混战\ncombatants: [{name: 沈雀, type: pc}]", "gbk")
    started = hotfoot("new", "gbk.yaml", "--json")
    assert started.json["combatants"][0]["name"] == "沈雀"
    assert "GB18030" in started.json["warnings"][0]
    assert "GB18030" in started.err

    Path("cafe.yaml").write_text("kind: fight\nname: Café\ncombatants: [{name: Zoë, type: pc}]", "utf-8")
    document = hotfoot("export", hotfoot("new", "cafe.yaml", "--json").json["id"]).json
    Path("cafe.json").write_text(json.dumps(document, ensure_ascii=False), "cp1252")
    verified, imported = hotfoot("verify", "cafe.json"), hotfoot("import", "cafe.json", "--json")
    assert (verified.status, imported.json["name"]) == (0, "Café")
    assert "Windows-1252" in verified.err
    assert "Windows-1252" in imported.json["warnings"][0]

    Path("zoe.json").write_text(json.dumps(HERO | {"name": "Zoë"}, ensure_ascii=False), "cp1252")
    enrolled = hotfoot("import", "zoe.json", "--json").json
    assert enrolled["characters"][0]["name"] == "Zoë"
    assert "Windows-1252" in enrolled["warnings"][0]
