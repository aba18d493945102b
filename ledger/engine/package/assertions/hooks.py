"""Assertions that each host's hooks refuse what the rules forbid, and spare the rest."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ...base.contract import Installation, Rule
from ...base.globs import expanded, matches_glob
from ...base.spans import SourceText
from ...hooks.hosts import HOSTS
from ...hooks.main import PLAN, respond
from ...hooks.root import project_root
from ...rules.kinds import kind_of
from ...rules.kinds.action import Action
from ...run.batch import Job, check_texts
from .events import Fields, Player
from .harness import Assertion, Skipped, expect

Steps = Sequence[Mapping[str, Any]]
#: Gives an event to a host's hook, which keeps its state in a folder, and returns the reply.
Hook = Callable[[str, Path, Fields], Mapping[str, Any]]

_HARMLESS: Steps = [{"say": "Hello."}, {"tool": "a_tool_of_no_rule"}]
#: Each rule about text has assertions of its own, and all pass through the same part of a hook.
_MOST_TEXT_RULES = 2


class Case(NamedTuple):
    """Sessions that a hook must object to, and sessions that it must spare."""

    claim: str
    #: What a reply holds if it objects.
    sign: str
    must_refuse: bool
    bad: Sequence[Steps]
    good: Sequence[Steps]


def assertions(installation: Installation) -> Iterator[Assertion]:
    """One for each case, tried on every host's events. Only the home has any."""
    hook = partial(_in_this_process, installation.home)
    for case in cases(installation) if installation.is_home else ():
        proves = f"The hooks of each host {case.claim}."
        yield Assertion(proves, partial(hold, case, list(HOSTS), hook, installation.home))


def _in_this_process(home: Path, host: str, state: Path, event: Fields) -> Mapping[str, Any]:
    return respond(host, json.dumps(event).encode(), home, str(state))


def hold(case: Case, hosts: Sequence[str], hook: Hook, home: Path) -> None:
    if not case.bad:
        raise Skipped("the rule has no bad example")
    with TemporaryDirectory() as scratch:
        for host in hosts:
            send, root = partial(hook, host, Path(scratch)), project_root(home, scratch, host)
            for side, sessions in (("bad", case.bad), ("good", case.good)):
                for number, steps in enumerate(sessions, 1):
                    player = Player(host, send, root, Path(scratch))
                    replies = [json.dumps(r) for r in (*player.play(steps), player.stop()) if r]
                    objections = [reply for reply in replies if case.sign in reply]
                    if side == "bad" and case.must_refuse:
                        objections = [r for r in objections if re.search('"(deny|block)"', r)]
                    said = " ".join(objections or replies) or "nothing"
                    why = f"on {side} example {number}, that of {HOSTS[host].title} said {said}"
                    expect(bool(objections) == (side == "bad"), why)


def cases(installation: Installation) -> Iterator[Case]:
    if not (installation.home / PLAN).exists():
        return
    plan = json.loads((installation.home / PLAN).read_bytes())
    rules = {rule.id: rule for rule in installation.contract.rules}
    for entry in plan["actions"]:
        kind = kind_of(rules[entry["keys"]["id"]])
        if isinstance(kind, Action) and kind.level != "evidence":
            yield _of_action(kind, [{"skill": name} for name in entry["skills"][:1]])
    for entry in plan["edits"][:_MOST_TEXT_RULES]:
        yield from _of_text(rules[entry["id"]], [{"skill": name} for name in entry["skills"][:1]])
    for skill in list(plan["skills"])[:1]:
        work: Steps = [{"skill": skill}, {"edit": "draft", "text": "A draft."}]
        finish = {"run": f"python3 '{skill}/scripts/gate.py' review finish", "exit": 0}
        claim = f"send back an agent that used {skill}, unless it finished the review"
        yield Case(claim, "have not finished its review", True, [work], [[*work, finish]])


def _of_action(kind: Action, loading: Steps) -> Case:
    rule = kind.rule
    bad = [[*loading, *steps] for steps in [one.steps for one in rule.bad] or _made_up(kind)]
    good = [[*loading, *one.steps] for one in rule.good] or [[*_HARMLESS]]
    # The loading of a skill may itself be the step that a rule is about.
    bad = [steps for steps in bad if kind.verdict_on(steps).findings]
    good = [steps for steps in good if not kind.verdict_on(steps).findings]
    verb = "refuse" if kind.level == "error" else "object to"
    claim = f"{verb} what {rule.id} forbids, and spare what it allows"
    return Case(claim, f"the rule {rule.id}:", kind.level == "error", bad, good)


def _made_up(kind: Action) -> list[Steps]:
    """For a rule with no bad example, the plainest session that may break it."""
    steps = []
    for key in ("since", "when"):
        patterns = kind.keys.get(key)
        if isinstance(patterns, dict):
            steps += [{what: _filled(each[0])} for what, each in patterns.items() if each][:1]
    return [steps]


def _of_text(rule: Rule, loading: Steps) -> Iterator[Case]:
    """The case of a rule whose first examples hold in a file that has a name from its `files`."""
    name, kind = _filled(rule.files[0]), kind_of(rule)
    is_usable = kind.reads_fragments and kind.level != "evidence"
    if is_usable and rule.bad and rule.good and matches_glob(rule.files[0], name):
        texts = [f"{example.text.strip()}\n" for example in (rule.bad[0], rule.good[0])]
        fires, spares = check_texts([rule], [Job(SourceText(name, text)) for text in texts])
        if fires.findings and not spares.findings:
            bad, good = ([[*loading, {"edit": name, "text": text}]] for text in texts)
            claim = f"tell of an edit that breaks {rule.id}, and spare one that does not"
            yield Case(claim, f"[{rule.id}]", False, bad, good)


def _filled(pattern: str) -> str:
    """Something that a pattern matches."""
    plain = re.sub(r"\*+|\?", "x", next(expanded(pattern)))
    return f"{plain}x" if plain.endswith("/") else plain
