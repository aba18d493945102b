"""Find this skill's contract, make sure that it can be trusted, and hand over to its engine.

    python3 scripts/gate.py check | show | review | repair | verify | hook

Written by `ledger build`. The hashes catch accidents, not attackers.
"""

# Python 3.6 must be able to read this file, to find a newer one: so some annotations are strings.

import hashlib
import json
import os
import re
import sys
from importlib import import_module
from pathlib import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
ENTRY = "contract/engine/ledger_engine.py"
#: The first release kept its engine here. Later homes hold a forwarder, for that release's shells.
OLD_ENTRY = "contract/lib/ledger_engine/gate/__init__.py"
GIT_IGNORE = "contract/.gitignore"
HOOKS = "contract/engine/hooks.py.txt"
#: What a file browser, an editor or Python leaves in a folder.
LITTER = re.compile(
    r"__pycache__|\.DS_Store|Thumbs\.db|desktop\.ini|\.directory|Icon\r|\._.*|.*:Zone\.Identifier"
    r"|\.#.*|#.*#|.*~|\..*\.sw[a-p]|.*\.swp",
    re.DOTALL,
)
OLDEST = 0x030A0000
RELAUNCHED = "LEDGER_RELAUNCHED"
#: An app that was started from the desktop often has none of these on its `PATH`.
PYTHON_HOMES = {
    "darwin": (
        "/opt/homebrew/bin",
        "/usr/local/bin",
        "/opt/local/bin",
        "/Library/Frameworks/Python.framework/Versions/3.*/bin",
    ),
    "win32": (
        "~/AppData/Local/Programs/Python/Python3*",
        "~/AppData/Roaming/uv/python/cpython-3.*",
        "~/*conda3",
    ),
    "any": (
        "~/.local/bin",
        "~/.local/share/uv/python/cpython-3.*/bin",
        "~/.pyenv/versions/3.*/bin",
        "~/*conda3/bin",
        "~/miniforge3/bin",
    ),
}
INSTALLERS = {"darwin": "`brew install python`", "win32": "`winget install Python.Python.3.13`"}


class UnusableHome(Exception):
    """The home cannot be used, for this reason."""


def main() -> int:
    if sys.hexversion < OLDEST:
        return run_on_newer_python()
    package = given_folder()
    remedy = "install this skill again, whole"
    try:
        shell = read_record(package / "ledger-package.json", "name", "family", "version", "home")
        if shell["home"] == shell["name"]:
            home = package
        else:
            remedy = (
                f"install the skill {shell['home']}, version {shell['version']}, beside this one"
                " (`ledger install --to FOLDER` installs the whole family),"
                " or list the folder that holds it in LEDGER_PATH"
            )
            home = find_home(package, shell["home"])
        api = read_record(home / "contract-api.json", "family", "version")
        require_compatible(api, shell, home)
        require_intact(api.get("files"), home)
        if sys.argv[1:2] == ["hook"] and HOOKS not in api["files"]:
            raise UnusableHome(f"{home} was built without hooks")
    except (UnusableHome, OSError, ValueError, RuntimeError) as cause:
        return refuse(str(cause), remedy)

    # The skill's own scripts must not shadow the standard library, nor any process leave bytecode.
    here = Path(__file__).resolve().parent
    joined = ENTRY in api["files"]
    folder = home / ("contract/engine" if joined else "contract/lib")
    sys.path[:] = [str(folder), *(p for p in sys.path if Path(p).resolve() != here)]
    sys.dont_write_bytecode = True
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    engine = import_module("ledger_engine" if joined else "ledger_engine.gate")
    return int(engine.main(sys.argv[1:], package, home))


def run_on_newer_python() -> int:
    """Start again on a Python that is new enough. On a Mac, `python3` is often the system's 3.9."""
    from subprocess import DEVNULL, SubprocessError, call

    probe = ["-c", f"import sys; sys.exit(sys.hexversion < {OLDEST})"]
    for python in other_pythons() if RELAUNCHED not in os.environ else ():
        try:
            # A name proves nothing: pyenv's shims and the Microsoft Store's stub only fail.
            if call([*python, *probe], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, timeout=10):
                continue
        except (OSError, SubprocessError):
            continue
        command = [*python, *["-S"] * sys.flags.no_site, *sys.argv]
        os.environ[RELAUNCHED] = "1"
        if os.name == "nt":  # There `execv` returns at once, and the exit status is lost.
            return call(command)
        os.execv(command[0], command)
    version = ".".join(map(str, sys.version_info[:2]))
    cause = f"this skill needs Python 3.10 or later, and found none: {sys.executable} is {version}"
    way = INSTALLERS.get(sys.platform, "your system's package manager")
    return refuse(cause, f"install one with {way}, or from python.org/downloads; then try again")


