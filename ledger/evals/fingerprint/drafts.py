"""A fingerprint as draft rules, for a person to read, prune and give owners."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Any

from ruamel.yaml import YAML

from ledger.evals.fingerprint import Fingerprint, Mark
from ledger.evals.fingerprint.habits import GAP, LONGEST_GAP

_HEAD = "# Drafts from `ledger fingerprint`. A habit that marks a machine is not always a fault.\n"
_LEAST_INFLATION = 1.1
_MESSAGES = {
    "phrase": "'{match}' is a phrase of the machine's",
    "opener": "'{match}' opens a sentence as the machine does",
    "frame": "'{match}' is a frame of the machine's",
    "punctuation": "'{match}' is punctuation of the machine's",
}


def draft_rules(fingerprint: Fingerprint) -> str:
    yaml, stream = YAML(), StringIO()
    yaml.width = 2**30
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump({"format": 1, "rules": dict(_rules(fingerprint))}, stream)
    return _HEAD + stream.getvalue()


def _rules(fingerprint: Fingerprint) -> Iterator[tuple[str, dict[str, Any]]]:
    common = {"level": "warning", "axis": "fingerprint"}
    for kind, message in _MESSAGES.items():
        if marks := [mark for mark in fingerprint.marks if mark.kind == kind]:
            examples = {"bad": list(dict.fromkeys(mark.examples[0] for mark in marks))}
            yield (
                f"machine-{kind}",
                {**_matcher(marks), "message": message, **common, "examples": examples},
            )
    length = fingerprint.length
    if fingerprint.paired and length and length.interval[0] > _LEAST_INFLATION:
        halfway = round((length.ratio - 1) / 2, 2)
        message = "The rewrite has changed in length, as the machine's do"
        yield (
            "machine-length",
            {"kind": "length", "tolerance": halfway, "message": message, **common},
        )


def _matcher(marks: list[Mark]) -> dict[str, Any]:
    if marks[0].kind == "phrase":
        return {"kind": "wordlist", "terms": [mark.text for mark in marks]}
    return {"kind": "regex", "scope": "sentence", "patterns": [_pattern(mark) for mark in marks]}


def _pattern(mark: Mark) -> str:
    gap = f".{{2,{LONGEST_GAP}}}?"
    return ("^" if mark.kind == "opener" else "") + gap.join(map(_literal, mark.text.split(GAP)))


def _literal(text: str) -> str:
    """With word edges only beside letters of a script that has them."""
    start, end = (
        r"\b" if edge.isascii() and edge.isalpha() else "" for edge in (text[0], text[-1])
    )
    return start + re.escape(text).replace("\\ ", " ") + end
