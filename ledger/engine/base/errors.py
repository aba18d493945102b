"""The three ways in which a command stops early, one for each exit code."""

import os
import sys
from collections.abc import Callable

from .terminal import printable


class LedgerError(Exception):
    """A stop that the user can act on: what is wrong, and what to do about it."""

    exit_code = 3

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message, help)
        self.message = message
        self.help = help

    def __str__(self) -> str:
        return self.message


class Rejection(LedgerError):
    """The work was examined and is not accepted."""

    exit_code = 1


class UsageError(LedgerError):
    """Wrong usage, an argument that cannot be read, or a refused overwrite."""

    exit_code = 2


class Refusal(LedgerError):
    """No verdict can be given: a limit, a deadline, or nothing trustworthy to judge by."""

    exit_code = 3


def describe(error: OSError) -> str:
    """What the system refused, and for which file."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def exit_code_of(command: Callable[[], int]) -> int:
    """Run a command, and turn whatever stops it into a message and an exit code."""
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = command()
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more at exit, which would print the same error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except LedgerError as error:
        return _tell(error)
    except OSError as error:
        return _tell(UsageError(describe(error)))
    except Exception as error:
        if os.environ.get("LEDGER_DEBUG"):
            raise
        hint = "this is a bug in ledger; set LEDGER_DEBUG=1 for the traceback, and report it"
        return _tell(Refusal(f"internal error: {error!r}", hint))


def _tell(error: LedgerError) -> int:
    # A line break may be the user's, so what follows one never stands at the start of a line.
    print("error:", "\n     | ".join(map(printable, error.message.split("\n"))), file=sys.stderr)
    if error.help:
        # Its later lines are commands to copy, which a bar would spoil.
        lines = (printable(line).lstrip() for line in error.help.split("\n"))
        print("  help:", "\n  ".join(lines), file=sys.stderr)
    return error.exit_code
