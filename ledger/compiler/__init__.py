"""A family in, packages out. Nothing here touches the user's disk."""

from dataclasses import replace

from ledger.compiler.enforced import plan_of
from ledger.compiler.home import gate_files, home_files, identity_file
from ledger.compiler.names import first_bad_name, variants_of
from ledger.compiler.roles import render_role
from ledger.compiler.targets import host_keys
from ledger.compiler.templates import Templates
from ledger.engine.base.contract import IDENTITY
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.model.family import Family
from ledger.model.package import Package


def compile_family(
    family: Family, *, with_engine: bool = True
) -> tuple[tuple[Package, ...], list[Finding]]:
    """Every package whose `SKILL.md` rendered. Lint needs no engine, and is quicker without."""
    variants = [variant for role in family.roles for variant in variants_of(family, role)]
    if bad_name := first_bad_name(family, variants):
        return (), [bad_name]

    templates = Templates(family)
    shared = {}
    if with_engine and family.home:
        shared = home_files(family.contract, plan_of(family), family.files)
    homes = [variant for variant in variants if variant.role.id == family.home]
    packages: list[Package] = []
    findings: dict[Finding, None] = {}
    for variant in variants:
        package, faults = render_role(variant, templates, host_keys(family, variant))
        findings.update({fault.finding: None for fault in faults})
        if any(fault.runaway for fault in faults):
            return tuple(packages), list(findings)
        if SKILL_FILE in package.files:
            if variant.role.gated:
                home = homes[-1] if homes and family.layout == "thin" else variant
                files = {**package.files, **gate_files()}
                files[IDENTITY] = identity_file(family, variant, home.name, files)
                package = replace(package, files=files | shared if variant is home else files)
            packages.append(package)
    findings.update(dict.fromkeys(templates.faults_in_unrendered()))
    return tuple(packages), list(findings)
