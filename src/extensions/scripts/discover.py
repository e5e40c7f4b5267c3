"""Find a package's extension modules by running its build, with the compiler only taking notes.

The working folder is a copy of the source archive. The arguments are the task (`requires` or
`modules`), the build backend, the file to write the answer to, and the folders to import from.
The first of those holds `disguise.py`, as `sitecustomize`.
"""

import sys

# The package's own files must not shadow these imports.
sys.path = [folder for folder in sys.path if folder]

import importlib
import json
import os
import site
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Notes = dict[str, Any]
LISTS = ["sources", "include_dirs", "macros", "flags", "libraries"]
REPLACED = ["compile", "create_static_lib", "link_shared_object"]


def new_notes() -> Notes:
    return {key: [] for key in LISTS}


def local(path: str) -> str:
    """Relative to the archive's root if it is inside that, or inside a copy that the build made."""
    whole = Path(os.path.abspath(path))
    roots = [folder for folder in [whole, *whole.parents] if (folder / "PKG-INFO").is_file()]
    return str(whole.relative_to(roots[-1]) if roots else whole)


def extend(notes: Notes, key: str, values: Iterable[Any] | None) -> None:
    for value in values or []:
        value = local(value) if key in ("sources", "include_dirs") else value
        if key == "flags" or value not in notes[key]:
            notes[key].append(value)


def touch(path: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).touch()


class NoteTaker:
    """Takes a compiler's place while one extension, or the package's own libraries, are built."""

    def __init__(self, command: Any, built: Any, libraries: dict[str, Notes]) -> None:
        self.real = command.compiler
        self.really_compile = command.compiler.compile
        self.build_folder = Path(command.build_temp).absolute()
        self.built = built
        self.started = time.time()
        self.libraries = libraries
        self.notes = new_notes()

    def is_feature_test(self, sources: list[str], output_dir: str | None) -> bool:
        """A script that builds in its own way may try the compiler on the way."""
        if isinstance(self.built, list):
            listed = [source for _, library in self.built for source in library["sources"]]
        else:
            listed = self.built.sources
        if {Path(source).stem for source in sources} & {Path(source).stem for source in listed}:
            return False
        is_kept = Path(output_dir or ".").absolute().is_relative_to(self.build_folder)
        # A file's time is kept by a coarser clock.
        return not is_kept or any(os.stat(it).st_mtime > self.started - 0.05 for it in sources)

    def compile(
        self,
        sources: list[str],
        output_dir: str | None = None,
        macros: list[Any] | None = None,
        include_dirs: list[str] | None = None,
        debug: bool = False,
        extra_preargs: list[str] | None = None,
        extra_postargs: list[str] | None = None,
        depends: object = None,
    ) -> list[str]:
        if self.is_feature_test(sources, output_dir):
            options = (macros, include_dirs, debug, extra_preargs, extra_postargs, depends)
            return list(self.really_compile(sources, output_dir, *options))
        extend(self.notes, "sources", sources)
        extend(self.notes, "include_dirs", [*(include_dirs or []), *self.real.include_dirs])
        for name, *value in [*(macros or []), *self.real.macros]:
            if value:
                extend(self.notes, "macros", [[name, *(str(it) for it in value if it is not None)]])
            else:
                extend(self.notes, "flags", [f"-U{name}"])
        flags = [*(extra_preargs or []), *(extra_postargs or [])]
        if flags != self.notes["flags"][-len(flags) :]:
            extend(self.notes, "flags", flags)
        return [f"{source}.o" for source in sources]

    def create_static_lib(self, objects: list[str], name: str, *args: Any, **names: Any) -> None:
        self.libraries[name], self.notes = self.notes, new_notes()

    def link_shared_object(
        self, objects: list[str], output: str, *args: Any, **options: Any
    ) -> None:
        options.update(zip(["output_dir", "libraries"], args, strict=False))
        flags = options.get("extra_postargs") or []
        named = [flag[2:] for flag in flags if flag.startswith("-l")]
        for name in [*(options.get("libraries") or []), *self.real.libraries, *named]:
            if name in self.libraries:
                for key in LISTS:
                    extend(self.notes, key, self.libraries[name][key])
            else:
                extend(self.notes, "libraries", [name])
        self.notes["language"] = options.get("target_lang")
        touch(output)


