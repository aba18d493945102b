"""A linter and single-source compiler for the skills that AI agents load.

The names in `__all__` are the whole Python API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Build",
    "Finding",
    "LedgerError",
    "Span",
    "Verdict",
    "Verification",
    "build",
    "check",
    "lint",
    "verify",
]

if TYPE_CHECKING:
    from ledger.api import (
        Build,
        Finding,
        LedgerError,
        Span,
        Verdict,
        Verification,
        build,
        check,
        lint,
        verify,
    )
else:

    def __getattr__(name: str) -> object:
        """The API loads on first use, so that the command line does not pay for it."""
        if name not in __all__:
            raise AttributeError(f"module 'ledger' has no attribute {name!r}")
        return getattr(import_module("ledger.api"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
