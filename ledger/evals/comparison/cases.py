"""The tasks that every arm is given, and those in the `evals.json` of Anthropic's skill-creator."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.evals.comparison.expectations import Expectation
from ledger.evals.comparison.folders import Files, gather, hash_of, staged_name, text_of
from ledger.model.files import File

#: A longer file is on disk, and the prompt only names it.
LONGEST_QUOTED_FILE = 200_000
_SHAPE = 'it should be {"evals": [{"id": 1, "prompt": "...", "expectations": ["..."]}]}'


@dataclass(frozen=True, eq=False)
class Case:
    """One task, with its files and what is expected of the output."""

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


def read_evals(path: Path) -> list[Case]:
    try:
        data = json.loads(read_text(path).text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path.as_posix()} is not JSON: {error}", _SHAPE) from None
    items = data.get("evals") if isinstance(data, dict) else data
    if not isinstance(items, list):
        raise UsageError(f"{path.as_posix()} has no list of `evals`", _SHAPE)
    return [_case(item, number, path) for number, item in enumerate(items, 1)]


def _case(item: Any, number: int, path: Path) -> Case:
    where = f"{path.as_posix()}, eval {number}"
    if not isinstance(item, dict) or not isinstance(item.get("prompt"), str):
        raise UsageError(f"{where} has no `prompt`", _SHAPE)
    statements = _texts(item.get("expectations") or item.get("assertions"), where)
    if not statements and item.get("expected_output"):
        statements = [f"The output fits this description: {item['expected_output']}"]
    files: dict[str, File] = {}
    for name in _texts(item.get("files"), where):
        # By the format, paths start at the skill's folder; many files start them at `evals/`.
        origin = path.parent / name
        from_skill = path.absolute().parent.parent / name
        files |= gather(from_skill if from_skill.exists() else origin, staged_name(name))
    expectations = tuple(Expectation("judge", statement) for statement in statements)
    return Case(str(item.get("id", number)), item["prompt"], False, expectations, files)


def _texts(value: Any, where: str) -> list[str]:
    items = value if isinstance(value, list) else [value] if value else []
    texts = [(i.get("text") or i.get("description")) if isinstance(i, dict) else i for i in items]
    if not all(isinstance(text, str) for text in texts):
        raise UsageError(f"{where}: its expectations and files must be texts", _SHAPE)
    return list(map(str, texts))
