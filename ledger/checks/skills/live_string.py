"""Text that a host takes for a placeholder or a command."""

import re
from collections.abc import Iterator

from ledger.checks.analysis.history import GitHistory
from ledger.checks.analysis.references import SHELLS, is_illustration
from ledger.checks.analysis.repeats import as_one
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.loader.outline import Outline

_POSITIONAL = re.compile(r"\$(?<!\\\$)(\d+)((?:[.,]\d+)*(?:[kKMB]\b)?)")
_COMMAND = re.compile(r"!(?<!\S!)`[^`]+`")
_PRICE_BEFORE = re.compile(
    r"(?:\b(?:costs?|pays?|paid|prices?d?|fees?|charges?d?|spends?|budget|worth|refunds?)\b[^.$]{0,20}"
    r"|\b(?:over|under|above|below|than|up to|at least|at most|only) |[~≈<>≤≥] ?)$",
    re.IGNORECASE,
)
_PRICE_AFTER = re.compile(
    r"\+|/(?:mo|month|day|year|yr|hour|hr|user|seat|M)\b|[-–]\$?\d"
    r"| (?:per|each|a (?:month|day|year)|million|billion|fee|off|USD)\b"
)
#: A number past the last argument is left as it stands, and nobody types more words than this.
_MOST_ARGUMENTS = 30
_USUAL_ARGUMENTS = 3
#: A page with more amounts than this works through examples. Only its rates must be exact.
_FEW_AMOUNTS = 8
#: A longer page is a guide, in which most amounts and most code are illustrations.
_SHORT = 2000
_LIMIT = re.compile(
    r"(?i)\b(?:ask|never|must|refuse|stop|escalate|approv\w+|confirm)\b.*"
    r"(?:\b(?:over|under|above|below|than|exceeds?) |[<>] ?)$"
)
_RATE = re.compile(r"\$[01]\.\d\d+$")
_SHOWN = re.compile(r"""^\s*[|>]|["“]""")
_IN_A_PROGRAM = re.compile(
    r"\b(?:awk|perl)\b[^']*'[^']*$|\blocal \w+=\"?$|\b(?:WHERE|VALUES)\b|\.replace(?:All)?\("
)
_SCRIPT_LINE = re.compile(r"\b(?:awk|sed|perl|local|WHERE|VALUES)\b|\.replace(?:All)?\(")


@check("warning", "skill", "command")
def live_string(file: AgentFile, index: Index) -> Iterator[Finding]:
    """Ordinary text that a host would substitute or run.

    Claude Code replaces `$0`, `$1` and so on with the skill's arguments, in code too, so an
    amount or an awk field changes. It also runs the text between backticks after a spaced
    exclamation mark, even if that mark ends a piece of inline code. Placeholders and commands
    that look deliberate are left alone, and so is a number past 30, which no call would reach.
    So are amounts in examples. In a long guide, only limits and shell programs such as awk's count,
    unless the skill asks for the argument that would replace it. Where git shows that the
    file has stood for a while, it must ask for arguments, and only `$0` to `$2` count.
    """
    if file.host in ("", CLAUDE):
        yield from _commands(file)
        # The lower its number, the fewer arguments it takes to replace it.
        found = sorted(_placeholders(file), key=_number)
        if found and index.derived(GitHistory).is_left_alone(file):
            found = [finding for finding in found if _is_reached(finding, file)]
        yield from as_one(found)


def _is_reached(finding: Finding, file: AgentFile) -> bool:
    """Whether an ordinary call has so many arguments."""
    asks = _declares_arguments(file) or "$ARGUMENTS" in file.source.text
    return asks and _number(finding) < _USUAL_ARGUMENTS


def _declares_arguments(file: AgentFile) -> bool:
    return file.type == "command" or not {"arguments", "argument-hint"}.isdisjoint(file.fields)


def _number(finding: Finding) -> int:
    return int(re.findall(r"\d+", finding.span.text)[0])


def _commands(file: AgentFile) -> Iterator[Finding]:
    for command in _COMMAND.finditer(file.source.text):
        if file.outline.in_code_span(command.start()):
            yield Finding(
                file.source.span(*command.span()),
                "Claude Code takes this `!` and the backticks after it for a command, and runs it",
                help="remove the space before the `!`, or reword so that no backtick follows it",
            )


def _placeholders(file: AgentFile) -> Iterator[Finding]:
    declared = _declares_arguments(file)
    matches = list(_POSITIONAL.finditer(file.source.text))
    used = {match[1] for match in matches if not match[2]}
    page = file.outline
    is_about_money = sum(bool(match[2]) or len(match[1]) > 1 for match in matches) > _FEW_AMOUNTS
    is_long = len(page.text) > _SHORT
    for match in matches:
        if match.start() < page.body_start or len(match[1]) > 2 or int(match[1]) > _MOST_ARGUMENTS:
            continue
        # The first two arguments are there on most calls of a skill that asks for some.
        is_likely = declared and int(match[1]) <= 1 and file.type == "skill"
        is_figure = _is_amount(page, match) and not is_likely
        if is_figure and (
            _is_sample(page, match) or (is_about_money and not _RATE.match(match[0]))
        ):
            continue
        if is_long and not is_likely and _is_incidental(page, match, declared):
            continue
        if page.in_fence(match.start()) or page.in_code_span(match.start()):
            help = "move the code to a script or a reference file, where nothing is replaced"
            accidental = _is_amount(page, match) or _belongs_to_code(page, match, declared)
        else:
            help = f"write the amount without `$`, as in `USD {match[0][1:]}`"
            # Arguments are numbered from 0 or 1, without gaps.
            stray = len(match[1]) == 1 and match[1] > "1" and str(int(match[1]) - 1) not in used
            accidental = _is_amount(page, match) or (stray and not declared)
        if accidental:
            message = f"Claude Code replaces the `${match[1]}` here with an argument"
            yield Finding(file.source.span(*match.span()), message, help)


def _is_incidental(page: Outline, match: re.Match[str], declared: bool) -> bool:
    """Whether, in a guide, it is seldom replaced, or does no harm when it is."""
    before, _ = page.line_around(*match.span())
    if _LIMIT.search(before) or (declared and match[1] == "0"):
        return False
    is_sample = page.language_at(match.start()) not in (None, "", *SHELLS)
    if is_sample or _is_amount(page, match):
        return True
    return not _IN_A_PROGRAM.search(before)


def _is_sample(page: Outline, match: re.Match[str]) -> bool:
    """Whether it stands in sample output, a table or a quotation, and instructs nobody."""
    before, _ = page.line_around(*match.span())
    if (language := page.language_at(match.start())) is not None:
        return bool(match[2]) or language not in ("", *SHELLS)
    return not _RATE.match(match[0]) and (bool(_SHOWN.search(before)) or is_illustration(before))


def _is_amount(page: Outline, match: re.Match[str]) -> bool:
    if len(match[1]) > 1 or match[2]:
        return True
    before, after = page.line_around(*match.span(), reach=40)
    in_prose = page.prose[match.start()] == "$"
    return in_prose and bool(_PRICE_BEFORE.search(before) or _PRICE_AFTER.match(after))


def _belongs_to_code(page: Outline, match: re.Match[str], declared: bool) -> bool:
    """Whether the shell, awk or SQL was meant to see this, and not the host."""
    before, _ = page.line_around(*match.span())
    if declared:
        return bool(_IN_A_PROGRAM.search(before))
    return bool(_SCRIPT_LINE.search(before)) or page.in_fence(match.start())
