import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.contract import Card, Example
from ledger.engine.base.errors import Refusal
from ledger.engine.base.spans import SourceText
from ledger.evals.plans import log_verdict, read_plan, require_registered
from ledger.loader.decisions import load_decisions
from ledger.model.decisions import calibration_state, digest
from ledger.workspace import decisions
from ledger.workspace.decisions import read_log
from tests.support import ROOT, write

PLAN = """\
kind: calibration
cases: 8
seed: 1
thresholds: {p0_recall: 1.0, alignment: 0.85, false_hits: 0.10}
"""
LOG = Path("decisions.jsonl")


def plan():
    return read_plan(Path("plan.yaml"), Path("source"))


@pytest.fixture
def register(ledger):
    def register(text=PLAN, name="plan.yaml"):
        write(".", {name: text})
        return ledger("eval", "register", name)

    return register


@pytest.fixture
def lines(register):
    """A log of three lines."""
    for seed in "123":
        register(PLAN.replace("seed: 1", f"seed: {seed}"))
    return LOG.read_text().splitlines(keepends=True)


def test_a_plan_is_logged_once_in_the_source_or_else_beside_itself(register):
    register(name="plans/plan.yaml")
    Path("source").mkdir()
    assert register().out.startswith("Registered")
    assert register().out.startswith("Already registered")
    assert [len(read_log(folder / LOG)[0]) for folder in ("plans", "source")] == [1, 1]


def test_an_unregistered_or_changed_plan_is_refused(register):
    write(".", {"plan.yaml": PLAN})
    with pytest.raises(Refusal, match="is not registered"):
        require_registered(plan())
    register()
    write(".", {"plan.yaml": PLAN.replace("0.85", "0.5")})
    with pytest.raises(Refusal, match="has changed since it was registered"):
        require_registered(plan())


def test_a_softer_plan_shows_in_the_log_under_any_name(register, ledger):
    register()
    register(PLAN.replace("0.85", "0.5"), "other.yaml")
    assert "changed thresholds.alignment from 0.85 to 0.5" in ledger("eval", "log").out


def test_the_log_gives_each_term_of_a_plan_a_line(register, ledger):
    register()
    assert "\n  thresholds.alignment: 0.85\n" in ledger("eval", "log").out


def test_a_new_comment_does_not_shed_a_plans_verdicts(register):
    register()
    log_verdict(plan(), "folder", "failed", {})
    register(PLAN + "# Afresh\n")
    assert len(require_registered(plan())) == 1


def test_a_windows_checkout_keeps_the_plan_registered_and_the_chain_whole(lines, register, ledger):
    for path in (LOG, Path("plan.yaml")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    LOG.write_bytes(LOG.read_bytes().rstrip())
    log_verdict(plan(), "folder", "failed", {})
    assert ledger("eval", "log").out.endswith("4 entries; the chain holds.\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAN.replace("calibration", "calibraton"), "did you mean `calibration`?"),
        (PLAN.replace("seed", "sead"), "plan.yaml:3:1"),
        (PLAN.replace("0.85", "85"), "plan.yaml:4:41"),
        ("- a list", "needs a `kind`"),
        ("", "needs a `kind`"),
    ],
)
def test_a_faulty_plan_is_not_registered(register, text, message):
    result = register(text)
    assert (result.code, LOG.exists()) == (2, False)
    assert message in result.err


@pytest.mark.parametrize(
    ("damage", "line", "message"),
    [
        (lambda a, b, c: [a, b, c.replace("0.85", "0.5")], 3, "was edited"),
        (lambda a, b, c: [a, c], 2, "was removed"),
        (lambda a, b, c: [b, c], 1, "was removed"),
        (lambda a, b, c: [a, c, b], 2, "logged after line 3"),
        (lambda a, b, c: [a, b[:40] + "\n", c], 2, "is not JSON"),
        (lambda a, b, c: [a, b, "=======\n", c], 3, "merge conflict"),
    ],
)
def test_a_damaged_log_is_caught_and_not_written_to(lines, ledger, register, damage, line, message):
    LOG.write_text("".join(damage(*lines)))
    result = ledger("eval", "log", "--format", "json")
    [finding] = result.json["findings"]
    assert (result.code, finding["line"]) == (1, line)
    assert message in finding["message"]
    assert register(PLAN + "rounds: 9\n").code == 3


