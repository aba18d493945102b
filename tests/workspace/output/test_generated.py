import pytest

from ledger.engine.base.errors import UsageError
from ledger.workspace.output.generated import HTML_SEAL, write_sealed


def test_a_generated_file_is_replaced_until_somebody_edits_it(tmp_path):
    page = tmp_path / "map.html"
    write_sealed(page, "one", HTML_SEAL)
    write_sealed(page, "two", HTML_SEAL)
    page.write_text(page.read_text().replace("two", "mine"))
    with pytest.raises(UsageError, match="did not write it"):
        write_sealed(page, "three", HTML_SEAL)
    assert page.read_text().startswith("mine\n")
    write_sealed(page, "three", HTML_SEAL, force=True)
    assert page.read_text().startswith("three\n")
