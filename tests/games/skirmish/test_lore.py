import itertools
import re
from pathlib import PurePosixPath

import pytest
from ruamel.yaml import YAML

from hotfoot.games.skirmish.lore import (
    Life,
    make_calling,
    make_epitaph,
    make_item,
    make_name,
    starter_world,
    supplies,
    usual_use,
)
from hotfoot.games.skirmish.lore.book import book
from hotfoot.games.skirmish.tables import ATTRIBUTES
from hotfoot.games.skirmish.vault.text import card_slug

SEEDS = [f"seed-{n}" for n in range(400)]
HAN = re.compile("[\u4e00-\u9fff]")
both_languages = pytest.mark.parametrize("lang", ["en", "zh"])


def strings(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from strings(value)


@pytest.mark.parametrize("name", ["forms", "stories", "far", "lives", "world"])
def test_every_phrase_has_both_languages_and_the_same_blanks(name):
    tables = {key: value for key, value in book(name).items() if key not in ("slots", "names")}
    phrases = [text for text in strings(tables) if " " in text and not re.fullmatch(r"[a-z-]+", text)]
    assert phrases
    for phrase in phrases:
        english, chinese = phrase.split("|")
        assert english.isascii()
        assert HAN.search(chinese), phrase
        assert not re.search("[A-Za-z,.]", re.sub(r"{\w+}", "", chinese)), phrase
        assert set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", chinese))


def test_a_seed_keeps_its_words():
    assert make_item("a", "uncommon", "en").name == "Deserter's Helm"
    assert make_item("a", "uncommon", "zh").name == "逃兵的铁盔"
    assert make_name("a", "en") == "Brida Thorne"


@both_languages
def test_an_item_has_eight_marked_lines_that_show_its_bonus(lang):
    for seed, rarity in itertools.product(SEEDS, ["common", "uncommon"]):
        item = make_item(seed, rarity, lang)
        assert re.fullmatch(r".+\n.+\n\[.+\]\n\{.+\}\n\+ .+\n- .+\n~ .+\n‡ .+", "\n".join(item.lines))
        assert (item.lines[0], item.rarity) == (item.name, rarity)
        assert re.findall(r"[a-z_]+ \+1", item.lines[4]) == ([item.mechanical] if item.mechanical else [])
        assert all(bool(HAN.search(line)) == (lang == "zh") for line in item.lines)


def test_an_item_is_the_same_thing_in_both_languages():
    for seed in SEEDS:
        english, chinese = (make_item(seed, "common", lang) for lang in ("en", "zh"))
        assert (english.slug, english.slot, english.mechanical) == (chinese.slug, chinese.slot, chinese.mechanical)
        assert re.fullmatch("[a-z]+(-[a-z]+)+", english.slug)


@pytest.mark.parametrize(
    ("rarity", "attribute", "hp_max"),
    [("common", 1, 0), ("uncommon", 1, 1), ("rare", 2, 2), ("epic", 2, 3), ("legendary", 3, 5)],
)
def test_an_items_bonus_goes_by_its_rarity(rarity, attribute, hp_max):
    wanted = {f"{name} +{attribute}" for name in ATTRIBUTES} | ({f"hp_max +{hp_max}"} if hp_max else set())
    assert {make_item(seed, rarity, "en").mechanical for seed in SEEDS} == wanted


@both_languages
def test_supplies_have_eight_marked_lines_too(lang):
    for item, _ in supplies(lang):
        assert re.fullmatch(r".+\n.+\n\[.+\]\n\{.+\}\n\+ .+\n- .+\n~ .+\n‡ .+", "\n".join(item.lines))
        assert usual_use(item.name) == item.use


def test_there_are_thousands_of_items_in_every_slot():
    items = [make_item(str(n), "common", "en") for n in range(5000)]
    assert len({tuple(item.lines) for item in items}) > 2500
    assert {item.slot for item in items} == {"weapon", "chest", "head", "waist", "foot", "hand", "neck", "ring"}


@pytest.mark.parametrize(
    ("name", "slug", "slot"),
    [
        ("Rusty Sword", "rusty-sword", "weapon"),
        ("sword-maker's ring", "sword-makers-ring", "ring"),
        ("生锈的短剑", "shengxiudeduanjian", "weapon"),
        ("../a {string}", "a-string", "waist"),
        ("???", "item", "waist"),
    ],
)
def test_a_thing_picked_up_keeps_its_name_and_has_no_bonus(name, slug, slot):
    item = make_item("a", "uncommon", "en", name)
    assert (item.name, item.lines[0], item.slug, item.slot, item.mechanical) == (name, name, slug, slot, None)


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("The captain they hanged last spring has been seen", "the-captain-they-hanged-last"),
        ("The captain they hanged last fog has been seen", "the-captain-they-hanged-last-fog"),
        ("去年春天绞死的那个队长露了面", "qu-nian-chun-tian-jiao-si-de-na"),
        ("x" * 50, "x" * 32),
        ("?!", "card"),
    ],
)
def test_a_long_slug_is_cut_at_a_word(name, slug):
    assert card_slug(name, "card") == slug


@both_languages
def test_characters_differ_and_callings_follow_the_best_attribute(lang):
    assert len({make_name(seed, lang) for seed in SEEDS}) > 250
    callings = [{make_calling(seed, lang, best).name for seed in SEEDS} for best in ATTRIBUTES]
    assert len(set().union(*callings)) == sum(map(len, callings)) >= 20


@both_languages
def test_an_epitaph_is_drawn_from_the_life(lang):
    for seed, best, returns, turns, level in itertools.product("abcd", ATTRIBUTES, [0, 1, 17], [1, 4], [1, 2]):
        text = make_epitaph(seed, lang, Life("{Tam}", "Smith", "Ford", "a wolf", returns, turns, level, best, "Hat"))
        assert all(fact in text for fact in ("{Tam}", "Smith", "Ford", "a wolf", "Hat"))
        assert ("17" in text) == (returns == 17)
    assert "None" not in make_epitaph("a", lang, Life("Tam", "Smith", "Ford", "a wolf", 0, 1, 1, "body", None))


@both_languages
def test_the_starter_world_hangs_together(lang):
    files = starter_world(lang)
    assert {link for text in files.values() for link in re.findall(r"\[\[([^]|]+)", text)} <= {
        PurePosixPath(path).stem for path in files
    }
    readme = files.pop("README.md")
    assert all(f"<!-- {name} -->\n<!-- /{name} -->" in readme for name in ("ALIVE", "FALLEN"))
    cards = {}
    for path, text in files.items():
        card = YAML(typ="safe").load(text.split("---\n")[1])
        assert path == f"game/World/{card['type']}s/{card['slug']}.md"
        assert f"\n# {card['name']}\n" in text
        cards[f"[[{card['slug']}]]"] = card
    for link, card in cards.items():
        if card["type"] == "npc":
            assert link in cards[card["location"]]["inhabitants"]
        else:
            assert all(link in cards[beyond]["exits"] for beyond in card["exits"])
            assert card["first_entered_by"] is None
    reached = {"[[ember-pass]]"}
    for _ in cards:
        reached |= {beyond for link in reached for beyond in cards[link]["exits"]}
    assert sorted(cards[link]["danger"] for link in reached) == [0, 1, 2, 2, 3, 4]
    assert (cards["[[ember-pass]]"]["danger"], cards["[[tallow-inn]]"]["state"]) == (2, "safe")
