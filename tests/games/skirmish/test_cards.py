"""Cards as people save, edit and break them."""

import pytest
from ruamel.yaml import YAML

from hotfoot.core.refusal import Refusal
from hotfoot.games.skirmish import camp, engine, starting
from hotfoot.games.skirmish.vault.card import MAX_BYTES, Card
from tests.games.skirmish.scripted import HERO, LOG, PASS, declaration, foreseen, narration

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "spaces": lambda text: ("\n" + text.replace("\n", " \t\n").replace("\nhp: ", "\n hp :  ")).encode(),
    "case": lambda text: text.replace("\nhp", "\nHP").replace("alive", "Alive").replace("danger", "Danger").encode(),
    "unended": lambda text: text.rstrip().encode(),
}
LISTS = [
    "",
    " null",
    " []",
    " [ ] # none",
    " a",
    " [[a]]",
    ' ["[[a]]", b,] # two',
    "\n- a",
    "\n  - [[a]]\n  # x\n  - b",
]
LISTS += [
    " [\n  a,\n  b\n]",
    " [a,\n  b]",
    " [\n  ]",
    "\n  [a, b]",
    " [[a]], [[b]]",
    "\n\t- a",
    "\n  - what: a\n    when: b",
]


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_cards_read_and_play_however_they_were_saved(game, save):
    game.start()
    game.turn("+")
    clean = game.do(engine.Skirmish).situation
    for path in (HERO, PASS, LOG, "README.md"):
        (game.root / path).write_bytes(save(game.read(path)))
    assert game.do(engine.Skirmish).situation == clean
    place = (game.root / PASS).read_bytes()
    report = game.turn("+-+")
    assert (report.status, game.card(HERO).number("hp", 0)) == ("survived", 60 - report.rolls[1].harm)
    assert (game.root / PASS).read_bytes() == place
    game.assert_sound()


@pytest.mark.parametrize("written", LISTS)
def test_a_list_grows_and_shrinks_however_it_is_written(written):
    card = Card("a.md", f"---\nevents:{written}\nlast: 1\n---\n".encode())
    before = card.items("events")
    for new in ("one: #1", "[[two]]"):
        card.append("events", new)
    card = Card("a.md", card.content())
    assert card.items("events") == [*before, "one: #1", "[[two]]"]
    card.keep("events", lambda event: event != "one: #1")
    card = Card("a.md", card.content())
    assert (card.items("events"), card.text("last")) == ([*before, "[[two]]"], "1")


@pytest.mark.parametrize(
    "written",
    [
        '["[[a]]", "b, c"]',
        '[ " a ","# b", ]',
        '["a",\r\n  "[[b|c]]"]',
        '["", "null"]',
        '["a\\"b"]',
        '["a\n  b"]',
        '["a", b]',
    ],
)
def test_a_list_of_quoted_texts_reads_the_same_with_a_comment_after_it(written):
    plain, commented = (Card("a.md", f"---\nevents: {written}{end}\n---\n".encode()) for end in ("", " # why"))
    assert plain.values == commented.values
    assert isinstance(plain.values["events"], list)


def test_a_long_history_does_not_outgrow_its_line():
    card, events = Card("a.md", b"---\nevents: [] # so far\n---\n"), [f"{n}: {'dust ' * 58}." for n in range(40)]
    for event in events:
        card.append("events", event)
        card = Card("a.md", card.content())
    assert card.items("events") == YAML(typ="safe").load(card.whole().split("---")[1])["events"] == events
    assert "# so far" in card.whole()


@pytest.mark.parametrize(
    ("path", "old", "new", "line"),
    [
        (HERO, "hp: 60", "hp: lots", 8),
        (HERO, "hp: 60", "hp: 60\nHP: 3", 9),
        (HERO, "hp: 60", 'hp: "60', 8),
        (HERO, "body: 3", "body: strong", 11),
        (HERO, r"alive\]\n---", "alive]", 1),
        (PASS, "danger: 2", "danger: 9", None),
        (PASS, "danger: 2", "danger: {2", None),
        (LOG, '"turns":0', '"turns":', None),
    ],
)
def test_a_broken_card_is_named_with_its_line(game, path, old, new, line):
    game.start()
    whole = game.read(path)
    line = line or whole[: whole.index(old)].count("\n") + 1
    game.edit(path, old, new)
    before = game.snapshot()
    with pytest.raises(Refusal, match=f"{path}, line {line}: "):
        game.turn()
    assert game.snapshot() == before


