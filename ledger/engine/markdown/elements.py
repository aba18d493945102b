"""What HTML elements and JSX components mean to a reader."""

import re
from collections.abc import Iterator
from html import unescape

from .leaves import BlockKind
from .tags import Tag


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


CODE = _names("code kbd math pre samp tt var Code CodeBlock Mermaid")
HIDDEN = _names("script style textarea")
EMBEDS = _names("audio canvas embed iframe object svg video")
#: Elements that start and end a block of text.
BLOCKS = _names(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset"
    " figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr legend li main nav ol option"
    " p pre section summary table tbody td tfoot th thead title tr ul"
)
KINDS: dict[str, tuple[BlockKind, int]] = {
    "p": ("paragraph", 0),
    "li": ("item", 1),
    "td": ("cell", 0),
    "th": ("cell", 1),
    **{f"h{level}": ("heading", level) for level in range(1, 7)},
}
FIXTURES = {"table": "table", "li": "list", "pre": "code", "CodeBlock": "code"}

_IMAGE_ELEMENT = re.compile(r"(?i).*(?:img|image|figure|picture|screenshot).*")
_IMAGE_FILE = re.compile(r"(?i)^data:image/|\.(?:a?png|avif|bmp|gif|ico|jpe?g|svg|webp)(?:[?#]|$)")
_SOURCES = _names("src data-src href xlink:href img sources")
_CANDIDATE = re.compile(r"([^\s,]\S*?)(?:,+(?=\s|$)|\s[^,]*|$)")
_CSS_URL = re.compile(r"""url\(\s*["']?([^"'()]+)""")
_STRING = re.compile(r""""([^"]*)"|'([^']*)'|`([^`]*)`""")


def holds_code(tag: Tag, text: str) -> bool:
    """Whether what an element encloses is code or the source of a diagram."""
    start, end = tag.attributes.get("class", (0, 0))
    return tag.name in CODE or "mermaid" in text[start:end].split()


def images_in(tag: Tag, text: str) -> Iterator[str]:
    """The address of each image that a tag shows."""
    for name, (start, end) in tag.attributes.items():
        for value in _values(text[start:end]):
            if name in ("srcset", "data-srcset"):
                yield from _CANDIDATE.findall(value)
            elif name == "style":
                yield from _CSS_URL.findall(value)
            elif value and _shows_image(tag, name, value):
                yield value


def images_in_shortcode(shortcode: str) -> list[str]:
    """Hugo's `{{< figure src="a.png" >}}`, and those that sites define."""
    return [value for value in _strings(shortcode) if _IMAGE_FILE.search(value)]


def link_in(tag: Tag, text: str) -> str | None:
    place = tag.attributes.get("href") or tag.attributes.get("to")
    if place and (tag.name == "a" or tag.is_component):
        return _values(text[place[0] : place[1]])[0]
    return None


def _shows_image(tag: Tag, attribute: str, value: str) -> bool:
    if attribute == "poster" or (attribute in _SOURCES and _IMAGE_ELEMENT.fullmatch(tag.name)):
        return not (tag.is_component and attribute == "href")
    holds_files = attribute in ("src", "data", "background") or tag.is_component
    return (
        holds_files and attribute not in ("href", "to", "alt") and bool(_IMAGE_FILE.search(value))
    )


def _values(value: str) -> list[str]:
    """An attribute's text; for an expression, the strings in it, or else the expression."""
    if not value.startswith("{") or value.startswith(("{{ ", "{%")):
        return [unescape(value).strip()]
    return _strings(value) or [value]


def _strings(script: str) -> list[str]:
    return ["".join(groups) for groups in _STRING.findall(script)]
