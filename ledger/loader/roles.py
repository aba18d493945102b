"""Role folders, their settings, and the prose that each can put before an agent."""

from collections.abc import Iterator, Mapping, Sequence

from ledger.diagnostics import nearest
from ledger.engine.base import contract
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import Span
from ledger.loader.loading import Loading
from ledger.loader.prose import ProseFiles
from ledger.loader.yaml import YamlEntry
from ledger.model.family import Role, Tier
from ledger.model.files import PLUGIN, File, Source
from ledger.model.places import Place

_OUTPUTS = {"write": "rewritten.md", "compose": "draft.md"}
_SKILL_FILES = (f"{SKILL_FILE}.j2", SKILL_FILE)


def role_folders(source: Source) -> dict[str, dict[str, File]]:
    """Each folder in `roles/`, by name, with the files in it that could be read."""
    folders: dict[str, dict[str, File]] = {}
    for path in [*source.files, *source.faults]:
        top, *steps = path.split("/", 2)
        if top == "roles" and (len(steps) == 2 or (steps and path in source.faults)):
            files = folders.setdefault(steps[0], {})
            if path in source.files:
                files[steps[1]] = source.files[path]
    return dict(sorted(folders.items()))


def read_roles(
    source: Source,
    entries: Sequence[YamlEntry],
    tiers: Sequence[Tier],
    prose_files: ProseFiles,
    loading: Loading,
    *,
    engine: bool,
) -> Iterator[Role]:
    folders = role_folders(source)
    settings = _settings_by_folder(source, entries, folders, loading)
    for name, files in folders.items():
        prose = prose_files.gather(f"roles/{name}/{path}" for path in files)
        skill = next((files[path] for path in _SKILL_FILES if path in files), None)
        if skill is None:
            _report_no_skill(source, name, loading)
            continue
        entry = settings.get(name)
        spec = _spec(name, entry, tiers, loading) if entry else contract.Role(name)
        cites = any(p.uses_contract or any(c.kind != "file" for c in p.citations) for p in prose)
        place = entry.place if entry else Place(Span(skill.path))
        gated = engine and bool(spec.mode or cites)
        yield Role(name, spec, place, files, gated, prose, sound=not entry or entry.sound)


def read_plugin(source: Source, prose_files: ProseFiles) -> Role | None:
    paths = [path for path in source.files if path.startswith(PLUGIN)]
    if not paths:
        return None
    files = {path.removeprefix(PLUGIN): source.files[path] for path in paths}
    place, prose = Place(Span(source.files[paths[0]].path)), prose_files.gather(paths)
    return Role(PLUGIN, contract.Role("plugin"), place, files, prose=prose, folder=".")


def _settings_by_folder(
    source: Source, entries: Sequence[YamlEntry], folders: Mapping[str, object], loading: Loading
) -> dict[str, YamlEntry]:
    if "roles" in source.faults:
        return {}
    if not folders and not any(path.startswith(PLUGIN) for path in source.files):
        message = "a source needs at least one role, and this folder is missing or holds none"
        help = "put a skill's folder, with its SKILL.md, in it"
        loading.fault("unreadable", Span(source.path_of("roles")), message, help)
        loading.unread.add("role")
        return {}
    settings = {entry.id: entry for entry in entries if entry.id in folders}
    for entry in entries:
        if entry.id not in folders:
            meant = nearest(entry.id, folders.keys() - settings.keys())
            loading.fault(
                "schema" if meant else "unreadable",
                entry.place.head,
                f"the role `{entry.id}` has no folder",
                f"write {source.path_of(f'roles/{entry.id}/SKILL.md.j2')}, or delete this entry",
                meant,
            )
            if meant:
                settings[meant] = entry
    return settings


def _report_no_skill(source: Source, name: str, loading: Loading) -> None:
    folder = f"roles/{name}"
    if not source.faults.keys() & {folder, *(f"{folder}/{file}" for file in _SKILL_FILES)}:
        at = Span(source.path_of(f"{folder}/SKILL.md"))
        message = f"the role `{name}` has no `SKILL.md` or `SKILL.md.j2`"
        loading.fault("unreadable", at, message, "write one, or move the folder out of roles/")


def _spec(name: str, entry: YamlEntry, tiers: Sequence[Tier], loading: Loading) -> contract.Role:
    mode, order = entry.value.get("mode"), [tier.id for tier in tiers]
    chosen = {
        loading.choose(tier, entry.place.at("tiers", index).span, order, "tier")
        for index, tier in enumerate(entry.value.get("tiers", order if mode else ()))
    }
    if "output" in entry.value and mode not in _OUTPUTS and entry.sound:
        at = entry.place.at("output")
        message = "only a role whose mode is `write` or `compose` has an `output`"
        loading.fault("schema", at.head, message, "delete it, or change the mode")
    output = entry.value.get("output", _OUTPUTS[mode]) if mode in _OUTPUTS else None
    return contract.Role(name, mode, output, tuple(tier for tier in order if tier in chosen))
