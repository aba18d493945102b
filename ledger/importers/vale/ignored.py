"""What a `.vale.ini` hides from its rules, as patterns for their `mask`."""

import re
from collections.abc import Iterator, Mapping

from ledger.engine.base.globs import expanded, matches_word
from ledger.engine.run.walking import PAGE_SUFFIXES
from ledger.importers.vale.definition import Remark, Unconvertible
from ledger.importers.vale.ini import Section
from ledger.importers.vale.patterns import python_pattern
from ledger.importers.vale.rules import whole_text
from ledger.importers.vale.sections import glob_labels

PATTERN_KEYS = ("BlockIgnores", "IgnorePatterns", "TokenIgnores")

#: The keys that name elements, each with what Vale skips where it is not given.
_SCOPES = {"IgnoredScopes": ("tt", "kbd"), "SkippedScopes": ("figure", "noscript", "iframe")}
#: Elements that are not prose here in any case.
_NEVER_READ = ("code", "pre", "script", "style")
_FRONT_MATTER = re.compile(r"(?:text\.)?frontmatter(?:\.(?P<key>[\w-]+))?")
#: How Markdown writes an element.
_MARKDOWN = {
    "a": r"\[[^\[\]]*\](?=[(\[])",
    "alt": r"!\[[^\[\]]*\]",
    "blockquote": r"^[ \t]*>.*",
    "del": r"~~[^~\n]+~~",
    "em": r"(?<![*\w])\*[^*\s][^*\n]*\*(?!\*)|\b_[^_\n]+_\b",
    "strong": r"\*\*[^*]+\*\*|\b__[^_]+__\b",
    "table": r"^[ \t]*\|.*",
    **{f"h{level}": rf"^#{{{level}}} .*" for level in range(1, 7)},
}
#: Vale joins the words on either side of a comment into one, which no rule then finds.
_BESIDE_A_COMMENT = r"(?<![\w-])[\w-]+ *<!--(?:(?!<!--|-->).)*-->[ \t]*\n?[ \t]*\w[\w-]*"
#: To Vale, what is indented after a blank line is code, also in MkDocs's notes and tabs.
_IN_A_NOTE = (
    r"^( *)(?:!!!|\?\?\?|===).*\n(?:\1 {4}[ \t]*\S.*\n)*"
    r"(?P<mask>[ \t]*(?:\n(?:\1 {4}.*| {0,3}$))+)"
)
#: And in a component, where MDX is read as Markdown. In a list, indented text is text.
_IN_A_COMPONENT = (
    r"(?<=\n\n)<.*\n(?:(?! {0,3}(?:[-*+]|\d+[.)]) )[ \t]*\S.*\n)*"
    r"(?P<mask>[ \t]*(?:\n(?:(?: {4}|\t).*| {0,3}$))+)"
)


def masks(sections: Mapping[str, Section], remarks: list[Remark]) -> dict[str, str]:
    """Each pattern with where it comes from. `remarks` gains those that are lost or changed."""
    found = dict.fromkeys(_elements(sections[""]), "elements that Vale skips")
    found[_BESIDE_A_COMMENT] = "words that Vale loses beside a comment"
    found[_IN_A_NOTE] = "indented text, which Vale takes for code"
    if sections.get("formats", Section()).last("mdx") == "md":
        found[_IN_A_COMPONENT] = found[_IN_A_NOTE]
    for label in glob_labels(sections):
        for key in PATTERN_KEYS:
            if patterns := sections[label].items(key):
                caveats: list[str] = []
                found |= dict.fromkeys(_patterns(patterns, label, caveats), key)
                remarks += (Remark(f"[{label}] {key}", why) for why in dict.fromkeys(caveats))
    return found


def _patterns(patterns: list[str], label: str, caveats: list[str]) -> Iterator[str]:
    # Vale holds the section's glob against a file's suffix here, not against its path.
    suffixes = [s for s in PAGE_SUFFIXES if any(matches_word(g, s) for g in expanded(label))]
    if not suffixes:
        if "/" in label:
            caveats.append("it is left out, since Vale obeys it only in a section such as [*.md]")
        return
    if ".md" not in suffixes:
        caveats.append("it holds for every page, whatever its suffix")
    for pattern in patterns:
        try:
            yield python_pattern(whole_text(pattern), caveats)
        except Unconvertible as reason:
            caveats.append(f"a pattern is left out: {reason}")


def _elements(core: Section) -> Iterator[str]:
    tags = dict.fromkeys(tag for key in _SCOPES for tag in core.items(key) or _SCOPES[key])
    yield from (_MARKDOWN[tag] for tag in tags if tag in _MARKDOWN)
    yield from (_front_matter(part["key"]) for part in map(_FRONT_MATTER.fullmatch, tags) if part)
    if names := "|".join(tag for tag in tags if tag.isalnum() and tag not in _NEVER_READ):
        yield rf"(?s)<({names})(?:\s[^<>]*)?>(?:(?!<\1[\s>]).)*?</\1>"
    if classes := "|".join(map(re.escape, core.items("IgnoredClasses"))):
        attribute = rf"""\sclass=["'](?:[^"'<>]* )?(?:{classes})[ "']"""
        yield rf"(?s)<(\w+)\b(?=[^<>]*{attribute})[^<>]*>(?:(?!{attribute}).)*?</\1>"


def _front_matter(key: str | None) -> str:
    lines = r"\A---\n(?:(?!---).*\n)*"
    return rf"{lines}?(?P<mask>{key}:.*(?:\n[ \t].*)*)" if key else lines
