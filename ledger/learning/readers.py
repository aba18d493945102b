"""The JSON of a review, a rewrite, an audit or a package's run, as observations."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ledger.compiler import compile_family
from ledger.engine.base.contract import CONTRACT_API, Installation
from ledger.engine.base.errors import LedgerError, Refusal
from ledger.engine.base.files import sha256, write_atomic
from ledger.engine.base.spans import SourceText
from ledger.engine.base.wire import from_json
from ledger.engine.review.binding import FIRST_RELEASE, judges_hash, require_bound
from ledger.engine.review.run import Entry, Run
from ledger.engine.review.steps import read_document
from ledger.engine.rules.kinds import kind_of
from ledger.learning.evidence import Fate, Observation, Result
from ledger.model.family import Family

Json = Mapping[str, Any]
_OLDER = "it comes from an older source: the rules or cards have changed since"


class Unusable(LedgerError):
    """A file is no result of this source."""


class ResultReader:
    """Reads results against one family, and each page that they name once."""

    def __init__(self, family: Family) -> None:
        self._family, self._contract = family, family.contract
        self._cards = {card.id: card for card in self._contract.cards}
        self._rules = {rule.id: rule for rule in self._contract.rules}
        self._judges = judges_hash(self._contract.rules, self._contract.cards)
        self._texts: dict[str, SourceText | None] = {}
        self._bound: dict[str, bool] = {}

    def read(self, file: Path, data: Any) -> Result:
        """The result in a file. Raises `Unusable` unless it is of this family as it now stands."""
        match data:
            case {"command": "review" | "rewrite"}:
                fill = self._review
            case {"sessions": _, "rules": _}:
                fill = self._audit
            case {"binding": _, "draft": _}:
                fill = self._run
            case {"verdict": _, "rulings": _} | {"state": _, "briefs": _}:
                raise Unusable("it is only a run's summary; name the run's folder")
            case _:
                raise Unusable("it is not the result of a review or an audit")
        if data.get("format") != 1:
            raise Unusable(f"it has format {data.get('format')!r}, and this version reads 1")
        result = Result(file.as_posix())
        try:
            fill(data, result)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise Unusable("it is damaged") from None
        return result

    def _review(self, data: Json, result: Result) -> None:
        self._require_ours(data)
        for page in data["pages"]:
            key = self._page(_text(page.get("out") or page["path"]), result)
            for card in page.get("cards", ()):
                if card not in self._cards:
                    raise Unusable(f"it comes from an older source, which had a card `{card}`")
                result.read_with.setdefault(card, set()).add(key)
            for each in page.get("repaired", ()):
                result.observations.append(self._observed(each | {"path": page["path"]}, result))
        result.applied = {*result.read_with, *self._text_rules(data.get("role"))}
        if data["command"] == "rewrite" and any(page["rounds"] for page in data["pages"]):
            result.applied |= {id for id, c in self._cards.items() if c.applies_to(data["role"])}
        result.applied -= {*data.get("unchecked", ())} - {*result.read_with}
        for each in (*data["findings"], *data.get("dismissed", ())):
            if "severity" in each and each["id"] not in self._cards:
                raise Unusable(f"it comes from an older source, which had a card `{each['id']}`")
            result.observations.append(self._observed(each, result))

    def _observed(self, finding: Json, result: Result) -> Observation:
        id, path, quote = (_text(finding[key]) for key in ("id", "path", "text"))
        is_open = finding.get("level") in ("ask", "evidence")
        fate: Fate = "dismissed" if "by" in finding else "open" if is_open else "stood"
        by = _text(finding.get("by", "reviewer" if id in self._cards else "rule"))
        page, line, offset = self._page(path, result), finding.get("line", 0), None
        if text := result.texts.get(page):
            is_there = 0 < line <= len(text.line_starts)
            offset = _offset(quote, text, text.offset(line, finding["column"]) if is_there else 0)
        place = f"{path}:{line}" if line else path
        reason = _text(finding.get("message", ""))
        return Observation(id, page, place, quote, fate, by, reason, offset)

    def _page(self, path: str, result: Result) -> str:
        """The key of a page. Its text, as it is now, joins the result if it can be read."""
        key = Path(path).absolute().as_posix()
        if key not in self._texts:
            self._texts[key] = None
            with suppress(LedgerError, ValueError):
                self._texts[key] = replace(read_document(Path(path)), path=path)
        if text := self._texts[key]:
            result.texts[key] = text
        else:
            result.missing.add(path)
        return key

    def _audit(self, data: Json, result: Result) -> None:
        self._require_ours(data)
        if not any(rule["id"] in self._rules for rule in data["rules"]):
            raise Unusable(f"it is an audit by no rule of `{self._family.name}`")
        result.applied = {rule["id"] for rule in data["rules"] if rule["applied"]}
        for each in data["findings"]:
            id, path, quote = (_text(each[key]) for key in ("id", "path", "text"))
            # A step that was blocked is listed as evidence, and there the rule held best of all.
            is_blocked = each["level"] == "evidence" and id in self._rules
            is_blocked = is_blocked and self._rules[id].level != "evidence"
            fate: Fate = "stood" if is_blocked or each["level"] in ("error", "warning") else "open"
            place = f"{path}:{each['line']}"
            result.observations.append(Observation(id, place, place, quote, fate, "rule"))

    def _run(self, data: Json, result: Result) -> None:
        run = from_json(Run, data)
        if not self._is_bound(run.binding):
            raise Unusable("it comes from another family, or from an older source of this one")
        page = _text(run.revisions[0]) if run.revisions else sha256(run.draft.encode())
        result.texts[page] = SourceText(_text(run.draft.path), _text(run.draft.text))
        role, lenses = run.binding["role"], {b.lens for past in run.rounds for b in past.briefs}
        cards = (c for c in self._cards.values() if c.applies_to(role) and c.lens in lenses)
        result.read_with = {card.id: {page} for card in cards}
        result.applied = {*result.read_with, *self._text_rules(role)} - {*run.unchecked}
        for entry in (*run.entries, *run.evidence):
            quote, is_there = _text(entry.text), not (entry.in_original or entry.closed)
            offset = _offset(quote, run.draft, entry.places[0][0]) if is_there else None
            place = f"{Path(result.path).parent.as_posix()} {entry.id}".rstrip()
            id, reason = _text(entry.card or entry.rule), _text(entry.message)
            result.observations.append(
                Observation(id, page, place, quote, *_fate(entry), reason, offset)
            )

    def _require_ours(self, data: Json) -> None:
        """An audit by `--rules` alone names no family."""
        if data.get("family") not in (None, name := self._family.name):
            raise Unusable(f"it comes from the family `{data['family']}`, and this is `{name}`")
        if data.get("judges") not in (None, self._judges):
            raise Unusable(_OLDER)

    def _text_rules(self, role: str | None) -> Iterator[str]:
        ours = (rule for rule in self._rules.values() if rule.applies_to(role))
        return (rule.id for rule in ours if not kind_of(rule).judges_steps)

    def _is_bound(self, binding: Mapping[str, str]) -> bool:
        """Whether a package built from the source would go on with a run of this binding."""
        if (key := repr(binding)) not in self._bound:
            contract = self._contract
            role = next((role for role in contract.roles if role.name == binding["role"]), None)
            tier = next((tier for tier in contract.tiers if tier.name == binding["tier"]), None)
            self._bound[key] = False
            with TemporaryDirectory() as folder, suppress(Refusal):
                if role and tier and self._home_files:
                    home = Path(folder)
                    for name, content in self._home_files.items():
                        write_atomic(home / name, content)
                    require_bound(binding, Installation(home, home, {}, contract, role, tier))
                    self._bound[key] = True
        return self._bound[key]

    @cached_property
    def _home_files(self) -> dict[str, bytes]:
        """What a binding is checked against, as a build would write it."""
        packages, _ = compile_family(self._family, with_engine=True)
        home = next((p.files for p in packages if FIRST_RELEASE in p.files), {})
        return {name: home[name].data for name in (CONTRACT_API, FIRST_RELEASE) if home}


def _fate(entry: Entry) -> tuple[Fate, str]:
    if entry.ruling:
        return "dismissed" if entry.ruling == "dismiss" else "stood", "ruling"
    if entry.closed == "disproved":
        return "dismissed", "disproved"
    is_open = entry.doubtful or entry.excused or entry.level == "evidence"
    return "open" if is_open else "stood", "reviewer" if entry.card else "rule"


def _offset(quote: str, page: SourceText, expected: int) -> int | None:
    """Where a quote stands in a page that may have been edited since."""
    if page.text.startswith(quote, expected):
        return expected
    return page.text.find(quote) if page.text.count(quote) == 1 else None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
