"""`ledger eval`: one module for each measurement."""

import click

from ledger.cli.lazy import LazyGroup


@click.group(
    "eval",
    cls=LazyGroup,
    package=__name__,
    sections={
        "Measure": {
            "compare": "Measure whether one version of a skill beats another.",
            "triggers": "Show which skill each request would load.",
            "mutate": "Break the source, and list what no example notices.",
            "calibrate": "Measure whether a model reviews by your criteria.",
        },
        "Keep the record": {
            "register": "Fix a plan before it runs, so that its goal cannot move.",
            "log": "List plans and verdicts, and check that none was edited.",
        },
    },
)
def command() -> None:
    """Measure whether an edit helped, a skill loads or a rule works."""
