"""A draft of one skill's rows and rules, from the orders that it gives."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.engine.base.wire import as_json
from ledger.engine.run.examples import mismatches
from ledger.importers.adopt.directives import Directive, directives_in, directives_of
from ledger.importers.adopt.names import slug
from ledger.importers.adopt.originals import Originals, add_skills, find_skills
from ledger.model.family import Family
from ledger.workspace.contract import load_rules, open_family

_NOT = r"(?:\b(?:never|not|don['’]t|mustn['’]t)|禁止|严禁|不得|不要|切勿|绝不)"
_FEW_WORDS = r"(?: ?(?!without|before|unless|until|in\b|from\b|if\b)[A-Za-z-]+,?){0,3}? ?"
_SPANS = r"(?P<spans>`[^`]+`(?:(?:,? or |,? and |, | ?/ ?|、|或)`[^`]+`)*)"
_WRITES = (
    r"(?:(?:hand-)?edit|modify|change|touch|(?:(?:over)?write|save)(?: (?:in)?to)?|create|delete"
    r"|remove|修改|编辑|删除|改动)"
)
_RUNS = r"(?:run|use|call|execute|invoke|retry|fall back to|运行|执行|使用|调用)"
_NO_EDIT = re.compile(rf"{_NOT}{_FEW_WORDS}{_WRITES}{_FEW_WORDS}(?:in |under )?{_SPANS}", re.I)
_NO_RUN = re.compile(rf"{_NOT}(?:{_FEW_WORDS}(?P<verb>{_RUNS}){_FEW_WORDS}| ?){_SPANS}", re.I)
_MUST_RUN = re.compile(
    rf"(?:\b(?:always|must)|必须|务必)(?! not| never){_FEW_WORDS}"
    rf"(?P<verb>run|execute|运行|执行) ?{_SPANS}",
    re.I,
)
_BEFORE = re.compile(
    r"\bbefore (?:[\w-]+ ){0,2}?(?:`(?P<command>[^`]+)`|(?P<git>commit|push))", re.I
)
_FIRST = re.compile(r"\b(?:without|before|until) (?:[\w-]+ ){0,2}?`(?P<command>[^`]+)`", re.I)
_COMMAND = re.compile(
    r"(?:\./|~/)?[a-z][\w./-]*(?: +[^\s|;&<>$\"'(){}\[\]=…]+)*(?= *$| +[<$\"'\[{.…])"
)
#: Alone, these stand for some command nearby, whose arguments matter.
_BARE = ("cat", "cd", "cp", "echo", "git", "ls", "mkdir", "mv", "rm", "touch")
_PATH = re.compile(r"(?!/)[\w.*-]+(?:/[\w.*-]+)*/?")
_PERSON = re.compile(
    r"\b(?:approv(?:al|es?|ed)|permission|consent|sign-?off|confirmation)\b(?!\.\w)"
    r"|\b(?:user|human|partner|owner)(?:['’]s)? (?:\w+ )?(?:confirm|agree|ask|request|decid|say)"
    r"|用户(?:确认|同意|批准|授权)|人工确认",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Row:
    id: str
    directive: Directive
    #: `D`, `L` or `H`.
    owner: str
    rule_id: str | None = None
    #: The keys of an action rule, which agrees with its own examples.
    rule: dict[str, Any] | None = None


@dataclass(frozen=True)
class Draft:
    role: str
    rows: list[Row]
    #: What ties a row or a rule to the skill. The orders of a lone page hold for every skill.
    scope: dict[str, list[str]]


def draft(folder: Path, source: Path, skill: str) -> Draft:
    """Rows for a skill, named by its role or its folder, or for a page. Their ids are free."""
    family = open_family(source) if (source / "family.yaml").exists() else None
    if (folder / skill).is_file():
        return Draft(skill, list(_rows({}, directives_in([read_text(folder / skill)]), family)), {})
    originals = Originals()
    add_skills(originals, find_skills(folder, source, {}, in_place=True), in_place=True)
    by_folder = {at: role for role, at in originals.folders.items()}
    found = skill if skill in originals.skills else by_folder.get(skill.rstrip("/"))
    if not found:
        help = did_you_mean(nearest(skill, originals.skills), "name a skill's folder, or a page")
        raise UsageError(f"{folder.as_posix()} has no skill `{skill}`", help)
    roles = family.roles if family else ()
    role = next((r.id for r in roles if r.folder == originals.folders[found]), found)
    scope = {"roles": [role]}
    return Draft(role, list(_rows(scope, directives_of(originals.skills[found]), family)), scope)


def _rows(
    scope: dict[str, list[str]], directives: Iterable[Directive], family: Family | None
) -> Iterator[Row]:
    used = {id for ids in family.declared.values() for id in ids} if family else set()
    ids = (id for number in count(1) if (id := f"J-{number:02}") not in used)
    for directive, id in zip(directives, ids, strict=False):
        sentence = directive.sentence
        name, keys = _rule_for(sentence) or ("", {})
        owner = "H" if _PERSON.search(sentence) else "D"
        level = {"level": "ask"} if owner == "H" else {}
        rule = {"kind": "action", "message": sentence, **level, **scope, **keys}
        if keys and _holds(rule):
            stem = re.sub(r"[^a-z0-9]+", "-", slug(name, 32)).strip("-")
            names = chain([stem], (f"{stem}-{number}" for number in count(2)))
            used.add(rule_id := next(name for name in names if name not in used))
            yield Row(id, directive, owner, rule_id, rule)
        else:
            yield Row(id, directive, "H" if owner == "H" else "L")


def _rule_for(sentence: str) -> tuple[str, dict[str, Any]] | None:
    """Words for a rule's id, and its keys, where an order is about a command or a path."""
    if (order := _NO_EDIT.search(sentence)) and (paths := _paths(order["spans"])):
        bad = [{"edit": re.sub(r"\*+", "file", paths[0].removeprefix("**/"))}]
        return f"no edit {paths[0]}", {"when": {"edit": paths}, "examples": {"bad": bad}}
    if (order := _NO_RUN.search(sentence)) and (commands := _commands(order)):
        first = _FIRST.search(sentence, order.end())
        if first and (needed := _command(first["command"])):
            return _ordered(needed, commands)
        examples = {"bad": [{"run": commands[0]}]}
        return f"no {commands[0]}", {"when": {"run": commands}, "examples": examples}
    if (order := _MUST_RUN.search(sentence)) and (commands := _commands(order)):
        before = _BEFORE.search(sentence)
        if before and (later := _command(before["command"] or f"git {before['git'].lower()}")):
            return _ordered(commands[0], [later])
        if commands[0] in _BARE:
            return None
        step = {"run": commands[0]}
        examples = {"bad": [{"say": "Done."}], "good": [step]}
        return f"run {commands[0]}", {"when": "stop", "needs": step, "examples": examples}
    return None


