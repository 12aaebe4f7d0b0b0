"""The cache of compiled code."""

import importlib
import subprocess
import sys
import threading

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from tutor.engine import jit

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

    def load(factor=2, step=1, after_import=lambda: None):
        texts = (f"STEP = {step}", CALLEE.format(factor=factor), CALLER)
        for name, text in zip(MODULES, texts, strict=True):
            (tmp_path / f"{name}.py").write_text(text)
        importlib.invalidate_caches()
        entry = importlib.import_module("toy_caller").entry
        after_import()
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


def test_old_code_is_not_run_after_an_upgrade_whose_code_could_not_be_saved(load, monkeypatch):
    def disk_full(*args):
        raise OSError("No space left on device")

    assert load() == (21, 0)
    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", disk_full)
        patch.setattr("pathlib.Path.unlink", disk_full)
        assert load(factor=3) == (31, 0)
    assert load(factor=3) == (31, 0)


def test_code_imported_before_an_upgrade_is_not_saved_as_the_new_release(load, tmp_path):
    def upgrade():
        (tmp_path / "toy_callee.py").write_text(CALLEE.format(factor=3))

    assert load(after_import=upgrade) == (21, 0)
    assert load(factor=3) == (31, 0)


def test_the_code_of_earlier_releases_does_not_pile_up(load, tmp_path):
    load()
    load(factor=3)
    assert len(list(tmp_path.glob("__pycache__/*.nb[ic]"))) == 2


def test_the_bit_counts_agree_with_their_compiled_forms():
    compiled = jit._njit(lambda bits: (jit.count(bits), jit.lowest(bits)))
    for bits, answer in {0: (0, 64), 12: (2, 2), -1: (64, 0), 1 << 51: (1, 51)}.items():
        assert compiled(bits) == (jit.count(bits), jit.lowest(bits)) == answer


def test_the_state_goes_from_absent_through_loading_to_ready(monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    def slow_kernels(part):
        began.set()
        may_end.wait(60)
        return []

    monkeypatch.setattr(jit, "_states", dict.fromkeys(jit._states, jit.State.ABSENT))
    monkeypatch.setattr(jit, "kernels", slow_kernels)
    assert jit.state() is jit.State.ABSENT
    loader = threading.Thread(target=jit.load, args=["odds"])
    loader.start()
    began.wait(60)
    assert jit.state() is jit.state("odds") is jit.State.LOADING
    may_end.set()
    loader.join()
    assert (jit.state("odds"), jit.state("solver")) == (jit.State.READY, jit.State.ABSENT)


def test_with_prebuilt_kernels_the_engine_needs_no_numba():
    code = (
        "import sys, types; from tutor.engine import jit; jit.PREBUILT = True\n"
        "sys.modules['numba'] = None\n"
        "sys.modules['tutor.engine.wasm'] = types.SimpleNamespace(load=lambda f: f.__name__)\n"
        "jit.load(); print(jit.state().name, *(kernel.load() for kernel in jit.kernels()))"
    )
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert said.stdout == (
        "READY advance copy_transpositions trim is_lost "
        "list_plans find_way look_ahead evaluate_rows play_samples\n"
    )
