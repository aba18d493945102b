"""The paths that a page sends its reader to."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from ledger.checks.files import AgentFile
from ledger.loader.outline import Outline

SHELLS = ("bash", "sh", "shell", "zsh", "console")

_LINK = re.compile(
    r"\]\((?<!\\\]\() ?(?:<([^<>\n]+)>|((?>(?:[^\s()]|\([^\s()]*\)){1,500})))"
    r"(?: +[\"'][^\n]{0,200}?)? ?\)"
)
_DEFINITION = re.compile(
    r"^ {0,3}\[(?!\^)[^\]\n]+\]: +<?([^\s<>]+)>?(?: +\".*\")? *$", re.MULTILINE
)
_SKILL_FOLDER = r"\$\{CLAUDE_SKILL_DIR\}/|\{baseDir\}/"
_MENTION = re.compile(
    rf"(?:(?:python3?|bash|sh|node|uv run) \"?)?(?P<root>{_SKILL_FOLDER})?"
    r"(?P<path>[\w.-]+(?:/[\w.-]+)+\.[A-Za-z]\w{0,4})\"?(?:[ #].*)?"
)
#: How every `_MENTION` ends. Most pages have none, and need not be searched for code.
_FILE_NAME = re.compile(r"/[\w.-]+\.[A-Za-z]\w{0,4}\"?[ #`]")
#: It stands between spaces or brackets, and is no part of a link.
_BARE = re.compile(
    r"(?<![^\s(])(?<!\]\()(?<!\]: )[\w.-]{1,100}(?:/[\w.-]{1,100}){1,20}\.[A-Za-z]\w{0,4}"
    r"(?=[.,:;)]{0,3}(?!\S))"
)
_ATTACHMENT = re.compile(r"@(?<!\S@)(\.\.?/[\w./-]*\w)")
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]+:|//|www\.|[\w.-]+\.(?:com|org|net|io|dev|ai)(?:/|$)|.*@")
_PLACEHOLDER = re.compile(
    r"[{}<>$*\[\]|…]|\.\.\.|(?:^|/)path/to/|\b(?:xxx|XXX|YYYY|NNN|(?:foo|bar)(?![\w-]))|[a-z_-][NX]\."
)
_ON_ONE_MACHINE = re.compile(
    r"(?:file://)?/(?:Users|home|root|tmp|etc|opt|usr|mnt)/|~/|[A-Z]:[\\/]"
)
#: Pages for people who browse the repository, and patterns for files that will live elsewhere.
_NOT_INSTRUCTIONS = re.compile(
    r"(?:^|/)(?:readme|changelog|contributing)[^/]*$|(?:^|/)(?:assets|examples?|fixtures)/|template",
    re.IGNORECASE,
)
_ILLUSTRATION = re.compile(
    r"\be\.g\.|\b(?:for (?:example|instance)|such as)\b|\b(?:like|examples?:?|bad|good|wrong)\W*$"
    r"|^\W*examples?\W*:|[❌✅]|例如|比如",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"(?P<consult>\b(?:read|see|load|follow|consult|open|refer to|run)\b|阅读|读取|参见|参考|详见)"
    r"|\b(?:sav(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|creat(?:e|es|ed|ing)|generat(?:e|es|ed)|add|put"
    r"|outputs?|stores?|produces?|keep|move|copy|rename|new|if)\b|保存|写入|生成|创建|输出",
    re.IGNORECASE,
)
_OWNER_BEFORE = re.compile(
    r"(?:\b(?:project|repo|repository|their|its|your|not|never)|(?<!skill)'s)\b"
)
_DOUBT_AFTER = re.compile(
    r"\W*(?:(?:if|when) (?:it |one )?(?:exists|present|available|is)"
    r"|(?:in|from|of) (?:the|that|your) |(?:was|were|has been|used to) )"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)[.!?] |。")


@dataclass(frozen=True)
class Reference:
    """A path in a page, as a link, in backticks or bare."""

    start: int
    end: int
    path: str
    #: A link names a file for certain. A path in backticks may be one in the user's project.
    certain: bool
    #: The part of its sentence that leads up to it.
    lead: str
    is_bare: bool = False

    @property
    def is_absolute(self) -> bool:
        return bool(_ON_ONE_MACHINE.match(self.path))

    @property
    def is_output(self) -> bool:
        return leads_to_output(self.lead)

    @property
    def is_consulted(self) -> bool:
        return _last_verb(self.lead) == "consult"

    def targets(self, file: AgentFile) -> list[str]:
        """Where it leads inside the skill: from its page, and from the skill's folder."""
        starts = dict.fromkeys([posixpath.dirname(file.name), ""])
        paths = (posixpath.normpath(posixpath.join(start, self.path)) for start in starts)
        inside = (path.removeprefix(f"../{file.skill.name}/") for path in paths)
        return [path for path in inside if path.partition("/")[0] != ".."]


