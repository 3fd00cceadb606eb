import pytest

from hotfoot.core.refusal import Refusal
from hotfoot.files.tree import parse


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("kind:fight\n\ncombatants: []", "line 1: put a space after 'kind:'."),
        ("kind: fight\nname:Docks\ncombatants: []", "line 2: put a space after 'name:'."),
        ("combatants:\n- id: a\n  speed:7", "line 3: put a space after 'speed:'."),
        ("combatants:\n- {id:a, type: pc}", "line 2: put a space after 'id:'."),
        ('{\n// my fight\n"kind": "fight"}', "line 2: start a comment with '#'"),
        ('{"kind": "fight", /* mine */\n"name": "a"}', "line 1: start a comment with '#'"),
        ('name: "a // b"\nkind: a: b', "line 2: this is not valid YAML"),
    ],
)
def test_a_common_slip_is_named_on_its_own_line(text, said):
    with pytest.raises(Refusal) as refusal:
        parse(text, "f")
    assert refusal.value.message.startswith(f"f, {said}")


def test_a_name_may_hold_a_colon_or_slashes():
    assert [value.text for _, value in parse("name: Act:2 // Docks", "f").pairs] == ["Act:2 // Docks"]
