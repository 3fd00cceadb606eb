"""Everybody has a colour and an emblem of their own, and keeps them."""

from hotfoot.web.table.people import EMBLEMS, styles
from tests.web.test_old_browsers import SOURCE

PLAYERS = tuple(f"hero-{n}" for n in range(8))
OTHERS = tuple(f"cultist-{n}" for n in range(40))


def test_eight_players_differ_in_both_and_nobody_is_anothers_twin():
    chosen = styles(PLAYERS, OTHERS)
    assert [len({chosen[id_][part] for id_ in PLAYERS}) for part in (0, 1)] == [8, 8]
    assert len(set(chosen.values())) == 48


def test_a_new_foe_changes_nobodys_and_a_party_keeps_theirs_among_other_foes():
    before = styles(PLAYERS, OTHERS[:9])
    assert before.items() <= styles(PLAYERS, OTHERS).items()
    assert [before[id_] for id_ in PLAYERS] == [styles(PLAYERS, ("wren",))[id_] for id_ in PLAYERS]


def test_every_emblem_is_drawn():
    drawn = (SOURCE / "web/templates/table/emblems.html").read_text("utf-8")
    assert [name for names in EMBLEMS.values() for name in names if f'id="e-{name}"' not in drawn] == []
