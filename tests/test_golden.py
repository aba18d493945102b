"""The rendered `SKILL.md` files of our family. `pytest --inline-snapshot=fix` renews them."""

import pytest
from inline_snapshot import external_file

from ledger.workspace.project import examine
from tests.support import ROOT

PACKAGES = [f"plain-voice-{r}{t}" for r in ("writer", "checker") for t in ("-lite", "", "-max")]


@pytest.fixture(scope="module")
def rendered():
    return {package.name: package.skill_text for package in examine(ROOT / "source").packages}


@pytest.mark.parametrize("name", PACKAGES)
def test_the_skill_is_as_last_reviewed(rendered, name):
    assert rendered[name] == external_file(f"golden/{name}.md", format=".txt")


@pytest.mark.parametrize("name", PACKAGES)
def test_only_max_pays_for_the_table_of_owners(rendered, name):
    is_thin = len(rendered[name]) <= 3000 and "gate.py show owners" in rendered[name]
    assert is_thin != name.endswith("-max") == ("| J-01 |" in rendered[name])
