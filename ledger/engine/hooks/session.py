"""The core of every host's hooks: what to do before a step, after it, at a stop and on a prompt."""

from __future__ import annotations

import re
from pathlib import Path

from ..base.globs import matches_glob
from ..steps.judge import Judge
from ..steps.paths import joined
from ..steps.patterns import matches_name
from ..steps.rule import ActionRule, Breach
from ..steps.step import Step
from .history import History, digest
from .hosts import HookEvent, Reply
from .root import project_root, respelled, worktree_around

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .edits import EditedFile

#: A call that the person or another hook refused never ends, and is forgotten after this many.
_MOST_CALLS = 64
_ALLOWS = r"(?im)^[^\w\n]{0,9}(?:yes[^\w\n]{1,9})?allow +`?([\w-]+)(?![\w-]|`?\?)"


class Session:
    """One event, with the history of its session. What it has to say goes into `reply`."""

    def __init__(
        self, plan: dict[str, Any], home: Path, event: HookEvent, history: History, reply: Reply
    ) -> None:
        self._plan, self._home, self._event, self._reply = plan, home, event, reply
        self._data = data = history.data
        self._is_new = history.is_new
        self._edits: list[EditedFile] = []
        rules = [ActionRule(rule["keys"], rule["skills"]) for rule in plan["actions"]]
        if history.fault:
            # With no memory, a rule that needs an earlier step could deny for ever.
            rules = [rule for rule in rules if not rule.needs]
            reply.to_user.append(f"rules about earlier steps are unchecked: {history.fault}")
        if "root" not in data:
            data["root"] = project_root(home, event.folder, event.host.name)
        self._root = worktree_around(event.folder, data["root"]) or data["root"]
        self._judge = Judge(rules, data["judge"], joined("", self._root))
        data["judge"] = self._judge.state

    def take(self) -> None:
        match self._event.moment:
            case "start":
                self._on_start()
            case "prompt":
                self._on_prompt()
            case "before":
                self._on_before()
            case "after":
                self._on_after()
            case "stop":
                self._on_stop()

    def check_edits(self) -> None:
        """The slow part of an event, for which no other call should have to wait."""
        if self._edits:
            from .edits import check

            check(self._edits, self._home, self._reply)

    def _step(self) -> Step:
        step = self._event.step()
        step.folder = respelled(step.folder, self._root)
        step.edits = [(respelled(path, self._root), text) for path, text in step.edits]
        return step

    def _on_start(self) -> None:
        if self._is_new and self._event.text("source") in ("resume", "fork"):
            self._reply.to_user.append(
                f"the hooks of {self._plan['family']} have no history of this session, so its "
                "earlier steps are unchecked, and the skills that it loaded are not known"
            )

    def _on_before(self) -> None:
        step, host, reply = self._step(), self._event.host, self._reply
        verdict, notes = self._judge.check(step), []
        for why in dict.fromkeys(verdict.unchecked.values()):
            rules = ", ".join(rule for rule, its in verdict.unchecked.items() if its == why)
            reply.to_user.append(f"this step is unchecked by {rules}: {why}")
        for breach in verdict.breaches:
            if breach.level == "error":
                reply.refusals.append(f"Denied by {_told(breach)}")
            elif breach.level == "ask":
                self._ask(breach)
            elif breach.level == "warning":
                notes.append(f"A warning from {_told(breach)}")
        if reply.refusals:
            return
        if host.notes_before:
            reply.to_agent += notes
        calls = self._data["calls"]
        calls[digest(self._event.call)] = {
            "started": self._judge.clock,
            "notes": [] if host.notes_before else notes,
            "lines": {name: self._checksums(name) for name in self._watched(step)},
        }
        for old in list(calls)[:-_MOST_CALLS]:
            del calls[old]

    def _ask(self, breach: Breach) -> None:
        if self._event.host.asks:
            self._reply.questions.append(f"Held by {_told(breach)}")
        elif breach.rule not in self._data["allowed"]:
            self._data["asked"] = sorted({*self._data["asked"], breach.rule})
            self._reply.refusals.append(
                f"Held by {_told(breach)} To take this step all the same, stop and ask the user. "
                f"It stays denied unless they reply `allow {breach.rule}`."
            )

    def _on_after(self) -> None:
        step = self._step()
        call = self._data["calls"].pop(digest(self._event.call), {})
        self._reply.to_agent += call.get("notes", ())
        self._record(step, call.get("started"))
        if step.took_effect:
            for name, (rules, text) in self._watched(step).items():
                from .edits import EditedFile

                before = call.get("lines", {}).get(name)
                self._edits.append(EditedFile(name, self._path(name), rules, text, before))

    def _on_prompt(self) -> None:
        event, asked = self._event, self._data["asked"]
        for name in event.host.skills_called(event):
            self._record(Step(skill=name))
        if asked:
            said = re.findall(_ALLOWS, event.text("prompt"))
            self._data["allowed"] = [rule for rule in asked if rule in map(str.lower, said)]

    def _on_stop(self) -> None:
        self._data["wrote"] = False
        for call in self._data["calls"].values():
            call["lines"] = {}
        for breach in self._judge.stop().breaches:
            if breach.level == "error":
                order = f"Not finished yet, by {_told(breach)}"
                self._send_back(breach.rule, breach.cause, order, _told(breach))
            elif breach.level == "ask":
                self._reply.to_user.append(f"for you to decide, by {_told(breach)}")
            elif breach.level == "warning":
                self._reply.to_user.append(f"a warning from {_told(breach)}")
        for role, owed in self._data["owed"].items():
            if owed["used"] and owed["skill"] in self._plan["skills"] and not self._event.waits:
                self._demand_review(role, owed)

    def _demand_review(self, role: str, owed: dict[str, Any]) -> None:
        from .reviews import next_step, puts_a_question

        skill, event = owed["skill"], self._event
        step = next_step(owed, self._plan["skills"][skill]["mode"], self._home)
        if not step.awaits_person and not puts_a_question(event.text(event.host.said)):
            order = (
                f"You loaded the skill {skill}, and have not finished its review. "
                f"{step.sentence} Next: {step.command}"
            )
            stands = f"the skill {skill}: its review is not finished, so its work is unchecked."
            owed["told"] = self._data["sent"].get(f"role {role}") == owed["cause"]
            self._send_back(f"role {role}", owed["cause"], order, stands)

    def _send_back(self, subject: str, cause: int, order: str, stands: str) -> None:
        if self._data["sent"].get(subject) == cause:
            self._reply.to_user.append(f"the agent stopped after one reminder of {stands}")
        else:
            self._data["sent"][subject] = cause
            self._reply.refusals.append(order)

    def _record(self, step: Step, started: int | None = None) -> None:
        """Take in a step that has ended, and what it means for the reviews that are owed."""
        judge, owed = self._judge, self._data["owed"]
        judge.state["gated"] = []
        judge.record(step, started)
        if not step.took_effect:
            return
        for event in judge.events(step).all:
            if event.kind == "skill" and (skill := self._own_skill(event.name)):
                self._owe_review(skill, is_call=step.calls_skill)
            elif event.kind == "edit":
                self._data["wrote"] = True
                for debt in owed.values():
                    debt["used"] = True
            elif owed and event.command and event.command.forms:
                self._note_run(step, event.command.forms[-1].words, event.command.folder)
        for skill in filter(None, map(self._own_skill, judge.gated)):
            owed.pop(self._plan["skills"][skill]["role"], None)
            self._data["wrote"] = False

    def _owe_review(self, skill: str, *, is_call: bool) -> None:
        """Note a loading, which is a new cause once the user has heard of the last one."""
        role, owed = self._plan["skills"][skill]["role"], self._data["owed"]
        if role not in owed or owed[role].get("told"):
            owed[role] = {"cause": self._judge.clock, "used": self._data["wrote"], "run": None}
        if not owed[role]["run"]:
            owed[role]["skill"] = skill
        owed[role]["used"] |= is_call

    def _note_run(self, step: Step, words: list[str], folder: str) -> None:
        """Remember the folder of a review, which each of its steps names in the next command."""
        if not words[0].endswith("gate.py") or words[1:2] != ["review"]:
            return
        named = re.search(r"--run[ =](?:'([^']+)'|([^\s\"\\]+))", f"{step.output}\n{step.run}")
        gate = Path(folder, words[0])
        skill = self._own_skill(gate.parent.parent.name)
        owed = self._data["owed"]
        debt = owed.get(self._plan["skills"][skill]["role"]) if skill else [*owed.values()][-1]
        if debt and named and not step.exit:
            debt |= {"used": True, "run": joined(folder, named[1] or named[2])}
            debt["skill"] = skill or debt["skill"]

    def _own_skill(self, name: str) -> str | None:
        """The family's skill with a `mode` that a host calls by this name."""
        return next((own for own in self._plan["skills"] if matches_name(own, name)), None)

    def _watched(self, step: Step) -> dict[str, tuple[list[str], str | None]]:
        """Each file that a step edits and that text rules are for, with them and its new text."""
        judge, files = self._judge, dict[str, tuple[list[str], str | None]]()
        rules = [r for r in self._plan["edits"] if not r["skills"] or judge.has_loaded(r["skills"])]
        for event in judge.events(step).all if rules else ():
            if event.kind != "edit":
                continue
            name = event.name
            ids = [r["id"] for r in rules if any(matches_glob(glob, name) for glob in r["files"])]
            if ids:
                texts = [t for t in (files.get(name, (ids, None))[1], event.text) if t is not None]
                files[name] = ids, "\n".join(texts) if texts else None
        return files

    def _path(self, name: str) -> Path:
        return Path(self._root, Path(name).expanduser())

    def _checksums(self, name: str) -> list[int] | None:
        from .lines import checksums, content

        path = self._path(name)
        data = content(path) if path.exists() else b""
        return None if data is None else checksums(data)


def _told(breach: Breach) -> str:
    """A rule's name, its message and what to do instead, as sentences."""
    help = breach.help and breach.help[0].upper() + breach.help[1:]
    parts = filter(None, (breach.message, help))
    sentences = [part if part.endswith((".", "?", "!", "。")) else f"{part}." for part in parts]
    return f"the rule {breach.rule}: {' '.join(sentences)}"