def watch_cython(log: Path) -> None:
    """Cython may run in other processes, so each translation is noted in a file."""
    try:
        main: Any = importlib.import_module("Cython.Compiler.Main")
        defaults = importlib.import_module("Cython.Compiler.Options").get_directive_defaults()
    except ImportError:
        return
    translate, original = main.run_pipeline, dict(defaults)

    def noting(source: str, options: Any, *args: Any, **names: Any) -> Any:
        directives = {**defaults, **options.compiler_directives}
        directives["language_level"] = str(directives["language_level"] or options.language_level)
        result = translate(source, options, *args, **names)
        entry = {
            "source": local(source),
            "output": local(result.c_file or source),
            "include_dirs": [local(folder) for folder in options.include_path],
            "directives": {
                name: value
                for name, value in directives.items()
                if isinstance(value, bool | int | str) and value != original.get(name)
            },
        }
        with log.open("a") as file:
            print(json.dumps(entry), file=file)
        return result

    main.run_pipeline = noting


def watch_setuptools(modules: dict[str, Notes], package_dirs: dict[str, str]) -> None:
    distribution: Any = importlib.import_module("setuptools").Distribution
    get_command = distribution.get_command_obj
    libraries: dict[str, Notes] = {}

    def taking_notes(command: Any, build: Callable[[Any], None]) -> Callable[[Any], None]:
        def run(what: Any) -> None:
            compiler, taker = command.compiler, NoteTaker(command, what, libraries)
            for name in REPLACED:
                setattr(compiler, name, getattr(taker, name))
            try:
                build(what)
            finally:
                for name in REPLACED:
                    delattr(compiler, name)
            if not isinstance(what, list) and taker.notes["sources"]:
                name = command.get_ext_fullname(what.name)
                modules.setdefault(name, {"name": name, **taker.notes})
                package_dirs.update(command.distribution.package_dir or {})

        return run

    def watched(self: Any, name: str, create: bool = True) -> Any:
        is_new = name not in self.command_obj
        command = get_command(self, name, create)
        if command is not None and is_new and name == "build_clib":
            command.build_libraries = taking_notes(command, command.build_libraries)
        if command is not None and is_new and name == "build_ext":
            command.build_extension = taking_notes(command, command.build_extension)
            command._build_extensions_parallel = command._build_extensions_serial
        return command

    distribution.get_command_obj = watched


def watch_environment(is_packages_own: Callable[[dict[str, Any]], bool], read: set[str]) -> None:
    """Notes the variables that the package's code reads, since the answer depends on them."""
    kind: Any = type(os.environ)
    look_up = kind.__getitem__

    def noting(self: Any, name: str) -> Any:
        frame: Any = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in ("os", "collections.abc"):
            frame = frame.f_back
        if is_packages_own(frame.f_globals):
            read.add(os.fsdecode(name))
        return look_up(self, name)

    kind.__getitem__ = noting


def main() -> None:
    task, backend_name, answer_path, *folders = sys.argv[1:]
    answer, log = Path(answer_path), Path(answer_path).with_name("cython.log")
    sys.path[:] = [*folders, *sys.path]
    disguise = importlib.import_module("sitecustomize")
    for folder in folders:
        site.addsitedir(folder)
    os.environ["PYTHONPATH"] = os.pathsep.join(folders)
    module_name, _, attribute = backend_name.partition(":")

    def load_backend() -> Any:
        module = importlib.import_module(module_name)
        return getattr(module, attribute) if attribute else module

    watch_cython(log)
    if task == "requires":
        hook = getattr(load_backend(), "get_requires_for_build_wheel", list)
        answer.write_text(json.dumps(list(hook())))
        return
    modules: dict[str, Notes] = {}
    package_dirs: dict[str, str] = {}
    variables: set[str] = set()
    watch_environment(disguise.is_packages_own, variables)
    watch_setuptools(modules, package_dirs)
    wheel = None
    try:
        wheel = answer.parent / load_backend().build_wheel(str(answer.parent))
    except (Exception, SystemExit):
        # The modules are empty files, which a later step of the build may stumble over.
        if not modules:
            raise
    lines = log.read_text().splitlines() if log.exists() else []
    translations = [json.loads(line) for line in lines]
    found = {"modules": [*modules.values()], "cython": translations, "package_dirs": package_dirs}
    more = {"variables": sorted(variables), "wheel": wheel}
    answer.write_text(json.dumps({**found, **more}, default=os.fspath))


main()
