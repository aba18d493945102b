import pytest

from ledger.engine.base.findings import Finding, Related, Verdict
from ledger.engine.base.spans import Span
from ledger.engine.base.wire import as_json
from ledger.engine.output.display import print_refusals, print_verdict, print_verdicts

PARTS = [
    Verdict.of([Finding(Span("a.md", text='汤\n"]'), "hot", id="one", axis="tone")], ["b"]),
    Verdict.of(unchecked=["a"], refusals=["no [time]"]),
    Verdict.of(
        [Finding(Span("b.md"), "cold", related=(Related(Span("a.md"), "here"),), level="warning")]
    ),
]


@pytest.mark.parametrize("parts", [[], PARTS[:1], PARTS[2:], PARTS])
def test_verdicts_printed_as_they_come_are_the_bytes_of_the_merged_verdict(parts, capsys):
    merged = Verdict.merge(parts)
    assert print_verdicts(parts, "json") == merged.exit_code
    assert capsys.readouterr().out == as_json(merged.to_json())

    assert print_verdicts(parts, "text") == merged.exit_code
    streamed = capsys.readouterr()
    print_verdict(merged)
    print_refusals(merged)
    assert streamed == capsys.readouterr()
