"""A JSON list of steps, as a rule's example has them."""

from collections.abc import Iterator

from ledger.audit.transcripts.entries import Entry, Opened, Reader, Record, taken
from ledger.engine.steps.step import KINDS, Step


class StepList(Reader):
    @staticmethod
    def claims(record: Record) -> bool:
        return "type" not in record and any(isinstance(record.get(kind), str) for kind in KINDS)

    def read(self, record: Record) -> Iterator[Entry]:
        if self.turn == "over":
            yield Opened()
        self.turn = "said"
        yield from taken(Step.from_json(record))
