"""Rendering a family's templates, and saying where in the source one failed."""

import posixpath
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import cache, partial
from traceback import extract_tb

from jinja2 import Template, TemplateError, TemplateNotFound, TemplateSyntaxError, UndefinedError

from ledger.compiler.names import Variant
from ledger.compiler.protocol import LedgerTable, protocol, with_gate
from ledger.compiler.sandbox import Runaway, Sandbox, calling_line
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.contract import GATE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import LINE_BREAK, SourceText, Span
from ledger.model.family import Family
from ledger.model.files import File
from ledger.model.places import Citation, Kind
from ledger.model.source_map import Piece

_WHOLE_FILE = re.compile(r"""\s*\{\{\s*file\((["'])(.+)\1\)\s*\}\}\s*""")
_IDENTITY_KEYS = ("name", "version", "description", "author")
_BUILD_KEYS = ("home", "layout", "target", "package_name", "out", "values")
_UNDEFINED_NAME = re.compile(r"'([^']+)'(?: is undefined)?$")


class Unrenderable(Exception):
    """A file cannot be made, for the reason in its finding. A `runaway` ends the whole build."""

    def __init__(self, finding: Finding, *, runaway: bool = False) -> None:
        self.finding = finding
        self.runaway = runaway


class _NoEngine(TemplateError):
    """A template calls the function of this name, whose text would name a `gate.py`."""


class Templates:
    """The templates of a family. Each is compiled once, and rendered for each package."""

    def __init__(self, family: Family, borrowed: tuple[Variant, str] | None = None) -> None:
        """`borrowed` is for text outside any skill: whose gate it runs, and by what path."""
        self._borrowed = borrowed
        self._family = family
        self._table = LedgerTable(family.contract)
        self._sources: dict[str, SourceText] = {}
        self._sandbox = Sandbox(self._load, self._sources)
        self._prepare: Callable[[str, str], Template] = cache(self._sandbox.prepare)
        self._files = dict(family.files)
        for role in family.roles:
            self._files.update({f"roles/{role.id}/{name}": f for name, f in role.files.items()})
        self._roles = {role.id: asdict(role.spec) for role in family.roles}
        self._origin = Span("")
        self._citations: dict[Citation, None] = {}

    def source(self, file: File) -> SourceText:
        if file.path not in self._sources:
            try:
                self._sources[file.path] = SourceText.decode(file.path, file.data)
            except UnicodeDecodeError:
                problem = Finding(Span(file.path), "this is not UTF-8 text", id="unreadable")
                raise Unrenderable(problem) from None
        return self._sources[file.path]

    def whole_file(self, source: SourceText) -> tuple[str, File] | None:
        """The file that a template stands for, if all that it says is `{{ file("PATH") }}`."""
        if not (match := _WHOLE_FILE.fullmatch(source.text)):
            return None
        try:
            return match[2], self._find(match[2])
        except TemplateError as error:
            raise Unrenderable(_finding(error, source.span(*match.span(2)), {})) from None

    def render(
        self, source: SourceText, start: int, variant: Variant
    ) -> tuple[list[Piece], tuple[str, ...]]:
        """The text from an offset on, and the blocks that it included."""
        # A comment in place of the lines above keeps Jinja's line numbers true.
        above = len(LINE_BREAK.findall(source.text, 0, start))
        padding = "{#" + "\n" * (above - 1) + "#}\n" if above else ""
        pieces = self._run(padding + source.text[start:], source, variant)
        return pieces, tuple(self._sandbox.included)

    def render_value(self, value: str, at: Span, variant: Variant) -> str:
        """One string of the frontmatter."""
        return "".join(piece.text for piece in self._run(value, at, variant))

    def take_citations(self) -> tuple[Citation, ...]:
        """The citations since the last call. Only rendering can see an id that is computed."""
        citations, self._citations = tuple(self._citations), {}
        return citations

    def faults_in_unrendered(self) -> Iterator[Finding]:
        """Syntax errors in the blocks that no package includes today."""
        for prose in self._family.prose:
            source = prose.source
            if prose.is_template and source.path not in self._sources:
                try:
                    self._sandbox.prepare(source.text, source.path)
                except (TemplateSyntaxError, RecursionError) as error:
                    yield _finding(error, source.line_span(getattr(error, "lineno", 1)), {})

    def _cite(self, id: object, kind: Kind) -> str:
        path, line = calling_line()
        at = self._sources[path].line_span(line) if path in self._sources else self._origin
        self._citations[Citation(str(id), at, kind)] = None
        return str(id)

    def _run(self, text: str, origin: SourceText | Span, variant: Variant) -> list[Piece]:
        names = self._names(variant)
        path = origin.path if isinstance(origin, SourceText) else "<frontmatter>"
        self._origin = origin.line_span() if isinstance(origin, SourceText) else origin
        try:
            return self._sandbox.run(self._prepare(text, path), names)
        except Unrenderable:
            raise
        except Exception as error:  # An expression in a template can raise anything.
            finding = _finding(error, self._place_of(error) or self._origin, names)
            raise Unrenderable(finding, runaway=isinstance(error, Runaway)) from None

    def _names(self, variant: Variant) -> dict[str, object]:
        family, role, tier = self._family, variant.role.spec, variant.tier.spec
        owner = self._borrowed[0].role.spec if self._borrowed else role

        def placed(text: str) -> str:
            return with_gate(text, self._borrowed[1]) if self._borrowed else text

        gated = {
            "reference": lambda path: placed(_show_guide(self._cite(path, "file"))),
            "protocol": lambda: placed(protocol(family.contract, owner, tier)),
            "ledger_table": lambda: placed(self._table.render(owner.name, passes=tier.passes)),
        }
        return {
            "family": {
                "format": 1,
                **{key: getattr(family, key) for key in (*_IDENTITY_KEYS, *_BUILD_KEYS)},
                "roles": self._roles,
                "budgets": {"skill_characters": family.skill_characters},
                "contract_words": [word.id for word in family.contract_words],
            },
            "role": asdict(role),
            "tier": asdict(tier),
            "package": {"name": variant.name, "role": role.name, "tier": tier.name},
            "values": family.values,
            "rule": lambda id: f"`{self._cite(id, 'rule')}`",
            "card": lambda id: self._cite(id, "card"),
            "file": _not_alone,
            **(gated if family.home else {name: partial(_no_engine, name) for name in gated}),
        }

    def _find(self, name: str) -> File:
        path = posixpath.normpath(name)
        if path.startswith(("/", "../")):
            raise TemplateError(f"`{name}` is outside the source, where templates cannot read")
        if path not in self._files:
            raise TemplateNotFound(name)
        return self._files[path]

    def _load(self, name: str) -> tuple[str, str, None]:
        source = self.source(self._find(name))
        return source.text, source.path, None

    def _place_of(self, error: Exception) -> Span | None:
        """The line of the innermost template that failed. Jinja gives no column."""
        lines = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
        if isinstance(error, TemplateSyntaxError):
            lines.append((error.filename or "", error.lineno))
        ours = [(path, line) for path, line in lines if path in self._sources]
        if isinstance(error, RecursionError):
            # The stack ran out at some point of the loop. Always name the same one.
            ours = [max(ours, key=lambda place: (ours.count(place) > 1, place))] if ours else []
        return self._sources[ours[-1][0]].line_span(ours[-1][1] or 1) if ours else None


