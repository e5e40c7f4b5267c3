"""Serves the entry point that is named on the command line through the plugin protocol."""

import hashlib
import importlib.metadata
import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from postc import backends
from postc._binary import BuildError
from postc.backends import Backend, BackendUnsupportedError, Module, Toolchain

Json = dict[str, Any]


def version(entry_point: importlib.metadata.EntryPoint) -> str:
    """Changes with the backend's release and its loaded code, so that no stale object is used."""
    digest = hashlib.sha256(entry_point.dist.version.encode() if entry_point.dist else b"")
    for name, module in sorted(sys.modules.items()):
        file = getattr(module, "__file__", None)
        if name.split(".")[0] == entry_point.module.split(".")[0] and file and os.path.isfile(file):
            digest.update(Path(file).read_bytes())
    return digest.hexdigest()


def describe(backend: Backend, entry_point: importlib.metadata.EntryPoint) -> Json:
    try:
        unavailable = None if backend.is_available() else "its `is_available` says no"
    except BackendUnsupportedError as error:
        unavailable = str(error)
    return {
        "source_extension": backend.source_extension.removeprefix("."),
        "capabilities": asdict(backend.capabilities),
        "unavailable": unavailable,
        "compiles_objects": True,
        "wants_c": True,
        "version": version(entry_point),
    }


def emit(backend: Backend, program: Json, c_units: list[Json]) -> Json:
    modules = [
        Module(name=name, index=program["units"].index(name), program=program, _c_text=text)
        for name, text in ((unit["name"], unit["text"]) for unit in c_units)
    ]
    return {
        "units": [{"name": module.name, "text": backend.emit(module)} for module in modules],
        "runtime_sources": [asdict(unit) for unit in backend.runtime_sources(modules)],
    }


def compile_object(backend: Backend, request: Json) -> Json:
    unit, output = request["unit"], Path(request["output"])
    source = output.parent / "source" / f"{unit['name']}.{backend.source_extension.lstrip('.')}"
    source.parent.mkdir()
    source.write_text(unit["text"], encoding="utf-8")
    toolchain = Toolchain(arch=request["arch"], c_compiler=request["c_compiler"])
    backend.compile_object(source, output, toolchain)
    return {}


def answer(name: str, request: Json) -> Json:
    entry_point = importlib.metadata.entry_points(group=backends._GROUP)[name]
    try:
        backend = backends._load(entry_point)
        match request["request"]:
            case "describe":
                return describe(backend, entry_point)
            case "emit":
                return emit(backend, request["program"], request["c_units"])
            case _:
                return compile_object(backend, request)
    except (BackendUnsupportedError, BuildError) as error:
        return {"error": {"message": str(error), "location": getattr(error, "location", None)}}


def main() -> None:
    # What the backend or its tools print must not become part of the answer.
    with os.fdopen(os.dup(1), "w") as answers:
        os.dup2(2, 1)
        json.dump({"protocol": 1, **answer(sys.argv[1], json.load(sys.stdin.buffer))}, answers)


if __name__ == "__main__":
    main()
