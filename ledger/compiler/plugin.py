"""A plugin's files beside its skills: a source's `plugin/`, the manifests, and the hooks."""

import json
import re
from dataclasses import replace
from typing import Any

from ledger.compiler.enforced import plan_of
from ledger.compiler.home import json_file
from ledger.compiler.hooks import PLUGIN_HOOKS, Registration, family_of
from ledger.compiler.names import Variant, variants_of
from ledger.compiler.roles import render_role
from ledger.compiler.targets import package_folder
from ledger.compiler.templates import Templates
from ledger.engine.base.contract import GATE
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.family import Family
from ledger.model.files import MARKETPLACE, PLUGIN_MANIFEST, File
from ledger.model.package import Package, with_folders

#: Names under which Claude Code or Claude Desktop loads no marketplace of a third party.
_RESERVED = re.compile(
    r"agent-skills|(?:knowledge-work|financial-services|first-party)-plugins|life-sciences|healthcare"
    r"|org|org-provisioned|unknown|claude-(?:community|for-legal|for-financial-services)"
    r"|(?:official-)?(?:claude(?:-code)?|anthropic)-(?:plugins|marketplace|agent-skills)(?:-.*)?"
)


def compile_plugin(family: Family) -> tuple[Package | None, list[Finding]]:
    """`plugin/`, rendered like a role. None if the source has none."""
    if not (role := family.plugin):
        return None, []
    variant = Variant(role.id, role, (_home(family) or variants_of(family, role)[0]).tier)
    package, faults = render_role(variant, plugin_templates(family), {})
    findings = [fault.finding for fault in faults]
    skills = (skill for role in family.roles for skill in variants_of(family, role))
    as_plugin = replace(family, target="plugin")
    taken = {package_folder(as_plugin, skill): skill.name for skill in skills}
    for name, file in package.files.items():
        if clash := with_folders([name]) & taken.keys():
            message = f"this would ship in {min(clash)}, where `{taken[min(clash)]}` is built"
            help = "move it to that skill's folder in roles/"
            findings.append(Finding(Span(file.path), message, help, id="duplicate-id"))
    return package, findings


def plugin_templates(family: Family) -> Templates:
    """Templates for text that lies in no skill, and so runs the gate of the home."""
    home = _home(family)
    folder = package_folder(replace(family, target="plugin"), home) if home else ""
    gate = f'"${{CLAUDE_PLUGIN_ROOT}}/{folder}/{GATE}"'
    return Templates(family, borrowed=(home, gate) if home else None)


def plugin_files(family: Family, plugin: Package | None) -> dict[str, File]:
    """All that the target `plugin` puts beside the packages."""
    if family.target != "plugin":
        return {}
    files = dict(plugin.files) if plugin else {}
    own = _object(files, PLUGIN_MANIFEST)
    # A manifest with a `name` is whole, and its author sees to any marketplace.
    if own is not None and "name" not in own:
        manifest, marketplace = _manifests(family)
        files[PLUGIN_MANIFEST] = _with_json(files.get(PLUGIN_MANIFEST), manifest | own)
        files.setdefault(MARKETPLACE, json_file(marketplace))
    if (home := _home(family)) and plan_of(family):
        hooks = Registration(family.name, "claude", package_folder(family, home), "plugin")
        files[PLUGIN_HOOKS] = _with_hooks(files, hooks)
    return files


def _home(family: Family) -> Variant | None:
    role = next((role for role in family.roles if role.id == family.home), None)
    return variants_of(family, role)[-1] if role else None


def _manifests(family: Family) -> tuple[dict[str, Any], dict[str, Any]]:
    description = family.description or f"The {family.name} skills."
    author = {"name": family.author or family.name}
    plugin = {"name": family.name, "version": family.version, "description": description}
    marketplace = {
        "name": _marketplace_name(family.name),
        "owner": author,
        "metadata": {"description": description},
        "plugins": [{"name": family.name, "source": "./", "description": description}],
    }
    return {**plugin, "author": author}, marketplace


def _marketplace_name(name: str) -> str:
    """The family's name or, if that is reserved, one that claims to be nobody's."""
    if not _RESERVED.fullmatch(name):
        return name
    return re.sub("(?:official|claude|anthropic)-", "", name) + "-family"


def _with_hooks(files: dict[str, File], ours: Registration) -> File:
    """The author's hooks and then ours, in place of any that an earlier build left among them."""
    settings: Any = _object(files, PLUGIN_HOOKS)
    try:
        events = settings.setdefault("hooks", {})
        for event, group in ours.groups.items():
            theirs = events.get(event, [])
            kept = [g for g in theirs if [*map(family_of, g["hooks"])] != [ours.family]]
            events[event] = [*kept, group]
    except (AttributeError, KeyError, TypeError):
        message = f"the family's hooks cannot join those in {files[PLUGIN_HOOKS].path}"
        raise UsageError(message, 'write it as {"hooks": {EVENT: [{"hooks": [...]}]}}') from None
    return _with_json(files.get(PLUGIN_HOOKS), settings)


def _object(files: dict[str, File], name: str) -> dict[str, Any] | None:
    """A JSON file's keys: none if it is missing. None if it is no object, which lint reports."""
    try:
        value = json.loads(files[name].data) if name in files else {}
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _with_json(file: File | None, value: object) -> File:
    return replace(json_file(value), path=file.path if file else "")
