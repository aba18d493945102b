"""`rules.yaml`, as part of a source or alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from ledger.diagnostics import nearest
from ledger.engine.base import contract
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.kinds.faults import faults_of
from ledger.loader.names import Names
from ledger.loader.sheets import Entry, Loading
from ledger.model.family import Rule
from ledger.model.places import Citation

_COMMON = {field.name for field in fields(contract.Rule)} - {
    "id",
    "options",
    "bad",
    "good",
    "bad_level",
}
_PROSE_KEYS = ("message", "assumes", "help")


def load_lone_rules(text: SourceText) -> tuple[tuple[Rule, ...], list[Finding]]:
    loading = Loading()
    sheet = loading.parse(text, "rules")
    rules = read_rules(list(sheet.entries("rules")) if sheet else [], loading)
    if not rules and not loading.findings:
        loading.fault(
            "schema", text.line_span(), "the file has no rules, so it would pass any text"
        )
    return rules, [*loading.findings, *unknown_counted_rules(rules)]


def unknown_counted_rules(rules: Sequence[Rule]) -> list[Finding]:
    """The one sort of citation without which rules cannot run, for when the checks do not."""
    loading, ids = Loading(), {rule.id for rule in rules}
    for rule in rules:
        for index, id in enumerate(rule.spec.options.get("rules", ())):
            if id not in ids:
                at, message = rule.place.at("rules", index).span, f"there is no rule `{id}`"
                loading.fault("unknown-rule", at, message, meant=nearest(id, ids))
    return loading.findings


def read_rules(entries: Sequence[Entry], loading: Loading) -> tuple[Rule, ...]:
    specs = {entry.id: _spec(entry) for entry in entries}
    classes = [name for spec in specs.values() for name in spec.options.get("classes", ())]
    all_classes_read = all(e.sound or specs[e.id].kind not in ("", "context") for e in entries)
    rules = []
    for entry in entries:
        spec, faults = specs[entry.id], len(loading.findings)
        counted = [specs.get(id) for id in spec.options.get("rules", ())]
        judged = entry.sound and all(other and other.kind for other in counted)
        for path, message in faults_of(spec, specs) if judged else ():
            place = entry.place.at(*path)
            loading.fault("schema", (place.parts and place.key) or place.span, message)
        for index, name in enumerate(spec.contexts if all_classes_read else ()):
            at = entry.place.at("contexts", index).span
            loading.choose(name, at, [*classes, "UNKNOWN"], "class of section")
        sound = judged and len(loading.findings) == faults
        rules.append(Rule(entry.id, spec, entry.place, sound=sound))
    return tuple(rules)


def rule_citations(entry: Entry, names: Names) -> Iterator[Citation]:
    for index, id in enumerate(entry.value.get("rules", ())):
        yield names.cite(id, entry.place.at("rules", index).span, "rule")
    for index, argument in enumerate(entry.value.get("run", ())):
        if re.fullmatch(r"\{scripts\}/[^{}]*\.\w+", argument):
            path = argument.replace("{scripts}", "scripts")
            cited = names.cite(path, entry.place.at("run", index).span, "file")
            yield replace(
                cited, meant=cited.meant and cited.meant.replace("scripts", "{scripts}", 1)
            )
    for key in _PROSE_KEYS:
        if key in entry.value:
            yield from names.in_value(entry.source, entry.place.at(key))


def _spec(entry: Entry) -> contract.Rule:
    options = dict(entry.value)
    examples = options.pop("examples", {})
    common: dict[str, Any] = {"kind": "", "message": ""}
    for key in _COMMON & options.keys():
        value = options.pop(key)
        common[key] = tuple(value) if isinstance(value, list) else value
    return replace(
        contract.Rule(entry.id, options=options, **common),
        bad=tuple(map(_example, examples.get("bad", ()))),
        bad_level=examples.get("level"),
        good=tuple(map(_example, examples.get("good", ()))),
    )


def _example(value: str | dict[str, str]) -> contract.Example:
    if isinstance(value, str):
        return contract.Example(value)
    return contract.Example(value.get("draft", ""), value.get("original"))
