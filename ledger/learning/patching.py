"""Proposals written into a copy of the source, which must then lint as well as before."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from ledger.engine.base.spans import SourceText
from ledger.learning.proposals import CardLine, Proposal
from ledger.learning.yaml_edits import Splice, Tree, lines_after, merged, spliced, with_added
from ledger.model.family import Card, Family
from ledger.model.files import Source
from ledger.workspace.project import Project, examine

VOICE = "voice.md"
#: An example that means nothing to Markdown, and so needs no fence.
_PLAIN = re.compile(r"[^\W_][^<>`*_\[\]\\#{}]*")

#: Each file that changes, by its name in the source: as it is, and as it would be.
Edits = dict[str, tuple[SourceText, SourceText]]


def settle(
    source: Source, before: Project, proposals: Sequence[Proposal]
) -> tuple[list[Proposal], Edits]:
    """The proposals, with those withheld that would spoil the source, and the others' edits."""
    assert before.family
    accepted, refused = list[Proposal](), dict[int, str]()
    pending = [[each for each in proposals if not each.withheld]]
    # Linting is slow and most proposals are sound, so they are tried together, then by halves.
    while batch := pending and pending.pop():
        if not (fault := _fault(source, before, [*accepted, *batch])):
            accepted += batch
        elif len(batch) == 1:
            refused[id(batch[0])] = fault
        else:
            pending += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]
    settled = [replace(each, withheld=refused.get(id(each), each.withheld)) for each in proposals]
    return settled, _edits(source, before.family, accepted)


def _edits(source: Source, family: Family, proposals: Sequence[Proposal]) -> Edits:
    def text_of(name: str) -> SourceText:
        data = source.files[name].data if name in source.files else b""
        return SourceText.decode(source.path_of(name), data)

    additions = reduce(merged, (each.additions for each in proposals), dict[str, Tree]())
    texts = {name: with_added(text_of(name), tree) for name, tree in additions.items()}
    if lines := dict.fromkeys(line for each in proposals for line in each.card_lines):
        voice, cards = text_of(VOICE), family.declared["card"]
        texts[VOICE] = spliced(voice.text, [_splice(voice, cards[x.card], x) for x in lines])
    return {
        name: (text_of(name), replace(text_of(name), text=texts[name])) for name in sorted(texts)
    }


def _splice(voice: SourceText, card: Card, line: CardLine) -> Splice:
    """A backstop after the card's last, or an example below its last, with the same bullet."""
    text = voice.text
    if line.field == "Backstop":
        end = voice.extent(card.backstops[-1].span)[1]
        end += text.startswith("`", end)
        return Splice(end, end, f", `{line.value}`")
    sides = (card.place.parts.get(side) for side in ("bad", "good"))
    places = [place for side in sides if side for place in side.parts.values()]
    last = max(places or card.place.parts.values(), key=lambda place: place.span)
    opening = voice.line_span(last.head.line).text
    bullet = re.match(r"\s*(?:(?:[-*+]|\d+[.)])\s+)?", opening)
    assert bullet
    end = voice.extent(last.span)[1]
    if closing := re.compile(r"\s*\n\s*(?:`{3,}|~{3,})").match(text, end):
        end = closing.end()
    label = f"{bullet[0]}{line.field}:"
    if _PLAIN.fullmatch(line.value):
        return lines_after(text, end, [f"{label} {line.value}"])
    fence = "`" * max(3, 1 + max(map(len, re.findall("`*", line.value))))
    below = [" " * len(bullet[0]) + part for part in (f"{fence}text", line.value, fence)]
    return lines_after(text, end, [label, *below])


def _fault(source: Source, before: Project, proposals: Sequence[Proposal]) -> str | None:
    """What would be wrong with the source after these proposals."""
    assert before.family
    edits = _edits(source, before.family, proposals)
    after = examine(source.edited({name: new.encode() for name, (_, new) in edits.items()}))
    # Counts and sizes in a message may move, so a finding is known by its check and its file.
    known = Counter((finding.id, finding.span.path) for finding in before.verdict.findings)
    for finding in after.verdict.findings:
        known[key := (finding.id, finding.span.path)] -= 1
        if known[key] < 0:
            return f"the source would not lint: {finding.message} ({finding.id})"
    return next(_side_effects(before.family, after.family or before.family, proposals), None)


def _side_effects(old: Family, new: Family, proposals: Sequence[Proposal]) -> Iterator[str]:
    """Each way in which the loaded source differs from what was proposed."""
    rules = [each.additions.get("rules.yaml", {}).get("rules", {}) for each in proposals]
    for rule in old.rules:
        is_meant = any(rule.id in tree for tree in rules)
        if not is_meant and new.declared["rule"][rule.id].spec != rule.spec:
            yield f"it would also change `{rule.id}`, which shares that value by a YAML alias"
    for line in (line for each in proposals for line in each.card_lines):
        card = new.declared["card"][line.card].spec
        examples = {"Bad": card.bad, "Good": card.good}.get(line.field)
        if examples and (line.value, None) not in [(e.text, e.original) for e in examples]:
            yield f"{line.card} would not read the example as it was written"
