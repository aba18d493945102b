"""Laying skills out as roles, with what they share moved to blocks."""

import json
import re
from collections import defaultdict
from pathlib import PurePosixPath

from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.importers.adopt.originals import FileTree
from ledger.importers.adopt.passages import BlockNames, Cut, shared_passages
from ledger.model.files import File
from ledger.model.package import is_markdown

#: Sharing a smaller file would save less than the line that points at it.
_SMALLEST_SHARED = 100
_TEMPLATE_SYNTAX = re.compile(r"\{[{%#]+")


def share(skills: dict[str, FileTree], copied: set[str]) -> FileTree:
    """The files of `roles/` and `blocks/`. Those named in `copied` share no passage."""
    originals = {f"roles/{r}/{n}": file for r, files in skills.items() for n, file in files.items()}
    groups = _identical(originals)
    texts = [
        text
        for first, group in groups.items()
        if copied.isdisjoint(originals[name].path for name in group)
        and (text := _as_template_text(first, originals[first]))
    ]
    names = BlockNames()
    whole = {
        first: names.of_file(first)
        for first, group in groups.items()
        # A file of this name would be rendered, if it stood in a role.
        if len(group) > 1 or first.endswith(".j2")
    }
    blocks, cuts = shared_passages(texts, names)
    source = {name: File(name, _escaped(text).encode()) for name, text in blocks.items()}
    by_path = {text.path: text for text in texts}
    for first, group in groups.items():
        file = originals[first]
        data = _template(by_path[first].text, cuts[first]).encode() if first in cuts else file.data
        home = whole.get(first) or (f"{first}.j2" if first in cuts else first)
        source[home] = File(home, data, file.executable)
        if first in whole:
            pointer = _include(home) if first in cuts else f"{{{{ file({_quoted(home)}) }}}}\n"
            source |= {f"{n}.j2": File(f"{n}.j2", pointer.encode(), file.executable) for n in group}
    return source


def _identical(files: FileTree) -> dict[str, list[str]]:
    """Each set of equal files, under the name of its first."""
    groups: dict[object, list[str]] = defaultdict(list)
    for name, file in sorted(files.items()):
        alone = len(file.data) < _SMALLEST_SHARED or PurePosixPath(name).parts[2] == SKILL_FILE
        groups[name if alone else (file.data, file.executable)].append(name)
    return {group[0]: group for group in groups.values()}


def _as_template_text(name: str, file: File) -> SourceText | None:
    """The text of a file that can become a template: Markdown, with LF and without a BOM."""
    if not is_markdown(name) or name.endswith(".j2") or b"\r" in file.data:
        return None
    try:
        text = SourceText.decode(name, file.data)
    except UnicodeDecodeError:
        return None
    return None if text.bom else text


def _template(text: str, cuts: list[Cut]) -> str:
    pieces, position = [], 0
    for start, end, block in sorted(cuts):
        pieces += [_escaped(text[position:start]), _include(block)]
        position = end
    return "".join([*pieces, _escaped(text[position:])])


def _include(block: str) -> str:
    return f"{{% include {_quoted(block)} %}}\n"


def _escaped(text: str) -> str:
    # In single quotes, it can also stand inside a double-quoted value of the frontmatter.
    return _TEMPLATE_SYNTAX.sub(lambda braces: f"{{{{ '{braces[0]}' }}}}", text)


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
