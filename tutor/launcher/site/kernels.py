"""Numba's kernels as one WebAssembly library, which ``tutor.engine.wasm`` calls."""

from __future__ import annotations

import sys
from pathlib import Path

from tutor.launcher.site.programs import run

_TRIPLE = "wasm32-unknown-emscripten"


def compile_kernels(scratch: Path) -> Path:
    # Numba settles on a processor when it is imported, so this takes a process of its own.
    compiler = (sys.executable, "-m", __name__, scratch)
    generic = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_DISABLE_JIT": "0"}
    run("compile the solver", *compiler, cwd=scratch, **generic)
    library = scratch / "kernels.so"
    linker = (sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic")
    run("link the solver", *linker, "-o", library, *sorted(scratch.glob("*.o")), cwd=scratch)
    return library


def _write_objects(folder: Path) -> None:
    from llvmlite import binding as llvm

    from tutor.engine import jit

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(features="+simd128", opt=3, reloc="pic")
    for kernel in jit.kernels():
        name = kernel.function.__name__
        symbol, text = kernel.llvm()
        kinds = [
            str(each.type) for each in llvm.parse_assembly(text).get_function(symbol).arguments
        ]
        module = llvm.parse_assembly(text + _entry(name, symbol, kinds[2:]))
        module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
        for value in (*module.functions, *module.global_variables):
            if value.name != name and not value.is_declaration:
                value.linkage = "internal"
        (folder / f"{name}.o").write_bytes(machine.emit_object(module))


def _entry(name: str, symbol: str, kinds: list[str]) -> str:
    """A function that reads the kernel's arguments from a block of 64-bit words.

    The first two words take the result and any error. A foreign call costs by the argument, and
    ``advance`` has ninety.
    """
    lines = [f"define i32 @{name}(ptr %block) {{", "%error = getelementptr i64, ptr %block, i32 1"]
    for index, kind in enumerate(kinds):
        lines.append(f"%at{index} = getelementptr i64, ptr %block, i32 {index + 2}")
        lines.append(f"%word{index} = load {kind}, ptr %at{index}")
    words = "".join(f", {kind} %word{index}" for index, kind in enumerate(kinds))
    lines.append(f'%status = call i32 @"{symbol}"(ptr %block, ptr %error{words})')
    return "\n".join(["", *lines, "ret i32 %status", "}", ""])


if __name__ == "__main__":
    _write_objects(Path(sys.argv[1]))
