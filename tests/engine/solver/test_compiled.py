"""The cache of compiled code."""

import importlib
import sys

import numba
import pytest

CALLEE = """
from tutor.engine.jit import inner
from toy_constants import STEP

@inner
def grown(number):
    return number * {factor} + STEP
"""
CALLER = """
from tutor.engine.jit import kernel
from toy_callee import grown

@kernel("int64(int64)")
def entry(number):
    return grown(number)
"""
MODULES = ("toy_constants", "toy_callee", "toy_caller")


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Write a kernel of three files and import it afresh. Returns its answer and cache hits."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")

    def load(factor=2, step=1):
        texts = (f"STEP = {step}", CALLEE.format(factor=factor), CALLER)
        for name, text in zip(MODULES, texts, strict=True):
            (tmp_path / f"{name}.py").write_text(text)
        importlib.invalidate_caches()
        entry = importlib.import_module("toy_caller").entry
        assert not entry.ready
        answer = entry(10)
        assert entry.ready
        for name in MODULES:
            del sys.modules[name]
        return answer, entry.load().stats.cache_hits.total()

    return load


def test_the_cache_is_used_until_a_called_function_or_a_constant_changes(load):
    assert load() == (21, 0)
    assert load() == (21, 1)
    assert load(factor=3) == (31, 0)
    assert load(factor=3, step=2) == (32, 0)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_is_replaced(load, tmp_path, suffix):
    load()
    (file,) = tmp_path.glob(f"__pycache__/*.{suffix}")
    file.write_bytes(file.read_bytes()[:40])
    assert load() == (21, 0)
    assert load() == (21, 1)


def test_a_kernel_works_where_no_folder_can_be_written(load, monkeypatch):
    def refuse(*args, **keywords):
        raise PermissionError

    monkeypatch.setattr("os.makedirs", refuse)
    assert load() == load() == (21, 0)
