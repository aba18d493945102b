"""Work that lacks answers: what failed, and which prompts wait in files."""

from collections import Counter

from ledger.engine.base.terminal import counted, printable
from ledger.report.tables import render_table
from ledger.runners import Pending


def render_pending(pending: Pending) -> str:
    errors = Counter(pending.errors).items()
    lines = [printable(f"No verdict: {counted(n, 'answer')} missing: {why}") for why, n in errors]
    if rows := [
        [
            files.path.relative_to(pending.run),
            files.answer_path.relative_to(pending.run),
            f"{files.about} {'(to be replaced)' if files.answer_path.exists() else ''}".strip(),
        ]
        for files in pending.awaited
    ]:
        lines += [
            render_table(["prompt", "answer", ""], rows) + "\n",
            *(
                printable(f"{files.about} is asked again: {files.rejection}")
                for files in pending.awaited
                if files.rejection
            ),
            f"Waiting for {counted(len(rows), 'answer')} in {printable(str(pending.run))}",
            "Give each prompt to a fresh model that sees nothing else. Each names its answer file.",
        ]
    return "\n".join(lines)
