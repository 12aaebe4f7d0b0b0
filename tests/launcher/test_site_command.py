"""What the site's builder does short of building. tests/site goes through a real build."""

import os
import sys

import numpy as np
import pytest

from tutor import TutorError
from tutor.cli import main
from tutor.engine.wasm import flattened
from tutor.launcher.site import build, libraries, lite, pages, reuse
from tutor.launcher.site.publishing import MANIFEST, publish


def test_a_folder_with_other_files_is_refused_and_left_alone(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["site", str(tmp_path)]) == 2
    assert "new or empty folder" in capsys.readouterr().err
    assert os.listdir(tmp_path) == ["notes.txt"]


@pytest.fixture
def built(tmp_path):
    """Publishes a build of these files, and gives what is then said and what the folder holds."""

    def publish_files(**files):
        scratch, site = tmp_path / "scratch", tmp_path / "site"
        (scratch / "lab").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (scratch / "lab" / name).write_text(text)
        pages.write_service_worker(scratch / build.MARK)
        news = publish(scratch, site)
        return news, {path.name: path.read_text() for path in (site / "lab").iterdir()}

    return publish_files


@pytest.mark.parametrize("release", ["this", "0.2"])
def test_a_second_build_replaces_the_first_and_keeps_what_was_added(built, tmp_path, release):
    built(page="old", stale="old")
    site = tmp_path / "site"
    if release == "0.2":
        (site / MANIFEST).unlink()
    (site / "CNAME").write_text("cards.example")
    (site / "lab" / "handout").write_text("mine")
    assert built(page="new") == ([], {"page": "new", "handout": "mine"})
    assert (site / "CNAME").read_text() == "cards.example"


def test_a_file_of_the_site_that_was_edited_or_is_in_the_way_is_kept(built, tmp_path):
    built(page="old", stale="old")
    for name in ("page", "stale", "more"):
        (tmp_path / "site" / "lab" / name).write_text("mine")
    news, files = built(page="new", more="new")
    mine = dict.fromkeys(("page-kept", "more-kept", "stale"), "mine")
    assert (len(news), files) == (2, {"page": "new", "more": "new", **mine})


def test_without_the_extra_the_command_names_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ziglang", None)
    with pytest.raises(TutorError, match="--extra site"):
        build.build(tmp_path / "site")


def test_without_node_the_command_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_EXTRA", ())
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(TutorError, match=r"Node\.js"):
        build.build(tmp_path / "site")


@pytest.mark.skipif(os.name == "nt", reason="The stand-in for npm is a shell script.")
def test_when_pyodide_cannot_be_fetched_it_says_so_and_the_former_build_stays(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(build, "_EXTRA", ())
    monkeypatch.setattr(reuse, "place", lambda: tmp_path / "none kept")
    monkeypatch.setattr(lite, "build", lambda *_: None)
    programs, site = tmp_path / "bin", tmp_path / "site"
    programs.mkdir()
    site.mkdir()
    (site / build.MARK).write_text("former")
    for name in ("npm", "node"):
        (programs / name).write_text("#!/bin/sh\necho no network >&2\nexit 1\n")
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(programs))
    with pytest.raises(TutorError, match=r"(?s)could not fetch Pyodide.*no network"):
        build.build(site, say=str)
    assert (site / build.MARK).read_text() == "former"
    assert sorted(os.listdir(tmp_path)) == ["bin", "site"]


def test_the_browser_gets_the_projects_libraries_with_theirs_and_no_server():
    needed = libraries.needed().keys()
    assert {"anywidget", "ipython", "pysol-cards", "traitlets"} <= needed
    assert not any(name.startswith("jupyter") or name == "numba" for name in needed)


def test_a_kernel_is_given_no_array_that_it_would_misread():
    array = np.zeros((2, 3), np.int64)
    assert flattened([(array, 7)]) == [0, 0, 6, 8, array.ctypes.data, 2, 3, 24, 8, 7]
    short = array.astype(np.int16)
    assert flattened([short]) == [0, 0, 6, 2, short.ctypes.data, 2, 3, 6, 2]
    for wrong in (array.T, array.astype(np.float64)):
        with pytest.raises(TypeError):
            flattened([wrong])


def test_the_kept_part_is_for_one_state_of_the_code_and_only_a_few_are_kept(tmp_path, monkeypatch):
    (part := tmp_path / "part").mkdir()
    monkeypatch.setattr(reuse, "shipped_folder", lambda: part)
    names = []
    for version in ("1", "2", "1"):
        (part / "lesson").write_text(version)
        names.append(reuse.place().name)
    assert names[0] == names[2] != names[1]
    for age, name in enumerate("abcdd"):
        os.utime(part, (age, age))
        reuse.keep(part, tmp_path / "cache" / name)
    assert sorted(os.listdir(tmp_path / "cache")) == ["b", "c", "d"]
