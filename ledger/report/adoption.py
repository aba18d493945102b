"""What `ledger adopt` did, as text and as JSON."""

import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from ruamel.yaml import YAML

from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.terminal import clipped, counted
from ledger.importers.adopt import Adoption
from ledger.importers.adopt.drafts import Draft, Row

_MOST_LISTED = 5
#: Past this many, a draft shows only the rows of `SKILL.md`, and those that have a rule.
_MOST_ROWS = 30
_OWNERS = """\
# A draft: nothing but prose upholds these sentences. Keep those that matter, and check each owner:
#   D  a rule decides it. Give it a `backstop`, a card or an H row, for what a pattern misses
#   L  a reviewer does. Write a card in voice.md, and name it as the `artifact`
#   H  a person does"""


def adoption_json(adoption: Adoption, into: Path) -> dict[str, object]:
    return {
        "format": 1,
        "ok": True,
        "source": into.as_posix(),
        "skills": sorted(adoption.originals.skills),
        "plugin": sorted(adoption.originals.plugin),
        "blocks": adoption.blocks,
        "includes": adoption.includes,
        "bytes_before": adoption.bytes_before,
        "bytes_saved": adoption.bytes_saved,
        "repeats_left": [leftover._asdict() for leftover in adoption.layout.left],
        "near_copies": [finding.to_json() for finding in adoption.near_copies],
        "directives": sum(adoption.directives.values()),
        "directives_by_skill": dict(sorted(adoption.directives.items())),
        "known_findings": len(adoption.known.findings),
        "left_out": adoption.originals.left_out,
        "ignored_by_git": adoption.ignored,
    }


def adoption_lines(adoption: Adoption, folder: Path, into: Path) -> Iterator[str]:
    source, saved, before = into.as_posix(), adoption.bytes_saved, adoption.bytes_before
    yield from _what_was_left(adoption)
    skills = counted(len(adoption.originals.skills), "skill")
    if plugin := adoption.originals.plugin:
        skills += f" and {counted(len(plugin), 'other file')} of the plugin"
    where = f"in place, in {folder.as_posix()}" if adoption.in_place else "back to the same bytes"
    yield f"Adopted {skills} into {source}, which builds {where.removesuffix(', in .')}."
    if adoption.blocks:
        yield (
            f"Shared text moved to {counted(len(adoption.blocks), 'block')}, used in "
            f"{counted(adoption.includes, 'place')}, and saved {saved:,} of {before:,} bytes "
            f"({saved / before:.0%})."
        )
    if known := len(adoption.known.findings):
        yield f"{source}/baseline.json holds {counted(known, 'finding')} that the skills had."
    named = "" if into == Path("source") else f" {shlex.quote(source)}"
    if most := (+Counter(adoption.directives)).most_common(3):
        total = counted(sum(adoption.directives.values()), "order")
        counts = ", ".join(f"{skill} {number:,}" for skill, number in most)
        yield f"The skills give {total} that nothing enforces ({counts}). To draft rules for one:"
        option = ["--into", source] if named else []
        words = [folder.as_posix(), *option, "--draft", most[0][0]]
        yield f"  ledger adopt {shlex.join(words)}"
    if adoption.ignored:
        ignored = ", ".join(f"{source}/{name}" for name in adoption.ignored)
        yield f"Git ignores these, and a clone will need them (use `git add -f`): {ignored}"
    if adoption.in_place:
        yield f"Next: commit the new files, and have CI run ledger build{named} --check"
    else:
        yield f"Next: ledger build{named}"


def _what_was_left(adoption: Adoption) -> Iterator[str]:
    if near := adoption.near_copies:
        yield "Near copies, for you to merge:"
        for finding in near[:_MOST_LISTED]:
            yield f"  {finding.span}"
            yield f"    {finding.related[0].span} {finding.related[0].label}"
        yield from _more(len(near))
    if left := adoption.layout.left:
        size = sum(leftover.bytes for leftover in left)
        passages = counted(len(left), "repeated passage")
        yield f"Left pasted, as small parts of sections that differ: {passages}, {size:,} bytes."
        for path, opening, places, _ in left[:_MOST_LISTED]:
            yield f"  {places} times, as in {path.removeprefix('roles/')}: {clipped(opening, 50)}"
        yield from _more(len(left))


def _more(total: int) -> Iterator[str]:
    if total > _MOST_LISTED:
        yield f"  and {total - _MOST_LISTED:,} more, which --format json lists"
    yield ""


def draft_json(draft: Draft) -> dict[str, object]:
    rows = {row.id: {**_row(row, draft), "origin": row.directive.origin} for row in draft.rows}
    return {"format": 1, "ok": True, "skill": draft.role, "judgments": rows, "rules": _rules(draft)}


def draft_lines(draft: Draft) -> Iterator[str]:
    """YAML: the rows for `ledger.yaml`, then any rules for `rules.yaml`."""
    if not draft.rows:
        yield f"# {draft.role} has no sentence that says must, never, always or do not."
        return
    yield from _OWNERS.splitlines()
    yield from ("", "# For ledger.yaml", "judgments:")
    shown = [
        row
        for number, row in enumerate(draft.rows)
        if number < _MOST_ROWS or row.rule or row.directive.origin.startswith(f"{SKILL_FILE}:")
    ]
    for row in shown:
        yield f"  {row.id}:  # {row.directive.origin}"
        yield from (f"    {line}" for line in _yaml(_row(row, draft), inline=bool(draft.scope)))
    if more := len(draft.rows) - len(shown):
        yield f"  # Its other pages give {more:,} more, which --format json lists."
    if rules := _rules(draft):
        yield from ("", "# For rules.yaml", *_yaml({"rules": rules}))


def _row(row: Row, draft: Draft) -> dict[str, object]:
    keys = {"judgment": row.directive.sentence, **draft.scope, "owner": row.owner}
    return {**keys, "artifact": row.rule_id} if row.rule_id else {**keys}


def _rules(draft: Draft) -> dict[str, object]:
    return {row.rule_id: row.rule for row in draft.rows if row.rule_id}


def _yaml(value: object, *, inline: bool = True) -> Iterable[str]:
    """With `inline`, a list or a mapping of plain values takes one line."""
    yaml, stream = YAML(typ="safe", pure=True), StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.default_flow_style = None if inline else False
    yaml.width, yaml.allow_unicode = 2**30, True
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    yaml.dump(value, stream)
    return stream.getvalue().splitlines()
