import json
import re
from pathlib import Path

import pytest
from inline_snapshot import snapshot

from ledger.model.decisions import LoggedVerdict, calibration_state
from ledger.runners import Model, Reply
from ledger.workspace.contract import open_family
from ledger.workspace.decisions import read_log
from tests.support import FAMILY, tree, write

PLAN = """\
kind: calibration
cases: 10
rounds: 3
thresholds: {p0_recall: 1.0, alignment: 0.85, false_hits: 0.10}
"""
FAULTS = {
    "change your life": "VC-01",
    "pure poetry": "VC-01",
    "Wild river": "VC-02",
    "our own hens": "VC-02",
}


def text_in(prompt):
    return re.search(r"## Text under review.*?````text\n(.*?)\n````", prompt, re.DOTALL)[1]


def answer(*findings):
    fields = {"verdict": "confirmed", "reason": "It fits."}
    return json.dumps({"findings": [{"card": c, "quote": q, **fields} for q, c in findings]})


def perfect(text):
    return answer(*((words, card) for words, card in FAULTS.items() if words in text))


def silent(text):
    return answer()


def on_poetry(reply):
    """A judge that is perfect but for the cases that hold one of the faults."""
    return lambda text: reply if "pure poetry" in text else perfect(text)


@pytest.fixture
def calibrate(ledger, monkeypatch):
    """Runs a registered plan with a judge that is a function of the text; None is a crash."""

    def calibrate(judge, *options, run="run", plan=PLAN, form="json"):
        def runner(call):
            calibrate.calls += 1
            assert '"enum": ["VC-01", "VC-02"]' in json.dumps(call.schema)
            reply = judge(text_in(call.prompt))
            return Reply(reply, tokens=100, cost=0.01) if reply else Reply(error="crashed")

        calibrate.calls = 0
        write(".", {"plan.yaml": plan})
        ledger("eval", "register", "plan.yaml")
        if judge:
            monkeypatch.setattr(Model, "runner", lambda *_: runner)
        options = ("--model", "command:judge", "--jobs", 1, "--run", run, *options)
        return ledger("eval", "calibrate", "plan.yaml", *options, "--format", form)

    write("source", FAMILY)
    return calibrate


def entries():
    return read_log(Path("source/decisions.jsonl"))[0]


def verdicts():
    return [(e.round, e.verdict) for e in entries() if isinstance(e, LoggedVerdict)]


def states():
    return [calibration_state(entries(), card.spec) for card in open_family(Path("source")).cards]


def edit_voice(old, new):
    write("source", {"voice.md": FAMILY["voice.md"].replace(old, new)})


def test_a_perfect_judge_passes_and_vouches_for_the_cards_as_they_read(calibrate):
    assert states() == ["never", "never"]
    result = calibrate(perfect)
    assert (result.code, result.json["ok"], result.json["failures"]) == (0, True, [])
    assert result.json["metrics"] == {"p0_recall": 1, "alignment": 1, "false_hits": 0}
    calibrate(silent, run="weak")
    edit_voice("rates a dish where", "rates a dish\nwhere")
    assert states() == ["calibrated", "calibrated"]
    edit_voice("rates a dish", "praises a dish")
    assert states() == ["stale", "calibrated"]


def test_a_pass_does_not_vouch_for_a_card_that_was_never_found(calibrate):
    result = calibrate(
        lambda text: silent(text) if "VC-01" in perfect(text) else perfect(text),
        plan=PLAN.replace("0.85", "0.6"),
    )
    assert (result.code, states()) == (0, ["failed", "calibrated"])


