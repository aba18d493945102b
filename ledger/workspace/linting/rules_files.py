"""Linting a file of rules that belongs to no source."""

from collections.abc import Mapping
from pathlib import Path

from ledger.checks import CHECKS, run_checks
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Finding
from ledger.loader.loading import Loading
from ledger.loader.rules import load_lone_rules
from ledger.model.family import Family
from ledger.model.places import Place

#: The other checks on rules are about a ledger, which a lone file does not have.
_CHECKS = ("invalid-pattern", "slow-pattern", "example-mismatch", "untested-rule", "bad-waiver")


def lint_rules_file(file: Path, switches: Mapping[str, bool] | None) -> list[Finding]:
    text, loading = read_text(file), Loading()
    rules, faults = load_lone_rules(text, loading)
    family = Family(
        file.stem,
        "",
        Place(text.line_span()),
        rules=rules,
        waivers=tuple(loading.waivers),
        unread=frozenset(["rule"] if faults else ()),
    )
    return faults + run_checks(
        family=family, only=[CHECKS[id] for id in _CHECKS], switches=switches
    )
