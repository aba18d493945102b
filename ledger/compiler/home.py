"""What a gated package carries: the gate, and in the home the contract and its engine."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ledger import resources
from ledger.compiler.bundle import engine_files
from ledger.compiler.enforced import Plan
from ledger.compiler.names import Variant, variants_of
from ledger.compiler.protocol import must_grow
from ledger.engine.base.contract import (
    CONTRACT_API,
    CONTRACT_FILE,
    CONTRACT_FOLDER,
    FORMAT,
    GATE,
    IDENTITY,
    Contract,
    Role,
    Rule,
    Tier,
)
from ledger.engine.base.files import sha256
from ledger.engine.base.wire import json_bytes
from ledger.engine.hooks.main import PLAN
from ledger.model.family import Family
from ledger.model.files import File

_GIT_ATTRIBUTES = ".gitattributes"
#: Formats that ask for CRLF, and those in which a line's ending is data.
_CRLF_SUFFIXES = (".bat", ".cmd", ".eml", ".ics", ".vcf")
_VERBATIM_SUFFIXES = (".diff", ".patch", ".pdf")


def is_reserved(path: str) -> bool:
    """Whether the compiler needs this path in a gated package."""
    folded = path.casefold()
    in_contract = folded.partition("/")[0] == CONTRACT_FOLDER
    return in_contract or folded in (GATE, IDENTITY, CONTRACT_API, _GIT_ATTRIBUTES)


def with_fixed_endings(name: str, file: File) -> File:
    """A file that a gate will hash, with the same line endings however git checked it out."""
    try:
        text = file.data.decode().replace("\r\n", "\n")
    except UnicodeDecodeError:
        return file
    if "\0" in text or name.lower().endswith(_VERBATIM_SUFFIXES):
        return file
    ending = "\r\n" if name.lower().endswith(_CRLF_SUFFIXES) else "\n"
    return replace(file, data=text.replace("\n", ending).encode())


def gate_files() -> dict[str, File]:
    attributes = b"# These files are checked by hash, so git must leave their line endings alone.\n"
    return {
        GATE: File("", resources.engine_file("package/launcher.py"), executable=True),
        _GIT_ATTRIBUTES: File("", attributes + b"* -text\n"),
    }


def home_files(contract: Contract, plan: Plan, own: Mapping[str, File]) -> dict[str, File]:
    """The contract, what hooks enforce of it, a source's shared files, and the engine."""
    files = {CONTRACT_FILE: json_file(contract.to_json())}
    if plan:
        files[PLAN] = json_file(plan.to_json())
    for name, file in own.items():
        if name.startswith(("references/", "scripts/")):
            files[f"{CONTRACT_FOLDER}/{name}"] = with_fixed_endings(name, file)
    files.update({name: File("", data) for name, data in engine_files().items()})
    api = {"format": FORMAT, "family": contract.family, "version": contract.version}
    return {**files, CONTRACT_API: json_file({**api, "files": _hashes(files)})}


def identity_file(family: Family, variant: Variant, home: str, files: Mapping[str, File]) -> File:
    """A package's `ledger-package.json`: its role, tier, home and file hashes."""
    tiers = variants_of(family, variant.role)
    names = [sibling.name for sibling in tiers]
    position = names.index(variant.name)
    before = tiers[position - 1]
    grows = must_grow(family.contract, variant.role.spec, before.tier.spec, variant.tier.spec)
    return json_file(
        {
            "format": FORMAT,
            "family": family.name,
            "version": family.version,
            "name": variant.name,
            "role": variant.role.id,
            "tier": variant.tier.id,
            "passes": variant.tier.spec.passes,
            "home": home,
            "tiers": names,
            "cheaper": before.name if position and grows else None,
            "skill_characters": family.skill_characters,
            "files": _hashes(files),
        }
    )


def lone_package(name: str, rules: Sequence[Rule], own: Mapping[str, File]) -> dict[str, File]:
    """A home that is no skill, for the hooks of a lone file of rules."""
    tier, role = Tier("standard", passes=0), Role("hooks")
    contract = Contract(name, "1.0.0", tuple(rules), tiers=(tier,), roles=(role,))
    identity = {
        "format": FORMAT,
        **dict.fromkeys(("family", "name", "home"), name),
        "version": contract.version,
        "role": role.name,
        "tier": tier.name,
        "passes": tier.passes,
        "tiers": [name],
        "cheaper": None,
        "skill_characters": None,
        "files": _hashes(gate_files()),
    }
    home = home_files(contract, Plan(name, rules), own)
    return {**gate_files(), IDENTITY: json_file(identity), **home}


def json_file(value: object) -> File:
    return File("", json_bytes(value))


def _hashes(files: Mapping[str, File]) -> dict[str, str]:
    return {name: sha256(files[name].data) for name in sorted(files)}
