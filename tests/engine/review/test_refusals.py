"""A step that is turned down says why, and what to do instead."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Rejection
from ledger.engine.base.spans import SourceText
from ledger.engine.review import plane_d
from ledger.engine.review.attestation import Claim, attest, parse_answer
from ledger.engine.review.edits import apply_edits, parse_edits
from tests.support import write

TART = ("VC-01", "will change your life")
MEND = ("will change your life", "has plums")
FINDING = {"card": "VC-01", "quote": "soup", "verdict": "confirmed", "reason": "It does."}
EDIT = {"old": "soup", "new": "stew"}


def told(*results):
    text = "".join(f"[{result.code}] {result.err}" for result in results)
    return text.replace(str(Path.cwd()), "").replace("\\", "/")


def why(step, *inputs):
    """The rejection of each input, which is given as JSON unless it is text."""
    lines = []
    for given in inputs:
        with pytest.raises(Rejection) as caught:
            step(given if isinstance(given, str) else json.dumps(given))
        lines.append(" | ".join(filter(None, [caught.value.message, caught.value.help])) + "\n")
    return "".join(lines)


def test_a_malformed_answer_is_told_what_it_lacks():
    changes = [{"quote": " ", "reason": 1}, {"verdict": "maybe"}]
    answers = [{"findings": [FINDING, FINDING | change]} for change in changes]
    unreadable = ["Fine!", "[" * 100_000, r'"\ud800"']
    assert why(parse_answer, *unreadable, {}, {"findings": [1]}, *answers) == snapshot("""\
this is not JSON: Expecting value: line 1 column 1 (char 0) | answer with JSON of the shape that the brief shows under `Your answer`
the JSON is nested too deeply | answer with JSON of the shape that the brief shows under `Your answer`
the JSON holds half of a surrogate pair | answer with JSON of the shape that the brief shows under `Your answer`
the answer has no list of `findings` | answer with JSON of the shape that the brief shows under `Your answer`
finding 1 is not an object | answer with JSON of the shape that the brief shows under `Your answer`
finding 2 needs text in `quote`, `reason`
finding 2: the verdict must be `confirmed` or `plausible` | leave out whatever is no fault
""")


def test_an_answer_may_hold_500_findings_and_no_more():
    assert len(parse_answer(json.dumps({"findings": [FINDING] * 500})).claims) == 500
    assert why(parse_answer, {"findings": [FINDING] * 501}) == snapshot(
        "the answer is over the limit of 500 findings\n"
    )


def test_every_misquotation_is_listed_at_once():
    def check(quotes):
        claims = [Claim("VC-01", quote, True, "It does.") for quote in quotes.split("|")]
        attest(claims, ["VC-01"], "A leek and a plum and a leek.", "With nuts.")

    assert why(check, f"leek|nuts|and|{'0123456789' * 9}") == snapshot("""\
finding 2: the quote "nuts" is from the original; quote the text under review, where the fault is
finding 3: the quote "and" is too short to show a fault; quote the words around it too
finding 4: the quote "01234567890123456789012345678901234567890123456789012345678901234567890123456789" does not stand in the text | copy one unbroken passage of the brief's text word for word, or drop the finding
""")


def test_edits_that_cannot_be_applied_are_told_how_to_be_written():
    def apply(edits):
        apply_edits(SourceText("a.md", f"A soup. {'ab' * 50}"), parse_edits(edits))

    changes = [{"new": 1}, {"new": "\0"}, {"mends": [1]}, {"old": ""}, {"old": "A so"}]
    changes += [{"old": "0123456789" * 9}, {"old": "ab" * 45}]
    lists = [[EDIT, EDIT | change] for change in changes]
    assert why(apply, [], [EDIT | {"new": "soup"}], *lists) == snapshot("""\
there is no list of edits | write a list like [{"old": "...", "new": "..."}]
the edits change nothing
edit 2 needs text in `old` and `new` | write a list like [{"old": "...", "new": "..."}]
edit 2: `new` holds a null character
edit 2: `mends` is not a finding's id | write "mends": "F-1"
edit 2: `old` is empty | to insert, put the text next to the place in both `old` and `new`
edits 2 and 1 overlap | join them into one edit
edit 2: `old` does not occur: '01234567890123456789012345678901234567890123456789012345678901234567890123456789' | copy it exactly from the current draft
edit 2: `old` occurs more than once: 'abababababababababababababababababababababababababababababababababababababababab' | add the words around it, until it occurs exactly once
""")


def test_a_repair_may_hold_1000_edits_and_no_more():
    assert len(parse_edits(json.dumps([EDIT] * 1000))) == 1000
    assert why(parse_edits, [EDIT] * 1001) == snapshot(
        "the list is over the limit of 1,000 edits\n"
    )


def test_a_step_out_of_turn_is_told_whose_turn_it_is(agent):
    agent.start()
    early = [agent.repair(MEND), agent.submit("r9"), agent.submit(None), agent.finish()]
    early.append(agent.submit("r1-1-tone", ("VC-02", "Wild")))
    agent.answer(TART)
    repairing = [agent.submit("r1-1-tone"), agent.submit("r9"), agent.repair((*MEND, "F-8, F-9"))]
    agent.repair(MEND)
    agent.answer(("VC-02", "has plums"), ("VC-02", "Wild", "plausible"))
    late = [agent.review("decide", id, "uphold") for id in ("F-1", "F-9")]
    for id in ("F-2", "F-3"):
        late.append(agent.repair(("plums", "pears")))
        agent.review("decide", id, "dismiss")
    late.append(agent.repair(("plums", "pears")))
    assert told(*early, *repairing, *late) == snapshot("""\
