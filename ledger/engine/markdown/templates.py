"""The syntax of what runs before or beside Markdown: template tags, and formulas."""

import re

from .tags import Markup

#: By their openers, the longest first: Go's comments, Hugo's shortcodes, then other templates.
_CLOSERS = {
    **dict.fromkeys(["{{- /*", "{{/*"], r"\*/(?: -)?}}"),
    "{{<": ">}}",
    "{{%": "%}}",
    "{{": "}}",
    "{%": "%}",
    "{#": "#}",
    "{!": "!}",
}
_OPENER = re.compile("|".join(map(re.escape, _CLOSERS)))
_NOT_TEXT = "highlight|code|codeblock|code-block|comment|mermaid|plantuml|katex|math"
_CODE_TAG = re.compile(rf"\{{(?:%-?|\{{[<%])\s*({_NOT_TEXT})(?![\w-])")
_ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align|alignat|aligned|flalign|eqnarray|gather|multline|split|cases"
    r"|array|[pbBvV]?matrix)\*?)}"
)
# As in Pandoc, the marks hug a formula, and no digit follows it. `$5 for one` is a price.
_DOLLARS = re.compile(
    r"\$\$[^$`]+\$\$|(?<![A-Za-z0-9$])\$(?![\s$]|\d[\d.,]*\s+[^\W\d]{2})"
    r"[^$`]+(?<![\s\\])\$(?![A-Za-z0-9])"
)
_BRACKETED = re.compile(r"\\\((?:[^\\]|\\[^()])*\\\)|\\\[(?:[^\\]|\\[^\[\]])*\\]")
_OPERATOR = re.compile(r"[\^=+{]|\\[A-Za-z]|(?<!\\)_")


def tag_end(markup: Markup, start: int) -> int | None:
    """The end of a template's tag. One that is not closed before the next opens is text."""
    if not (opener := _OPENER.match(markup.text, start)):
        return None
    closer = markup.find(_CLOSERS[opener[0]], opener.end())
    following = closer and markup.find(re.escape(opener[0]), opener.end())
    if not closer or (following and following.start() < closer.start()):
        return None
    return closer.end()


def code_end(markup: Markup, start: int) -> int | None:
    """The end of a pair of tags that enclose code, such as `highlight` and `endhighlight`."""
    if not (opener := _CODE_TAG.match(markup.text, start)):
        return None
    end = tag_end(markup, start)
    if not end or markup.text.endswith(("/>}}", "/%}}"), 0, end):
        return None
    closer = markup.find(rf"\{{(?:%-?\s*end|\{{[<%]\s*/\s*){opener[1]}\s*(?:-?%|[>%]}})}}", end)
    return closer.end() if closer else None


def environment_end(markup: Markup, start: int) -> int | None:
    r"""The end of LaTeX's `\begin{align}` and its like."""
    opener = _ENVIRONMENT.match(markup.text, start)
    closer = opener and markup.find(rf"\\end\{{{re.escape(opener[1])}}}", opener.end())
    return closer.end() if closer else None


def formula_end(markup: Markup, start: int) -> int | None:
    r"""The end of a formula in a line. `\(this\)` has no operator, so it is escaped text."""
    text = markup.text
    if formula := _DOLLARS.match(text, start):
        return formula.end()
    if formula := _BRACKETED.match(text, start):
        return formula.end() if _OPERATOR.search(text, start + 2, formula.end() - 2) else None
    return environment_end(markup, start)