def test_two_branches_lines_are_accepted_and_the_next_line_joins_them(lines, register):
    LOG.write_text(lines[0])
    register(PLAN + "rounds: 2\n")
    LOG.write_text(LOG.read_text() + "".join(lines))
    register(PLAN + "rounds: 5\n")
    entries, findings = read_log(LOG)
    assert (len(entries), findings) == (5, [])
    assert entries[-1].previous == [entries[1].hash, entries[3].hash]


def test_verdicts_logged_at_once_form_one_chain(register, monkeypatch):
    register()
    # Lets another thread in between reading the log and appending to it.
    monkeypatch.setattr(decisions, "digest", lambda data: time.sleep(0.005) or digest(data))
    registered = plan()
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(lambda n: log_verdict(registered, f"model {n % 12}", "failed", {}), range(24))
        )
    entries, findings = read_log(LOG)
    assert (len(entries), findings) == (13, [])
    assert [entry.previous for entry in entries[1:]] == [[entry.hash] for entry in entries[:-1]]


@given(st.text(st.sampled_from('{}[]":,1\n\\u d8format'), max_size=40))
def test_no_other_text_reads_as_a_decision(text):
    entries, findings = load_decisions(SourceText("log", text))
    assert (entries, bool(findings)) == ((), bool(text.strip()))


def test_a_log_in_format_1_still_opens_and_vouches_for_its_card():
    entries, findings = read_log(ROOT / "tests/formats/1/decisions" / LOG)
    bad, good = (Example("A poem of a soup."),), (Example("A leek soup."),)
    card = Card("VC-01", "Gushing", "It rates a dish.", "P0", "tone", "it", bad=bad, good=good)
    assert (findings, calibration_state(entries, card)) == ([], "calibrated")


def test_the_suggested_registration_names_the_same_source(ledger):
    write(".", {"plan.yaml": PLAN, "my source/family.yaml": ""})
    options = ("--source", "my source", "--model", "folder", "--dry-run")
    code, _, err = ledger("eval", "calibrate", "plan.yaml", *options)
    assert (code, "`ledger eval register plan.yaml --source 'my source'`" in err) == (3, True)


def commit():
    identity = ["-c", "user.name=t", "-c", "user.email=t@example.invalid"]
    for words in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "Log"]):
        subprocess.run(["git", *words], check=True)


@pytest.mark.parametrize("cut_is_committed", [False, True])
def test_git_shows_a_cut_tail(lines, ledger, register, cut_is_committed):
    commit()
    LOG.write_text(lines[0])
    if cut_is_committed:
        commit()
    shown = ledger("eval", "log")
    assert (shown.code, "has lost 2 lines" in shown.out) == (1, True)
    assert register().code == 3


def test_git_shows_a_cut_tail_inside_a_hook_too(lines, ledger, monkeypatch):
    log = LOG.rename(write("source", {"family.yaml": ""}) / LOG)
    commit()
    log.write_text(lines[0])
    monkeypatch.setenv("GIT_DIR", str(Path(".git").absolute()))
    assert "has lost 2 lines" in ledger("eval", "log").out


def test_a_log_whose_deletion_is_committed_starts_afresh(lines, register):
    commit()
    LOG.unlink()
    commit()
    assert register().code == 0


def test_a_run_folder_puts_back_a_cut_tail(ledger, register):
    write(".", {"s/SKILL.md": "---\nname: s\ndescription: d\n---\nx\n"})
    cases = "cases: [{id: a, prompt: p, expect: [{contains: x}]}]"
    register(f"kind: comparison\narms: {{a: null, b: s}}\nrepeats: 1\n{cases}\n")
    compare = ("eval", "compare", "plan.yaml", "--model", "command:cat", "--run", "run")
    ledger(*compare)
    whole = LOG.read_text()
    LOG.write_text(whole.splitlines(keepends=True)[0])
    assert "had lost 1 line" in ledger(*compare).err
    assert LOG.read_text() == whole


def test_a_full_disk_leaves_the_log_whole(lines):
    resource = pytest.importorskip("resource")
    room = LOG.stat().st_size + 20
    write(".", {"plan.yaml": PLAN.replace("seed: 1", "seed: 4")})
    done = subprocess.run(
        [sys.executable, "-B", "-m", "ledger", "eval", "register", "plan.yaml"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        check=False,
    )
    assert (done.returncode, b"cannot write decisions.jsonl" in done.stderr) == (2, True)
    assert LOG.read_text() == "".join(lines)
