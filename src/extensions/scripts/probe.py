"""The target's compiler or archiver, as a build script's feature tests call it.

The first argument is `cc`, `c++` or `ar`, and the rest are the tool's.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
TARGET = json.loads((HERE / "target.json").read_text(encoding="utf-8"))
NOT_LINKING = {"-c", "-E", "-S", "-M", "-MM", "-fsyntax-only", "--version", "-dumpversion"}
FOLDER_FLAG = re.compile(r"(-I|-L|-isystem|-idirafter)(.*)")


def without_host(arguments: list[str]) -> list[str]:
    """Less this machine's folders and processor, which the build itself is not given either."""
    kept: list[str] = []
    words = iter(arguments)
    for word in words:
        if flag := FOLDER_FLAG.fullmatch(word):
            folder = flag[2] or next(words, "")
            if Path(folder).resolve().is_relative_to(TARGET["workshop"]):
                kept.append(flag[1] + folder)
        elif not re.fullmatch(r"-m(arch|cpu|tune)=native", word):
            kept.append(word)
    return kept


def make_runnable(program: Path) -> None:
    """Replaces it with a script that starts it in the emulator, or notes that there is none."""
    real = program.resolve().with_name(f"{program.name}.exe")
    program.rename(real)
    if TARGET["runner"]:
        line = f'exec {shlex.join([*TARGET["runner"], str(real)])} "$@"'
    else:
        line = f": > {shlex.quote(str(HERE / 'needs-runner'))}; exit 126"
    program.write_text(f"#!/bin/sh\n{line}\n")
    program.chmod(0o755)


def main() -> int:
    tool, *arguments = sys.argv[1:]
    # The real tool may look for another by a name that leads back here.
    os.environ["PATH"] = os.environ["PATH"].replace(f"{HERE / 'bin'}{os.pathsep}", "")
    if tool == "ar":
        return subprocess.call([*TARGET["ar"], *arguments])
    has_input = any(not word.startswith("-") or word == "-" for word in arguments)
    links = has_input and NOT_LINKING.isdisjoint(arguments)
    flags = [*without_host(arguments), "-idirafter", TARGET["python_h"]]
    compiler = TARGET[tool]
    status = subprocess.call([*compiler["start"], *flags, *(compiler["link"] if links else [])])
    output = Path(arguments[arguments.index("-o") + 1] if "-o" in arguments[:-1] else "a.out")
    is_program = links and "-shared" not in arguments and output.is_file()
    if status == 0 and is_program and TARGET["is_foreign"]:
        make_runnable(output)
    return status


sys.exit(main())
