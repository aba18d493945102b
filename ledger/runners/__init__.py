"""Asking models: one `Session` answers many `Call`s for any `Model`, and keeps the answers."""

from ledger.runners.calls import Awaited, Call, Pending, Reply, Runner
from ledger.runners.models import Model
from ledger.runners.session import Session

__all__ = ["Awaited", "Call", "Model", "Pending", "Reply", "Runner", "Session"]
