"""The must and never sentences of adopted skills, as a draft of `ledger.yaml`."""

import json
from dataclasses import dataclass, field

from ledger.checks.source.wording import find_directives
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import printable
from ledger.importers.adopt.originals import FileTree
from ledger.model.package import is_markdown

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
    #: The first file and line that say it.
    origin: str
    roles: dict[str, None] = field(default_factory=dict)


def directives_of(skills: dict[str, FileTree]) -> list[Directive]:
    """Each sentence once, with every skill that says it."""
    found: dict[str, Directive] = {}
    for role, files in sorted(skills.items()):
        for name in sorted(filter(is_markdown, files), key=lambda name: (name != SKILL_FILE, name)):
            text = files[name].data.decode("utf-8-sig", errors="replace")
            for span in find_directives(SourceText(name, text)):
                sentence = " ".join(span.text.replace("**", "").split())
                origin = f"{role}/{name}:{span.line}"
                found.setdefault(sentence, Directive(sentence, origin)).roles[role] = None
    return list(found.values())


def draft_ledger(directives: list[Directive]) -> str:
    lines = []
    for number, directive in enumerate(directives, 1):
        lines += [
            f"  # J-{number:02}:  # {directive.origin}",
            f"  #   judgment: {json.dumps(directive.sentence, ensure_ascii=False)}",
            f"  #   roles: [{', '.join(directive.roles)}]",
            "  #   owner:",
        ]
    return _HEADER + "".join(f"{printable(line)}\n" for line in lines)
