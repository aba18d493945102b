"""The must and never sentences of adopted skills, as a draft of `ledger.yaml`."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.checks.skills.outline import outline
from ledger.checks.skills.passages import paragraphs_of
from ledger.engine.terminal import printable
from ledger.importers.adopt.originals import Files
from ledger.model.skill import SKILL_FILE, is_markdown

_DIRECTIVE = re.compile(r"\b(?:must|never)\b|必须|禁止|绝不|不得", re.IGNORECASE)
_BOUNDARY = re.compile(
    r"(?<!e\.g)(?<!i\.e)(?<!\d)([.!?][*_\")]*)\s+(?=[^a-z])|([。！？])"
    r"|(?:^|\n)[ \t>]*(?:[-*+]|\d+[.)]) | ?\|[ \n]"
)
_HEADER = """\
# A draft. Each row below is a must or never sentence that nothing but prose upholds: the model
# follows it on some runs and not on others. To take one on, uncomment it and give it an owner:
#   D  a rule in rules.yaml decides it     L  a reviewer does, by a card in voice.md
#   H  a person does
# and name that rule or card as its `artifact`. Delete the rows that are only advice.
judgments:
"""


@dataclass
class Directive:
    sentence: str
    #: The first file that says it.
    origin: str
    roles: dict[str, None] = field(default_factory=dict)


def directives_of(skills: dict[str, Files]) -> list[Directive]:
    """Each sentence once, with every skill that says it."""
    found: dict[str, Directive] = {}
    for role, files in sorted(skills.items()):
        for name in sorted(filter(is_markdown, files), key=lambda name: (name != SKILL_FILE, name)):
            text = files[name].data.decode("utf-8-sig", errors="replace")
            for sentence in _sentences(text):
                found.setdefault(sentence, Directive(sentence, f"{role}/{name}")).roles[role] = None
    return list(found.values())


def draft_ledger(directives: list[Directive]) -> str:
    lines, origin = [], None
    for number, directive in enumerate(directives, 1):
        if directive.origin != origin:
            origin = directive.origin
            lines += ["", f"  # # From {origin}"]
        lines += [
            f"  # J-{number:02}:",
            f"  #   judgment: {json.dumps(directive.sentence, ensure_ascii=False)}",
            f"  #   roles: [{', '.join(directive.roles)}]",
            "  #   owner:",
        ]
    return _HEADER + "".join(f"{printable(line)}\n" for line in lines)


def _sentences(text: str) -> Iterator[str]:
    if not _DIRECTIVE.search(text):
        return
    body = outline(text).body
    for paragraph in paragraphs_of(text):
        prose = body[paragraph.start : paragraph.end]
        if paragraph.words and _DIRECTIVE.search(prose):
            for sentence in _BOUNDARY.sub("\\1\\2\0", prose).split("\0"):
                if _DIRECTIVE.search(re.sub("`[^`]*`", "", sentence)):
                    yield " ".join(sentence.replace("**", "").split())
