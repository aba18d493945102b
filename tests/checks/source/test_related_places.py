"""A finding that concerns two places of a source shows both."""

from inline_snapshot import snapshot

from tests.sources import findings


def related(**edits):
    return [
        (finding.id, str(place.span), place.span.text, place.label)
        for finding in findings(**edits)
        for place in finding.related
    ]


def test_a_finding_about_a_rule_or_a_tier_points_at_it():
    assert related(
        tiers=("passes: 0", "passes: 2"),
        ledger=[("[VC-01]", "[]"), ("owner: H", "owner: H\n    artifact: VC-01")],
        voice=("has plums", "has heavenly plums"),
        guide="Not heavenly, not mouth-watering.",
    ) == snapshot(
        [
            ("missing-l-backstop", "ledger.yaml:5:16", "no-gush", "sees only what it lists"),
            ("owner-mismatch", "ledger.yaml:14:15", "VC-01", "the artifact"),
            ("restated-rule", "rules.yaml:2:3", "no-gush", "the rule"),
            ("dosage-order", "tiers.yaml:2:18", "2", "the tier before"),
            ("example-mismatch", "rules.yaml:2:3", "no-gush", "the rule"),
        ]
    )


def test_a_word_that_breaks_a_rule_is_marked_in_its_example():
    [finding] = findings(voice=("has plums", "has heavenly plums"))
    span = finding.span
    assert (span.before, span.text, span.after) == (
        "- Good: The tart has ",
        "heavenly",
        " plums and almonds.",
    )
    assert (span.column, span.end_column) == (22, 30)


def test_a_restated_rule_is_marked_from_its_first_term_to_its_last():
    [finding] = findings(guide="Not heavenly, not mouth-watering, please.")
    assert finding.span.text == "heavenly, not mouth-watering"
