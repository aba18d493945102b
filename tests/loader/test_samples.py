import pytest

from ledger.loader import samples
from ledger.workspace.contract import open_family
from tests.support import FAMILY, write

FIRST = "The trout is fried in butter, and it comes to the table with two boiled potatoes."
SECOND = "Plums go into the tart whole, so ask for a spoon if you want to take out the stones."
PAGE = f"---\ntitle: Menu\n---\n# Fish\n\n{FIRST}\n\n```sh\ncook\n```\n\n# Cake\n\n{SECOND}\n"


@pytest.mark.parametrize("data", [PAGE, "\ufeff" + PAGE.replace("\n", "\r\n")])
def test_a_sample_gives_its_prose_section_by_section(tmp_path, data):
    write(tmp_path, {**FAMILY, "samples/en/Menu.MD": data.encode(), "samples/a.png": b"\x89"})
    assert open_family(tmp_path).contract.samples == (FIRST, SECOND)


def test_the_writer_s_steps_name_the_samples_and_the_checker_s_do_not(ledger, tmp_path):
    write("source", {**FAMILY, "samples/menu.md": PAGE})
    assert ledger("build").code == 0
    skills = {path.parent.name: path.read_text() for path in tmp_path.glob("build/*/SKILL.md")}
    told = {name for name, text in skills.items() if "show samples" in text}
    assert told == {name for name in skills if "writer" in name} != set()


def test_too_many_samples_are_refused(ledger, monkeypatch):
    monkeypatch.setattr(samples, "MAX_BYTES", 100)
    write("source", {**FAMILY, "samples/menu.md": PAGE})
    assert "the samples are over the limit" in ledger("lint").out
