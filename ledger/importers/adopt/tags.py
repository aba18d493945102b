"""The little template syntax that adoption writes, and reads back."""

import json
import re
from collections.abc import Mapping

ROLE_NAME = "{{ role.name }}"
INCLUDE = re.compile(
    r"""^[ \t]*\{% *include *(["'])(?P<name>.+?)\1 *%\}(?:\r?\n|\Z)""", re.MULTILINE
)
_SYNTAX = re.compile(r"\{[{%#]+")
_ESCAPE = re.compile(r"\{\{ '(\{[{%#]+)' \}\}")


def escaped(text: str) -> str:
    """A template that gives this text."""
    # In single quotes, it can also stand inside a double-quoted value of the frontmatter.
    return _SYNTAX.sub(lambda braces: f"{{{{ '{braces[0]}' }}}}", text)


def unescaped(template: str) -> str:
    return _ESCAPE.sub(r"\1", template)


def include(block: str) -> str:
    return f"{{% include {json.dumps(block, ensure_ascii=False)} %}}\n"


def copy_of(block: str) -> str:
    """A template that stands for a file, byte for byte."""
    return f"{{{{ file({json.dumps(block, ensure_ascii=False)}) }}}}\n"


def spelled(name: str, blocks: Mapping[str, str], role: str) -> str:
    """What a block gives in a role, if it has no tags but these. The blocks must form no loop."""

    def inner(tag: re.Match[str]) -> str:
        return spelled(tag["name"], blocks, role) if tag["name"] in blocks else tag[0]

    return unescaped(INCLUDE.sub(inner, blocks[name]).replace(ROLE_NAME, role))