def test_the_terminal_shows_each_failure_card_and_threshold(calibrate):
    assert calibrate(on_poetry(answer()), form="text").out.split("Report:")[0] == snapshot("""\
menu judged by command:judge, round 1 of 3
10 cases: 7 with a fault, 3 clean.
The examples give only 4 distinct faults in 10 distinct documents.

case 3: concept: missed VC-01
  | Our bread is pure poetry.
  fix: make the criterion of VC-01 cover this without the example

case 5: concept: missed VC-01
  | Our bread is pure poetry.
  fix: make the criterion of VC-01 cover this without the example

card   severity  found  false hits  title
VC-01  P1          1/3           0  Gushing in new words
VC-02  P0          4/4           0  Invented provenance

metric          result  95% interval  threshold
P0 recall   100% (4/4)  34% to 100%   at least 100%  met
alignment   80% (8/10)  43% to 95%    at least 85%   missed
false hits    0% (0/3)  0% to 56%     at most 10%    met

Failed cases by cause: concept 2.
The answers took 1,000 tokens and $0.10.
Failed on alignment.
""")


@pytest.mark.parametrize(
    ("judge", "code", "cause", "message"),
    [
        (silent, 1, "concept", "missed VC-02"),
        (lambda t: perfect(t).replace("VC-02", "VC-01"), 1, "concept", "took VC-02 for VC-01"),
        (lambda t: answer((t, "VC-02")), 1, "concept", "several passages at once"),
        (
            lambda t: answer(*((p, c) for p in t.split("\n\n")[::2] for c in ("VC-01", "VC-02"))),
            *(1, "concept", "a good example of VC-01 as VC-02"),
        ),
        (lambda t: answer(("Lobster bisque", "VC-01")), 1, "hygiene", "stands in no case"),
        (
            lambda t: answer(("Wild river" if "poetry" in t else "pure poetry", "VC-01")),
            *(1, "hygiene", "is from case"),
        ),
        (lambda t: answer(("rates a dish", "VC-01")), 1, "hygiene", "from the brief's cards"),
        (lambda t: "Looks fine to me.", 3, "protocol", "not JSON"),
        (lambda t: '{"faults": []}', 3, "protocol", "no list of `findings`"),
        (lambda t: answer((t, "VC-09")), 3, "protocol", "VC-09 is not a card"),
        (lambda t: None, 3, "protocol", "no answer"),
    ],
)
def test_a_bad_judge_fails_and_each_failure_has_its_cause(calibrate, judge, code, cause, message):
    result = calibrate(judge)
    failures = result.json["failures"]
    assert (result.code, result.json["ok"]) == (code, False)
    assert {failure["cause"] for failure in failures} == {cause}
    assert any(message in failure["message"] for failure in failures)
    assert all(failure["evidence"] and failure["fix"] for failure in failures)


def test_quoting_the_whole_document_finds_no_fault(calibrate):
    assert calibrate(lambda text: answer((text, "VC-02"))).json["metrics"]["p0_recall"] == 0


def test_a_gap_gives_no_pass_though_every_threshold_is_met(calibrate):
    result = calibrate(on_poetry(None), plan=PLAN.replace("0.85", "0.7"))
    assert result.json["metrics"]["alignment"] >= 0.7
    assert (result.code, result.json["ok"], states()) == (3, False, ["never", "never"])


def test_thresholds_that_a_silent_judge_would_meet_are_refused(calibrate):
    result = calibrate(perfect, plan=PLAN.replace("0.85", "0.2").replace("1.0", "0"))
    assert (result.code, calibrate.calls) == (3, 0)
    assert "a judge that reports nothing would pass" in result.err


@pytest.mark.parametrize("judge", [perfect, silent, on_poetry(answer(("Lobster", "VC-01")))])
def test_a_finished_run_is_shown_again_without_a_call_or_a_line_in_the_log(calibrate, judge):
    plan = PLAN.replace("rounds: 3", "rounds: 1")
    assert calibrate(judge, plan=plan) == calibrate(judge, plan=plan)
    assert (calibrate.calls, len(verdicts())) == (0, 1)


def test_a_new_run_folder_does_not_reset_the_rounds(calibrate):
    assert [calibrate(silent, run=name).code for name in "abcd"] == [1, 1, 1, 3]
    assert (calibrate.calls, verdicts()) == (0, [(1, "failed"), (2, "failed"), (3, "failed")])


