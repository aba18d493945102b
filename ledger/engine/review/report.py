"""A checker's `report.md`: what to change in a page, for its author and in its language."""

import re
from collections.abc import Iterator

from ..base.placeholders import PLACEHOLDER, filled
from ..output.display import excerpt
from . import wording
from .language import Language, language_of
from .markup import code_span, fenced, literal
from .passages import Passage
from .result import Result
from .run import Entry
from .status import advice_of

_LONGEST_MARK = 300
_LONGEST_QUOTE = 60
#: What ends the trouble, in a message that goes on to say what to do. Quoted words follow none.
_BEFORE_ADVICE = re.compile(r"(?:; |；)(?=[^;；'“”?？]+$)")


def render_report(result: Result) -> str:
    return "\n\n".join(_Report(result).blocks()) + "\n"


class _Report:
    def __init__(self, result: Result) -> None:
        contract = result.installation.contract
        self._result, self._run = result, result.run
        self._language: Language = language_of(result.run.draft.text)
        self._titles = {card.id: card.title for card in contract.cards}
        self._templates = {rule.id: rule.message for rule in contract.rules}
        self._translated = contract.translations.get(self._language, {})

    def blocks(self) -> Iterator[str]:
        result = self._result
        verdict = wording.PASSED if result.ok else wording.NOT_PASSED
        yield f"# {self._say(verdict, path=literal(self._run.draft.path))}"
        yield ("" if self._language == "zh" else " ").join(self._summary())
        for passage in result.passages:
            yield from self._passage(passage)
        if caveats := list(self._caveats()):
            yield f"## {self._say(wording.ABOUT)}"
            yield "\n".join(f"- {caveat}" for caveat in caveats)

    def _say(self, phrase: wording.Phrase, **values: object) -> str:
        return phrase.say(self._language, **values)

    def _summary(self) -> Iterator[str]:
        result, standing = self._result, self._run.standing
        mark = result.installation.contract.rubric.pass_mark
        yield self._say(wording.SCORE, score=result.score or 0, mark=mark)
        if any(map(_blocks_a_pass, standing)):
            yield self._say(wording.BLOCKED)
        if asked := sum(entry.awaits_person for entry in standing):
            yield self._say(wording.ASKED, count=asked)
        elif result.unresolved:
            yield self._say(wording.UNRESOLVED)
        if not standing:
            yield self._say(wording.NOTHING)

    def _passage(self, passage: Passage) -> Iterator[str]:
        lead, run = passage.gravest, self._run
        entries = [lead, *passage.others]
        source = run.text_of(lead)
        span, *repeats = (source.span(*place) for place in lead.places)
        urgency = wording.MUST_FIX if any(map(_blocks_a_pass, entries)) else wording.SHOULD_FIX
        heading = self._say(
            wording.ORIGINAL_LINE if lead.in_original else wording.LINE,
            line=span.line,
            urgency=self._say(wording.QUESTION if lead.doubtful else urgency),
        )
        cost = self._say(wording.POINTS, points=passage.points) if passage.points else ""
        yield f"## {heading}{cost}"
        line, carets = excerpt(span, span.text[:_LONGEST_MARK])
        if line:
            yield fenced(f"{line}\n{carets}")
        items = [item for entry in entries for item in self._advice(entry)]
        if repeats:
            items.append(self._say(wording.ALSO_ON, lines=", ".join(str(s.line) for s in repeats)))
        yield "\n".join(f"- {item}" for item in dict.fromkeys(items))

    def _advice(self, entry: Entry) -> Iterator[str]:
        trouble, advice = self._of_card(entry) if entry.card else self._of_rule(entry)
        old = code_span(entry.quote(_LONGEST_QUOTE))
        if entry.replacement:
            fix = self._say(wording.REPLACE, old=old, new=code_span(entry.replacement))
        elif entry.replacement is not None:
            fix = self._say(wording.DELETE, old=old)
        else:
            otherwise = wording.RESTORE if entry.in_original else wording.REWORD
            fix = literal(advice) or (self._say(otherwise, old=old) if entry.text.strip() else "")
        yield self._say(wording.TROUBLE, text=literal(trouble))
        if fix:
            yield self._say(wording.FIX_IF_SO if entry.doubtful else wording.FIX, text=fix)

    def _of_card(self, entry: Entry) -> tuple[str, str]:
        """The trouble and the advice. A card's title is left out if it is in another language."""
        title = self._translated.get(str(entry.card), self._titles[str(entry.card)])
        if language_of(title) != self._language:
            return entry.message, entry.fix or ""
        return self._say(wording.TITLED, title=title, text=entry.message), entry.fix or ""

    def _of_rule(self, entry: Entry) -> tuple[str, str]:
        """The trouble and the advice, which is the rule's help or else the end of its message."""
        rule, help = str(entry.rule), advice_of(entry)
        template = self._templates.get(rule, "")
        translation = _refilled(entry.message, template, self._translated.get(rule))
        if help and not translation:
            return entry.message, help
        trouble, *advice = _BEFORE_ADVICE.split(translation or entry.message)
        return trouble, "".join(advice) or help

    def _caveats(self) -> Iterator[str]:
        result, run = self._result, self._run
        if not run.rounds:
            yield self._say(wording.RULES_ONLY)
        if not run.original and run.rounds and result.unexamined:
            yield self._say(wording.NOT_COMPARED)
        if run.unchecked:
            yield self._say(wording.UNCHECKED, count=len(run.unchecked))
        if result.more_may_remain:
            yield self._say(wording.MORE_MAY_REMAIN)
        if result.self_reviewed:
            yield self._say(wording.SELF_REVIEWED)
        if result.used_other_model:
            given, named = str(run.model), str(result.installation.tier.model)
            yield self._say(wording.OTHER_MODEL, given=literal(given), named=literal(named))
        if dismissed := sum(entry.ruling == "dismiss" for entry in run.entries):
            yield self._say(wording.DISMISSED, count=dismissed)


def _blocks_a_pass(entry: Entry) -> bool:
    return entry.is_fault and (bool(entry.rule) or entry.level == "P0")


def _refilled(message: str, template: str, translation: str | None) -> str | None:
    """The translation, with the values that made the message out of the template."""
    if not translation:
        return None
    parts = PLACEHOLDER.split(template)
    if not (found := re.fullmatch("(.*?)".join(map(re.escape, parts[::2])), message, re.DOTALL)):
        return None
    values = dict(zip(parts[1::2], found.groups(), strict=True))
    return filled(translation, values)
