import gc
import random
import weakref
from pathlib import Path

import pytest

from ledger.checks.analysis import copies, passages
from ledger.workspace.linting.linter import Linter, lint
from tests.skills import OTHER_PASSAGE, PASSAGE, skill
from tests.support import FAMILY, write

MAIN = "sow/SKILL.md"


@pytest.fixture
def garden(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, skill("sow") | skill("reap", f"{PASSAGE}\n") | skill("weed", "It is $12.\n"))
    return Linter([Path()])


def text_of(body):
    return skill("sow", body)[MAIN]


def places(verdict):
    return [(f.id, str(f.span)) for f in verdict.findings]


def test_unsaved_text_gets_its_own_findings_and_is_not_written(garden, tmp_path):
    verdict = garden.lint_unsaved(tmp_path / MAIN, text_of("See [it](gone.md).\n"))
    assert places(verdict) == [("dead-reference", "sow/SKILL.md:6:10")]
    assert (tmp_path / MAIN).read_text() == text_of("Do the work.\n")


def test_a_copy_comes_and_goes_with_the_unsaved_text(garden):
    assert places(garden.lint_unsaved(Path(MAIN), text_of(PASSAGE))) == [
        ("duplicate-text", "reap/SKILL.md:6:1")
    ]
    assert places(garden.lint_unsaved(Path(MAIN), text_of("Rest.\n"))) == []


def test_a_page_that_was_never_saved_is_part_of_its_skill(garden):
    verdict = garden.lint_unsaved(Path("sow/new.md"), "So\u200bw.\n")
    assert places(verdict) == [("invisible-character", "sow/new.md:1:3")]
    assert places(garden.lint_unsaved(Path(MAIN), text_of("See [it](new.md).\n"))) == []


def test_an_unsaved_block_is_linted_with_its_source(tmp_path):
    write(tmp_path, FAMILY)
    verdict = Linter([tmp_path]).lint_unsaved(tmp_path / "blocks/facts.md", "Soup is $12.\n")
    assert [(f.id, f.span.column) for f in verdict.findings] == [("live-string", 9)]


def test_after_any_edits_the_verdict_is_that_of_a_fresh_run(garden):
    rng = random.Random(1)
    waiver = "<!-- ledger: ignore[duplicate-text] on purpose -->"
    parts = [PASSAGE, PASSAGE.replace("9", "8"), OTHER_PASSAGE, "It is $12.", waiver, "```"]
    for name in rng.choices(["sow", "reap", "weed"], k=25):
        [(path, text)] = skill(name, "\n\n".join(rng.sample(parts, 3))).items()
        garden.lint_unsaved(Path(path), text)
        Path(path).write_bytes(text.encode())
        assert garden.lint() == lint([Path()])


def test_an_edit_reads_no_other_file_again(garden, monkeypatch):
    garden.lint()
    passages._in_block.cache_clear()
    cut, pieces = [], passages._pieces
    monkeypatch.setattr(passages, "_pieces", lambda body: cut.append(body) or pieces(body))
    monkeypatch.setattr(copies, "_phrases", cut.append)
    garden.lint_unsaved(Path(MAIN), text_of("Rest.\n"))
    assert "".join(cut).strip() == "Rest."


def test_texts_that_were_replaced_are_let_go(garden):
    texts = []
    for hour in range(5):
        garden.lint_unsaved(Path(MAIN), text_of(PASSAGE.replace("9", str(hour))))
        texts.append(weakref.ref(garden._index.at(MAIN)[0].source))
    gc.collect()
    assert [text() for text in texts[:-2]] == [None] * 3
