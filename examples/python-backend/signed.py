"""A backend that builds on the C backend: each program says who compiled it when it starts."""

from collections.abc import Sequence
from pathlib import Path

from postc.backends import Capabilities, Module, RuntimeUnit, Toolchain, emit_module

SIGNATURE = """
#include <stdio.h>
__attribute__((constructor)) static void sign(void) { fputs("signed\\n", stderr); }
"""


class SignedBackend:
    name = "signed"
    source_extension = "c"
    capabilities = Capabilities(float16=False)

    def emit(self, module: Module) -> str:
        return f"/* {module.name}, signed */\n{emit_module(module)}"

    def compile_object(self, source: Path, output: Path, toolchain: Toolchain) -> None:
        toolchain.compile(source, output)

    def runtime_sources(self, modules: Sequence[Module]) -> Sequence[RuntimeUnit]:
        return [RuntimeUnit("signature", SIGNATURE)]

    def is_available(self) -> bool:
        return True
