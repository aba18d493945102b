"""The words by which two passages are told to be about the same thing."""

import re

_RUN = re.compile(r"([\u3400-\u9fff]+)|[^\W_\u3400-\u9fff]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e)$")
_GRAMMAR = re.compile(
    "an?|the|and|or|of|to|in|on|at|by|for|with|from|as|is|are|was|were|be|been|it|its|this|that"
    "|these|those|you|your|we|our|do|does|did|don|doesn|can|will|should|must|may|not|t|s|ha[sd]|have"
)


def terms_in(text: str) -> list[str]:
    """Words without their endings, less those of grammar. In Chinese, each pair of characters."""
    terms: list[str] = []
    for run in _RUN.finditer(text.casefold()):
        if han := run[1]:
            terms += (han[at : at + 2] for at in range(max(1, len(han) - 1)))
        elif not _GRAMMAR.fullmatch(run[0]):
            terms.append(_ENDING.sub("", run[0]))
    return terms
