"""`gate.py verify`: run this package's assertions."""

import argparse

from ...base.installation import Installation
from ...base.wire import show
from ..assertions import dose, refusals, residence, resolution, rule_examples, verdicts
from ..assertions.results import Result, Verification

KINDS = (resolution, refusals, verdicts, dose, residence, rule_examples)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text", type=str.lower)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    name = installation.identity["name"]
    assertions = (assertion for kind in KINDS for assertion in kind.assertions(installation))
    verification = Verification(tuple(Result.of(name, assertion) for assertion in assertions))
    show(arguments.format, verification.to_json(), verification.render(verbose=True))
    return verification.exit_code
