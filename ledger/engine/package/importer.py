"""Imports the engine and its libraries from the joined files beside this one.

Written by `ledger build`, which joins modules because an upload takes only so many files. Each
module is compiled alone, when it is first imported. A spawned worker gets here as any importer
of `ledger_engine` does. A hook, which runs before every step, keeps the bytecode in the user's own
folder of state.
"""

# `pathlib` takes longer to import than all of this.
# ruff: noqa: PTH103, PTH105, PTH111, PTH113, PTH118, PTH120, PTH123

from __future__ import annotations

import marshal
import os
import sys
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

ENGINE = "ledger_engine"
LIBRARIES = {"markdown_it": "markdown-it-py", "mdurl": "mdurl"}
#: Stands before each module's text, followed by the module's path and a line break.
HEADING = b"\n# ======== module "


def joined_file(module: str) -> str:
    """The name of the file that holds a module: one for each room, and one for each library."""
    return module.removeprefix(f"{ENGINE}.").partition(".")[0] + ".py.txt"


def state_folder() -> str:
    """Where hooks keep histories and bytecode: outside every package and project."""
    given = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or ""
    base = given if os.path.isabs(given) else os.path.expanduser("~/.local/state")  # noqa: PTH117
    return os.path.join(base, "judgment-ledger")


class Importer:
    """A finder and loader for `sys.meta_path`."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        #: The folder in which to keep bytecode, if any.
        self.cache: str | None = None
        #: For each file that has been read, each module's text and the number of lines above it.
        self._files: dict[str, dict[str, tuple[bytes, int]]] = {}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in (ENGINE, *LIBRARIES):
            return None
        file = f"{self._folder}{os.sep}{joined_file(name)}"
        stem = name.replace(".", "/")
        for member, is_package in ((f"{stem}.py", False), (f"{stem}/__init__.py", True)):
            if found := self._modules_in(file).get(member):
                spec = ModuleSpec(name, self, origin=file, is_package=is_package)  # type: ignore[arg-type]
                spec.has_location, spec.loader_state = True, found
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        spec, cache = module.__spec__, self.cache
        exec(self._cached(spec, cache) if cache else self._compile(spec), module.__dict__)

    def _cached(self, spec: ModuleSpec, cache: str) -> CodeType:
        """A module's code, kept under the hash of its text, and behind the hash of itself."""
        text, above = spec.loader_state
        python = f"{sys.version} {sys.flags.optimize} {spec.origin!a} {above}".encode()
        path = os.path.join(cache, sha256(python + text).hexdigest()[:32])
        with suppress(OSError), open(path, "rb") as stream:
            digest, data = stream.read(32), stream.read()
            if sha256(data).digest() == digest:
                return marshal.loads(data)  # type: ignore[no-any-return]
        code = self._compile(spec)
        with suppress(OSError):
            os.makedirs(os.path.dirname(cache), 0o700, exist_ok=True)
            os.makedirs(cache, 0o700, exist_ok=True)
            data, temporary = marshal.dumps(code), f"{path}.{os.getpid()}"
            with open(temporary, "wb") as out:
                out.write(sha256(data).digest() + data)
            os.replace(temporary, path)
        return code

    def _compile(self, spec: ModuleSpec) -> CodeType:
        """A module's code, with the line numbers that it has in the joined file."""
        text, above = spec.loader_state
        return compile(b"\n" * above + text, str(spec.origin), "exec", dont_inherit=True)

    def _modules_in(self, file: str) -> dict[str, tuple[bytes, int]]:
        if file not in self._files and os.path.isfile(file):
            with open(file, "rb") as stream:
                preface, *parts = stream.read().split(HEADING)
            modules, above = {}, preface.count(b"\n")
            for part in parts:
                member, _, text = part.partition(b"\n")
                modules[member.decode()] = text, above + 2
                above += 2 + text.count(b"\n")
            self._files[file] = modules
        return self._files.get(file, {})


def main(argv: list[str], package: object, home: object) -> object:
    """Where every `gate.py` enters, so the engine's own modules are free to move."""
    if argv[:1] != ["hook"]:
        return import_module(f"{ENGINE}.package.gate").main(argv, package, home)
    state = state_folder()
    _importer.cache = os.path.join(state, "bytecode")
    return import_module(f"{ENGINE}.hooks.main").main(argv[1:], home, state)


_importer = Importer(os.path.dirname(__file__))


if __name__ == ENGINE:
    __path__: list[str] = []
    # First, so that a library which happens to be installed is not taken instead.
    sys.meta_path.insert(0, _importer)
