"""Skills that join a source, and skills that leave it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from ledger.diffs import lines_of
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.importers.adopt import folder_entry, proven_layout, with_files
from ledger.importers.adopt.originals import Originals, declared_name
from ledger.importers.adopt.sharing import Sharing
from ledger.model.family import Family
from ledger.model.files import Source

_SETTINGS = "family.yaml"
_FOLDERS = re.compile(r"^folders:[ \t]*(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( *)", re.MULTILINE)


def with_skills(source: Source, family: Family, new: Originals, blocks: Collection[str]) -> Source:
    """The source with more roles, which include those of its blocks whose text they have."""
    by_name = family.package_name == "{role}{suffix}" and family.target != "plugin"
    placed = {
        role: at
        for role, at in new.folders.items()
        if not (by_name and role == at == declared_name(new.skills[role][SKILL_FILE]))
    }
    source = _with_folders(source, placed) if placed else source
    existing = {**family.files, **source.files}
    sharing = Sharing(
        hides_skills=True, existing=existing, included=sorted({*blocks} & {*existing})
    )
    return with_files(source, proven_layout(new.skills, source, sharing).files)


def without_roles(source: Source, family: Family, roles: Collection[str]) -> Source:
    """The source less these roles, and their lines under `folders` in `family.yaml`."""
    folders = tuple(f"roles/{role}/" for role in roles)
    files = {name: file for name, file in source.files.items() if not name.startswith(folders)}
    entries = family.place.parts["folders"].parts if "folders" in family.place.parts else {}
    gone = {entries[role].head.line for role in roles if role in entries}
    kept = {place.head.line for role, place in entries.items() if role not in roles}
    if gone and not kept:
        gone.add(family.place.at("folders").head.line)
    if gone & kept:
        raise _not_by_line(source)
    lines = enumerate(lines_of(_settings(source).text), 1)
    text = "".join(line for number, line in lines if number not in gone)
    return _with_settings(replace(source, files=files), text)


def _with_folders(source: Source, folders: Mapping[str, str]) -> Source:
    text = _settings(source).text
    ending = "\r\n" if "\r\n" in text else "\n"
    if not re.search("^folders:", text, re.MULTILINE):
        text = f"{text.rstrip()}{ending}{ending}folders:{ending}"
    if not (heading := _FOLDERS.search(text)):
        raise _not_by_line(source)
    indent, start = heading[1] or "  ", heading.start(1)
    lines = lines_of(text[start:])
    for role, at in folders.items():
        entry = indent + folder_entry(role, at).replace("\n", ending)
        # In order, so that two branches that each add a skill seldom touch the same line.
        later = (n for n, line in enumerate(lines) if line > entry or not line.startswith(indent))
        lines.insert(next(later, max(len(lines) - (not text.endswith("\n")), 0)), entry)
    return _with_settings(source, text[:start] + "".join(lines))


def _settings(source: Source) -> SourceText:
    return SourceText.decode(_SETTINGS, source.files[_SETTINGS].data)


def _with_settings(source: Source, text: str) -> Source:
    return source.edited({_SETTINGS: replace(_settings(source), text=text).encode()})


def _not_by_line(source: Source) -> UsageError:
    message = f"`folders` in {source.path_of(_SETTINGS)} has to change, and stands on one line"
    return UsageError(message, "give each role a line of its own under `folders:`")
