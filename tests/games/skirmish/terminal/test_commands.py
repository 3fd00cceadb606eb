import io
import subprocess

import pytest


def git(vault, *arguments):
    return subprocess.run(["git", "-C", vault, *arguments], check=True, capture_output=True, text=True).stdout


@pytest.fixture
def typing(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))


@pytest.fixture
def vault(hotfoot, tmp_path, monkeypatch):
    """The current folder, with a character in it."""
    assert hotfoot("vault", "init", "v").status == 0
    monkeypatch.chdir(tmp_path / "v")
    assert hotfoot("roll-character", "--name", "Ash [b]Vey").status == 0
    return tmp_path / "v"


def test_a_newcomer_is_offered_a_vault_and_a_character_and_plays_to_the_end(hotfoot, home, typing):
    typing("y", "", "flibber", *"12312")
    ran = hotfoot("skirmish", "ember-pass")
    assert (ran.status, ran.err) == (0, "")
    assert "Turn 1 of 5" in ran.out
    assert "成功 (success)" in ran.out or "失败 (failure)" in ran.out
    subjects = git(home / "vault", "log", "--reverse", "--format=%s").splitlines()[2:]
    turns = [f"turn {turn}" for turn in range(1, len(subjects) - 1)]
    assert [subject.split(":")[0] for subject in subjects[:-1]] == ["skirmish start", *turns]
    assert subjects[-1].startswith(("skirmish end:", "death:"))
    assert git(home / "vault", "status", "--porcelain") == ""
    assert hotfoot("verify", str(home / "vault"), "--json").json["ok"]


@pytest.mark.parametrize("answers", [["n"], []])
def test_nothing_is_made_without_a_yes(hotfoot, home, typing, answers):
    typing(*answers)
    ran = hotfoot("skirmish", "ember-pass")
    assert (ran.status, "vault init" in ran.err) == (1, True)
    assert not (home / "vault").exists()


def test_json_never_prompts(hotfoot, typing):
    typing("y")
    assert hotfoot("skirmish", "ember-pass", "--json").json["error"]["code"] == "no_vault"


def test_each_roll_of_a_turn_is_what_the_dice_command_gives(hotfoot, vault):
    started = hotfoot("skirmish", "ember-pass", "--json").json
    assert (started["turn"], len(started["options"]), len(started["odds"])) == (0, 3, 3)
    head = git(vault, "rev-parse", "HEAD").strip()
    assert hotfoot("turn", "flibber", "--json").json["error"]["code"] == "unclear_action"
    turn = hotfoot("turn", "I look around", "--json").json
    assert turn["turn"] == 1
    assert turn["rolls"]
    for roll in turn["rolls"]:
        assert roll["sha"] == head
        assert hotfoot("dice", head, "1", roll["label"]).out == f"{roll['d20']}\n"
        assert roll["success"] == (roll["total"] >= roll["dc"])


def test_leaving_and_resuming(hotfoot, vault, typing):
    typing("1", "quit")
    assert "hotfoot resume" in hotfoot("skirmish", "ember-pass").out
    assert hotfoot("state", "--json").json["expedition"]["turns"] == 1
    assert "resume" in hotfoot("skirmish", "ember-pass").err
    assert hotfoot("rest", "--json").json["error"]["code"] == "no_retreat"
    typing(*"1111")
    assert "Turn 2 of 5" in hotfoot("resume").out
    assert hotfoot("state", "--json").json["expedition"] is None


def test_a_missing_location_is_made_only_on_confirmation(hotfoot, vault, typing):
    card = vault / "game/World/locations/salt-stair.md"
    typing("")
    assert hotfoot("skirmish", "salt-stair").status == 1
    assert not card.exists()
    typing("y")
    assert hotfoot("skirmish", "salt-stair").status == 0
    assert card.exists()


def test_state_rest_and_graveyard(hotfoot, vault):
    assert "Ash [b]Vey" in hotfoot("state").out
    assert "ember-pass" in [place["slug"] for place in hotfoot("state", "--json").json["locations"]]
    assert "rests at" in hotfoot("rest").out
    assert hotfoot("graveyard", "--json").json == {"fallen": []}
    grave = vault / "game/Graveyard/bo-died-2026-01-02.md"
    grave.write_text("---\nname: Bo\nkilled_by: a wolf\nepitaph: Gone.\n---\n")
    assert all(words in hotfoot("graveyard").out for words in ("Bo", "a wolf", "Gone."))


def test_a_chinese_vault_plays_in_chinese(hotfoot, typing):
    hotfoot("vault", "init", "zh", "--lang", " ZH")
    typing("是", *"11111")
    out = hotfoot("skirmish", "ember-pass", "--vault", "zh").out
    assert "第 1/5 回合" in out
    assert "success" not in out
    assert "failure" not in out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["dice", "abc", "1", "x"], "bad_sha"),
        (["dice", "0" * 40, "1", " "], "bad_label"),
        (["dice", "0" * 40, "1", "x", "0"], "usage"),
        (["vault", "init", "w", "--lang", "fr"], "bad_value"),
        (["vault", "init", "."], "vault_exists"),
        (["skirmish", "../../etc"], "bad_slug"),
        (["turn", "1"], "no_skirmish"),
        (["roll-character"], "already_alive"),
        (["state", "--vault", "nowhere"], "no_vault"),
    ],
)
def test_refusals(hotfoot, vault, arguments, code):
    head = git(vault, "rev-parse", "HEAD")
    ran = hotfoot(*arguments, "--json")
    assert (ran.status, ran.json["error"]["code"]) == (1, code)
    assert (git(vault, "rev-parse", "HEAD"), git(vault, "status", "--porcelain")) == (head, "")


def test_at_a_terminal_the_next_place_is_chosen_from_a_list(hotfoot, vault, monkeypatch):
    class Keyboard(io.StringIO):
        def isatty(self):
            return True

    def in_progress():
        return "status: in-progress" in next(vault.glob("game/Expeditions/*tallow*")).read_text("utf-8")

    hotfoot("skirmish", "tallow-inn", "--json")
    answers = iter(["99", "rest", "2", "quit"])
    monkeypatch.setattr("sys.stdin", Keyboard())
    monkeypatch.setattr("builtins.input", lambda _: "2" if in_progress() else next(answers))
    out = hotfoot("resume").out
    assert all(words in out for words in ("from 1 to 6", "rests at", "Greywater Ford · Ash"))


def test_a_card_that_is_not_unicode_is_read_with_a_warning(hotfoot, vault):
    (vault / "game/World/locations/quay.md").write_text("---\nname: 黑水码头\n---\n", "gbk")
    ran = hotfoot("state")
    assert "黑水码头" in ran.out
    assert "quay.md is not Unicode, and was read as GB18030" in ran.err