def _ordered(first: str, later: list[str]) -> tuple[str, dict[str, Any]]:
    steps = [{"run": first}, {"run": later[0]}]
    keys = {"when": {"run": later}, "needs": steps[0]}
    return f"{first} before {later[0]}", {**keys, "examples": {"bad": steps[1:], "good": [steps]}}


def _commands(order: re.Match[str]) -> list[str]:
    """The commands in an order's backticks. A single word counts only if it is to be run."""
    is_run = (order["verb"] or "").lower() in ("run", "execute", "运行", "执行")
    commands = filter(None, map(_command, order["spans"].split("`")[1::2]))
    return [command for command in commands if is_run or " " in command]


def _command(code: str) -> str | None:
    """The fixed words of a command, up to its first placeholder."""
    words = _COMMAND.match(code)
    return re.sub(r"^\S*/| +\.\.\.$", "", words[0]) if words else None


def _paths(spans: str) -> list[str]:
    paths = [p for code in spans.split("`")[1::2] if _PATH.fullmatch(p := code.removeprefix("./"))]
    globs = [f"{path}**" if path.endswith("/") else path for path in paths if set("./") & set(path)]
    return [glob if "/" in glob else f"**/{glob}" for glob in globs]


def _holds(rule: dict[str, Any]) -> bool:
    rules, verdict = load_rules(SourceText("rules.yaml", as_json({"rules": {"draft": rule}})))
    return verdict.ok and not mismatches(rules)
