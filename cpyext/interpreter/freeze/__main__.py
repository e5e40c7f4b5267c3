"""Chooses and compiles the modules that a program embeds. The user's CPython 3.12 runs this.

Its arguments are the files for the request, the answer and the embedded bytes.
src/interpreter/closure.rs has the form of the first two.
"""

import json
import sys

if sys.version_info[:2] != (3, 12) or sys.implementation.name != "cpython":
    sys.exit(f"{sys.executable} is not CPython 3.12")

from archive import Archive
from closure import Closure
from finding import Finder
from store import Store


def main(request_path: str, answer_path: str, data_path: str) -> None:
    with open(request_path, "rb") as file:
        request = json.load(file)
    finder = Finder(request)
    closure = Closure(request, finder, Store(request))
    archive = Archive(closure, finder)
    answer = {
        "python": sys.version.split()[0],
        "files": archive.write(data_path),
        "modules": sorted(closure.modules),
        "absent": sorted(closure.absent),
        "consulted": sorted(finder.consulted),
        "compiled": {name: sorted(it) for name, it in closure.wanted_of_compiled().items()},
        "failures": closure.failures,
        "offers": {name: closure.offers(name) for name in request["starred"]},
    }
    with open(answer_path, "w", encoding="utf-8") as file:
        json.dump(answer, file)


main(*sys.argv[1:])
