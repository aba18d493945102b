"""A team's accepted and rejected words, and the built-in style `Vale` that enforces them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.importers.vale.definition import Remark, Unconvertible
from ledger.importers.vale.patterns import python_pattern

#: Where Vale 3 keeps vocabularies, and where Vale 2 did.
_FOLDERS = ("config/vocabularies", "Vocab")


@dataclass(frozen=True)
class Vocabulary:
    #: Patterns, in Vale's syntax.
    accepted: Sequence[str] = ()
    rejected: Sequence[str] = ()

    @cached_property
    def pattern(self) -> str:
        """One of Python's that matches any accepted term, or "" if there is none."""
        terms = (python_pattern(term, []) for term in sorted(self.accepted, key=len, reverse=True))
        return rf"\b(?:{'|'.join(terms)})\b" if self.accepted else ""

    def built_in_rules(self) -> dict[str, SourceText]:
        """The style `Vale`, as the rule files that it would have."""
        rules: dict[str, dict[str, object]] = {
            "Vale.Repetition": {
                "extends": "repetition",
                "message": "'%s' stands twice in a row.",
                "tokens": [r"[^\s.!?]+"],
                "ignorecase": True,
                "alpha": True,
            },
            "Vale.Spelling": {"extends": "spelling"},
        }
        # A term that is accepted in any case cannot be in the wrong one.
        if cased := [term for term in self.accepted if not term.startswith("(?i)")]:
            rules["Vale.Terms"] = {
                "extends": "substitution",
                "message": "The vocabulary has '%s', not '%s'.",
                "swap": {_in_lower_case(term): term for term in cased},
                "ignorecase": True,
                "vocab": False,
            }
        if self.rejected:
            rules["Vale.Avoid"] = {
                "extends": "existence",
                "message": "The vocabulary rejects '%s'.",
                "tokens": self.rejected,
            }
        return {
            name: SourceText(name, json.dumps({**keys, "level": "error"}, ensure_ascii=False))
            for name, keys in rules.items()
        }


def read_vocabulary(
    names: Sequence[str], styles_paths: Sequence[Path], remarks: list[Remark]
) -> Vocabulary:
    """The named vocabularies as one, with `remarks` added for the terms that are lost."""
    folders = [_folder(name, styles_paths) for name in names]
    accepted, rejected = (
        list(dict.fromkeys(term for folder in folders for term in _terms(folder / file, remarks)))
        for file in ("accept.txt", "reject.txt")
    )
    return Vocabulary(accepted, rejected)


def _folder(name: str, styles_paths: Sequence[Path]) -> Path:
    for folder in (path / parent / name for path in styles_paths for parent in _FOLDERS):
        if folder.is_dir():
            return folder
    raise UsageError(
        f"there is no vocabulary `{name}`", f"Vale looks for {_FOLDERS[0]}/{name} in `StylesPath`"
    )


def _terms(file: Path, remarks: list[Remark]) -> Iterator[str]:
    lines = read_text(file).text.splitlines() if file.is_file() else []
    for term in map(str.strip, lines):
        if term and term != "#" and not term.startswith("# "):
            try:
                python_pattern(term, [])
            except Unconvertible as reason:
                remarks.append(Remark(f"Vocab {file.parent.name}", f"a term is left out: {reason}"))
            else:
                yield term


def _in_lower_case(pattern: str) -> str:
    """The pattern with its letters in lower case, but for those of escapes such as `\\S`."""
    return re.sub(r"(\\[pP]\{\w+\}|\\.|\(\?P)|\w", lambda m: m[1] or m[0].lower(), pattern)
