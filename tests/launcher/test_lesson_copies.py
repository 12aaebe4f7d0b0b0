import json
import shutil
from pathlib import Path

import pytest

from tests.support import DATA
from tutor import TutorError
from tutor.launcher.lessons import copy_lessons
from tutor.launcher.pictures import WIDGET, keep_pictures
from tutor.practice.course import course, shipped_folder
from tutor.practice.course.files import course_files


def notebook(*sources, **run):
    return json.dumps({"cells": [{"cell_type": "code", "source": s, **run} for s in sources]})


def new_version(copy):
    return copy.with_stem(f"{copy.stem}-new")


@pytest.fixture
def release(tmp_path):
    """Starts the launcher with a release whose one lesson has this text."""

    def launch(text):
        return copy_lessons(tmp_path / "my lessons", {"lesson.ipynb": text.encode()})

    return launch


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "my lessons" / "lesson.ipynb"


def test_the_lessons_are_copied_and_a_deleted_one_comes_back(release, copy):
    assert release(notebook("old")) == []
    copy.unlink()
    assert release(notebook("old")) == []
    assert list(copy.parent.rglob("*.ipynb")) == [copy]


def test_a_lesson_that_was_only_run_is_kept_until_an_upgrade_refreshes_it(release, copy):
    release(notebook("a\nb"))
    copy.write_text(after_running := notebook(["a\n", "b"], [], outputs=["x"], execution_count=3))
    assert (release(notebook("a\nb")), copy.read_text()) == ([], after_running)
    assert (release(notebook("new")), copy.read_text()) == ([], notebook("new"))
    assert (release(notebook("newer")), copy.read_text()) == ([], notebook("newer"))


@pytest.mark.parametrize("work", [notebook("mine"), notebook("old", "more"), "{ cut sho", "[]"])
def test_an_edited_or_damaged_lesson_is_never_overwritten(release, copy, work):
    release(notebook("old"))
    copy.write_text(work)
    assert release(notebook("old")) == []
    (news,) = release(notebook("new"))
    assert "lesson.ipynb has your changes" in news
    assert (copy.read_text(), new_version(copy).read_text()) == (work, notebook("new"))
    assert release(notebook("new")) == []


def test_the_version_beside_an_edited_lesson_is_refreshed_until_it_is_edited_too(release, copy):
    release(notebook("old"))
    copy.write_text(notebook("mine"))
    release(notebook("new"))
    release(notebook("newer"))
    assert new_version(copy).read_text() == notebook("newer")
    new_version(copy).write_text(notebook("also mine"))
    (news,) = release(notebook("newest"))
    assert "rename one of them" in news
    assert new_version(copy).read_text() == notebook("also mine")


def test_copies_from_release_0_2_are_refreshed_and_an_edited_one_gets_a_neighbour(tmp_path):
    released = json.loads((DATA / "released" / "lesson-code-0.2.json").read_bytes())
    mine = tmp_path / "mine"
    old = {f"{Path(name).stem}.ipynb": notebook(*code).encode() for name, code in released.items()}
    copy_lessons(mine, old)
    edited = mine / "14-your-own-habit.ipynb"
    edited.write_text(work := edited.read_text().replace("import", "# import", 1))
    (news,) = copy_lessons(mine, course_files(course()))
    assert new_version(edited).name in news
    assert edited.read_text() == work
    for shipped in shipped_folder().glob("*.ipynb"):
        copy = new_version(edited) if shipped.name == edited.name else mine / shipped.name
        assert copy.read_bytes() == shipped.read_bytes()


def test_a_file_that_the_launcher_did_not_put_there_is_left(release, copy):
    copy.parent.mkdir()
    copy.write_text(notebook("mine"))
    release(notebook("old"))
    release(notebook("new"))
    assert copy.read_text() == notebook("mine")


def test_a_damaged_ledger_is_reported_and_loses_no_work(release, copy):
    release(notebook("old"))
    (copy.parent / ".klondike-tutor" / "lessons.json").write_text("{")
    (news,) = release(notebook("old"))
    assert "lessons-damaged.json" in news
    assert (release(notebook("new")), copy.read_text()) == ([], notebook("new"))


def test_the_stored_sample_of_a_version_1_ledger_opens(release, copy):
    (copy.parent / ".klondike-tutor").mkdir(parents=True)
    shutil.copy(
        DATA / "saved" / "lessons-v1.json", copy.parent / ".klondike-tutor" / "lessons.json"
    )
    copy.write_text(notebook("old"))
    assert (release(notebook("new")), copy.read_text()) == ([], notebook("new"))


def test_a_folder_that_cannot_be_made_is_refused_with_advice(release, copy):
    copy.parent.touch()
    with pytest.raises(TutorError, match=r"it is a file\. Choose another folder with --dir"):
        release(notebook("old"))


def test_saving_keeps_the_picture_of_a_table_and_leaves_other_widgets():
    table, slider = {WIDGET: {}, "text/html": "<img>"}, {WIDGET: {}, "text/plain": "Slider()"}
    cells = [{"outputs": [{"data": table}, {"data": slider}, {"text": "hi"}]}, {"source": "# Hi"}]
    keep_pictures({"type": "notebook", "content": {"cells": cells}}, path="lesson.ipynb")
    assert (list(table), list(slider)) == (["text/html"], [WIDGET, "text/plain"])


def tagged(source, **metadata):
    return notebook(source, metadata=metadata)


@pytest.mark.parametrize("ledger", [None, "lessons-v1.json"])
@pytest.mark.parametrize(
    "work",
    [
        tagged("old", tags=["show-code"]),
        tagged("old", slideshow={"slide_type": "slide"}),
        json.dumps(json.loads(notebook("old")) | {"metadata": {"authors": ["Class 4"]}}),
    ],
)
def test_a_lesson_whose_only_edits_are_metadata_is_kept(release, copy, work, ledger):
    release(notebook("old"))
    if ledger:
        shutil.copy(DATA / "saved" / ledger, copy.parent / ".klondike-tutor" / "lessons.json")
    copy.write_text(work)
    release(notebook("new"))
    assert (copy.read_text(), new_version(copy).read_text()) == (work, notebook("new"))


def test_what_jupyter_sets_is_no_edit_and_a_release_may_change_only_tags(release, copy):
    release(tagged("old", tags=["lab-only"]))
    copy.write_text(tagged("old", tags=["lab-only"], trusted=True, slideshow={"slide_type": ""}))
    assert (release(notebook("old")), copy.read_text()) == ([], notebook("old"))
