"""What a `.vale.ini` hides from its rules, as patterns for their `mask`."""

import re
from collections.abc import Iterator, Mapping

from ledger.engine.base.globs import expanded, matches_word
from ledger.engine.run.walking import PAGE_SUFFIXES
from ledger.importers.vale.definition import Remark, Unconvertible
from ledger.importers.vale.ini import Section
from ledger.importers.vale.patterns import python_pattern
from ledger.importers.vale.rules import whole_text
from ledger.importers.vale.sections import NOT_GLOBS

PATTERN_KEYS = ("BlockIgnores", "IgnorePatterns", "TokenIgnores")

#: The keys that name elements, each with what Vale skips where it is not given.
_SCOPES = {"IgnoredScopes": ("tt", "kbd"), "SkippedScopes": ("figure", "noscript", "iframe")}
#: Elements that are not prose here in any case.
_NEVER_READ = ("code", "pre", "script", "style")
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


def masks(sections: Mapping[str, Section], remarks: list[Remark]) -> list[str]:
    """The patterns, with `remarks` added for those that are lost or changed."""
    found = list(_elements(sections[""]))
    for label, section in sections.items():
        for key in PATTERN_KEYS if label not in NOT_GLOBS else ():
            if patterns := section.items(key):
                caveats: list[str] = []
                found += _patterns(patterns, label, caveats)
                remarks += (Remark(f"[{label}] {key}", why) for why in dict.fromkeys(caveats))
    return list(dict.fromkeys(found))


def _patterns(patterns: list[str], label: str, caveats: list[str]) -> Iterator[str]:
    if not any(matches_word(glob, suffix) for glob in expanded(label) for suffix in PAGE_SUFFIXES):
        if "/" in label:
            caveats.append("it is left out, since Vale obeys it only in a section such as [*.md]")
        return
    for pattern in patterns:
        try:
            yield python_pattern(whole_text(pattern), caveats)
        except Unconvertible as reason:
            caveats.append(f"a pattern is left out: {reason}")


def _elements(core: Section) -> Iterator[str]:
    tags = dict.fromkeys(tag for key in _SCOPES for tag in core.items(key) or _SCOPES[key])
    yield from (_MARKDOWN[tag] for tag in tags if tag in _MARKDOWN)
    if names := "|".join(re.escape(tag) for tag in tags if tag not in _NEVER_READ):
        yield rf"(?s)<({names})(?:\s[^<>]*)?>(?:(?!<\1[\s>]).)*?</\1>"
    if classes := "|".join(map(re.escape, core.items("IgnoredClasses"))):
        attribute = rf"""\sclass=["'](?:[^"'<>]* )?(?:{classes})[ "']"""
        yield rf"(?s)<(\w+)(?=[^<>]*{attribute})[^<>]*>.*?</\1>"
