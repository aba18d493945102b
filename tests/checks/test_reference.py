import pkgutil
import re
from importlib import import_module

import pytest

from ledger import checks, resources
from ledger.checks.registry import Check
from tests.checks.reference import PAGE, reference
from tests.support import ROOT


def test_the_page_of_checks_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run python -m tests.checks.reference"


def test_every_check_says_what_is_wrong_and_why():
    assert [c.id for c in checks.CHECKS.values() if not (c.summary and c.explanation)] == []


def test_every_check_in_the_package_is_registered():
    names = (module.name for module in pkgutil.walk_packages(checks.__path__, "ledger.checks."))
    values = (value for name in names for value in vars(import_module(name)).values())
    assert {value.id for value in values if isinstance(value, Check)} == set(checks.CHECKS)


def keys_of(schema):
    if isinstance(schema, dict):
        for key, part in schema.get("properties", {}).items():
            yield from (key, *keys_of(part))
        yield from keys_of(schema.get("additionalProperties"))


@pytest.mark.parametrize("name", ["family", "tiers", "ledger"])
def test_the_format_reference_has_every_key_of_the_schema(name):
    page = (ROOT / "docs/source-format.md").read_text(encoding="utf-8")
    assert [
        key for key in keys_of(resources.schema(name)) if not re.search(rf"[`.]{key}[`.]", page)
    ] == []
