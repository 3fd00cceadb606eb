"""Templates read views, which are dicts whose keys users may have chosen."""

import pytest

from hotfoot.core.seat import GM
from hotfoot.web.screens import panel
from hotfoot.web.updates import Update
from tests.games.fight.bout import one, scenario


@pytest.mark.parametrize("word", ["items", "values", "get"])
def test_a_skill_or_an_id_may_be_named_like_a_method_of_a_dict(table, word):
    update = Update((table.create(scenario(one(word, "pc", skills={word: 9}), one("razor", "boss"))),))
    assert f'value="{word}"' in panel(update, GM, "edit", {"actor": word})
    assert "Set a gap" in panel(update, GM, "gaps", {})
