"""The syntax of HTML and JSX: tags, comments and expressions."""

import re
from typing import NamedTuple

from ..base.spans import Extent

_NAME = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9_.:-]*(?=[\s/>{])|(?=>))")
#: A template's tag with no braces inside it, for patterns in which one may stand.
TEMPLATE_TAG = r"\{(?:\{[^{}]*}|%[^{}]*%)}"
# A template's tag in a value may hold the quote that the value stands between.
_TEMPLATED = rf'(?:[^"{{]*{TEMPLATE_TAG}){{1,20}}[^"{{]*'
_ATTRIBUTE = re.compile(
    rf"""\s*(?:(?P<name>[A-Za-z_:@][\w:.-]*)(?:\s*=\s*(?:"({_TEMPLATED}|[^"]*)"|'([^']*)'"""
    r"""|(?=\{)|([^\s"'=<>`]+)))?|(?=\{)|(?P<end>/?>))""",
    re.ASCII,
)
_SCRIPT = re.compile(
    r"""[{}()\[\]]|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`"""
    r"|/\*[\s\S]*?(?:\*/|\Z)|(?<![:\w])//.*|\\."
)
_LOOSE_END = re.compile(rf"(?:[^<>{{]|{TEMPLATE_TAG})*>")
_CLOSERS = {"{": "}", "(": ")", "[": "]"}
_MOST_SCANS = 16
_COMPONENT = re.compile(r"[A-Z]\w*[a-z.]")


class Tag(NamedTuple):
    """An opening or a closing tag, of HTML or of JSX."""

    #: In lower case, unless it is a component's.
    name: str
    start: int
    end: int
    closing: bool
    self_closing: bool
    #: Where each value stands. An expression's includes its braces.
    attributes: dict[str, Extent]

    @property
    def is_component(self) -> bool:
        return self.name[:1].isupper()

    @property
    def is_markdown(self) -> bool:
        """Whether it is a tag outside MDX too, where `<>` and `<file_name>` are text."""
        return self.is_component or self.name.replace("-", "").isalnum()


class Markup:
    """A text in which to find where constructs end, in linear time even where they never do."""

    def __init__(self, text: str, *, is_html: bool = False) -> None:
        self.text = text
        #: A page of HTML has no components, and a browser bears any attribute in it.
        self._is_html = is_html
        # Once it is spent on brackets that never close, the rest are text, and so are checked.
        self._budget = _MOST_SCANS * len(text)
        #: For each pattern, where it was last sought and what was found.
        self._found: dict[str, tuple[int, re.Match[str] | None]] = {}

    def tag(self, start: int) -> Tag | None:
        if not (opening := _NAME.match(self.text, start)):
            return None
        is_component = not self._is_html and _COMPONENT.match(opening[2])
        name = opening[2] if is_component else opening[2].lower()
        attributes: dict[str, Extent] = {}
        position: int | None = opening.end()
        while position and (part := _ATTRIBUTE.match(self.text, position)):
            position = part.end()
            if part["end"]:
                return Tag(name, start, position, bool(opening[1]), part["end"] == "/>", attributes)
            value = part.span(part.lastindex) if part.lastindex and not part.lastgroup else None
            if not value and self.text.startswith("{", position):
                position = self.bracket_end(position)
                value = part.end(), position or 0
            if part["name"] and value:
                attributes[part["name"].lower()] = value
        if self._is_html and name and (rest := _LOOSE_END.match(self.text, opening.end())):
            return Tag(name, start, rest.end(), bool(opening[1]), False, {})
        return None

    def bracket_end(self, start: int) -> int | None:
        """The offset after the partner of a bracket in JavaScript."""
        if self._budget <= 0:
            return None
        opener, depth = self.text[start], 0
        for token in _SCRIPT.finditer(self.text, start):
            depth += (token[0] == opener) - (token[0] == _CLOSERS[opener])
            if not depth:
                self._budget -= token.end() - start
                return token.end()
        self._budget -= len(self.text) - start
        return None

    def find(self, closer: str, start: int) -> re.Match[str] | None:
        """The next match of a pattern. Calls in the order of their `start` read the text once."""
        sought, match = self._found.get(closer, (start + 1, None))
        if start < sought or (match and match.start() < start):
            match = re.compile(closer, re.IGNORECASE).search(self.text, start)
            self._found[closer] = start, match
        return match
