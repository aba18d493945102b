"""The engine and its libraries, joined into the few files that a home ships."""

from functools import cache

from ledger import resources
from ledger.engine.package.importer import ENGINE, HEADING, LIBRARIES, joined_file
from ledger.engine.package.launcher import ENTRY, GIT_IGNORE, OLD_ENTRY
from ledger.engine.review.binding import FIRST_RELEASE

_NOT_IGNORED = b"""\
# Many projects ignore such names, and the gate refuses to run without these files.
!lib/
!/engine/
!/scripts/
!*.txt
!/*.json
!/engine/*.json
"""
_PREFACE = f"# Python modules, joined by `ledger build`. {ENGINE}.py imports each one alone.\n"
_NOT_JOINED = (
    f"{ENGINE}/__init__.py",
    f"{ENGINE}/package/importer.py",
    f"{ENGINE}/package/launcher.py",
    "markdown_it/_compat.py",
    "markdown_it/cli/",
    "markdown_it/tree.py",
)
_FORWARDER = f'''\
"""Where a gate.py from the first release of `ledger` enters. Later ones do not need this file."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parents[3] / "engine")
del sys.modules["{ENGINE}"]
from {ENGINE} import main
'''


@cache
def engine_files() -> dict[str, bytes]:
    """The engine and its libraries as a few files of joined modules, by path in the home."""
    modules = resources.modules(ENGINE, LIBRARIES)
    files = {"LICENSES.txt": resources.licences(LIBRARIES.values())}
    for path, text in sorted(modules.items()):
        if not path.startswith(_NOT_JOINED):
            name = joined_file(path.replace("/", "."))
            files[name] = files.get(name, _PREFACE.encode()) + HEADING + f"{path}\n".encode() + text
    return {
        **{f"contract/engine/{name}": data for name, data in files.items()},
        ENTRY: resources.engine_file("package/importer.py"),
        FIRST_RELEASE: resources.engine_file("review/first-release.json"),
        OLD_ENTRY: _FORWARDER.encode(),
        GIT_IGNORE: _NOT_IGNORED,
    }