def test_a_round_that_another_run_took_meanwhile_is_not_given_twice(calibrate, ledger):
    plan = PLAN.replace("rounds: 3", "rounds: 1")
    rivals = [lambda: calibrate(silent, run="rival", plan=plan)]

    def judge(text):
        while rivals:
            rivals.pop()()
        return perfect(text)

    assert calibrate(judge, plan=plan).code == 3
    assert verdicts() == [(1, "failed")]


def test_crashed_calls_are_made_up_within_their_round(calibrate):
    calibrate(lambda text: None)
    gaps = calibrate(on_poetry(None)).json["gaps"]
    assert (calibrate(perfect).code, calibrate.calls) == (0, gaps)
    assert verdicts() == [(1, "incomplete"), (1, "passed")]


@pytest.mark.parametrize(
    ("reply", "options"), [("Hm.", []), (answer(("Lobster", "VC-01")), ["--rerun-spoiled"])]
)
def test_a_next_round_asks_only_the_spoiled_cases_and_merges(calibrate, reply, options):
    spoiled = len(calibrate(on_poetry(reply)).json["failures"])
    result = calibrate(perfect, *options)
    assert (result.code, result.json["round"], calibrate.calls) == (0, 2, spoiled)


def test_a_mended_card_is_asked_again_in_a_new_round(calibrate):
    calibrate(silent)
    edit_voice("rates a dish", "praises a dish")
    assert (calibrate(perfect).json["round"], calibrate.calls) == (2, 10)


def test_the_plans_budget_holds_over_all_rounds(calibrate):
    plan = PLAN + "budget: 15\n"
    calibrate(silent, plan=plan)
    assert "the budget has 5 left" in calibrate(silent, plan=plan, run="next").err


def test_a_dry_run_counts_the_calls_and_leaves_no_trace(calibrate):
    result = calibrate(perfect, "--dry-run")
    assert (result.code, result.json["calls"], calibrate.calls) == (0, 10, 0)
    assert (verdicts(), Path("run").exists()) == ([], False)


def test_a_folder_run_is_blind_until_every_answer_is_in(calibrate):
    waiting = calibrate(None, "--model", "folder")
    assert (waiting.code, len(waiting.json["awaited"])) == (3, 10)
    assert all(re.fullmatch(r"prompts/[0-9a-f]{16}\.md", name) for name in tree("run"))
    for files in waiting.json["awaited"]:
        assert calibrate(None, "--model", "folder").json["metrics"] == {}
        Path(files["answer_path"]).write_text(perfect(text_in(Path(files["path"]).read_text())))
    assert calibrate(None, "--model", "folder").code == 0
    Path(files["answer_path"]).write_text(answer(("Lobster", "VC-01")))
    assert calibrate(None, "--model", "folder").json["round"] == 2


def test_a_real_program_can_be_the_judge(calibrate):
    result = calibrate(None, "--model", f"command:echo '{answer()}'")
    assert (result.code, result.json["metrics"]["p0_recall"]) == (1, 0)


def test_an_authors_own_cases_are_asked_too(calibrate):
    own = """\
own_cases:
  - {text: "Soup.\\n\\nIt is pure poetry.", card: vc-01, quote: It is}
  - {text: Wild river trout., original: Wild river trout is served.}
"""
    result = calibrate(perfect, plan=PLAN + own).json
    assert [(f["case"], f["evidence"]) for f in result["failures"]] == [(12, "Wild river")]
    wrong = calibrate(perfect, plan=PLAN + own.replace("vc-01", "VC-1"))
    assert wrong.code == 2
    assert "plan.yaml:6:49: there is no card `VC-1`" in wrong.err


def test_the_page_shows_a_judges_words_as_text_beside_the_case(calibrate):
    page = Path(calibrate(on_poetry("<img src=x>")).json["report"]).read_text()
    assert "<mark>Our bread is pure poetry.</mark>" in page
    assert "&lt;img src=x&gt;" in page and "<img" not in page


def test_a_judge_that_names_every_card_fails_though_there_are_only_two(calibrate):
    def guessing(text):
        return answer(*((w, card) for w in FAULTS if w in text for card in ("VC-01", "VC-02")))

    result = calibrate(guessing).json
    assert (result["verdict"], result["metrics"]["p0_recall"]) == ("failed", 0)
