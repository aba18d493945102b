"""Putting a family together from its files."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ledger.engine.base import contract
from ledger.engine.base.files import stays_inside
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.loader.decisions import load_decisions
from ledger.loader.definitions import Definitions, read_definitions
from ledger.loader.loading import Loading
from ledger.loader.prose import ProseFiles
from ledger.loader.roles import read_plugin, read_roles, role_folders
from ledger.loader.samples import read_samples
from ledger.loader.tiers import read_lenses, read_tiers
from ledger.loader.yaml import YamlFile
from ledger.model.decisions import LOG_NAME, Decision
from ledger.model.family import Card, Family, Judgment, Role, Rule
from ledger.model.files import PLUGIN, SHARED_FOLDERS, File, Source
from ledger.model.places import Citation, Ref

_AS_TYPED = (
    *("package_name", "layout", "target", "out", "generated"),
    *("description", "author", "values", "lint"),
)
_NAME_FIELDS = ("family", "role", "tier", "suffix")


def load_family(source: Source) -> tuple[Family | None, list[Finding]]:
    """The family, as far as it can be read, and every fault met on the way.

    There is no family only if `family.yaml` itself cannot be read.
    """
    loading = _start(source)
    settings = next(iter(loading.yaml_files([source], "family", "family")), None)
    tier_file = next(iter(loading.yaml_files([source], "tiers", "tier")), None)
    lenses = read_lenses(tier_file, loading)
    files = _all_files(source, loading)
    paths = _paths(source, files)
    defined = read_definitions(source, paths, list(lenses), loading)
    if settings is None:
        if "family" not in loading.unread:
            message, help = "a source needs this file", "`ledger init` writes a starter"
            loading.fault("unreadable", Span(source.path_of("family.yaml")), message, help)
        return None, loading.findings

    rule_ids = {rule.id for rule in defined.rules}
    tiers = read_tiers(tier_file, rule_ids, settings.place, loading, cards=bool(defined.cards))
    prose_files = ProseFiles(files, defined.names, loading)
    entries = list(loading.entries([settings], "roles", "mode"))
    if any(not entry.sound and "mode" not in entry.value for entry in entries):
        loading.unread.add("mode")
    engine = any(f.has("rules.yaml") or f.has("voice.md") for f in (source, *source.included))
    roles = tuple(read_roles(source, entries, tiers, prose_files, loading, engine=engine))
    role_names = [*role_folders(source), *(entry.id for entry in entries)]
    roles = _as_output(roles, settings, role_names, loading)
    _check_role_lists(source, defined, list(dict.fromkeys(role_names)), loading)
    home = _home(settings, roles, role_names, loading) if engine else None
    plugin = read_plugin(source, prose_files)
    is_hooked = any(rule.kind.judges_steps or rule.spec.always for rule in defined.rules)
    if not home and (
        is_hooked or (engine and plugin and any(p.uses_contract for p in plugin.prose))
    ):
        # Hooks or a subagent need the contract, so it ships even if no skill names it.
        home = next((role.id for role in roles), None)
    prose = (*defined.prose, *prose_files.everything(own=source.files))
    citations = (
        *defined.citations,
        *(cited for text in prose for cited in text.citations),
        *_settings_citations(settings, tier_file, defined),
    )
    family = replace(
        _from_settings(settings, loading),
        roles=tuple(replace(role, gated=True) if role.id == home else role for role in roles),
        plugin=plugin,
        home=home,
        tiers=tiers,
        lenses=lenses,
        rules=defined.rules,
        cards=defined.cards,
        judgments=defined.judgments,
        voice=defined.guide,
        translations=_translations(settings, defined, loading),
        samples=read_samples(source, loading),
        files={path: file for path, file in files.items() if not path.startswith("roles/")},
        decisions=_decisions(source, loading),
        waivers=tuple(loading.waivers),
        prose=prose,
        citations=tuple({cited.span: cited for cited in reversed(citations)}.values()),
        unread=frozenset(loading.unread),
        stranded=defined.stranded,
        paths=paths,
    )
    return family, loading.findings


def _start(source: Source) -> Loading:
    folders = (source, *source.included)
    loading = Loading([f for folder in folders for part in folder.faults.values() for f in part])
    if any(Source.INCLUDE in folder.faults for folder in folders):
        loading.unread |= {"rule", "card", "judgment", "file"}
    if any(path in folder.faults for folder in folders for path in (*SHARED_FOLDERS, "roles")):
        loading.unread |= {"file", "role"}
    return loading


def _from_settings(file: YamlFile, loading: Loading) -> Family:
    value, place = file.value, file.place
    keys = {key: value[key] for key in _AS_TYPED if key in value}
    if "package_name" in keys and not _fields_are_known(file, loading):
        del keys["package_name"]
    if file.lost("values"):
        loading.unread.add("value")
    words = enumerate(value.get("contract_words", ()))
    rubric, default = value.get("rubric", {}), contract.Rubric()
    return Family(
        value.get("name", "unnamed"),
        value.get("version", "0.0.0"),
        place,
        rubric=contract.Rubric(
            {**default.weights, **rubric.get("weights", {})},
            rubric.get("pass_mark", default.pass_mark),
        ),
        skill_characters=value.get("budgets", {}).get("skill_characters"),
        contract_words=tuple(Ref(word, place.at("contract_words", n).span) for n, word in words),
        **keys,
    )


def _translations(
    file: YamlFile, defined: Definitions, loading: Loading
) -> Mapping[str, Mapping[str, str]]:
    """The translations, after reporting each that is of no rule or card."""
    translations: Mapping[str, Mapping[str, str]] = file.value.get("translations", {})
    known = [*(rule.id for rule in defined.rules), *(card.id for card in defined.cards)]
    for language, texts in translations.items():
        for id in texts if loading.unread.isdisjoint({"rule", "card"}) else ():
            place = file.place.at("translations", language, id)
            loading.choose(id, place.head, known, "rule or card")
    return translations


def _fields_are_known(file: YamlFile, loading: Loading) -> bool:
    span = file.place.at("package_name").span
    start = file.source.extent(span)[0]
    faults = len(loading.findings)
    for field in re.finditer(r"(?<=\{)[^{}]*(?=\})", span.text):
        at = file.source.span(start + field.start(), start + field.end())
        loading.choose(field[0], at, _NAME_FIELDS, "field")
    return len(loading.findings) == faults


def _all_files(source: Source, loading: Loading) -> dict[str, File]:
    """The source's files and those that it includes. Its own hide any of the same path."""
    shared: dict[str, File] = {}
    for folder in source.included:
        for path, file in folder.files.items():
            if path.partition("/")[0] in SHARED_FOLDERS and path not in source.files:
                first = shared.setdefault(path, file)
                if first.data != file.data:
                    related = (Related(Span(first.path), "the other one"),)
                    message, help = f"two included folders have a `{path}`", "rename one of them"
                    at = Span(file.path)
                    loading.findings.append(
                        Finding(at, message, help, related=related, id="duplicate-id")
                    )
    return dict(sorted({**shared, **source.files}.items()))


