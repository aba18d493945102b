import json
import shlex
from dataclasses import replace
from pathlib import Path

from inline_snapshot import snapshot

from ledger.engine.base.contract import Rule
from tests.support import write

TART = ("VC-01", "will change your life")


def relative(text):
    return text.replace(str(Path.cwd()), "").replace("\\", "/")


def advice(agent):
    status = agent.status
    command = " ".join(shlex.split(status["command"]))
    return relative(f"{status['state']}: {status['next']}\n$ {command}\n")


def test_each_state_says_what_to_do_and_gives_the_command(agent):
    agent.start()
    said = advice(agent)
    agent.answer(TART, ("VC-02", "Wild"))
    said += advice(agent)
    agent.repair((TART[1], "has plums"), ("Wild", "Brown"))
    agent.answer(("VC-02", "has plums"), ("VC-02", "daily", "plausible"))
    said += advice(agent)
    assert [finding["question"] for finding in agent.status["findings"]] == snapshot(
        [
            "The last round still confirmed VC-02 in “has plums”: It does. Uphold to have it repaired (or to give up), or dismiss if it may stay.",
            "A reviewer is unsure of VC-02 in “daily”: It does. Uphold if it is a fault, or dismiss if it may stay.",
        ]
    )
    agent.review("decide", "F-4", "dismiss")
    for ruling in ("uphold", "dismiss"):
        agent.review("decide", "F-3", ruling)
        said += advice(agent)
    agent.finish()
    assert said + advice(agent) == snapshot("""\
review: Have a fresh agent read each brief's path and write its answer_path, then submit each answer, with --self for any that you had to write.
$ python3 /skill/scripts/gate.py review submit /my run/answers/r1-1-tone.json --run /my run
repair: Mend F-1, F-2 by writing [{"old": "...", "new": "..."}] to /my run/edits.json, where each `old` occurs once in the draft and the faulty words change (other edits are allowed too; one that fills an omission elsewhere adds "mends": "ID"); if a finding is wrong or beyond repair, ask the user and record their ruling with `review decide`, or else run `review finish --unresolved --out DIR` and report the work as not passed.
$ python3 /skill/scripts/gate.py repair /my run/edits.json --run /my run
stopped: Put the question of F-3, F-4 to the user and give their answer, uphold or dismiss, in place of RULING; if nobody can answer, run `review finish --unresolved --out DIR` and report the work as not passed, with the questions.
$ python3 /skill/scripts/gate.py review decide F-3 RULING --run /my run
stopped: Mend F-3 by writing [{"old": "...", "new": "..."}] to /my run/edits.json, where each `old` occurs once in the draft and the faulty words change (other edits are allowed too; one that fills an omission elsewhere adds "mends": "ID"); if a finding is wrong or beyond repair, ask the user and record their ruling with `review decide`, or else run `review finish --unresolved --out DIR` and report the work as not passed.
$ python3 /skill/scripts/gate.py repair /my run/edits.json --run /my run
done: Finish, with --out set to where the user wants the work, and tell them the result.
$ python3 /skill/scripts/gate.py review finish --out /my run/out --run /my run
done: The work is delivered, so tell the user the result in /my run/result.json.
$ python3 /skill/scripts/gate.py review finish --out /my run/out --run /my run
""")


def test_the_command_submits_an_answer_that_is_already_written(agent):
    second = agent.start().json["briefs"][1]["answer_path"]
    write(".", {second: "{}"})
    assert second in agent.status["command"]


def test_a_status_gives_each_finding_with_its_place_and_its_remedy(agent):
    swap = {"swap": {"prawn": "shrimp"}}
    rule = Rule("us", "substitution", "Say it our way", axis="dialect", options=swap)
    menu = replace(agent.menu, rules=(rule, agent.menu.rules[-1]))
    agent.start("checker", draft="A fine prawn.\n\nA fine stew.\n", contract=menu)
    finding = {"card": "VC-01", "quote": "fine", "verdict": "plausible", "reason": "Is it?"}
    answer = {"brief": "r1-1-tone", "findings": [finding | {"fix": "name the herb"}]}
    write(".", {"answer.json": json.dumps(answer)})
    agent.review("submit", "answer.json")
    status = agent.review("decide", "F-1", "uphold").json
    del status["next"], status["command"]
    for record in (status, *status["briefs"], *status["findings"]):
        for key in record.keys() & {"run", "draft", "path", "answer_path"}:
            record[key] = relative(record[key])
    assert status == snapshot(
        {
            "format": 1,
            "state": "review",
            "round": 1,
            "run": "/my run",
            "draft": "/my run/draft/in.md",
            "briefs": [
                {
                    "id": "r1-2-truth",
                    "path": "/my run/briefs/r1-2-truth.md",
                    "answer_path": "/my run/answers/r1-2-truth.json",
                }
            ],
            "findings": [
                {
                    "id": "F-1",
                    "rule": "us",
                    "card": None,
                    "question": None,
                    "level": "error",
                    "path": "/my run/draft/in.md",
                    "line": 1,
                    "column": 8,
                    "end_line": 1,
                    "end_column": 13,
                    "text": "prawn",
                    "message": "Say it our way",
                    "axis": "dialect",
                    "ruling": "uphold",
                    "replacement": "shrimp",
                },
                {
                    "id": "F-2",
                    "rule": None,
                    "card": "VC-01",
                    "question": "A reviewer is unsure of VC-01 in “fine”: Is it? Uphold if it is a fault, or dismiss if it may stay.",
                    "severity": "P1",
                    "verdict": "plausible",
                    "path": "/my run/draft/in.md",
                    "line": 1,
                    "column": 3,
                    "end_line": 1,
                    "end_column": 7,
                    "text": "fine",
                    "message": "Is it?",
                    "also_on_lines": [3],
                    "help": "name the herb",
                },
            ],
            "unchecked": ["keep-images"],
        }
    )


def test_only_the_first_twelve_faults_are_named(agent):
    agent.start(tier="lite", draft="Divine. " * 13)
    assert "F-11, F-12 and the rest by writing" in agent.status["next"]
    assert "F-12, F-13 by writing" in agent.review("decide", "F-1", "dismiss").json["next"]
