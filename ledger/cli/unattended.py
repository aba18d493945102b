"""What `review` and `rewrite` share: their options, their record and the end of their report."""

import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from ledger.cli.model_options import ModelOptions, rerun_hint, show_dry_run
from ledger.cli.options import PATH, option_group, rules_option, source_option
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_bytes, read_text, write_atomic
from ledger.engine.base.findings import Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import json_bytes
from ledger.engine.review.binding import judges_hash
from ledger.report.pending import render_pending
from ledger.reviewing.asking import Asker, Usage
from ledger.reviewing.assignment import Assignment
from ledger.runners import Pending, Reply


@dataclass(frozen=True)
class Work:
    """The options that say who does the work, and by which rules."""

    source: Path
    rules_files: tuple[Path, ...]
    role: str | None
    tier: str | None
    context_files: tuple[Path, ...]

    def context(self) -> tuple[SourceText, ...]:
        return tuple(map(read_text, self.context_files))


work_options = option_group(
    "work",
    Work,
    source_option,
    rules_option("A rules.yaml to run beside the source's."),
    click.option("--role", metavar="NAME", help="Whose rules and cards apply."),
    click.option(
        "--tier", metavar="NAME", help="How much review.  [default: the cheapest that has any]"
    ),
    click.option(
        "--context",
        "context_files",
        type=PATH,
        metavar="FILE",
        multiple=True,
        help="Facts that the text may hold.",
    ),
)


class Attempt:
    """One run of a command, from its first call to the record that it leaves in the run folder."""

    def __init__(self, name: str, assignment: Assignment, spec: str, options: ModelOptions) -> None:
        self._name, self._assignment, self._options = name, assignment, options
        self.asker = Asker(options.model(spec), options.session(), options.dry_run)
        if options.run and not _is_record(record := options.run / f"{name}.json", name):
            raise UsageError(f"{record.as_posix()} is in the way", "give another --run")

    def announce(self) -> None:
        if not self._options.dry_run:
            self._options.announce(self.asker.session)

    def show_dry_run(self, form: str, more: str) -> int:
        """Print the calls that are due now. `more` says what their answers may bring."""
        usage = self.asker.usage
        details = {"characters": usage.characters, "reused": usage.reused}
        text = f" of {counted(usage.characters, 'character')}{more}" if usage.calls else ""
        return show_dry_run(form, usage.calls, details, text)

    def record(self, verdict: Verdict, details: Mapping[str, Any]) -> dict[str, Any]:
        """The command's JSON. The run folder gets a copy."""
        assignment, asker = self._assignment, self.asker
        run = asker.session.folder and asker.session.run
        data = verdict.to_json() | {
            "command": self._name,
            "family": assignment.family.name,
            "judges": judges_hash(assignment.contract.rules, assignment.contract.cards),
            "role": assignment.role_name,
            "tier": assignment.tier.name,
            "model": str(asker.model),
            "run": run and run.as_posix(),
            "usage": asker.usage.to_json(),
            "awaited": [files.to_json() for files in asker.awaited.values()],
            **details,
        }
        if run:
            write_atomic(run / f"{self._name}.json", json_bytes(data))
        return data

    def close(self, verdict: Verdict, faults: Iterable[str | None]) -> int:
        """Say what was spent, and how to go on. Returns the exit code of any file's fault."""
        sys.stdout.flush()
        asker, errors = self.asker, [printable(f"error: {f}") for f in faults if f]
        lines = [*errors]
        if asker.awaited:
            waiting = [Reply(awaited=files) for files in asker.awaited.values()]
            lines.append(render_pending(Pending(asker.session.run, waiting)))
        elif asker.usage.calls or asker.usage.reused:
            lines.append(_spent(asker.usage))
        if verdict.refusals and asker.usage.calls + asker.usage.reused:
            lines.append(f"To go on, {rerun_hint(asker.session.run)}")
        print("".join(f"{line}\n" for line in lines), end="", file=sys.stderr)
        return UsageError.exit_code if errors else 0


def _spent(usage: Usage) -> str:
    parts = [counted(usage.calls, "call")]
    parts += [f"{usage.characters:,} characters of prompts"] if usage.calls else []
    parts += [] if usage.tokens is None else [counted(usage.tokens, "token")]
    parts += [] if usage.cost is None else [f"${usage.cost:,.4f}"]
    reused = f" Reused {counted(usage.reused, 'answer')}." if usage.reused else ""
    return f"Made {', '.join(parts)}.{reused}"


def _is_record(path: Path, command: str) -> bool:
    """Whether a file may be replaced. An empty one is where the shell is sending our output."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        data = read_bytes(path) if path.exists() else b""
        return not data or json.loads(data)["command"] == command
    return False
