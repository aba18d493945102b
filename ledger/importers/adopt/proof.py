"""Building a planned source in memory, to see that it gives back what it was made from."""

from collections.abc import Iterable

from ledger.compiler import compile_family
from ledger.importers.adopt.originals import Files, contents
from ledger.importers.adopt.sharing import share
from ledger.loader import load_family
from ledger.model.package import Package
from ledger.model.source import Source


def proven_source(skills: dict[str, Files], family_yaml: str) -> Files:
    """The files of `roles/` and `blocks/`. One that no template gives back stays a plain copy."""
    copied: set[str] = set()
    while True:
        files = share(skills, copied)
        family, _ = load_family(Source(".", files).edited({"family.yaml": family_yaml.encode()}))
        packages = compile_family(family, with_engine=False)[0] if family else ()
        differing = differing_files(skills, packages)
        if differing <= copied:
            return files
        copied |= differing


def differing_files(skills: dict[str, Files], packages: Iterable[Package]) -> set[str]:
    """The paths of the original files that the packages do not hold as they were."""
    built = {package.name: contents(dict(package.files)) for package in packages}
    return {
        files[name].path
        for skill, files in skills.items()
        for name, content in contents(files).items()
        if built.get(skill, {}).get(name) != content
    }
