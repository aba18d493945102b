"""One task that every arm is given."""

from dataclasses import dataclass, field
from functools import cached_property

from ledger.engine.base.spans import SourceText
from ledger.evals.comparison.expectations import Expectation
from ledger.evals.comparison.folders import Files, hash_of, text_of

#: A longer file is on disk, and the prompt only names it.
LONGEST_QUOTED_FILE = 200_000


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    prompt: str
    guardrail: bool = False
    expectations: tuple[Expectation, ...] = ()
    #: With the plan's `setup`.
    files: Files = field(default_factory=dict)
    original: SourceText | None = None
    #: The file that is graded. Without one, the reply is.
    output: str | None = None

    @property
    def kind(self) -> str:
        return "guardrail" if self.guardrail else "target"

    @cached_property
    def task(self) -> str:
        """The files and the prompt, for a model that cannot open a file."""
        parts = []
        for name, file in self.files.items():
            text = text_of(file)
            if text is None or len(text) > LONGEST_QUOTED_FILE:
                parts.append(f'<file path="{name}" bytes="{len(file.data)}"/>')
            else:
                parts.append(f'<file path="{name}">\n{text.rstrip()}\n</file>')
        return "\n\n".join([*parts, self.prompt.strip()])

    @cached_property
    def hash(self) -> str:
        return hash_of(self.files)
