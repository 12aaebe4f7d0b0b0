import errno
import json
import os
import subprocess
import sys
import warnings

import pytest

from tutor import Game, TutorError
from tutor.storage import GameRecord, Library, Store, folder
from tutor.storage import home as home_folder


def count(data):
    data["count"] = data.get("count", 0) + 1


def python(code, **options):
    start = "from tutor import *\nfrom tutor.storage import *\nimport os, sys, time\n"
    return subprocess.Popen([sys.executable, "-c", start + code], text=True, **options)


@pytest.fixture
def full_disk(monkeypatch):
    """Saves fail until the function that this gives is called."""

    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    real = os.fsync
    monkeypatch.setattr(os, "fsync", refuse)
    return lambda: monkeypatch.setattr(os, "fsync", real)


def test_what_one_notebook_stores_the_next_one_reads(home):
    assert Store("notes").read() == {}
    assert Store("notes").update(count) == {"count": 1}
    assert (Store("notes").read(), Store("notes").problem) == ({"count": 1}, None)
    assert json.loads((home / "notes.json").read_text()) == {
        "format": "klondike-tutor notes",
        "version": 1,
        "data": {"count": 1},
    }


def test_without_the_variable_the_platform_chooses_the_folder(monkeypatch):
    monkeypatch.delenv("KLONDIKE_TUTOR_HOME")
    assert home_folder().name == "klondike-tutor"


def test_writers_at_the_same_time_lose_nothing():
    code = (
        "for _ in range(25):\n"
        "    Store('notes').update(lambda data: data.update(count=data.get('count', 0) + 1))"
    )
    assert [writer.wait() for writer in [python(code) for _ in range(3)]] == [0, 0, 0]
    assert Store("notes").read() == {"count": 75}


@pytest.mark.parametrize("moment", ["fsync", "replace"])
@pytest.mark.parametrize(
    "save",
    [
        "Store('notes').update(lambda data: data.clear())",
        "Library().save(Library().games()[0]._replace(revision=1))",
    ],
)
def test_a_writer_killed_in_mid_save_leaves_the_old_file_and_no_lock(home, moment, save):
    store, library = Store("notes"), Library()
    store.update(count)
    record = library.save(GameRecord.of(Game.deal(1), "table"))
    hang = f"os.{moment} = lambda *_: (print('saving', flush=True), time.sleep(60))\n"
    with python(hang + save, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline() == "saving\n"
        writer.kill()
    assert library.games() == [record]
    library.save(record._replace(revision=2))
    assert (store.update(count), store.problem, library.problem) == ({"count": 2}, None, None)
    assert not list(home.rglob("*.tmp"))


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": "klondike-tutor notes", "version": 1, "da',
        b"\0\xff\xfe" * 9,
        b"[" * 9999,
        b'{"format": "klondike-tutor notes", "version": 1, "data": []}',
        b'{"format": "klondike-tutor notes", "version": 1, "data": {"count": "x"}}',
    ],
    ids=range(6),
)
def test_a_damaged_file_is_kept_and_reported(home, damage):
    store = Store("notes", check=lambda data: int(data["count"]))
    for kept in ("notes-damaged.json", "notes-damaged-2.json"):
        store.path.write_bytes(damage)
        assert store.read() == {}
        assert "could not be read" in store.problem
        assert store.update(count) == {"count": 1}
        assert kept in store.problem
        assert (home / kept).read_bytes() == damage


def test_a_newer_file_is_left_alone_while_play_goes_on():
    Store("notes", version=2).update(lambda data: data.update(count=40))
    store = Store("notes")
    before = store.path.read_bytes()
    store.update(count)
    assert store.update(count) == store.read() == {"count": 2}
    assert "newer Klondike Tutor" in store.problem
    assert store.path.read_bytes() == before


def test_changes_that_a_full_disk_refused_are_saved_later_beside_those_of_others(home, full_disk):
    store = Store("notes")
    store.update(count)
    assert store.update(count) == Store("notes").read() == {"count": 2}
    assert "no space left on device" in store.problem
    assert not list(home.glob("*.json")) + list(home.glob(".*.tmp"))
    assert python("Store('notes').update(lambda data: data.update(count=10))").wait() == 0
    full_disk()
    assert (store.update(count), store.problem) == ({"count": 13}, None)
    assert Store("notes").read() == {"count": 13}


@pytest.mark.parametrize(("refusals", "saved"), [(2, True), (100, False)])
def test_a_save_waits_a_while_for_a_reader_as_windows_needs(home, monkeypatch, refusals, saved):
    real, tries = os.replace, iter(range(refusals, -1, -1))

    def replace(draft, path):
        if next(tries):
            raise PermissionError(errno.EACCES, "Access is denied")
        real(draft, path)

    monkeypatch.setattr(os, "replace", replace)
    store = Store("notes")
    assert store.update(count) == {"count": 1}
    assert (store.problem is None, (home / "notes.json").exists()) == (saved, saved)
    assert not list(home.glob(".*.tmp"))


def test_a_folder_that_cannot_be_made_gives_a_message(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("KLONDIKE_TUTOR_HOME", str(home / "file" / "below"))
    store, library = Store("notes"), Library()
    assert store.update(count) == {"count": 1}
    library.save(GameRecord.of(Game.deal(1), "table"))
    assert "You can play on" in store.problem
    assert "You can play on" in library.problem


def test_a_frozen_notebook_does_not_freeze_the_others(monkeypatch):
    monkeypatch.setattr(folder, "LOCK_SECONDS", 0.05)
    code = "Store('notes').update(lambda data: (print(flush=True), sys.stdin.read()))"
    store = Store("notes")
    with python(code, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as frozen:
        frozen.stdout.readline()
        assert store.update(count) == {"count": 1}
        assert "another notebook" in store.problem
    assert (store.read(), store.problem) == ({"count": 1}, None)


def test_a_change_that_raises_saves_nothing():
    store = Store("notes")
    store.update(count)
    with pytest.raises(ZeroDivisionError):
        store.update(lambda data: (data.clear(), 1 / 0))
    assert store.read() == {"count": 1}


def test_a_download_comes_back_and_another_kind_of_file_is_refused():
    store = Store("notes")
    store.update(count)
    assert store.parse(store.text_of(store.read()).encode("utf-16")) == {"count": 1}
    with pytest.raises(TutorError, match="not a notes file"):
        store.parse(Game.deal(1).to_json())


@pytest.mark.parametrize("name", ["../up", "a/b", "a\\b", "", "NUL", "x" * 51, 7])
def test_a_name_that_is_no_plain_file_name_is_refused(name):
    with pytest.raises(TutorError, match="cannot name a saved file"):
        Store(name)


def test_saving_works_on_a_disk_without_flock(monkeypatch):
    def unsupported(*args):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", unsupported)
    store = Store("settings")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        store.update(lambda saved: saved.update(kept=True))
    assert (store.problem, Store("settings").read()) == (None, {"kept": True})
