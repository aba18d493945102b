"""How closely imported styles agree with Vale.

    python -m benchmarks.vale_styles STYLES [--vale PROGRAM --docs FOLDER]

STYLES holds, for each style NAME, the rules in NAME/NAME/, the fixtures in NAME/fixtures/ (each a
test.md and the .vale.ini that names the rules in force) and their alerts in NAME/expected.tsv.
With --vale and --docs, each style also runs over real pages beside Vale. Those are compared by
line, since Vale finds a column by searching the text again and is sometimes wrong.
"""

import argparse
import csv
import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measure import LEDGER, print_table

Alerts = Counter[tuple[Any, ...]]


def output_of(*argv: str | Path) -> Any:
    return json.loads(subprocess.run(argv, stdout=subprocess.PIPE, check=False).stdout)


def ours(path: Path, rules: Path, names: dict[str, str]) -> Iterator[tuple[Path, int, int, str]]:
    verdict = output_of(*LEDGER, "check", path, "--rules", rules, "--format", "json")
    for found in verdict["findings"]:
        yield Path(found["path"]), found["line"], found["column"], names[found["id"]]


def on_fixtures(style: Path, rules: Path, names: dict[str, str]) -> tuple[Alerts, Alerts]:
    with (style / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.reader(table, delimiter="\t"))[1:]
    expected = Counter((fixture, int(line), int(at), rule) for fixture, line, at, rule in rows)
    found = Counter(
        (path.parent.name, line, column, rule)
        for path, line, column, rule in ours(style / "fixtures", rules, names)
        if re.search(rf"{re.escape(rule)} *= *YES", path.with_name(".vale.ini").read_text())
    )
    return expected, found


def on_docs(
    style: Path, rules: Path, names: dict[str, str], vale: Path, docs: Path
) -> tuple[Alerts, Alerts]:
    settings = rules.with_name("vale.ini")
    settings.write_text(
        f"StylesPath = {style.resolve()}\nMinAlertLevel = suggestion\n"
        f"[*.md]\nBasedOnStyles = {style.name}\n"
    )
    theirs = output_of(vale, "--no-global", "--config", settings, "--output=JSON", docs)
    expected = Counter(
        (Path(path), alert["Line"], alert["Check"])
        for path, alerts in theirs.items()
        for alert in alerts
    )
    return expected, Counter((path, line, rule) for path, line, _, rule in ours(docs, rules, names))


def agreement(expected: Alerts, found: Alerts) -> list[str]:
    total = expected.total()
    shares = (expected & found).total(), (found - expected).total()
    return [f"{total:,}", *(f"{number:,} ({number / total:.1%})" for number in shares)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", type=Path)
    parser.add_argument("--vale", type=Path)
    parser.add_argument("--docs", type=Path)
    options = parser.parse_args()
    rows = []
    for style in sorted(path.parent for path in options.styles.glob("*/expected.tsv")):
        with tempfile.TemporaryDirectory() as folder:
            rules = Path(folder, "rules.yaml")
            arguments = ["import", "vale", style / style.name, "--out", rules, "--format", "json"]
            result = output_of(*LEDGER, *arguments)
            names = {rule["id"]: rule["name"] for rule in result["converted"]}
            converted = f"{len(names)} of {len(names) + len(result['skipped'])}"
            alerts = on_fixtures(style, rules, names)
            rows.append([style.name, converted, "fixtures, by column", *agreement(*alerts)])
            if options.vale and options.docs:
                alerts = on_docs(style, rules, names, options.vale, options.docs)
                text = f"{options.docs.name}, by line"
                rows.append([style.name, converted, text, *agreement(*alerts)])
    print_table(["Style", "Rules", "Text", "Vale's alerts", "Found", "Extra"], rows)


if __name__ == "__main__":
    main()
