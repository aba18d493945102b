"""Asking models: one `Session` answers many `Call`s for any `Model`, and keeps the answers."""

from ledger.evals.runners.calls import Awaited, Call, Reply, Runner
from ledger.evals.runners.models import Model
from ledger.evals.runners.session import Session

__all__ = ["Awaited", "Call", "Model", "Reply", "Runner", "Session"]
