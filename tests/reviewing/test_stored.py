"""A run folder of format 1 still opens."""

import shutil

from ledger.engine.base.spans import SourceText
from ledger.reviewing.memory import read_record, remainder
from tests.reviewing.stand_in import PAGE
from tests.support import ROOT, write

STORED = ROOT / "tests/formats/1/unattended"


def test_a_stored_page_keeps_its_findings():
    [path] = STORED.glob("pages/*.json")
    page = SourceText("menu.md", f"Today.\n\n{PAGE}")
    [entry] = remainder(read_record(path), page).entries
    assert (entry.card, entry.confirmed, entry.fix) == ("VC-01", True, "Name the fruit.")
    assert page.text[slice(*entry.places[0])] == "will change your life"


def test_a_stored_run_goes_on_and_knows_the_pages_that_it_wrote(review, rewrite):
    shutil.copytree(STORED, "run")
    write(".", {"new/docs/menu.md": PAGE.replace("will change your life", "has plums")})
    assert (review("docs").code, rewrite("docs", "--out", "new").code) == (0, 0)
