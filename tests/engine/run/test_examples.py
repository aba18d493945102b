import sys

from ledger.engine.base.contract import Example
from ledger.engine.run.examples import Mismatch, mismatches
from tests.engine.ruling import rule


def test_a_missed_bad_example_and_a_hit_good_one_are_mismatches():
    examples = {"bad": [Example("tea"), Example("soup")], "good": [Example("Tea"), Example("")]}
    assert mismatches([rule("wordlist", terms=["tea"], files=["*.txt"], **examples)]) == [
        Mismatch("it", "bad", 1, "`it` does not fire on its bad example"),
        Mismatch("it", "good", 0, "`it` fires on its good example: Tea"),
    ]


def test_examples_can_hold_a_rule_to_its_level():
    lowered = rule(
        "wordlist", terms=["tea"], level="warning", bad=[Example("tea")], bad_level="error"
    )
    assert (
        mismatches([lowered])[0].why == "`it` reports its bad example as `warning`, not as `error`"
    )


def test_an_example_that_cannot_be_checked_proves_nothing():
    [mismatch] = mismatches([rule("length", good=[Example("Soup.")])])
    assert mismatch.why == "`it` needs an original, and this example has none"


def test_commands_run_only_when_asked_for():
    command = rule("command", run=["./no-such-program"], good=[Example("Soup.")])
    assert mismatches([command]) == []
    assert "cannot start" in mismatches([command], run_commands=True)[0].why


def test_the_original_of_an_example_is_a_commands_context():
    run = [sys.executable, "-S", "-c", "import sys; sys.exit(open(sys.argv[1]).read() == 'No')"]
    examples = {"bad": [Example("Soup.", "No")], "good": [Example("Soup.", "Yes")]}
    assert not mismatches([rule("command", run=[*run, "{context}"], **examples)], run_commands=True)
