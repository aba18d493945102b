"""The literal text without which a pattern cannot match.

`str.find` is some fifty times quicker than `re`, so a pattern runs only where that text stands.
"""

import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby
from typing import Any

from .words import fold

_parser: Any = import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")
_MOST_IN_A_CLASS = 8

#: Strings of which at least one occurs.
Choice = frozenset[str]
#: Stands for every digit of every script.
ANY_DIGIT = frozenset(["DIGIT"])
_DIGIT = [(_parser.CATEGORY, _parser.CATEGORY_DIGIT)]


def required_literals(pattern: str) -> list[Choice]:
    """Choices that the folded text around any match satisfies, the rarest first."""
    return sorted(_required(_parser.parse(pattern)), key=_frequency)


def _required(items: Any) -> Iterator[Choice]:
    for is_literal, run in groupby(items, key=lambda item: item[0] is _parser.LITERAL):
        if is_literal:
            yield frozenset([fold("".join(chr(code) for _, code in run))])
        else:
            for operator, argument in run:
                yield from _required_by(operator.name, argument)


def _required_by(operator: str, argument: Any) -> Iterator[Choice]:
    if operator == "SUBPATTERN" or (operator.endswith("_REPEAT") and argument[0] > 0):
        yield from _required(argument[-1])
    elif operator == "ASSERT":
        yield from _required(argument[1])
    elif operator == "BRANCH":
        rarest = [min(_required(one), key=_frequency, default=frozenset()) for one in argument[1]]
        if all(rarest) and ANY_DIGIT not in rarest:
            yield frozenset().union(*rarest)
    elif operator == "IN" and argument == _DIGIT:
        yield ANY_DIGIT
    elif operator == "IN":
        codes = [code for kind, code in argument if kind is _parser.LITERAL]
        if len(codes) == len(argument) <= _MOST_IN_A_CLASS:
            yield frozenset(fold(chr(code)) for code in codes)


def _frequency(choice: Choice) -> float:
    """A guess at how often one of the strings occurs, for each character of prose."""
    if choice == ANY_DIGIT:
        return 0.003
    return sum(0.1 ** sum(map(_rarity, literal)) for literal in choice)


def _rarity(character: str) -> float:
    return 0.7 if character == " " else 1 if "a" <= character <= "z" else 2.2
