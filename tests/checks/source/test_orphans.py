from inline_snapshot import snapshot

from ledger.checks.source.owners import orphan_card, orphan_rule
from tests.sources import lint


def test_a_rule_named_only_as_a_backstop_in_a_note_or_in_a_comment_is_an_orphan():
    row = "artifact: []  # no-gush\n    note: no-gush\n    backstop: [no-gush, VC-01]"
    edit = ("artifact: [no-gush]\n    backstop: [VC-01]", row)
    assert lint(orphan_rule, ledger=edit) == snapshot("""\
rules.yaml:2:3 orphan-rule: no judgment owns `no-gush`
  help: list it as an artifact in ledger.yaml, or delete it
""")


def test_a_card_that_only_a_template_cites_is_an_orphan():
    assert lint(orphan_card, ledger=("[VC-01]", "[]"), writer="VC-01") == snapshot("""\
voice.md:5:4 orphan-card: no judgment uses `VC-01`
  help: list it as an artifact or a backstop in ledger.yaml, or delete it
""")
