"""Quoting a step without the secrets that it may hold."""

import re

from ledger.audit.transcripts import Placed
from ledger.engine.base.spans import Span, first_line
from ledger.engine.base.terminal import clipped
from ledger.runners.keys import without_keys

_LONGEST_QUOTE = 200
# What only a command line has: any header that signs in, `-u name:word`, `-pWORD`, `DB_PASS=`.
_IN_A_COMMAND = re.compile(
    r"""( (?:authorization|cookie|-auth):\s*(?:basic\s+|bearer\s+|token\s+)?
        | (?<!\S)(?:-u|--user)[\s=]*["']?[^\s:]{1,100}:
        | \b(?:mysql\w*|mariadb|sshpass|login)\b[^|;&]{0,200}?\s-p\s?["']?
        | \bredis-cli\b[^|;&]{0,200}?\s-a\s["']?
        | \bsecret\s+set\b[^|;&]{0,200}?\s(?:-b|--body)[\s=]["']?
        | (?:pass(?:wd|phrase)?|pwd|credentials?|auth|_pat|_dsn|[?&]sig(?:nature)?)=["']?
        | (?:key|token|secret|password)\w{1,30}=["']?
        | _(?:auth)?(?:key|token|secret|password)\s+["']?(?!-)
        ) [^\s"']+""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTED_VALUE = re.compile(
    r"""(?i)((?:key|token|secret|pass\w{0,6})(?:[=\s]|["']:\s?))(["'])[^"']{1,500}\2"""
)
# Keys have no one form, but most have a long run of letters with a digit, or a known prefix.
_RANDOM = re.compile(
    r"\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|[rs]k_live_|AKIA|ASIA|AIza|eyJ)[\w.-]{12,}"
    r"|(?<![A-Za-z0-9])(?=[A-Za-z]*(?:[0-9]|[a-z][A-Z]{3}))[A-Za-z0-9]{20,}"
)


def without_secrets(text: str) -> str:
    text = _QUOTED_VALUE.sub(r"\1[hidden]", text)
    return _RANDOM.sub("[hidden]", without_keys(_IN_A_COMMAND.sub(r"\1[hidden]", text)))


def quoted(text: str, at: Placed) -> Span:
    """A record's line, shown as the one line of the command or the path that is at fault."""
    line = first_line(text.replace("\\\n", " "))
    shown = clipped(without_secrets(line[: 10 * _LONGEST_QUOTE]), _LONGEST_QUOTE)
    return Span(at.path, at.line, 1, at.line, len(shown) + 1, shown)
