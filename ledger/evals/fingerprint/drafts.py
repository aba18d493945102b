"""A fingerprint as draft rules, held to a budget of false alarms, for a person to prune."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from ledger.engine.base.contract import Rule
from ledger.engine.rules.checker import Checker
from ledger.evals.fingerprint import Fingerprint, Mark
from ledger.evals.fingerprint.corpus import NOT_HUMAN, NOT_MACHINE, Corpus
from ledger.evals.fingerprint.habits import GAP, LONGEST_GAP
from ledger.evals.fingerprint.shapes import SHAPES
from ledger.workspace.output.generated import rules_yaml

#: The share of the human pages on which the drafts may fire, unless the user sets another.
FALSE_ALARMS = 0.03

_HEAD = "# Drafts from `ledger fingerprint`. A habit that marks a machine is not always a fault.\n"
_LEAST_INFLATION = 1.1
_HEADROOM, _OF_USUAL = 1.5, 0.75
#: Each rule risks false alarms, so it must catch this share of the machine's pages on its own.
_LEAST_GAIN = 0.1
_DENSITY: dict[str, Any] = {"count": "matches", "per": "document", "every": 1000}
_COMMON = {"level": "warning", "axis": "fingerprint"}
_MESSAGES = {
    "punctuation": "'{match}' is punctuation of the machine's",
    "frame": "'{match}' is a frame of the machine's",
    "opener": "'{match}' opens a sentence as the machine does",
    "phrase": "'{match}' is a phrase of the machine's",
}


class Drafts(NamedTuple):
    #: A `rules.yaml`.
    text: str
    #: The shares of each side's pages on which a rule about habits fires.
    human: float
    machine: float


class _Habits(NamedTuple):
    """The marks that one rule looks for."""

    message: str
    #: The rule's keys for finding them.
    search: dict[str, Any]
    marks: Sequence[Mark]


def draft_rules(
    fingerprint: Fingerprint, human: Path, machine: Path, false_alarms: float = FALSE_ALARMS
) -> Drafts:
    """Rules for the marks, of which each says something that those before it do not."""
    sides = Corpus.open(human, NOT_HUMAN), Corpus.open(machine, NOT_MACHINE)
    budget = int(false_alarms * len(sides[0].names))
    alarms, caught, rules = set[str](), set[str](), {}
    for id, habits in _habits(fingerprint.marks):
        on_human, on_machine = (_densities(habits, side) for side in sides)
        # Pairs are about the same things, so what none of their human pages has is no topic.
        is_foreign = fingerprint.paired and not on_human
        others = sorted((d for page, d in on_human.items() if page not in alarms), reverse=True)
        most = 0 if is_foreign else _allowance(others[budget - len(alarms) :], on_machine.values())
        hits = _above(most, on_machine)
        if is_foreign or len(hits - caught) > _LEAST_GAIN * len(sides[1].names):
            rules[id] = _rule(habits, most)
            alarms |= _above(most, on_human)
            caught |= hits
    text = _HEAD + rules_yaml(rules | dict(_length_rule(fingerprint)))
    return Drafts(text, len(alarms) / len(sides[0].names), len(caught) / len(sides[1].names))


def _habits(marks: Sequence[Mark]) -> Iterator[tuple[str, _Habits]]:
    """A rule for each shape and each kind of wording. What depends least on the topic is first."""
    for mark in marks:
        if mark.kind == "shape":
            search = {"scope": "raw", "skip": ["code"], "ignore_case": False}
            message = f"The {mark.text} is a habit of the machine's"
            id = "machine-" + mark.text.replace(" ", "-")
            yield id, _Habits(message, {**search, "patterns": [SHAPES[mark.text]]}, [mark])
    for kind, message in _MESSAGES.items():
        if own := [mark for mark in marks if mark.kind == kind]:
            search = {"scope": "sentence", "patterns": [_pattern(mark) for mark in own]}
            yield f"machine-{kind}", _Habits(message, search, own)


def _densities(habits: _Habits, corpus: Corpus) -> dict[str, float]:
    """The matches in 1,000 words of each page that has any, as `check` will count them."""
    options = {**_DENSITY, "max": 0, **habits.search}
    scope, skip = options.pop("scope"), tuple(options.pop("skip", ()))
    rule = Rule("density", "limit", "{count}", scope=scope, skip=skip, options=options)
    checker = Checker([rule])
    return {
        name: float(finding.message.replace(",", ""))
        for name in corpus.names
        for finding in checker.check(corpus.text(name)).findings
    }


def _allowance(human: Iterable[float], machine: Collection[float]) -> float:
    """The density that a page may have.

    Marks were chosen for being rare on these human pages, so the next ones will have more of them.
    The line is therefore drawn well above these, and most of the way to the machine's usual page.
    """
    line = max(_HEADROOM * max(human, default=0), _OF_USUAL * median(machine or [0]))
    return ceil(10 * line) / 10


def _above(most: float, densities: Mapping[str, float]) -> set[str]:
    return {page for page, density in densities.items() if density > most}


def _rule(habits: _Habits, most: float) -> dict[str, Any]:
    """One finding for a page on which the habits are dense, or one a match if none is allowed."""
    message, search, marks = habits
    # A divider needs something above it.
    opening = "A\n\n" if marks[0].kind == "shape" else ""
    examples = list(dict.fromkeys(opening + mark.examples[0] for mark in marks))
    if most:
        message += ", and this page has many like it"
        matcher = {"kind": "limit", **_DENSITY, "max": most, **search}
        examples = [min(examples, key=len)]
    elif marks[0].kind == "phrase":
        matcher = {"kind": "wordlist", "terms": [mark.text for mark in marks]}
    else:
        matcher = {"kind": "regex", **search}
    return {**matcher, "message": message, **_COMMON, "examples": {"bad": examples}}


def _length_rule(fingerprint: Fingerprint) -> Iterator[tuple[str, dict[str, Any]]]:
    length = fingerprint.length
    if fingerprint.paired and length and length.interval[0] > _LEAST_INFLATION:
        halfway = round((length.ratio - 1) / 2, 2)
        message = "The rewrite has changed in length, as the machine's do"
        yield (
            "machine-length",
            {"kind": "length", "tolerance": halfway, "message": message, **_COMMON},
        )


def _pattern(mark: Mark) -> str:
    gap = f".{{2,{LONGEST_GAP}}}?"
    return ("^" if mark.kind == "opener" else "") + gap.join(
        map(literal_pattern, mark.text.split(GAP))
    )


def literal_pattern(text: str) -> str:
    """A pattern for the text, with word edges only beside letters of a script that has them."""
    start, end = (
        r"\b" if edge.isascii() and edge.isalpha() else "" for edge in (text[0], text[-1])
    )
    return start + re.escape(text).replace("\\ ", " ").replace("'", "['’]") + end
