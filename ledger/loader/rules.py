"""`rules.yaml`, as part of a source or alone."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from pathlib import PureWindowsPath
from typing import Any

from ledger.diagnostics import nearest
from ledger.engine.base import contract
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import KeyPath, SourceText
from ledger.engine.rules.kinds import kind_of
from ledger.engine.rules.kinds.kind import RuleKind
from ledger.loader.loading import Loading
from ledger.loader.names import Names
from ledger.loader.yaml import YamlEntry
from ledger.model.family import Rule
from ledger.model.places import Citation

_NOT_KEYS = {"id", "options", "bad", "good", "bad_level"}
_COMMON = {field.name for field in fields(contract.Rule)} - _NOT_KEYS
_PROSE_KEYS = ("message", "assumes", "help")


def load_lone_rules(
    text: SourceText, loading: Loading | None = None
) -> tuple[tuple[Rule, ...], list[Finding]]:
    loading = loading or Loading()
    file = loading.parse(text, "rules")
    rules = read_rules(list(file.entries("rules")) if file else [], loading)
    if not rules and not loading.findings:
        loading.fault(
            "schema", text.line_span(), "the file has no rules, so it would pass any text"
        )
    return rules, [*loading.findings, *unknown_counted_rules(rules)]


def unknown_counted_rules(rules: Sequence[Rule]) -> list[Finding]:
    """A finding for each counted rule that does not exist, for commands that run no checks."""
    loading, ids = Loading(), {rule.id for rule in rules}
    for rule in rules:
        for path, id in rule.kind.counted_rules():
            if id not in ids:
                at, message = rule.place.at(*path).span, f"there is no rule `{id}`"
                loading.fault("unknown-rule", at, message, meant=nearest(id, ids))
    return loading.findings


def read_rules(entries: Sequence[YamlEntry], loading: Loading) -> tuple[Rule, ...]:
    kinds = {entry.id: kind_of(_spec(entry)) for entry in entries}
    classes = [name for k in kinds.values() if k.classifier for name in k.classifier.classes]
    faulty = [kinds[entry.id] for entry in entries if not entry.sound]
    all_classes_read = all(kind.rule.kind and not kind.classifier for kind in faulty)
    rules = []
    for entry in entries:
        kind, faults = kinds[entry.id], len(loading.findings)
        counted = [kinds.get(id) for _, id in kind.counted_rules()]
        judged = entry.sound and all(other and other.rule.kind for other in counted)
        for path, message in (*kind.faults(kinds), *_folder_faults(kind)) if judged else ():
            place = entry.place.at(*path)
            loading.fault("schema", place.head if place.parts else place.span, message)
        for index, name in enumerate(kind.rule.contexts if all_classes_read else ()):
            at = entry.place.at("contexts", index).span
            loading.choose(name, at, [*classes, contract.UNKNOWN], "class of section")
        sound = judged and len(loading.findings) == faults
        rules.append(Rule(entry.id, kind.rule, entry.place, sound=sound))
    return tuple(rules)


def _folder_faults(kind: RuleKind) -> Iterator[tuple[KeyPath, str]]:
    for side, examples in (("bad", kind.rule.bad), ("good", kind.rule.good)):
        for index, example in enumerate(examples):
            at = ("examples", side, index, "files")
            if example.files and not kind.runs_program:
                yield at, "only a `command` rule can have a folder as its example"
            paths = {name: PureWindowsPath(name) for name, _ in example.files}
            folders = {folder for path in paths.values() for folder in path.parents}
            for name, path in paths.items():
                if path.anchor or not path.name or ".." in path.parts or path in folders:
                    yield (*at, name), f"`{name}` cannot be a file in the example's folder"


def rule_citations(entry: YamlEntry, names: Names) -> Iterator[Citation]:
    kind = kind_of(_spec(entry))
    for path, id in kind.counted_rules():
        yield names.cite(id, entry.place.at(*path).span, "rule")
    for path, script in kind.scripts():
        file = script.replace("{scripts}", "scripts")
        cited = names.cite(file, entry.place.at(*path).span, "file")
        yield replace(cited, meant=cited.meant and cited.meant.replace("scripts", "{scripts}", 1))
    for key in _PROSE_KEYS:
        if key in entry.value:
            yield from names.in_value(entry.source, entry.place.at(key))


def _spec(entry: YamlEntry) -> contract.Rule:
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


def _example(value: object) -> contract.Example:
    """A text, a rewrite, a folder or steps. The schema has said which a kind may have."""
    if isinstance(value, list):
        return contract.Example("", steps=tuple(value))
    if not isinstance(value, dict):
        return contract.Example(str(value))
    if isinstance(files := value.get("files"), dict):
        text = next(iter(files.values()), "")
        return contract.Example(text, value.get("original"), files=tuple(files.items()))
    if not value.keys() & {"draft", "original"}:
        return contract.Example("", steps=(value,))
    return contract.Example(value.get("draft", ""), value.get("original"))
