from tests.support import FAMILY, write


def test_a_translation_of_no_rule_or_card_is_reported(ledger):
    settings = FAMILY["family.yaml"].rstrip(" ")
    indent = settings[: len(settings) - len(settings.lstrip(" "))]
    settings += f"{indent}translations: {{zh: {{no-gsuh: 溢美之词}}}}\n"
    write("source", {**FAMILY, "family.yaml": settings})
    assert "there is no rule or card `no-gsuh`" in ledger("lint", "source").out
