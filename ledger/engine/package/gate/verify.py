"""`gate.py verify`: run this package's assertions."""

import argparse

from ...base.contract import Installation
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
    assertions = (assertion for group in GROUPS for assertion in group(installation))
    verification = Verification(tuple(AssertionResult.of(name, each) for each in assertions))
    show(arguments.format, verification.to_json(), verification.render(verbose=True))
    return verification.exit_code
