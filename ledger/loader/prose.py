"""Citations in templates and Markdown, found in every branch because nothing is rendered.

Jinja's parser would not do: it keeps no columns, stops at the first slip, and cannot read a
frontmatter string as it stands in the file, with YAML's escapes in it.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ledger.engine.base.files import DOCUMENT_SUFFIXES
from ledger.engine.base.line_endings import with_line_feeds
from ledger.engine.base.spans import Extent, SourceText
from ledger.loader.loading import Loading
from ledger.loader.names import Names, guide_path
from ledger.loader.outline import blanked, body_start, without_comments
from ledger.loader.waivers import read_waivers
from ledger.model.files import File
from ledger.model.places import Citation, Kind, Prose

_STRING = r"""(?:"(?>(?:[^"\\\n]|\\.)*)"|'(?>(?:[^'\\\n]|\\.)*)')"""
_LITERAL = r"""\\?(?P<quote>["'])'?(?P<text>[^"'\\\n]*)\\?'?(?P=quote)"""
_TAG = re.compile(
    rf"""
    \{{\#.*?(?:\#\}}|\Z)
  | \{{%[-+]?\s*raw\s*[-+]?%\}} (?P<raw>.*?) (?:\{{%[-+]?\s*endraw\s*[-+]?%\}}|\Z)
  | (?P<code> \{{\{{ (?>(?:\\.|{_STRING}|(?!\}}\}}).)*) (?:\}}\}})?
            | \{{%   (?>(?:\\.|{_STRING}|(?!%\}}).)*)   (?:%\}})? )
    """,
    re.VERBOSE | re.DOTALL,
)
_CALL = re.compile(
    rf"{_STRING}|(?<![\w.])(?P<function>rule|card|reference|file|protocol|ledger_table)\s*\("
    rf"(?:\s*(?:\w+\s*=\s*)?{_LITERAL}\s*,?\s*\))?"
)
_INCLUDE = re.compile(r"\{%[-+]?\s*(?:include|import|extends|from)\b\s*")
_PLAIN_PATH = re.compile(rf"{_LITERAL}\s*(?:[-+]?%\}}|(?:with|without|as|import)\b)")
_CITES: dict[str, Kind] = {"rule": "rule", "card": "card", "reference": "file", "file": "file"}
_FRONTMATTER_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_PROSE = (*DOCUMENT_SUFFIXES, ".j2")


def prose_text(source: SourceText, *, template: bool) -> str:
    """The text, with comments and any template code blanked out."""
    text = _uncommented_frontmatter(source)
    return without_comments(blanked(text, _markup(text)) if template else text)


def read_markdown(
    source: SourceText, names: Names, *, examples: Sequence[Extent] = (), end: int | None = None
) -> Prose:
    """A Markdown file's prose. `examples` are quoted from elsewhere, so they cite nothing."""
    text = blanked(prose_text(source, template=False), examples)
    body = (body_start(text), len(text) if end is None else end)
    return Prose(source, text, tuple(names.in_text(source, text)), body)


def read_template(source: SourceText, names: Names) -> Prose:
    text = prose_text(source, template=True)
    tags = [tag for tag in _TAG.finditer(_uncommented_frontmatter(source)) if tag["code"]]
    calls = [call for tag in tags for call in _CALL.finditer(tag.string, *tag.span())]
    citations = [*names.in_text(source, text), *_called(source, calls, names)]
    includes, computed = [], []
    for tag in tags:
        if not (keyword := _INCLUDE.match(tag.string, tag.start())):
            continue
        if path := _PLAIN_PATH.match(tag.string, keyword.end()):
            includes.append(names.cite(path["text"], source.span(*path.span("text")), "file"))
        else:
            fixed = [literal["text"] for literal in re.finditer(_LITERAL, tag[0])]
            computed += [start for start in fixed if "/" in start] or ["blocks/"]
    copies = (call["text"] for call in calls if call["function"] == "file")
    return Prose(
        source,
        text,
        (*citations, *includes),
        (body_start(text), len(text)),
        is_template=True,
        uses_contract=any(call["function"] not in (None, "file") for call in calls),
        includes=tuple(citation.meant or citation.id for citation in includes),
        computed_includes=tuple(computed),
        copies=next(copies, None),
    )


def _called(source: SourceText, calls: list[re.Match[str]], names: Names) -> Iterator[Citation]:
    for call in calls:
        if not call["function"]:
            yield from names.in_text(source, call[0], call.start())
        elif call["text"] is not None and call["function"] in _CITES:
            span = source.span(*call.span("text"))
            name = guide_path(call["text"]) if call["function"] == "reference" else call["text"]
            yield names.cite(name, span, _CITES[call["function"]])


def _markup(text: str) -> Iterator[Extent]:
    for tag in _TAG.finditer(text):
        if tag["raw"] is None:
            yield tag.span()
        else:
            yield from ((tag.start(), tag.start("raw")), (tag.end("raw"), tag.end()))


def _uncommented_frontmatter(source: SourceText) -> str:
    text = with_line_feeds(source.text)
    comments = _FRONTMATTER_COMMENT.finditer(text, 0, body_start(text))
    # In a block scalar such a line is text, and any call in it will run.
    return blanked(text, (comment.span() for comment in comments if "{" not in comment[0]))


class ProseFiles:
    """The prose of a source. Each file is read once, however many roles include it."""

    def __init__(self, files: Mapping[str, File], names: Names, loading: Loading) -> None:
        self._files = files
        self._names = names
        self._loading = loading
        self._blocks = [path for path in files if path.startswith("blocks/") and _is_prose(path)]
        self._read: dict[str, Prose | None] = {}

    def gather(self, paths: Iterable[str]) -> tuple[Prose, ...]:
        """The prose of some files, and of all that any branch of them includes."""
        pending = [(path, path.endswith(".j2")) for path in paths]
        found: dict[str, Prose | None] = {}
        for path, template in pending:
            if path not in found and (prose := found.setdefault(path, self._open(path, template))):
                pending += self._reached_from(prose)
        return tuple(filter(None, found.values()))

    def everything(self, own: Collection[str]) -> list[Prose]:
        """All prose, less included blocks that no role uses: those may cite another family."""
        for path in self._files:
            is_block = path.startswith("blocks/") and path in own
            if _is_prose(path) and (is_block or path.startswith("references/")):
                self._open(path, template=is_block)
        return list(filter(None, self._read.values()))

    def _reached_from(self, prose: Prose) -> Iterator[tuple[str, bool]]:
        yield from ((path, True) for path in prose.includes)
        for start in prose.computed_includes:
            yield from ((path, True) for path in self._blocks if path.startswith(start))
        if prose.copies:
            yield prose.copies, False

    def _open(self, path: str, template: bool) -> Prose | None:
        if path not in self._read and path in self._files and (template or _is_prose(path)):
            self._read[path] = None
            # What a role only copies may hold any bytes. The checks of skills judge those.
            strict = template or (path.startswith("references/") and path.endswith(".md"))
            if text := (self._loading if strict else Loading()).decode(self._files[path]):
                self._read[path] = (read_template if template else read_markdown)(text, self._names)
                self._loading.waivers += read_waivers(text, template=template)
        return self._read.get(path)


def _is_prose(path: str) -> bool:
    return path.lower().endswith(_PROSE)
