"""Blocks that CommonMark lacks: scripts, components, templates, formulas, admonitions, footnotes.

Each is a rule in markdown-it's form. With `silent`, it only says whether it starts on this line.
"""

import re

from . import elements, templates
from .state import State
from .tags import Tag

_SCRIPT = re.compile(
    r"""import\s*(?:["'{*]|(?<=\s)(?:type\s+)?[\w$]+\s*(?:[,{]|from\s*["']))"""
    r"|export\s+(?:(?:const|let|var|function|async|class|default)\b|[{*])"
)
# Docusaurus reads `.md` as MDX too. There, only what no sentence looks like is a script.
_SURE_SCRIPT = re.compile(
    r"""import +(?:(?:[A-Z]\w*(?:, *\{[\w\s,]+})?|\{[\w\s,]+}|\* as \w+) +from +["']"""
    r"""|(?:\w+ +from +)?["'][.@])|export +(?:const +\w+ *=|(?:default +)?function +\w+\()"""
)
_SCRIPT_STEP = re.compile(r"[{(\[]|\n[ \t]*\n")
_SPACE = re.compile(r"[ \t]*")
_DIRECTIVE = re.compile(
    r":::+[ \t]*(?:[\w.-]+(?:\[(.*)]|\{[^{}]*}[ \t]*$|(.*))|\{[^{}]*}[ \t]*$|$)"
    r"|///+(?: +[\w-]+ *(?:\|(.*))?| *)$"
)
_ADMONITION = re.compile(
    r"""(?:!!!|\?\?\?\+?)(?:[ \t][\w \t-]+|[a-z]+ *)(?:["'](.*)["'][ \t]*)?$"""
    r"""|===[!+]{0,2} "(.*)"[ \t]*$"""
)
_SNIPPET = re.compile(r"""-+8<-+(?:[ \t]+(["']).*\1)?[ \t]*$""")
_TARGET = re.compile(r"\([^()]+\)=[ \t]*$")
_DISPLAY = re.compile(r"(\$\$|\\\[)[ \t]*$")
_FOOTNOTE = re.compile(r"\[\^[^\s\[\]]+]:[ \t]*")
_INDENT = 4


def script(state: State, line: int, _end: int, silent: bool) -> bool:
    """`import` and `export`, up to a blank line that is outside every bracket."""
    opening = _SCRIPT if state.syntax == "mdx" else _SURE_SCRIPT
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
            if position == start and (end := _code_end(state, tag)):
                return silent or state.pass_code(line, end, end_line)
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


def _code_end(state: State, tag: Tag) -> int | None:
    """The end of an element that this tag opens, if it encloses code."""
    if tag.closing or tag.self_closing or not elements.holds_code(tag, state.src):
        return None
    closer = state.markup.find(rf"</{tag.name}\s*>", tag.end)
    return closer.end() if closer else None


def template(state: State, line: int, end_line: int, silent: bool) -> bool:
    """Code between a template's tags, or one tag of several lines, whatever those start with."""
    start = state.first(line)
    end = templates.code_end(state.markup, start) or templates.tag_end(state.markup, start)
    if not end or not line < (last := state.line_at(end)) < end_line:
        return False
    is_code = end != templates.tag_end(state.markup, start)
    if not silent and not (is_code and state.pass_code(line, end, end_line)):
        state.add("html", start, state.text_of(start, line, last + 1))
        state.line = last + 1
    return True


def formula(state: State, line: int, end_line: int, silent: bool) -> bool:
    """A formula on lines of its own, which may look like a list or a heading."""
    start = state.first(line)
    if opener := _DISPLAY.match(state.src, start, state.eMarks[line]):
        closer = state.markup.find(r"\$\$" if opener[1] == "$$" else r"\\]", opener.end())
        end = closer.end() if closer else None
    else:
        end = templates.formula_end(state.markup, start)
    # It ends no paragraph: there, `$$` may be what closes a formula.
    if silent or not end or not (opener or state.line_at(end) > line):
        return False
    is_whole = opener or state.src[start + 1] in "$b"
    return bool(is_whole) and state.pass_code(line, end, end_line)


def snippet(state: State, line: int, end_line: int, silent: bool) -> bool:
    """MkDocs's `--8<-- "path"`, or paths between two such marks."""
    match = _SNIPPET.match(state.src, state.first(line), state.eMarks[line])
    if match and not silent:
        closer = None if match[1] else state.markup.find("-8<-+", match.end())
        if not (closer and state.pass_code(line, closer.end(), end_line)):
            state.pass_code(line, match.end(), end_line)
    return bool(match)


def target(state: State, line: int, _end: int, silent: bool) -> bool:
    """MyST's `(label)=`."""
    match = _TARGET.match(state.src, state.first(line), state.eMarks[line])
    if match and not silent:
        state.line = line + 1
    return bool(match)


def directive(state: State, line: int, _end: int, silent: bool) -> bool:
    """`:::note Title` and `:::`, or `/// note | Title` and `///`. Only the title is text."""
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
