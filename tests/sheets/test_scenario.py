import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hotfoot.core.refusal import Refusal
from hotfoot.games import game_of
from hotfoot.sheets.scenario import MAX_BYTES, opening
from hotfoot.table.importing import start

CLEAN = """\
kind: fight
name: Café Brawl
combatants:
  - id: mei
    type: pc
    speed: 7
  - {name: Lo, type: uber_boss, hidden: true}
"""
EXPECTED = {
    "kind": "fight",
    "name": "Café Brawl",
    "combatants": [{"id": "mei", "type": "pc", "speed": 7}, {"name": "Lo", "type": "uber_boss", "hidden": True}],
}


def opened(source):
    source = source.encode() if isinstance(source, str) else source
    return opening(source, "my.yaml", lambda kind: game_of(kind).scenario)


def read(source):
    with opened(source) as scenario:
        return scenario


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \t\n"])
def test_any_editor_can_save_it(encoding, ending):
    assert read(CLEAN.replace("\n", ending).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("kind: fight", "---\nKind : Fight"),
        ("combatants", "COMBATANTS"),
        ("pc", "PC"),
        ("uber_boss", "Uber-Boss"),
        ("uber_boss", "Über Boss"),
        ("7", '" 7"'),
        ("7", "7.0"),
        ("7", "07"),
        ("true", "Yes"),
        ("speed: 7", "speed: 7\n    shot:\n    name: null\n    wounds: ~\n    fortune: ''"),
        (" ", "\xa0"),
        ("fight", "ｆｉｇｈｔ"),
        (CLEAN, f"```yaml\n{CLEAN}```\n"),
    ],
)
def test_other_spellings_read_alike(clean, typed):
    assert read(CLEAN.replace(clean, typed)) == EXPECTED


@pytest.mark.parametrize("name", ["No", "007", "1.50", "true", "2024-01-02", "Null", "PC"])
def test_a_name_stays_text(name):
    assert read(CLEAN.replace("Lo,", f"{name},"))["combatants"][1]["name"] == name


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.text(
        st.characters(exclude_categories=("Cc", "Cs", "Cn", "Zl", "Zp"), exclude_characters="\xa0"), min_size=1
    ).filter(str.strip),
    st.sampled_from([{}, {"indent": "\t"}, {"separators": (",", ":")}, {"ensure_ascii": False}]),
)
def test_json_reads_as_it_does_elsewhere(name, style):
    scenario = EXPECTED | {"name": name.strip() + "\U0001f409"}
    assert read(json.dumps(scenario, **style)) == scenario


def test_own_keys_win_over_merged_ones():
    text = "kind: fight\ncombatants:\n- &a {name: A, type: mook, count: 3}\n- {Name: B, <<: *a}"
    assert read(text)["combatants"][1] == {"name": "B", "type": "mook", "count": 3}


@pytest.mark.parametrize(
    ("clean", "typed", "said"),
    [
        ("speed", "sped", "line 6: combatants[0]: unknown key 'sped'. Did you mean 'speed'?"),
        ("speed: 7", "sped:", "line 6: combatants[0]: unknown key 'sped'"),
        ("7", "fast", "line 6: combatants[0].speed: must be a whole number, not 'fast'"),
        ("7", "7.5", "line 6: combatants[0].speed: must be a whole number"),
        ("7", "yes", "line 6: combatants[0].speed: must be a whole number"),
        ("7", "9" * 5000, "line 6: combatants[0].speed: must be a whole number"),
        ("uber_boss", "uber_bos", "line 7: combatants[1].type: 'uber_bos' is not known. Did you mean 'uber_boss'?"),
        ("name: Lo", "id: Mei", "line 7: combatants[1].id: the id 'Mei' is repeated"),
        ("speed: 7", "speed: 7\n    Speed: 8", "line 7: combatants[0]: the key 'speed' is repeated from line 6"),
        ("    type: pc\n", "", "line 4: combatants[0]: 'type' is missing"),
        ("kind: fight", "# Mine\n\nkind: fihgt", "line 3: kind: 'fihgt' is not known. Did you mean 'fight'?"),
        ("kind: fight", "", "'kind' is missing"),
        ("    speed", "\tspeed", "line 6: YAML does not allow a tab"),
        ("Café Brawl", "Act 1: Brawl", "line 2: this is not valid YAML"),
        ("Café", "Caf\x1b", "line 2: remove the control character U+001B"),
        ("Café Brawl", "!!python/name:os.getcwd", "line 2: the tag"),
        ("Café Brawl", "&a [*a]", "line 2: no anchor 'a'"),
        ("Café Brawl", r'"\UFFFFFFFF"', "escape"),
        ("true}", "true}\n---\nkind: fight", "line 9: a second document"),
        (CLEAN, "# nothing", "is empty"),
        (CLEAN, "- mei", "line 1: a scenario is a set of keys"),
        (CLEAN, "PK\3\4\0\0", "not a text file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_mistake_is_placed_and_creates_nothing(table, clean, typed, said):
    with pytest.raises(Refusal) as refused, opened(CLEAN.replace(clean, typed)) as scenario:
        table.create(scenario)
    assert refused.value.message.startswith("my.yaml")
    assert said in refused.value.message
    assert table.listing() == []


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * (MAX_BYTES + 1), "256 KiB"),
        ("[" * 100, "20 levels"),
        ("a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30)), "20 levels"),
        ("a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)), "20,000 keys"),
        ("- &a x\n" + "- *a\n" * 1001, "1,000 aliases"),
    ],
    ids=["size", "nesting", "nesting by alias", "expansion", "aliases"],
)
def test_limits(text, limit):
    with pytest.raises(Refusal, match=limit):
        read(text)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("[]{}:,-?&*!|>'\"%#<\\\n\t a1", max_size=6))
def test_a_slip_of_the_keyboard_is_read_or_refused(place, cut, slip):
    try:
        with opened(CLEAN[:place] + slip + CLEAN[place + cut :]) as scenario:
            outcome = game_of("fight").scenario.read(scenario).kind
    except Refusal as refusal:
        outcome = refusal.message
    assert outcome == "fight" or outcome.startswith("my.yaml")


@pytest.mark.parametrize(("typed", "read"), [("x", "x"), ("X", "x"), ("-x", "-x"), ("–X", "-x"), ("−2", -2)])
def test_a_schticks_minus_x_is_not_read_as_x(table, typed, read):
    schtick = (
        f"{{Name: Wild, Use: Option, do: [{{change: Cost:Attack, add: {typed}}}, {{change: damage, times: 1.5}}]}}"
    )
    text = f"kind: fight\ncombatants:\n  - {{id: mei, type: pc, schticks: [{schtick}]}}\n"
    [written] = start(table, text.encode(), "wild.yaml").state.find("mei").schticks.written
    assert written["do"] == [{"change": "cost:attack", "add": read}, {"change": "damage", "times": 1.5}]
