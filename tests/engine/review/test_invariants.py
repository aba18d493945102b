"""Whatever is done to a run, in whatever order."""

import json
from contextlib import suppress
from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.contract import Card
from ledger.engine.base.errors import Rejection
from ledger.engine.base.spans import SourceText
from ledger.engine.base.wire import from_json
from ledger.engine.review import machine
from ledger.engine.review.attestation import Answer, Claim
from ledger.engine.review.dose import Dose
from ledger.engine.review.edits import Edit, apply_edits
from ledger.engine.review.run import Run

CARD = Card("VC-01", "Gushing", "It rates a dish.", "P1", "tone", "the praise")
PHRASES = st.sampled_from(["leek soup", "soup and", "plum", "plum tart", "bread", "fresh bread"])
CLAIMS = st.builds(Claim, st.just(CARD.id), PHRASES, st.booleans(), st.just("It does."), st.none())
STEPS = st.tuples(
    st.lists(CLAIMS, max_size=3),
    st.builds(Edit, PHRASES, PHRASES | st.just("")),
    st.sampled_from(["F-1", "F-2", "F-3", "F-9", "F-9"]),
    st.sampled_from(["uphold", "dismiss"]),
)


def take(run, dose, claims, edit, finding, ruling):
    if run.pending:
        machine.submit(run, dose, Answer(run.pending[0].id, tuple(claims)), by_self=False)
    elif finding == "F-9":
        machine.admit_edits(run, dose, repr(edit))
        machine.repair(run, dose, apply_edits(run.draft, [edit]), [], [])
    else:
        machine.decide(run, dose, finding, ruling)


@given(st.integers(1, 3), st.booleans(), st.lists(STEPS, min_size=8, max_size=20))
def test_the_dose_is_kept_and_each_finding_stays_on_its_words(passes, writes, steps):
    dose = Dose((CARD,), passes, writes, falsify=not writes)
    run = Run({}, SourceText("a.md", "A leek soup and bread.\r\n\r\nA plum tart."))
    machine.begin(run, dose, [])
    for step in steps:
        with suppress(Rejection):
            take(trial := deepcopy(run), dose, *step)
            run = from_json(Run, json.loads(json.dumps(trial.to_json())))
            assert run == trial
        assert run.count("scan") <= passes
        assert run.count("falsify") <= 1
        for entry in run.standing:
            assert {run.draft.text[start:end] for start, end in entry.places} == {entry.text}
        if machine.state_of(run, dose) == "done":
            assert not run.unread
            assert not any(e.awaits_person or (writes and e.is_fault) for e in run.entries)
