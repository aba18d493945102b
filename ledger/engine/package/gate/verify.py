"""`gate.py verify`: run this package's assertions."""

import argparse

from ...base.contract import Installation
from ...base.files import SKILL_FILE
from ...base.wire import show
from ..assertions import dose, hooks, integrity, tiers
from ..assertions.harness import AssertionResult, Verification

GROUPS = (
    integrity.resolution,
    integrity.refusals,
    tiers.verdicts,
    dose.assertions,
    tiers.sizes,
    integrity.examples,
    hooks.assertions,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text", type=str.lower)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    name = installation.identity["name"]
    # Rules that were installed for hooks alone tell no agent to review, and so have no dose.
    is_skill = SKILL_FILE in installation.identity["files"]
    groups = [group for group in GROUPS if is_skill or group is not dose.assertions]
    assertions = (assertion for group in groups for assertion in group(installation))
    verification = Verification(tuple(AssertionResult.of(name, each) for each in assertions))
    show(arguments.format, verification.to_json(), verification.render(verbose=True))
    return verification.exit_code
