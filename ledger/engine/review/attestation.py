"""A reviewer's answer, and the test that each of its findings is about the text it was given."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from ..base.errors import Rejection
from ..base.spans import Extent
from ..base.terminal import width
from .quotes import Quotable
from .replies import object_schema, parse_json

VERDICTS = ("confirmed", "plausible")
MOST_CLAIMS = 500
_MOST_PLACES = 50
_FIELDS = ("card", "quote", "verdict", "reason")
_SHAPE = "answer with JSON of the shape that the brief shows under `Your answer`"
#: A quote this narrow is accepted only where it can mean one place.
_TRIVIAL_WIDTH = 3


class Malformed(Rejection):
    """The answer has the wrong shape, or names a card that its brief does not hold."""


class Misquoted(Rejection):
    """The answer has the right shape, and a quote that does not stand in the text."""


@dataclass(frozen=True)
class Claim:
    """One finding as its reviewer gave it."""

    card: str
    quote: str
    confirmed: bool
    reason: str
    fix: str | None = None
    #: Each place where the quote stands. `attest` fills it in.
    places: tuple[Extent, ...] = ()


@dataclass(frozen=True)
class Answer:
    """A reviewer's answer. Runs store a hash of its `repr`, so its names and Claim's must stay."""

    brief: str | None
    claims: tuple[Claim, ...]


def answer_schema(cards: Iterable[str], *, fix: bool = False) -> dict[str, Any]:
    """The JSON Schema of an answer on these cards. It is strict, so it has no optional keys."""
    names = (*_FIELDS, "fix") if fix else _FIELDS
    fields: dict[str, Any] = {name: {"type": "string"} for name in names}
    fields["card"]["enum"], fields["verdict"]["enum"] = list(cards), list(VERDICTS)
    return object_schema({"findings": {"type": "array", "items": object_schema(fields)}})


def parse_answer(text: str) -> Answer:
    """The answer in a reviewer's reply, or in its bare list of findings. Raises `Malformed`."""
    try:
        data = parse_json(text)
    except Rejection as error:
        raise Malformed(error.message, _SHAPE) from None
    data = {"findings": data} if isinstance(data, list) else data
    if not isinstance(data, dict) or not isinstance(data.get("findings"), list):
        raise Malformed("the answer has no list of `findings`", _SHAPE)
    if len(data["findings"]) > MOST_CLAIMS:
        raise Malformed(f"the answer is over the limit of {MOST_CLAIMS} findings")
    claims = tuple(_claim(number, item) for number, item in enumerate(data["findings"], 1))
    return Answer(_text(data, "brief"), claims)


def attest(
    claims: Iterable[Claim], cards: Collection[str], text: str, original: str | None = None
) -> tuple[Claim, ...]:
    """The claims with their places in the text. Raises `Malformed` or `Misquoted`.

    The original only serves to explain a quote that was taken from it by mistake.
    """
    draft, source = Quotable(text), Quotable(original or "")
    attested, faults = [], []
    for number, claim in enumerate(claims, 1):
        if claim.card not in cards:
            raise Malformed(
                f"finding {number}: {claim.card} is not a card of this brief",
                f"its cards are {', '.join(cards)}",
            )
        places = draft.find(claim.quote)
        if fault := _fault(claim.quote.strip(), places, source):
            faults.append(f'finding {number}: the quote "{claim.quote[:80]}" {fault}')
        attested.append(replace(claim, places=tuple(places[:_MOST_PLACES])))
    if faults:
        advice = "copy one unbroken passage of the brief's text word for word, or drop the finding"
        raise Misquoted("\n".join(faults), advice)
    return tuple(attested)


def _fault(quote: str, places: list[Extent], original: Quotable) -> str | None:
    if not places and original.find(quote):
        return "is from the original; quote the text under review, where the fault is"
    if not places:
        return "does not stand in the text"
    bare_punctuation = quote.isascii() and not any(map(str.isalnum, quote))
    if bare_punctuation or (len(places) > 1 and width(quote) <= _TRIVIAL_WIDTH):
        return "is too short to show a fault; quote the words around it too"
    return None


def _claim(number: int, item: object) -> Claim:
    if not isinstance(item, dict):
        raise Malformed(f"finding {number} is not an object", _SHAPE)
    fields = {name: _text(item, name) or "" for name in _FIELDS}
    if missing := [f"`{name}`" for name, value in fields.items() if not value]:
        raise Malformed(f"finding {number} needs text in {', '.join(missing)}")
    verdict = fields["verdict"].lower()
    if verdict not in VERDICTS:
        raise Malformed(
            f"finding {number}: the verdict must be `confirmed` or `plausible`",
            "leave out whatever is no fault",
        )
    card, confirmed = fields["card"].upper(), verdict == "confirmed"
    return Claim(card, fields["quote"], confirmed, fields["reason"], _text(item, "fix"))


def _text(record: dict[str, object], key: str) -> str | None:
    value = record.get(key)
    return (value.strip() or None) if isinstance(value, str) else None
