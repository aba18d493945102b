"""The frontmatter, manifests and zips that each target adds. None takes anything away."""

import re
from collections.abc import Iterable
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from ledger.compiler.enforced import plan_of
from ledger.compiler.home import json_file, with_fixed_endings
from ledger.compiler.hooks import PLUGIN_HOOKS, Registration
from ledger.compiler.names import Variant, variants_of
from ledger.engine.base.errors import UsageError
from ledger.model.family import Family
from ledger.model.files import File
from ledger.model.package import Package

_UNIX = 3
_MOST_UPLOADED_FILES = 200
_MOST_UPLOADED_BYTES = 30 * 10**6
#: Names under which Claude Code or Claude Desktop loads no marketplace of a third party.
_RESERVED = re.compile(
    r"agent-skills|(?:knowledge-work|financial-services|first-party)-plugins|life-sciences|healthcare"
    r"|org|org-provisioned|unknown|claude-(?:community|for-legal|for-financial-services)"
    r"|(?:official-)?(?:claude(?:-code)?|anthropic)-(?:plugins|marketplace|agent-skills)(?:-.*)?"
)


def host_keys(family: Family, variant: Variant) -> dict[str, str]:
    """Frontmatter that Claude Code reads, and that uploads and the reference validator refuse."""
    if family.target == "portable" or not variant.role.spec.tiers:
        return {}
    keys = {"model": variant.tier.spec.model, "effort": variant.tier.spec.effort}
    return {key: value for key, value in keys.items() if value}


def package_folder(family: Family, package: Package | Variant) -> str:
    """Where a package stands in the output. A role's other tiers stand beside its own folder."""
    folder = package.role.folder
    suffix = package.tier.spec.suffix if package.role.spec.tiers else ""
    if folder and not (folder == "." and suffix):
        return folder + suffix
    return f"skills/{package.name}" if family.target == "plugin" else package.name


def plugin_manifests(family: Family) -> dict[str, File]:
    if family.target != "plugin":
        return {}
    description = family.description or f"The {family.name} skills."
    author = {"name": family.author or family.name}
    plugin = {
        "name": family.name,
        "version": family.version,
        "description": description,
        "author": author,
    }
    marketplace = {
        "name": _marketplace_name(family.name),
        "owner": author,
        "metadata": {"description": description},
        "plugins": [{"name": family.name, "source": "./", "description": description}],
    }
    return {
        ".claude-plugin/plugin.json": json_file(plugin),
        ".claude-plugin/marketplace.json": json_file(marketplace),
    }


def plugin_hooks(family: Family) -> dict[str, File]:
    """The file by which a plugin starts the family's hooks, if they have anything to enforce."""
    role = next((role for role in family.roles if role.id == family.home), None)
    if family.target != "plugin" or not role or not plan_of(family):
        return {}
    home = variants_of(family, role)[-1]
    hooks = Registration(family.name, "claude", package_folder(family, home), "plugin")
    events = {event: [group] for event, group in hooks.groups.items()}
    return {PLUGIN_HOOKS: json_file({"hooks": events})}


def _marketplace_name(name: str) -> str:
    """The family's name or, if that is reserved, one that claims to be nobody's."""
    if not _RESERVED.fullmatch(name):
        return name
    return re.sub("(?:official|claude|anthropic)-", "", name) + "-family"


def archives(packages: Iterable[Package]) -> dict[str, File]:
    return {f"{package.name}.zip": File("", _archive(package)) for package in packages}


def _archive(package: Package) -> bytes:
    """A package's zip: undated, and uncompressed since versions of zlib give different bytes."""
    count, size = len(package.files), sum(len(file.data) for file in package.files.values())
    if count > _MOST_UPLOADED_FILES or size > _MOST_UPLOADED_BYTES:
        raise UsageError(
            f"{package.name}.zip would hold {count:,} files and {size / 10**6:.0f} MB, and an "
            f"upload takes {_MOST_UPLOADED_FILES} files and {_MOST_UPLOADED_BYTES // 10**6} MB",
            "join or drop some of its files, or build without --zip",
        )
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, file in sorted(package.files.items()):
            entry = ZipInfo(f"{package.name}/{name}")
            entry.create_system = _UNIX
            entry.external_attr = (0o100755 if file.executable else 0o100644) << 16
            archive.writestr(entry, with_fixed_endings(name, file).data)
    return buffer.getvalue()
