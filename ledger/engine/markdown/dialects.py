"""Blocks that CommonMark lacks: MDX's scripts and components, admonitions and footnotes.

Each is a rule in markdown-it's form. With `silent`, it only says whether it starts on this line.
"""

import re

from .state import State

_SCRIPT = re.compile(
    r"""import\s*(?:["'{*]|(?<=\s)(?:type\s+)?[\w$]+\s*(?:[,{]|from\s*["']))"""
    r"|export\s+(?:(?:const|let|var|function|async|class|default)\b|[{*])"
)
# Docusaurus reads `.md` as MDX too. There, only the import of a component is beyond doubt.
_COMPONENT_IMPORT = re.compile(r"""import +(?:[A-Z]\w*|\{[\w\s,]+}) +from +["']""")
_SCRIPT_STEP = re.compile(r"[{(\[]|\n[ \t]*\n")
_SPACE = re.compile(r"[ \t]*")
_DIRECTIVE = re.compile(r":::+[ \t]*(?:[\w-]+(?:\[(.*)]|\{[^{}]*}[ \t]*$|(.*))|$)")
_ADMONITION = re.compile(r"""(?:!!!|\?\?\?\+?)[ \t]+[\w -]+(?:"(.*)"[ \t]*)?$|=== "(.*)"[ \t]*$""")
_FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+]:[ \t]*")
_INDENT = 4


def script(state: State, line: int, _end: int, silent: bool) -> bool:
    """`import` and `export`, up to a blank line that is outside every bracket."""
    opening = _SCRIPT if state.syntax == "mdx" else _COMPONENT_IMPORT
    position = state.first(line)
    if silent or state.containers or not opening.match(state.src, position):
        return False
    while (step := _SCRIPT_STEP.search(state.src, position)) and step[0][0] != "\n":
        position = state.markup.bracket_end(step.start()) or step.end()
    state.line = min(state.line_at(step.start()) + 1, state.lineMax) if step else state.lineMax
    return True


def components(state: State, line: int, end_line: int, silent: bool) -> bool:
    """Lines of only tags and expressions. What they enclose is Markdown, however indented."""
    text, mdx = state.src, state.syntax == "mdx"
    start = position = state.first(line)
    opened = 0
    while position < len(text) and text[position] != "\n":
        if tag := state.markup.tag(position):
            if not tag.is_component and (not mdx or tag.name in ("pre", "script", "style")):
                return False
            if tag.name in state.closed_components and not tag.self_closing:
                opened += -1 if tag.closing else 1
            position = tag.end
        elif mdx and text[position] == "{" and (end := state.markup.bracket_end(position)):
            position = end
        else:
            return False
        position = space.end() if (space := _SPACE.match(text, position)) else position
    next_line = state.line_at(position) + 1
    if next_line > end_line:
        return False
    if not silent:
        state.add("html", start, state.text_of(start, line, next_line))
        state.open_components = max(0, state.open_components + opened)
        state.line = next_line
    return True


def directive(state: State, line: int, _end: int, silent: bool) -> bool:
    """`:::note Title` and `:::`. Only the title is text."""
    match = _DIRECTIVE.match(state.src, state.first(line), state.eMarks[line])
    if match and not silent:
        _add_title(state, match)
        state.line = line + 1
    return bool(match)


def admonition(state: State, line: int, end_line: int, silent: bool) -> bool:
    """MkDocs's `!!! note "Title"`, whose indented body CommonMark would take for code."""
    match = _ADMONITION.match(state.src, state.first(line), state.eMarks[line])
    if match and not silent:
        _add_title(state, match)
        _read_indented(state, line + 1, end_line)
    return bool(match)


def footnote(state: State, line: int, end_line: int, silent: bool) -> bool:
    """`[^1]: Text`, which CommonMark would take for a link's definition."""
    match = _FOOTNOTE.match(state.src, state.first(line), state.eMarks[line])
    if match and not silent:
        before = state.tShift[line], state.sCount[line]
        state.tShift[line] = match.end() - state.bMarks[line]
        state.sCount[line] = state.blkIndent + _INDENT
        _read_indented(state, line, end_line)
        state.tShift[line], state.sCount[line] = before
    return bool(match)


def _add_title(state: State, match: re.Match[str]) -> None:
    if group := match.lastindex:
        state.add("html", match.start(group), match[group])


def _read_indented(state: State, line: int, end_line: int) -> None:
    state.enter("note")
    state.blkIndent += _INDENT
    state.line = line
    state.md.block.tokenize(state, line, end_line)
    state.blkIndent -= _INDENT
    state.containers.pop()
