"""Findings and places in the protocol's terms, which count from 0 and in the client's units."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.rules.fix import apply_fixes, is_fixable
from ledger.report.ci import message_with_help

FIX_ALL = "source.fixAll.ledger"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "ask": types.DiagnosticSeverity.Information,
}
_MOST_RELATED = 20


@dataclass(frozen=True)
class Converter:
    """One open document, with the way from our findings and places to the protocol's."""

    uri: str
    text: SourceText
    codec: PositionCodec

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        related = [
            types.DiagnosticRelatedInformation(self.location(other.span), other.label)
            for other in finding.related[:_MOST_RELATED]
        ]
        return types.Diagnostic(
            self.range(finding.span),
            message_with_help(finding),
            _SEVERITIES[finding.level],
            code=finding.id,
            source="ledger",
            related_information=related or None,
        )

    def actions(self, findings: Sequence[Finding], at: types.Range) -> Iterator[types.CodeAction]:
        """A fix for each finding on some lines that has one, and one for all that are safe."""
        fixable = [f for f in findings if f.replacement not in (None, f.span.text)]
        for finding in fixable:
            span, new = finding.span, finding.replacement or ""
            if span.line - 1 <= at.end.line and at.start.line <= span.end_line - 1:
                yield types.CodeAction(
                    f"{finding.id}: " + (f"write {new[:60]!r}" if new else "delete it"),
                    types.CodeActionKind.QuickFix,
                    [self.diagnostic(finding)],
                    is_preferred=finding.safe,
                    edit=self._edit([finding]),
                )
        if apart := apply_fixes(self.text, filter(is_fixable, fixable))[1]:
            yield types.CodeAction("Apply ledger's safe fixes", FIX_ALL, edit=self._edit(apart))

    def location(self, span: Span) -> types.Location:
        if span.path == self.text.path:
            return types.Location(self.uri, self.range(span))
        # The other file is not at hand, but a span holds the start of its own line.
        start = self._position(span.line, span.before.rjust(span.column - 1))
        return types.Location(Path(span.path).absolute().as_uri(), types.Range(start, start))

    def range(self, span: Span) -> types.Range:
        ends = (span.line, span.column), (span.end_line, span.end_column)
        return types.Range(*(self._position(n, self._line(n)[: column - 1]) for n, column in ends))

    def place(self, position: types.Position) -> tuple[int, int]:
        """The line and column of a position."""
        line = position.line + 1
        alone = types.Position(0, position.character)
        return line, self.codec.position_from_client_units([self._line(line)], alone).character + 1

    def _edit(self, findings: Sequence[Finding]) -> types.WorkspaceEdit:
        edits = [types.TextEdit(self.range(f.span), f.replacement or "") for f in findings]
        return types.WorkspaceEdit({self.uri: edits})

    def _position(self, line: int, before: str) -> types.Position:
        return types.Position(line - 1, self.codec.client_num_units(before))

    def _line(self, number: int) -> str:
        return self.text.line_span(number).text
