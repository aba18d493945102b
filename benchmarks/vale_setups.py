"""How closely an imported `.vale.ini` agrees with Vale, on whole repositories.

    python -m benchmarks.vale_setups REPOSITORY... [--vale PROGRAM] [--differences]

Each repository has its `.vale.ini` at the top, and its packages synced. It is imported in a copy.
Alerts are compared by file, line, rule and level, for the rules that convert and the files that
`ledger check` can read. The exit codes are those of `vale .` and `ledger check .`, with all rules.
"""

import argparse
import json
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import LEDGER, print_table
from benchmarks.vale_styles import Alerts, agreement
from ledger.engine.run.walking import PAGE_SUFFIXES

HEADINGS = [
    "Repository",
    "Rules",
    "Vale's alerts",
    "Found",
    "Extra",
    "On any line",
    "Exit: Vale, ours",
]


def run_in(folder: Path, *argv: str | Path) -> tuple[Any, int]:
    done = subprocess.run(argv, cwd=folder, stdout=subprocess.PIPE, check=False)
    if not done.stdout:
        raise SystemExit(f"{argv[0]} gave no result")
    return json.loads(done.stdout), done.returncode


def by_file(alerts: Alerts) -> Alerts:
    """Vale finds a position by searching the file again, so it may name the wrong line."""
    return Counter((path, *rule) for path, _, *rule in alerts.elements())


def compare(copy: Path, vale: str) -> tuple[list[str], Alerts, Alerts]:
    """A row of the table, and the alerts that we lack and add."""
    alerts, their_exit = run_in(copy, vale, "--output=JSON", ".")
    imported, _ = run_in(copy, *LEDGER, "import", "vale", ".vale.ini", "--format", "json")
    verdict, our_exit = run_in(copy, *LEDGER, "check", ".", "--format", "json")
    names = {rule["id"]: rule["name"] for rule in imported["converted"]}
    expected = Counter(
        (Path(path).as_posix(), alert["Line"], name, alert["Severity"] == "error")
        for path, each in alerts.items()
        for alert in each
        # Vale names each pair of a `consistency` rule apart.
        if (name := ".".join(alert["Check"].split(".")[:2])) in names.values()
        if path.endswith(PAGE_SUFFIXES)
    )
    found = Counter(
        (each["path"], each["line"], names.get(each["id"], each["id"]), each["level"] == "error")
        for each in verdict["findings"]
    )
    converted = f"{len(names)} of {len(names) + len(imported['skipped'])}"
    on_any_line = ", ".join(agreement(by_file(expected), by_file(found))[1:])
    row = [converted, *agreement(expected, found), on_any_line, f"{their_exit}, {our_exit}"]
    return row, expected - found, found - expected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--vale", default="vale", metavar="PROGRAM")
    parser.add_argument("--differences", action="store_true", help="list each one")
    options = parser.parse_args()
    rows = []
    for repository in options.repositories:
        with TemporaryDirectory() as folder:
            copy = Path(folder, "copy")
            shutil.copytree(repository, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
            row, lacking, added = compare(copy, options.vale)
        rows.append([repository.name, *row])
        for sign, alerts in (("-", lacking), ("+", added)) if options.differences else ():
            for path, line, rule, _ in sorted(alerts.elements()):
                print(f"{sign} {repository / path}:{line} {rule}")
    print_table(HEADINGS, rows)


if __name__ == "__main__":
    main()
