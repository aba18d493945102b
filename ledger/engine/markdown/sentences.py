"""Where sentences end, in English and Chinese."""

import re
from collections.abc import Iterator

from ..base.spans import Extent
from .characters import is_unspaced

_STOP = re.compile(r"""([.!?…。！？｡][.!?…。！？｡]*)(["'”’»)\]）】」』》]*)( *)""")
_WORD_BEFORE = re.compile(r"(?<![\w.'’/-])[A-Za-z]+(?:\.[A-Za-z]{1,2})*\Z", re.ASCII)
_NUMBERING = re.compile(r"(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z])\Z")
_DOTTED = re.compile(r"[A-Z]|[A-Za-z]{1,2}(?:\.[A-Za-z])+")
_LONGEST_ABBREVIATION = 12

# Abbreviations that always have more to come, that do so before a number, and that can end one.
_LEADING = re.compile(r"(?i:e\.?g|i\.?e|cf|vs|viz|a\.k\.a|approx|incl|esp)|Mrs?|Ms|Dr|Prof|Mt")
_NUMBERED = re.compile(
    r"(?i)nos?|figs?|vol|ch|sec|pp?|eq|ver|v|ca|max|min|ext|rev"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_TRAILING = re.compile(r"(?i)etc|al|resp|misc|dept|est|avg|max|min|sec|hrs?|ft|lbs?|oz")
_IN_NAMES = re.compile(r"Inc|Ltd|Corp|Co|Jr|Sr|St|Ave")
_OPENER = re.compile(
    r"(?:A|An|The|This|That|These|Those|It|Its|I|We|You|He|She|They|There|Then|If|When|In|On|For"
    r"|To|But|And|However|Our|Your|Each|All|See|Use|Now|Next|After|Before|Do|No|So)\b(?!\.)"
)


def split_sentences(prose: str, start: int, end: int) -> Iterator[Extent]:
    """The sentences of one block, without the spaces between them."""
    for stop in _STOP.finditer(prose, start, end):
        if stop.end() < end and stop.start() > start and _ends_sentence(prose, start, stop):
            yield start, stop.end(2)
            start = stop.end()
    yield start, end


def _ends_sentence(prose: str, start: int, stop: re.Match[str]) -> bool:
    marks, closers, spaces = stop.groups()
    before, following = prose[stop.start() - 1], prose[stop.end()]
    if following in ",;:，；：、" or (closers and _runs_on(closers, following)):
        return False
    if is_unspaced(marks[-1]):
        return True
    if marks[-1] == "…" or marks.endswith(".."):
        return bool(spaces) and following.isupper()
    if not spaces:
        return is_unspaced(following) and (marks != "." or is_unspaced(before))
    if marks != ".":
        return not following.islower()
    return not _NUMBERING.match(prose, start, stop.start()) and not _abbreviates(prose, start, stop)


def _runs_on(closers: str, following: str) -> bool:
    """Whether a quotation or an aside that ends in a stop is part of a longer sentence."""
    return following.islower() or closers[-1] == "》" or following in "的时后之等和或是即吗这"


def _abbreviates(prose: str, start: int, stop: re.Match[str]) -> bool:
    window = max(start, stop.start() - _LONGEST_ABBREVIATION)
    if not (match := _WORD_BEFORE.search(prose, window, stop.start())):
        return False
    word, following = match[0], prose[stop.end()]
    if _LEADING.fullmatch(word) or (following.isdigit() and _NUMBERED.fullmatch(word)):
        return True
    if _TRAILING.fullmatch(word):
        return not following.isupper()
    if _DOTTED.fullmatch(word) or _IN_NAMES.fullmatch(word):
        return not _OPENER.match(prose, stop.end())
    return False