def _finding(error: Exception, at: Span, names: Mapping[str, object]) -> Finding:
    match error:
        case TemplateNotFound():
            return Finding(at, f"the source has no file `{error.name}`", id="unknown-file")
        case UndefinedError() if missing := _UNDEFINED_NAME.search(str(error)):
            keys = (key for value in names.values() if isinstance(value, Mapping) for key in value)
            meant = nearest(missing[1], {*names, *map(str, keys)} - {missing[1]})
            help = did_you_mean(meant, "set it under `values` in family.yaml")
            if not (token := _token(at, missing[1])):
                meant = None
            message = f"`{missing[1]}` is not defined here"
            return Finding(token or at, message, help, meant, id="template")
        case _NoEngine():
            message = f"`{error}()` prints a `gate.py` command, and this family ships no gate"
            help = "add a rules.yaml or a voice.md, or remove the call"
            return Finding(_token(at, str(error)) or at, message, help, id="template")
        case TypeError() if complaint := str(error).partition("<lambda>() ")[2]:
            return Finding(at, f"this call has the wrong arguments: {complaint}", id="template")
        case RecursionError():
            message = "this is part of a loop: a template includes or calls itself without end"
            return Finding(at, message, "move the shared text to a block of its own", id="template")
        case Runaway():
            return Finding(at, f"this template is stopped: {error}", id="template")
        case TemplateSyntaxError():
            help = "to show braces as they are, put them in {% raw %} ... {% endraw %}"
            return Finding(at, f"this does not parse: {error.message}", help, id="template")
    return Finding(at, f"this does not render: {str(error) or type(error).__name__}", id="template")


def _token(line: Span, name: str) -> Span | None:
    """Where a name is used in the template code of a line, since Jinja keeps no columns."""
    use = re.search(rf"\{{[{{%](?:(?![%}}]\}}).)*?\b({re.escape(name)})\b", line.text)
    if not use or line.line != line.end_line:
        return None
    start, end = use.span(1)
    before, after = line.before + line.text[:start], line.text[end:] + line.after
    start, end = line.column + start, line.column + end
    return replace(line, column=start, end_column=end, text=name, before=before, after=after)


def _show_guide(path: str) -> str:
    return f"`python3 {GATE} show {shlex.quote(path)}`"


def _no_engine(name: str, *_: object, **__: object) -> str:
    raise _NoEngine(name)


def _not_alone(path: str) -> str:
    raise TemplateError(f'file() must be all that a template holds; use {{% include "{path}" %}}')