def other_pythons() -> "list[list[str]]":
    """The commands that may start one: on `PATH`, then where installers put them."""
    from glob import glob

    folders = [folder for folder in os.get_exec_path() if Path(folder).is_absolute()]
    for pattern in (*PYTHON_HOMES.get(sys.platform, ()), *PYTHON_HOMES["any"]):
        folders += sorted(glob(os.path.expanduser(pattern)), reverse=True)  # noqa: PTH111, PTH207
    if os.name == "nt":
        names = [["py.exe", "-3"], ["python.exe"], ["python3.exe"]]
    else:
        names = [[f"python3.{minor}"] for minor in range(20, 9, -1)] + [["python3"], ["python"]]
    commands = ([str(Path(folder, name)), *rest] for folder in folders for name, *rest in names)
    return [each for each in commands if os.path.lexists(each[0]) and each[0] != sys.executable]


def refuse(cause: str, remedy: str) -> int:
    cause, remedy = ("".join(c if c.isprintable() else "?" for c in s) for s in (cause, remedy))
    if sys.argv[1:2] == ["hook"]:
        # A hook that cannot decide lets the step go on. Hosts show this key to the user.
        print(json.dumps({"systemMessage": f"ledger: this step is unchecked: {cause}; {remedy}"}))
        return 0
    print(f"refused: {cause}\n  help: {remedy}", file=sys.stderr)
    return 3


def given_folder() -> Path:
    """The package's folder as the caller spelled it, with its links unresolved."""
    typed = os.environ.get("PWD", "")
    start = typed if typed and Path(typed).resolve() == Path.cwd() else Path.cwd()
    given = Path(os.path.normpath(Path(start, sys.argv[0]))).parent.parent
    real = Path(__file__).resolve().parent.parent
    return given if given.resolve() == real else real


def find_home(package: Path, name: str) -> Path:
    listed = [Path(p).absolute() for p in os.environ.get("LEDGER_PATH", "").split(os.pathsep) if p]
    folders = dict.fromkeys(listed or [package.parent, package.resolve().parent])
    for folder in folders:
        if (folder / name).is_dir():
            return folder / name
    searched = " or ".join(map(str, folders)) + (" (from LEDGER_PATH)" if listed else "")
    raise UnusableHome(f"the home {name}, which holds the rules, is missing from {searched}")


def read_record(path: Path, *keys: str) -> "dict[str, Any]":
    try:
        record = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise UnusableHome(f"{path} is missing") from None
    except ValueError:
        raise UnusableHome(f"{path} is damaged: it is not JSON") from None
    if not isinstance(record, dict) or not all(isinstance(record.get(key), str) for key in keys):
        raise UnusableHome(f"{path} is damaged: it must give {', '.join(keys)}")
    if record.get("format") != FORMAT:
        raise UnusableHome(
            f"{path} has format {record.get('format')}, and this skill reads {FORMAT}"
        )
    return record


def require_compatible(api: "dict[str, Any]", shell: "dict[str, Any]", home: Path) -> None:
    if api["family"] != shell["family"]:
        raise UnusableHome(f"{home} is of the family {api['family']}, not {shell['family']}")
    found, wanted = precedence(api["version"]), precedence(shell["version"])
    has = f"{home} has version {api['version']}"
    if found[0] != wanted[0]:
        raise UnusableHome(f"{has}, another major version than this skill's {shell['version']}")
    if found < wanted:
        raise UnusableHome(f"{has}, older than this skill's {shell['version']}")


def precedence(version: str) -> "tuple[Any, ...]":
    """A key that orders semantic versions: 1.0.0-rc.2 < 1.0.0-rc.10 < 1.0.0 < 1.10.0."""
    release, _, prerelease = version.partition("+")[0].partition("-")
    numbers = release.split(".")
    if len(numbers) != 3 or not all(map(str.isdecimal, numbers)):
        raise UnusableHome(f"{version} is not a semantic version")
    parts = [(0, int(part)) if part.isdecimal() else (1, part) for part in prerelease.split(".")]
    return (*map(int, numbers), not prerelease, parts)


def require_intact(hashes: object, home: Path) -> None:
    if not isinstance(hashes, dict):
        raise UnusableHome(f"{home / 'contract-api.json'} is damaged: it lists no files")
    root = home.resolve()
    entry, optional = (ENTRY, (OLD_ENTRY, GIT_IGNORE)) if ENTRY in hashes else (OLD_ENTRY, ())
    for name, expected in hashes.items():
        path = (root / name).resolve()
        if Path(name).is_absolute() or root not in path.parents:
            raise UnusableHome(f"{home} lists {name}, which leads outside it")
        if not path.is_file():
            if name in optional:
                continue
            raise UnusableHome(f"{home / name} is missing")
        if hashlib.sha256(path.read_bytes()).hexdigest() != expected:
            raise UnusableHome(f"{home / name} has changed since it was built: its hash differs")
    for name in ("contract/contract.json", *files_under(root, root / "contract"), entry):
        if name not in hashes:
            raise UnusableHome(f"{home / name} is not listed in contract-api.json")


def files_under(root: Path, folder: Path) -> "list[str]":
    names = []
    for path in folder.iterdir():
        if LITTER.fullmatch(path.name):
            continue
        is_folder = path.is_dir() and not path.is_symlink()
        names += files_under(root, path) if is_folder else [path.relative_to(root).as_posix()]
    return names


if __name__ == "__main__":
    sys.exit(main())
