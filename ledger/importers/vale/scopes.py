"""Vale's scope selectors, as our `scope`, `blocks` and `skip`."""

from typing import Any

from ledger.importers.vale.definition import Definition, Unconvertible

_HEADINGS = [f"h{level}" for level in range(1, 7)]
#: The parts of the scope that Vale gives to each of our blocks. It finds sentences and paragraphs
#: in body text alone, not in lists, tables or block quotes.
_PARTS = {
    "paragraph": {"paragraph", "sentence", "summary"},
    "html": {"paragraph", "sentence", "summary"},
    **{name: {"heading", name} for name in _HEADINGS},
    "item": {"list", "summary"},
    "th": {"table", "header"},
    "td": {"table", "cell"},
    "blockquote": {"blockquote", "summary"},
    "alt": {"alt", "attr"},
    "meta": {"frontmatter", "title", "description"},
}
_EVERYWHERE = {"text", "md", "mdx", "txt"}


def narrowing_of(definition: Definition) -> dict[str, Any]:
    selectors = definition.texts("scope") or ["text"]
    asked = parts_asked(definition)
    if "raw" in asked:
        if asked - _EVERYWHERE != {"raw"}:
            definition.caveats.append("it reads the raw file alone, whatever else its scope names")
        return {"scope": "raw"}
    blocks = [name for name in _PARTS if any(_selects(s, _PARTS[name]) for s in selectors)]
    if not blocks:
        raise Unconvertible(f"its scope, {', '.join(selectors)}, is no part of a page's prose")
    if blocks == _HEADINGS:
        return {"scope": "heading"}
    narrowing: dict[str, Any] = {"scope": "sentence"} if "sentence" in asked else {}
    if len(blocks) < len(_PARTS):
        if set(_HEADINGS) <= set(blocks):
            blocks = ["heading", *(name for name in blocks if name not in _HEADINGS)]
        narrowing["blocks"] = blocks
        if "paragraph" in blocks and "blockquote" not in blocks:
            narrowing["skip"] = ["blockquotes"]
    return narrowing


def parts_asked(definition: Definition) -> set[str]:
    """The parts of every selector that is not negated."""
    terms = (term for selector in definition.texts("scope") for term in _terms(selector))
    return {part for negated, parts in terms if not negated for part in parts}


def _selects(selector: str, parts: set[str]) -> bool:
    return all((asked <= parts | _EVERYWHERE) != negated for negated, asked in _terms(selector))


def _terms(selector: str) -> list[tuple[bool, set[str]]]:
    """Each side of an `&`: whether it is negated, and its parts."""
    terms = (term.strip() for term in selector.split("&"))
    return [(term.startswith("~"), set(term.lstrip("~ ").split("."))) for term in terms]
