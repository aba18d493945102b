"""The time in which `ledger lsp` answers an edit, beside full runs of `lint` and agnix."""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.editor_client import Editor
from benchmarks.measure import LEDGER, measure, print_table


def cost(editor: Editor, action: Callable[[], object]) -> tuple[float, float]:
    """The seconds of the server's main thread, as Linux counts them, and those on the clock."""

    def now() -> tuple[float, float]:
        nanoseconds = Path(f"/proc/{editor.process.pid}/schedstat").read_text().split()[0]
        return int(nanoseconds) / 1e9, time.perf_counter()

    before = now()
    action()
    after = now()
    return after[0] - before[0], after[1] - before[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of real skills")
    parser.add_argument("--skills", type=int, default=5, help="how many to type in")
    parser.add_argument("--agnix", help="the agnix program, to time it too")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    folder = arguments.corpus
    full = measure([*LEDGER, "lint", "."], runs=arguments.runs, cwd=folder)
    if arguments.agnix:
        quiet = {"AGNIX_TELEMETRY": "0"}
        peer = measure([arguments.agnix, "."], runs=arguments.runs, cwd=folder, env=quiet)
        print(f"agnix takes {peer.cpu:.2f} CPU s, and we {full.cpu / peer.cpu:.1f} times that.\n")
    editor, edits = Editor(folder), []
    for path in random.Random(0).sample(sorted(folder.rglob("SKILL.md")), arguments.skills):
        name, text = path.relative_to(folder).as_posix(), path.read_text("utf-8")
        editor.open(name)
        for word in ("\n\nWater", " the", " trays", " daily."):
            text += word
            edits.append(cost(editor, partial(editor.type, name, text)))
    editor.quit()
    rows = [["A full run", f"{full.cpu:.3f}", f"{full.wall:.3f}", "100%"]]
    for label, pick in (("The median edit", statistics.median), ("The slowest edit", max)):
        cpu, wall = map(pick, zip(*edits, strict=True))
        rows.append([label, f"{cpu:.3f}", f"{wall:.3f}", f"{cpu / full.cpu:.0%}"])
    print_table(["", "CPU s", "Wall s", "Share of the CPU time"], rows)


if __name__ == "__main__":
    main()
