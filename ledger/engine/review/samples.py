"""The passages of a family's `samples/` that are nearest to the page at hand."""

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt

from ..rules.facts.terms import terms_in
from .language import language_of

NOTE = (
    "Passages from other pages, in the voice that is wanted. They show manner only. They are no "
    "source of facts: take no name, number or claim from them."
)
_SHOWN = 3


def nearest(samples: Sequence[str], page: str) -> str:
    """The few passages that share the most rare words with a page, in its language if any is."""
    # A page that is itself a sample would only be shown its own words.
    flat, language = " ".join(page.split()), language_of(page)
    others = [text for text in samples if " ".join(text.split()) not in flat]
    candidates = [text for text in others if language_of(text) == language] or others
    terms = {text: set(terms_in(text)) for text in candidates}
    holders = Counter(term for held in terms.values() for term in held)
    wanted = set(terms_in(page))

    def closeness(text: str) -> float:
        shared = sum(log(1 + len(terms) / holders[term]) for term in sorted(terms[text] & wanted))
        return shared / sqrt(len(terms[text]) or 1)

    return "\n\n---\n\n".join(sorted(terms, key=closeness, reverse=True)[:_SHOWN])
