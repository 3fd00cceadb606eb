import codecs
import errno
import json
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

from hotfoot.chase import ChaseSession, Refusal, write_json_atomic
from hotfoot.games.chase.library import saving

FIXTURE = Path(__file__).parents[2] / "fixtures" / "chase-1.json"
TEXT = FIXTURE.read_text(encoding="utf-8")
SAVED = json.loads(TEXT)
JUNK = [None, True, False, -1, 0, 7, 1.5, 10**30, "", "ada", "pursuer", "\ud800", float("nan"), [], [[]], {}, {"a": 1}]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "chase.json"


def refusal_of(file, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    file.write_bytes(content)
    with pytest.raises(Refusal) as caught:
        ChaseSession.load(file)
    assert str(file) in str(caught.value)
    assert file.read_bytes() == content
    assert list(file.parent.iterdir()) == [file]
    return caught.value


def places(value, path=()):
    entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in entries:
        yield (*path, key)
        yield from places(inner, (*path, key))


def changed(path, value):
    saved = inner = json.loads(TEXT)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return saved


def play_on(chase, turns):
    for _ in range(turns):
        if offers := chase.legal_actions():
            chase.do(offers[0]["command"])


def holds(whole, part):
    """A later release may add keys, but must keep these."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_format_1_opens_whole_and_plays_on():
    chase = ChaseSession.load(FIXTURE)
    assert holds(chase.snapshot() | {"hotfoot_chase": 1}, SAVED)
    assert (chase.up, chase.participants["bo"]["vehicle_id"]) == ("cultist", "ada")
    assert chase.drain_pending()[0]["roll_id"] == "coast-road-3"
    with pytest.raises(Refusal, match="alternate"):
        chase.sudden_hazard("players")
    assert chase.roll_random_hazard()["roll"] == 66
    play_on(chase, 200)
    assert chase.status == "concluded"


def test_a_format_2_file_keeps_its_sanity_ammunition_and_attacks():
    file = FIXTURE.with_name("chase-2.json")
    chase = ChaseSession.load(file)
    assert holds(chase.snapshot() | {"hotfoot_chase": 2}, json.loads(file.read_bytes()))
    ada, ghoul = chase.participants.values()
    assert (ada["san"], ada["weapons"][0]["ammo"], ada["attacks_made"], ghoul["armor_dice"]) == (48, 5, 1, "1D3")
    play_on(chase, 200)
    assert chase.status == "concluded"


def test_a_save_goes_in_the_campaign_folder_and_opens_from_either_path(tmp_path):
    chase = ChaseSession.load(FIXTURE)
    path = chase.save(str(tmp_path / "new"))
    assert path == tmp_path / "new" / "save" / "chase.json"
    assert ChaseSession.load(path).snapshot() == ChaseSession.load(tmp_path / "new").snapshot() == chase.snapshot()


def test_a_given_rng_replaces_the_saved_dice():
    assert ChaseSession.load(FIXTURE, random.Random(5)).roll_random_hazard()["roll"] == random.Random(5).randint(1, 100)


def test_dice_with_no_state_are_left_out(tmp_path):
    path = ChaseSession.load(FIXTURE, random.SystemRandom()).save(tmp_path)
    assert json.loads(path.read_bytes())["rng"] is None
    assert 1 <= ChaseSession.load(path).roll_random_hazard()["roll"] <= 100


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_that_an_editor_saved_reads_like_a_clean_one(file, encoding, newline):
    file.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert ChaseSession.load(file).snapshot() == ChaseSession.load(FIXTURE).snapshot()


def test_a_truncated_file_is_refused(file):
    whole = TEXT.rstrip().encode()
    for length in [*range(0, len(whole), 197), whole.index("á".encode()) + 1, len(whole) - 1]:
        assert "cut short" in str(refusal_of(file, whole[:length]))


@pytest.mark.parametrize(
    "content", [[], {}, None, {"hotfoot_export": 1}, {"hotfoot_chase": True}, {"hotfoot_chase": 0}, b"[" * 100_000]
)
def test_another_kind_of_file_is_refused(file, content):
    assert refusal_of(file, content).code == "bad_save"


def test_a_file_that_is_not_text_or_is_too_large_is_refused(file, monkeypatch):
    assert refusal_of(file, codecs.BOM_UTF8 + bytes(range(256))).code == "not_text"
    monkeypatch.setattr(saving, "MAX_BYTES", 1024)
    assert refusal_of(file, SAVED).code == "file_too_large"


def test_a_newer_file_is_refused(file):
    refusal = refusal_of(file, {"hotfoot_chase": 3, "anything": "else"})
    assert refusal.code == "newer_format"
    assert "Upgrade" in str(refusal)


@pytest.mark.parametrize("key", [key for key in SAVED if key != "hotfoot_chase"])
def test_a_missing_key_is_named(file, key):
    assert f"{key!r} is missing" in str(refusal_of(file, {k: v for k, v in SAVED.items() if k != key}))


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("participants", "ada", "hp"), "lots", "participants.ada.hp"),
        (("participants", "ada", "position"), 99, "past the last location"),
        (("participants", "ada", "build"), -1, "participants.ada"),
        (("participants", "bo", "is_vehicle"), True, "participants.bo"),
        (("participants", "bo", "vehicle_id"), "nobody", "participants.bo"),
        (("participants",), {}, "needs a quarry and a pursuer"),
        (("dex_order", 0), "nobody", "dex_order"),
        (("status",), "concluded", "status"),
        (("location_chain",), [], "location_chain"),
        (("rounds", 0, "turns", 0, "actions_taken", 0), {"a": 1}, "actions_taken"),
        (("rng",), "AAAA", "rng"),
        (("particpants",), {}, "unknown key 'particpants'"),
    ],
)
def test_damage_is_named(file, path, value, named):
    assert named in str(refusal_of(file, changed(path, value)))


def test_junk_in_any_field_is_refused_or_else_plays_on(file):
    r, opened, refused = random.Random(1), 0, 0
    for path in places(SAVED):
        for junk in r.sample(JUNK, len(JUNK) if "HOTFOOT_SEEDS" in os.environ else 1):
            file.write_text(json.dumps(changed(path, junk)))
            chase = None
            with suppress(Refusal):
                chase = ChaseSession.load(file)
            if chase is None:
                refused += 1
                continue
            opened += 1
            play_on(chase, 4)
            saving.read_document(chase.snapshot(), f"{path} = {junk!r}")
    assert refused > opened > 0


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch, failing):
    def disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    chase = ChaseSession.load(FIXTURE)
    path = chase.save(tmp_path)
    old = path.read_bytes()
    play_on(chase, 2)
    before = chase.snapshot()
    monkeypatch.setattr(os, failing, disk_full)
    with pytest.raises(Refusal, match="No space left"):
        chase.save(tmp_path)
    assert (path.read_bytes(), list(path.parent.iterdir()), chase.snapshot()) == (old, [path], before)


@pytest.mark.parametrize("data", [{1, 2}, float("nan"), "\ud800"], ids=["set", "nan", "surrogate"])
def test_what_is_not_json_keeps_the_old_file(file, data):
    write_json_atomic(file, [1])
    with pytest.raises(Refusal, match="as JSON"):
        write_json_atomic(file, data)
    assert json.loads(file.read_bytes()) == [1]


@pytest.mark.parametrize("name", ["a-file", "a\0b", "\ud800", "x" * 300], ids=["file", "nul", "surrogate", "long"])
def test_a_path_that_cannot_be_used_is_refused(tmp_path, name):
    (tmp_path / "a-file").write_text("notes")
    for call in (ChaseSession("a").save, ChaseSession.load):
        with pytest.raises(Refusal):
            call(tmp_path / name)
    assert (tmp_path / "a-file").read_text() == "notes"


def test_what_is_not_a_path_is_refused():
    for call in (ChaseSession("a").save, ChaseSession.load):
        with pytest.raises(Refusal, match="not a path"):
            call(None)


def test_a_folder_with_no_save_is_refused(tmp_path):
    with pytest.raises(Refusal, match=r"There is no file .*chase\.json"):
        ChaseSession.load(tmp_path)