def references(file: AgentFile) -> tuple[Reference, ...]:
    """The paths in a page of instructions, less those that are only examples."""
    if not is_instructions(file):
        return ()
    page = file.outline
    found = (*_links(page), *_mentions(page))
    return tuple(reference for reference in found if not is_illustration(reference.lead))


def bare_paths(file: AgentFile) -> Iterator[Reference]:
    """What looks like a path in plain prose. Only git's history can show that it is one."""
    page = file.outline
    for match in _BARE.finditer(page.prose) if is_instructions(file) else ():
        lead, after = lead_of(page, match.start()), page.line_around(*match.span())[1]
        if not (is_illustration(lead) or _is_elsewhere(lead, after)):
            yield Reference(*match.span(), match[0], False, lead, is_bare=True)


def is_instructions(file: AgentFile) -> bool:
    return not _NOT_INSTRUCTIONS.search(file.name)


def is_illustration(lead: str) -> bool:
    """Whether these words of a sentence make what follows them an example."""
    return bool(_ILLUSTRATION.search(lead))


def leads_to_output(lead: str) -> bool:
    """Whether these words of a sentence may be about making a file, not about reading it."""
    return _last_verb(lead) == "make"


def _last_verb(lead: str) -> str | None:
    verbs = list(_VERB.finditer(lead))
    if not verbs:
        return None
    return "consult" if verbs[-1]["consult"] else "make"


def _links(page: Outline) -> Iterator[Reference]:
    patterns = {r"\]\((?!https?://)": _LINK, r"\]: ": _DEFINITION, r"@\.": _ATTACHMENT}
    for sign, pattern in patterns.items():
        for link in pattern.finditer(page.prose) if re.search(sign, page.body) else ():
            start, end = link.span(link.lastindex or 0)
            path = unquote(re.split("[#?]", page.text[start:end])[0])
            if _names_a_file(path) and not _is_indented_code(page, start):
                lead = lead_of(page, link.start()).rpartition("[")[0]
                yield Reference(start, end, path.replace("\\", "/"), True, lead)


def _mentions(page: Outline) -> Iterator[Reference]:
    for code in page.code_spans if _FILE_NAME.search(page.body) else ():
        if "/" in code["code"] and (mention := _MENTION.fullmatch(code["code"])):
            start, end = (code.start("code") + offset for offset in mention.span("path"))
            lead, after = lead_of(page, code.start()), page.line_around(*code.span())[1]
            if not _is_elsewhere(lead, after) and not _PLACEHOLDER.search(mention["path"]):
                yield Reference(start, end, mention["path"], bool(mention["root"]), lead)


def _is_elsewhere(lead: str, after: str) -> bool:
    """Whether the words around a path give it to another project, or doubt that it exists."""
    return bool(_OWNER_BEFORE.search(lead[-30:].lower()) or _DOUBT_AFTER.match(after))


def _names_a_file(path: str) -> bool:
    if _ON_ONE_MACHINE.match(path):
        return True
    if path.startswith("/") or _ADDRESS.match(path) or _PLACEHOLDER.search(path):
        return False
    return bool(re.search(r"\.[A-Za-z]\w*$|\w/$", path))


def _is_indented_code(page: Outline, offset: int) -> bool:
    above = page.text[max(0, offset - 2000) : offset].split("\n")
    if not above[-1].startswith(("    ", "\t")):
        return False
    outer = next((line for line in reversed(above) if line[:4].strip(" ")[:1].strip()), "")
    return not re.match(r" *(?:[-*+]|\d+[.)]) ", outer)


def lead_of(page: Outline, offset: int) -> str:
    """The part of a sentence that leads up to an offset."""
    before, _ = page.line_around(offset, offset)
    return _SENTENCE_END.split(before)[-1]
