import multiprocessing
import os
import signal
import threading

from ledger.engine.base.contract import Rule
from ledger.engine.base.findings import Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.kinds.regex import Regex
from ledger.engine.run import batch
from ledger.engine.run.batch import Job, check_texts
from tests.support import write

GUSH = Rule("no-gush", "wordlist", "{match}", options={"terms": ["heavenly"]})
RUNAWAY = Rule("runaway", "regex", "{match}", options={"patterns": [r"(o+)+$"]})
TRAP = "heavenly " + "o" * 64 + "!"


def jobs(*texts, **options):
    return [Job(SourceText(f"{number}.md", text), **options) for number, text in enumerate(texts)]


def ids(verdicts):
    return [[finding.id for finding in verdict.findings] for verdict in verdicts]


def test_verdicts_come_in_the_order_of_their_jobs():
    texts = ["heavenly" if number % 7 == 0 else "plain" for number in range(1500)]
    verdicts = check_texts([GUSH], jobs(*texts))
    assert [verdict.ok for verdict in verdicts] == [text == "plain" for text in texts]


def test_a_runaway_is_ended_and_named_and_the_other_rules_still_run():
    verdicts = check_texts([RUNAWAY, GUSH], jobs("too", TRAP, TRAP), deadline=0.5)
    assert ids(verdicts) == [["runaway"], ["no-gush"], ["no-gush"]]
    assert [verdict.exit_code for verdict in verdicts] == [1, 3, 3]
    assert verdicts[1].refusals == ("rule `runaway` ran past the deadline of 0.5 s on 1.md",)
    assert verdicts[2].unchecked == ("runaway",)
    assert not multiprocessing.active_children()


def test_a_runaway_example_leaves_other_rules_examples_their_verdicts():
    examples = [*jobs(TRAP, only="runaway"), *jobs(TRAP, only="no-gush")]
    verdicts = check_texts([RUNAWAY, GUSH], examples, deadline=0.5)
    assert [verdict.exit_code for verdict in verdicts] == [3, 1]


def test_a_worker_that_dies_gives_a_refusal_and_not_a_pass(monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    monkeypatch.setattr(Regex, "hits", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    (verdict,) = check_texts([RUNAWAY, GUSH], jobs("heavenly"))
    assert verdict.refusals == ("rule `runaway` ended with status -9 on 0.md",)
    assert ids([verdict]) == [["no-gush"]]


def test_a_failure_in_reading_costs_only_that_file_its_verdict(monkeypatch, tmp_path):
    def read_text(path, read=batch.read_text):
        if path.name == "a.md":
            raise MemoryError
        return read(path)

    monkeypatch.setattr(threading, "active_count", lambda: 1)
    monkeypatch.setattr(batch, "read_text", read_text)
    monkeypatch.chdir(write(tmp_path, {"a.md": "heavenly", "b.md": "heavenly"}))
    verdict = Verdict.merge(check_texts([GUSH], [Job("a.md"), Job("b.md")]))
    assert verdict.refusals == ("reading a.md failed with MemoryError()",)
    assert [finding.span.path for finding in verdict.findings] == ["b.md"]


def test_workers_that_are_spawned_work_like_those_that_are_forked(monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    (verdict,) = check_texts([GUSH, RUNAWAY], jobs(TRAP), deadline=1)
    assert ids([verdict]) == [["no-gush"]]
    assert verdict.refusals == ("rule `runaway` ran past the deadline of 1 s on 0.md",)
