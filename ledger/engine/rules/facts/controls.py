"""The names of buttons, menus and the like, as a page tells the reader to look for them."""

import re
from collections.abc import Iterator

from ...base.extents import Extents
from ...markdown import Document
from ...markdown.document import Embed

_MARKED = re.compile(
    r"""\*\*([^*`\[\n]{1,60})\*\*|__([^_`\n]{1,60})__|<(?:b|strong)>([^<\n]{1,60})</\w+>"""
    r"""|["“「【]([^"“”「」【】*`\n]{1,60})["”」】]"""
)
_BEFORE = re.compile(
    r"(?i:\b(?:click|tap|press|select|choose|open|toggle|(?:un)?check|(?:go|navigate) to)"
    r"(?:s|ing)?(?: on)?(?:\s+the)?\s+|(?:[点单双]击|点按|勾选|进入|打开)(?:\w{1,6}的)? ?)\Z"
)
_AFTER = re.compile(
    r"\s+(?:button|tab|menu|checkbox|dialog|dropdown)\b| ?(?:按钮|选项卡|页签|菜单|复选框|对话框)"
)
_PATH = re.compile(r" ?(?:>|->|→|&gt;) ?")
_LONGEST = 6


def controls_in(document: Document) -> Iterator[Embed]:
    """Bold or quoted names that follow a verb such as "click", or precede "button"."""
    text, last = document.source.text, None
    code = Extents.merged((found.start, found.end) for found in document.code)
    for found in _MARKED.finditer(text):
        start, end = found.span()
        is_control = (
            _BEFORE.search(text, max(0, start - 30), start)
            or _AFTER.match(text, end)
            or (last is not None and _PATH.fullmatch(text, last, start))
        )
        if is_control and not code.covers(start, end):
            last = end
            for step in _PATH.split(found[found.lastindex or 0]):
                name = re.sub(r"^\W+|\W+$", "", step)
                if name and not name[0].islower() and len(name.split()) <= _LONGEST:
                    yield Embed(name, start, end, document.source)