def test_a_card_that_breaks_the_ending_leaves_the_turn_unplayed(game):
    game.start()
    game.write("game/Graveyard/birch-died-2020-01-01.md", "---\ndied_on: [\n---\n")
    before = game.snapshot()
    with pytest.raises(Refusal, match=r"birch-died-2020-01-01\.md, line 2"):
        game.turn("+++")
    assert game.snapshot() == before
    (game.root / "game/Graveyard/birch-died-2020-01-01.md").unlink()
    assert len(game.turn().rolls) == 3


def test_no_card_is_read_or_written_past_the_limit(game):
    game.write(PASS, game.read(PASS).ljust(MAX_BYTES - 1))
    before = game.snapshot()
    with pytest.raises(Refusal, match=r"ember-pass\.md.*limit of 1 MiB"):
        game.start()
    assert game.snapshot() == before
    game.write(PASS, "x" * (MAX_BYTES + 1))
    with pytest.raises(Refusal, match="limit of 1 MiB"):
        game.start()


def test_a_slug_cannot_reach_outside(game):
    outside = game.root.parent / "outside.md"
    outside.write_text("---\ndanger: 0\nstate: safe\nmechanical: body +9\n---\n")
    up = "../../../../outside"
    for written in (up, str(outside), "..\\outside", "..", ".git", "a\0b", "", "x" * 300, f"[[{up}]]"):
        for attempt in (game.start, lambda place: game.do(camp.rest, place)):
            with pytest.raises(Refusal, match=r"slug|no location"):
                attempt(written)
    game.set(HERO, inventory='["../../../outside", "[[../../../outside]]"]')
    assert game.do(starting.look, "ember-pass").hero.attributes["body"] == 3
    (game.root / "game/World/locations/linked.md").symlink_to(outside)
    with pytest.raises(Refusal, match="symbolic link"):
        game.start("linked")


def test_nothing_is_written_through_a_linked_folder(game):
    (outside := game.root.parent / "outside").mkdir()
    (game.root / "game/Expeditions/.gitkeep").unlink()
    (game.root / "game/Expeditions").rmdir()
    (game.root / "game/Expeditions").symlink_to(outside)
    with pytest.raises(Refusal, match="symbolic link"):
        game.start()
    assert not any(outside.iterdir())


def test_hand_edits_are_committed_and_other_files_are_not(game):
    game.start()
    game.declare(declaration())
    game.set(HERO, gold="7 # found", hp=50)
    game.write("game/ideas.md", "A tower.\n")
    (game.root / "game/World/npcs/wick.md").unlink()
    for name in ("diary.txt", "staged.txt"):
        game.write(name, "Mine.\n")
    game.git("add", "staged.txt")
    report = game.turn()
    assert "gold: 7 # found" in game.git("show", f"HEAD:{HERO}")
    assert report.character.hp == 50 - report.rolls[0].harm
    assert game.git("status", "--porcelain").splitlines() == ["A  staged.txt", "?? diary.txt"]


@pytest.mark.parametrize("clashes", [False, True])
def test_an_edit_made_while_the_turn_is_written_survives(game, clashes):
    game.start()
    with game.open() as vault:
        skirmish = engine.Skirmish(vault)
        skirmish.declare(foreseen(skirmish, "-"))
        game.set(HERO, **{"hp" if clashes else "gold": 77})
        hp = skirmish.narrate(narration()).character.hp
    assert game.card(HERO).number("hp", 0) == hp < 60
    (kept,) = game.root.glob("game/Characters/*.edited") if clashes else [game.root / HERO]
    assert ": 77\n" in kept.read_text()


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", b"Zo\xeb"),
        ("gbk", "沈雀在码头".encode("gbk")),
        ("cp932", b"\xfb\xfc" + "橋さくらの戦い".encode("cp932")),  # Python writes this 髙 with other bytes
    ],
)
def test_a_card_in_a_code_page_keeps_every_byte_that_did_not_change(encoding, name):
    source = b"---\r\nname: " + name + b"\r\nhp: 12\r\n---\r\n"
    card = Card("a.md", source)
    assert (card.name, card.content()) == (name.decode(encoding), source)
    card.set("hp", 9)
    assert card.content() == source.replace(b"12", b"9")
