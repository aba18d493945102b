from tests.engine.ruling import findings

ACRONYMS = {"use": r"\b[A-Z]{3}\b", "definition": r"\(([A-Z]{3})\)"}


def undefined(text, **keys):
    return [(f.span.line, f.span.text) for f in findings(text, "conditional", **keys)]


def test_a_use_needs_a_definition_in_its_block_or_above():
    text = "The TLA.\n\nA TLA is a short name (TLA).\n\nTLA, API, XYZ."
    assert undefined(text, **ACRONYMS, except_=["API"]) == [(1, "TLA"), (5, "XYZ")]


def test_a_definition_with_no_group_covers_its_own_block():
    text = "It is beta, with no warranty.\n\nIt is beta."
    assert undefined(text, use="beta", definition="no warranty") == [(3, "beta")]
