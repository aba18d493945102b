import re
from collections.abc import Iterator

from ledger.checks.files import AgentFile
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
_SCRIPT_LINE = re.compile(r"\b(?:awk|sed|perl|local|WHERE|VALUES)\b|\.replace(?:All)?\(")


@check("warning", "skill")
def live_string(file: AgentFile) -> Iterator[Finding]:
    """Ordinary text that a host would substitute or run.

    Claude Code replaces `$0`, `$1` and so on with the skill's arguments, in code too, so an
    amount or an awk field changes. It also runs the text between backticks after a spaced
    exclamation mark, even if that mark ends a piece of inline code. Placeholders and commands
    that look deliberate are left alone.
    """
    yield from _commands(file)
    yield from _placeholders(file)


def _commands(file: AgentFile) -> Iterator[Finding]:
    for command in _COMMAND.finditer(file.source.text):
        if file.outline.in_code_span(command.start()):
            yield Finding(
                file.source.span(*command.span()),
                "Claude Code takes this `!` and the backticks after it for a command, and runs it",
                help="remove the space before the `!`, or reword so that no backtick follows it",
            )


def _placeholders(file: AgentFile) -> Iterator[Finding]:
    declared = not {"arguments", "argument-hint"}.isdisjoint(file.fields)
    matches = list(_POSITIONAL.finditer(file.source.text))
    used = {match[1] for match in matches if not match[2]}
    page = file.outline
    for match in matches:
        if match.start() < page.body_start:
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


def _is_amount(page: Outline, match: re.Match[str]) -> bool:
    if len(match[1]) > 1 or match[2]:
        return True
    before, after = page.line_around(*match.span(), reach=40)
    in_prose = page.prose[match.start()] == "$"
    return in_prose and bool(_PRICE_BEFORE.search(before) or _PRICE_AFTER.match(after))


def _belongs_to_code(page: Outline, match: re.Match[str], declared: bool) -> bool:
    """Whether the shell, awk or SQL was meant to see this, and not the host."""
    before, _ = page.line_around(*match.span())
    return bool(_SCRIPT_LINE.search(before)) or (page.in_fence(match.start()) and not declared)
