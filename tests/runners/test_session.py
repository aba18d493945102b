import signal
import threading

import pytest

from ledger.engine.base.errors import Refusal
from ledger.engine.base.files import write_atomic
from ledger.runners import Call, Model, Reply, Session
from ledger.runners.kept import KeptReply
from tests.support import ROOT

MODEL, FOLDER = Model.parse("command:judge"), Model.parse("folder")
CALLS = [Call(str(number), f"Question {number}") for number in range(4)]


@pytest.fixture
def asked(tmp_path):
    """The ids of the calls that a new session on one folder really makes."""

    def asked(calls=CALLS, model=MODEL, failing=(), **options):
        made = []

        def runner(call):
            made.append(call.id)
            return Reply(error="down") if call.id in failing else Reply("Yes")

        Session(tmp_path, jobs=1, **options).answer(model, calls, runner)
        return made

    return asked


def test_a_second_run_asks_only_what_has_no_answer(asked):
    assert asked(failing={"2"}) == ["0", "1", "2", "3"]
    assert asked() == ["2"]
    assert asked() == []


def test_another_prompt_model_or_repeat_is_asked_anew(asked):
    asked()
    assert asked([Call("0", "Mended"), Call("repeat", "Question 1"), CALLS[2]]) == ["0", "repeat"]
    assert asked(CALLS[:1], Model.parse("command:other")) == ["0"]


def test_an_interrupted_run_keeps_what_it_paid_for(asked, tmp_path):
    interrupted = threading.Event()

    def runner(call):
        assert threading.current_thread().daemon, "a call under way would hold up the exit"
        if call.id >= "2":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            interrupted.wait(10)
            return Reply(error="ended")
        return Reply("Yes")

    with pytest.raises(KeyboardInterrupt):
        Session(tmp_path, jobs=1).answer(MODEL, CALLS, runner)
    interrupted.set()
    assert asked() == ["2", "3"]


def test_a_batch_over_the_budget_is_refused_before_its_first_call(asked):
    with pytest.raises(Refusal, match="needs 4 calls, and the budget has 3 left"):
        asked(budget=3)
    assert len(asked(budget=4)) == 4
    assert asked(budget=0) == []


def test_a_runner_that_never_answers_is_given_up_on(asked):
    calls = [Call(str(number), "Anyone?") for number in range(40)]
    assert len(asked(calls, failing={call.id for call in calls})) == 12


def test_as_many_calls_run_at_once_as_there_are_jobs(tmp_path):
    pair, threads = threading.Barrier(2, timeout=10), set()

    def runner(call):
        threads.add(threading.get_ident())
        pair.wait()
        return Reply(call.id)

    replies = Session(tmp_path, jobs=2).answer(MODEL, CALLS, runner)
    assert ([reply.text for reply in replies], len(threads)) == (["0", "1", "2", "3"], 2)


def test_a_prompt_file_names_the_file_that_its_answer_is_read_from(tmp_path):
    [waiting] = Session(tmp_path).answer(FOLDER, CALLS[:1])
    assert str(waiting.awaited.answer_path) in waiting.awaited.path.read_text()
    waiting.awaited.answer_path.write_bytes(b"\xef\xbb\xbfYes")
    assert Session(tmp_path).answer(FOLDER, CALLS[:1]) == [Reply("Yes")]
    assert Session(tmp_path).answer(FOLDER, [Call("0", "Mended")])[0].awaited


def test_a_discarded_answer_file_is_left_alone_and_awaited_until_it_changes(tmp_path):
    session = Session(tmp_path)
    path = session.answer(FOLDER, CALLS[:1])[0].awaited.answer_path
    path.write_text("Nonsense")
    session.discard(FOLDER, CALLS[0])
    assert (session.kept(FOLDER, CALLS[0]), path.read_text()) == (None, "Nonsense")
    path.write_text("Yes")
    assert session.kept(FOLDER, CALLS[0]) == Reply("Yes")


@pytest.mark.parametrize(
    "line",
    [
        "judge --api-key hunter2",
        "judge --token=hunter2",
        "env MY_KEY='hunter2' judge",
        "judge -H 'Authorization: Bearer hunter2'",
        "judge http://me:hunter2@127.0.0.1/",
        "judge sk-hunter2hunter2",
    ],
)
def test_a_key_in_a_command_line_is_no_part_of_the_models_name(line):
    name = str(Model.parse(f"command:{line}"))
    assert "judge" in name and "hunter2" not in name


def test_a_reply_kept_in_format_1_still_opens(tmp_path):
    kept = KeptReply(tmp_path, Model("command", "judge"), Call("1", "Judge this."))
    write_atomic(kept.path, (ROOT / "tests/formats/1/replies/reply.json").read_bytes())
    assert kept.read() == Reply('{"findings": []}', tokens=812, cost=0.004, seconds=1.5)


def test_a_kept_reply_still_has_its_client_s_steps(tmp_path):
    kept = KeptReply(tmp_path, Model("codex", "small"), Call("1", "Mend this."))
    write_atomic(kept.path, (ROOT / "tests/formats/1/replies/reply-with-steps.json").read_bytes())
    assert kept.read().transcript == '{"type": "turn.started"}\n'


def test_a_kept_reply_gets_its_keys_back_only_while_they_are_set(tmp_path, monkeypatch):
    kept = KeptReply(tmp_path, Model("codex", "small"), Call("1", "Mend this."))
    write_atomic(kept.path, (ROOT / "tests/formats/1/replies/reply-with-keys.json").read_bytes())
    assert kept.read() is None
    monkeypatch.setenv("SHOP_TOKEN", "not-a-real-key-123")
    assert kept.read().verbatim == "Sent not-a-real-key-123 again."
    assert kept.read().transcript == '{"command": "curl -u not-a-real-key-123"}\n'


def test_a_reply_kept_in_a_later_format_is_not_misread(tmp_path):
    kept = KeptReply(tmp_path, Model("command", "judge"), Call("1", "Judge this."))
    stored = (ROOT / "tests/formats/1/replies/reply.json").read_bytes()
    write_atomic(kept.path, stored.replace(b'"format": 1', b'"format": 2'))
    assert kept.read() is None
