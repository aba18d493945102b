from inline_snapshot import snapshot

from ledger.checks.source.cards import incomplete_card
from tests.sources import lint

LENS = "- Lens: tone\n"


def test_each_gap_in_a_card_is_named():
    criterion = "The text rates a dish where it should describe it."
    edits = [(criterion, ""), (LENS, ""), ("the praise, quoted", ""), ("truth", "turth")]
    assert lint(incomplete_card, voice=edits) == snapshot("""\
voice.md:5:4 incomplete-card: `VC-01` has no criterion
  help: say what the fault is, in a paragraph under the heading
voice.md:5:4 incomplete-card: `VC-01` lacks `Lens` and `Output`
  help: add `- Lens: ...` and `- Output: ...` to the card
voice.md:22:9 incomplete-card: there is no lens `turth`
  help: did you mean `truth`?
""")


def test_a_card_needs_a_good_example():
    edits = [("- Good: The tart", "- Bad: The tart"), ("- Good: The bread", "- Bad: The bread")]
    assert "`VC-01` lacks `Good`" in lint(incomplete_card, voice=edits)


def test_a_card_need_not_name_the_only_lens():
    one_lens = ("  tone: Would a guest believe this?\n", "")
    assert lint(incomplete_card, voice=(LENS, ""), tiers=one_lens) == ""
