"""One round of a review, with each of its briefs in a call of its own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ledger.engine.base.contract import Contract
from ledger.engine.base.spans import Extent
from ledger.engine.review import machine
from ledger.engine.review.attestation import answer_schema, parse_answer
from ledger.engine.review.briefs import Attachment
from ledger.engine.review.dose import Dose
from ledger.engine.review.rounds import brief_texts
from ledger.engine.review.run import Brief, Run
from ledger.reviewing.asking import Asker, Gap, Question, Task
from ledger.runners import Call


def review_round(
    asker: Asker,
    run: Run,
    dose: Dose,
    contract: Contract,
    focus: Callable[[Extent], Attachment | None] | None = None,
    repeat: str = "",
    *,
    terse: bool = False,
) -> Task[list[Gap]]:
    """Have the awaited briefs answered. `repeat` keeps apart the answers of runs that are alike."""

    def submit(brief: Brief, reply: str) -> None:
        machine.submit(run, dose, replace(parse_answer(reply), brief=brief.id), by_self=False)

    # A later scan has the very prompts of the first, and must not get its answers.
    purpose = run.rounds[-1].purpose
    id = f"{repeat}{purpose}-{run.count(purpose)}"
    questions = []
    as_replies = dict.fromkeys(brief.id for brief in run.pending)
    briefs = brief_texts(run, dose, contract, as_replies, "another file", focus, terse=terse)
    for brief, prompt in briefs:
        schema = answer_schema((card.id for card in dose.cards if brief.asks(card.lens)), fix=True)
        name = f"the {brief.lens} reviewer" if brief.lens else "the reviewer of the repairs"
        questions.append(
            Question(run.draft.path, name, Call(id, prompt, schema), partial(submit, brief))
        )
    return asker.ask(questions)
