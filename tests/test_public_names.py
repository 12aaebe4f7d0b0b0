import ast
import subprocess
import sys
from pathlib import Path

import pytest

import tutor


@pytest.mark.parametrize("name", tutor.__all__)
def test_every_public_name_can_be_imported(name):
    assert getattr(tutor, name) is not None


def test_type_checkers_see_the_same_names_as_python():
    tree = ast.parse(Path(tutor.__file__).read_text(encoding="utf-8"))
    typed = {
        alias.asname: node.module
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tutor")
        for alias in node.names
    }
    assert typed == tutor._MODULE_OF


def test_a_name_that_is_not_public_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'shuffle'"):
        tutor.shuffle  # noqa: B018


def test_playing_a_game_loads_no_heavy_library():
    code = (
        "import sys, tutor; tutor.Game.deal(1).play('draw');"
        "print(sorted({'anywidget', 'matplotlib', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
