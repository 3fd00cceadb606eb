"""What macOS and Windows need of a write, played here with stand-ins for their system calls."""

import errno
import fcntl
import os
from types import SimpleNamespace

import pytest

from hotfoot.core.refusal import StorageTrouble
from hotfoot.files import atomic

FULL_SYNC = 51


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)


@pytest.fixture
def held_for(monkeypatch):
    """Windows, where another program holds the file for that many tries."""
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda seconds: None))

    def hold(tries):
        left, replace = [None] * tries, os.replace

        def refusing(source, target):
            if left:
                left.pop()
                raise PermissionError(errno.EACCES, "Access is denied")
            replace(source, target)

        monkeypatch.setattr(os, "replace", refusing)

    return hold


def test_macos_flushes_the_drive_for_the_file_and_then_its_folder(mac, monkeypatch, tmp_path):
    flushed = []
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, what: flushed.append((os.fstat(descriptor).st_ino, what)))
    atomic.write_atomic(tmp_path / "save", b"new")
    assert flushed == [((tmp_path / "save").stat().st_ino, FULL_SYNC), (tmp_path.stat().st_ino, FULL_SYNC)]


def test_a_mac_file_system_without_a_full_flush_gets_the_ordinary_one(mac, monkeypatch, tmp_path):
    def unsupported(descriptor, what):
        raise OSError(errno.ENOTSUP, "Operation not supported")

    synced = []
    monkeypatch.setattr(fcntl, "fcntl", unsupported)
    monkeypatch.setattr(os, "fsync", synced.append)
    atomic.write_atomic(tmp_path / "save", b"new")
    assert len(synced) == 2


def test_windows_waits_for_a_file_that_is_held_briefly(held_for, tmp_path):
    held_for(3)
    atomic.write_atomic(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new"


def test_a_file_that_stays_held_is_left_whole_and_the_remedy_is_named(held_for, tmp_path):
    (tmp_path / "save").write_bytes(b"old")
    held_for(100)
    with pytest.raises(StorageTrouble, match="another program has it open"):
        atomic.write_atomic(tmp_path / "save", b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("save", b"old")]