def _paths(source: Source, files: Mapping[str, File]) -> frozenset[str]:
    unreadable = (path for folder in (source, *source.included) for path in folder.faults)
    rendered = (path.removesuffix(".j2") for path in files if path.startswith(("roles/", PLUGIN)))
    return frozenset({*files, *unreadable, *rendered} - {Source.INCLUDE})


def _settings_citations(
    settings: YamlFile, tiers: YamlFile | None, defined: Definitions
) -> Iterator[Citation]:
    for key in ("description", "values"):
        if key in settings.place.parts:
            yield from defined.names.in_value(settings.source, settings.place.at(key))
    if tiers:
        summaries = (entry.place.parts.get("summary") for entry in tiers.entries("tiers"))
        for place in (*filter(None, summaries), *(lens.place for lens in tiers.entries("lenses"))):
            yield from defined.names.in_value(tiers.source, place)


def _check_role_lists(
    source: Source, defined: Definitions, roles: Sequence[str], loading: Loading
) -> None:
    """Report unknown roles, but not in included files, which may serve other families too."""
    own = {file.path for file in source.files.values()}
    entries: list[Rule | Card | Judgment] = [*defined.rules, *defined.cards, *defined.judgments]
    for entry in entries:
        for index, role in enumerate(entry.spec.roles if entry.span.path in own else ()):
            loading.choose(role, entry.place.at("roles", index).span, roles, "role")


def _as_output(
    roles: Sequence[Role], file: YamlFile, names: Sequence[str], loading: Loading
) -> tuple[Role, ...]:
    folders: dict[str, str] = {}
    for name, typed in file.value.get("folders", {}).items():
        place = file.place.at("folders", name)
        if not stays_inside(typed) or ".git" in typed.lower().split("/"):
            message = f"`{typed}` is not a folder inside the output"
            loading.fault("schema", place.span, message, "give a path from `out`, with no `..`")
        elif loading.choose(name, place.head, names, "role"):
            folders[name] = posixpath.normpath(typed)
    is_marked = file.value.get("generated", False)
    return tuple(replace(role, folder=folders.get(role.id), is_marked=is_marked) for role in roles)


def _home(
    file: YamlFile, roles: Sequence[Role], names: Sequence[str], loading: Loading
) -> str | None:
    chosen = file.value.get("home")
    if chosen:
        chosen = loading.choose(chosen, file.place.at("home").span, names, "role")
    return chosen or next((role.id for role in roles if role.gated), None)


def _decisions(source: Source, loading: Loading) -> tuple[Decision, ...]:
    text = loading.text(source, LOG_NAME, "decision")
    entries, findings = load_decisions(text) if text else ((), [])
    loading.findings += findings
    return entries