[1] error: no repair now: reviewers are reading the draft, and their briefs are not all answered
  help: `review status` says what to do
[1] error: this run has no brief r9
  help: these await answers: r1-1-tone, r1-2-truth
[1] error: the answer does not name its `brief`
  help: these await answers: r1-1-tone, r1-2-truth
[3] error: nothing was delivered: no answer yet to r1-1-tone, r1-2-truth
  help: Have a fresh agent read each brief's path and write its answer_path, then submit each answer, with --self for any that you had to write.
  python3 /skill/scripts/gate.py review submit '/my run/answers/r1-1-tone.json' --run '/my run'
[1] error: finding 1: VC-02 is not a card of this brief
  help: its cards are VC-01
[1] error: brief r1-1-tone is already answered, and its first answer stands
[1] error: this run has no brief r9
  help: no brief awaits an answer
[1] error: this run has no finding F-8
  help: `review status` lists them
[1] error: F-1 was repaired, so there is nothing to decide
[1] error: this run has no finding F-9
  help: `review status` lists them
[1] error: no repair now: this tier's last round of review is over, so a person must decide
  help: `review status` says what to do
[1] error: no repair now: a question awaits a person, and no edit can answer it
  help: `review status` says what to do
[1] error: no repair now: the review is over, so no reviewer would read these edits
  help: `review status` says what to do
""")


def test_a_checker_is_told_how_to_repair_a_copy(agent):
    agent.start("checker", "lite")
    assert told(agent.repair(MEND)) == snapshot("""\
[1] error: this role reports on a text, and never changes it
  help: after the report, if the user agrees, use `repair EDITS.json --run DIR --out COPY`
""")


def test_a_repair_is_shown_the_first_ten_faults_that_it_would_bring(agent):
    agent.start(tier="lite")
    harmful = agent.repair(("Wild", "Divine. " * 11 + "Wild"))
    again = [agent.repair(("daily.", "daily. Ask us.")) for _ in range(2)][-1]
    assert told(harmful, again) == snapshot("""\
[1] error: the edits would bring new faults:
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
     |   no-gush: 'Divine' gushes
  help: nothing was changed; write edits that do without these
[1] error: these edits are already applied
  help: `review status` says what to do
""")


def test_a_run_that_cannot_begin_names_what_is_in_its_way(agent):
    agent.install()
    write(".", {"a.md": "Soup.", "empty.md": "\n"})
    results = [agent.review("status"), agent.review("start", "a.md")]
    results.append(agent.review("start", "empty.md", "--original", "a.md"))
    agent.start(tier="lite")
    write("out", {"rewritten.md": "Mine."})
    assert told(*results, agent.start(tier="lite"), agent.finish()) == snapshot("""\
[2] error: there is no run in /my run
  help: begin one with `review start`
[2] error: a rewrite is judged against its original
  help: give --original FILE
[2] error: empty.md is empty, so there is nothing to review
[2] error: /my run already holds a run
  help: go on with `review status`, or give another --run
[2] error: /out/rewritten.md exists, and this run did not write it
  help: give another --out
""")


@pytest.mark.parametrize("name", ["draft", "original", "briefs", "answers", "result.json"])
def test_a_run_does_not_move_in_on_files_that_it_would_write(agent, name):
    write("my run", {name: "Mine."})
    assert told(agent.start()).startswith(f"[2] error: /my run/{name} is in the way")
    assert not Path("my run/run.json").exists()


def test_a_run_that_cannot_go_on_says_what_has_changed(agent):
    agent.start(tier="lite")
    results = []
    for change in ({"tier": "max"}, {"tier": "lite", "contract": replace(agent.menu, cards=())}):
        agent.install(**change)
        results.append(agent.review("status"))
    agent.install(tier="lite")
    damage = [("in.md", "Stew."), ("my run/draft/rewritten.md", "Stew.")]
    for name, text in [*damage, ("my run/run.json", '{"format": 2}'), ("my run/run.json", "")]:
        write(".", {name: text})
        results.append(agent.review("status"))
    assert told(*results) == snapshot("""\
[3] error: this run belongs to writer at the tier lite
  help: go on with that package's gate.py
[3] error: the skill's rules, cards or rounds of review have changed since this run began
  help: start a new run
[3] error: /in.md has changed since this run began
  help: undo that change and use `repair`, or start a new run on the new text
[3] error: the draft /my run/draft/rewritten.md has changed under the run
  help: delete it to get the run's draft back, and change that only with `repair`
[3] error: /my run/run.json has format 2, and this reads 1
  help: go on with the package that began the run
[3] error: /my run/run.json is damaged
  help: start a new run
""")


def test_rules_that_give_no_verdict_say_that_the_text_is_unchecked(agent):
    broken = Rule("spelling", "command", "Misspelt", options={"run": ["no-such-program"]})
    error = agent.start(tier="lite", contract=replace(agent.menu, rules=(broken,))).err
    first, cause, last = error.splitlines()
    assert "no-such-program" in cause
    assert [first, last] == snapshot(
        [
            "error: the rules gave no verdict:",
            "  help: nothing was changed; tell the user that the text is not checked",
        ]
    )


def test_a_draft_with_too_many_findings_is_refused(agent, monkeypatch):
    monkeypatch.setattr(plane_d, "MOST_FINDINGS", 2)
    assert told(agent.start(tier="lite", draft="Divine. " * 3)) == snapshot("""\
[3] error: rewritten.md has more findings than a review's limit of 2
  help: split it, or mend it with `check` first
""")
    assert agent.start(tier="lite", draft="Divine. " * 2).code == 0
