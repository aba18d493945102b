"""Files that are alike on purpose: one for each language, host or platform."""

import re
from functools import lru_cache

from ledger.checks.files import AgentFile

_AXES = (
    "python py typescript ts javascript js node nodejs java kotlin scala ruby rails go golang rust"
    " php csharp dotnet fsharp cpp swift dart elixir perl curl bash powershell",
    "claude codex cursor gemini copilot opencode windsurf kiro openclaw",
    "aws azure gcp",
    "ios android macos linux windows",
    "react vue angular svelte",
    "postgres postgresql mysql sqlite oracle",
    "github gitlab bitbucket",
    "en zh cn tw ja jp ko kr fr de es pt br ru tr",
)
_AXIS = {word: axis for axis, words in enumerate(_AXES) for word in words.split()}
_AXIS_WORDS = frozenset(_AXIS)
_SHELVED = re.compile(
    r"/[._]?(?:archived?|deprecated|legacy|backups?|old|vendor|third.party|templates?)/"
)


def is_shelved(file: AgentFile) -> bool:
    """Whether a file is kept for the record or as a pattern, or is a link or somebody else's."""
    is_aside = file.location and _SHELVED.search(file.location.path, len(file.location.project))
    return bool(is_aside or (file.link and file.type == "skill"))


def is_variant_word(word: str) -> bool:
    return word in _AXIS and len(word) > 2


def are_variants(ours: AgentFile, theirs: AgentFile) -> bool:
    """Whether their paths say that each is for another language, host or platform."""
    if ours.type == theirs.type == "instructions":
        return False
    here, there = _words(ours.source.path), _words(theirs.source.path)
    if _AXIS_WORDS.isdisjoint(here ^ there):
        return _are_siblings(ours, theirs)
    axes = [
        {_AXIS[word] for word in words if word in _AXIS} for words in (here - there, there - here)
    ]
    is_marked_copy = (here < there or there < here) and here ^ there <= _AXIS_WORDS
    return bool(axes[0] & axes[1]) or is_marked_copy or _are_siblings(ours, theirs)


def are_mirrors(ours: AgentFile, theirs: AgentFile) -> bool:
    """Whether they are one file, shipped once for each host or in each of several plugins."""
    if not (ours.location and theirs.location) or ours.location.scope == theirs.location.scope:
        return False
    names = {(file.skill.name, file.name.partition(".")[0]) for file in (ours, theirs)}
    return len(names) == 1 and ours.type != "instructions"


def _are_siblings(ours: AgentFile, theirs: AgentFile) -> bool:
    """Pages of one name in one skill, of which a reader is sent to one."""
    if ours.skill is not theirs.skill:
        return False
    here, there = ours.name.split("/"), theirs.name.split("/")
    return len(here) == len(there) > 1 and here[-1] == there[-1]


@lru_cache(maxsize=4096)
def _words(path: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z0-9]+", path.lower()))
