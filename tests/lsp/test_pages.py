from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.lsp.pages import PageChecker
from ledger.workspace.policy import Policy


def test_a_runaway_pattern_is_ended_and_the_next_page_is_checked():
    checker = PageChecker([Rule("slow", "regex", "m", options={"patterns": ["(a+)+b"]})], Policy())
    try:
        (refusal,) = checker.check(SourceText("a.md", "b " + "a" * 60), deadline=0.2).refusals
        assert "ran past the deadline" in refusal
        assert len(checker.check(SourceText("a.md", "aab"), deadline=60).findings) == 1
    finally:
        checker.close()
