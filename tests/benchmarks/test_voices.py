from benchmarks.voices import auc, check_pages
from ledger.engine.rules.checker import Checker
from tests.engine.ruling import rule


def test_a_tie_counts_as_half():
    assert auc([2, 0], [1, 0]) == (1 + 1 + 0 + 0.5) / 4


def test_a_score_leaves_out_evidence_and_fenced_code(tmp_path):
    (tmp_path / "page.md").write_text("So epic.\n\n```\nepic\n```")
    rules = (
        rule("wordlist", terms=["epic"]),
        rule("regex", id="e", patterns=["o"], level="evidence"),
    )
    [page] = check_pages(Checker(rules), tmp_path)
    assert (page.score, page.words) == (1 / 10, 2)
