"""What each target does to a package: its frontmatter, its folder and its zip."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from ledger.compiler.home import with_fixed_endings
from ledger.compiler.names import Variant
from ledger.engine.base.errors import UsageError
from ledger.model.family import Family
from ledger.model.files import File
from ledger.model.package import Package

_UNIX = 3
_MOST_UPLOADED_FILES = 200
_MOST_UPLOADED_BYTES = 30 * 10**6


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
