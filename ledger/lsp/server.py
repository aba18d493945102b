"""The Language Server Protocol: which message leads to which work."""

import asyncio
import logging
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ledger import __version__
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import SKIPPED
from ledger.lsp.convert import FIX_ALL, Converter
from ledger.lsp.session import Session, project_folder

#: Keystrokes that queued up during one answer get one answer between them.
_PAUSE_SECONDS = 0.005
#: A checkout changes many files, and each reading of a project is a full run.
_DISK_PAUSE_SECONDS = 0.3


class Server(LanguageServer):
    """The language server: a session for each project, and the findings of each open document."""

    def __init__(self) -> None:
        super().__init__("ledger", __version__, types.TextDocumentSyncKind.Full)
        self._sessions: dict[Path, Session] = {}
        self._findings: dict[str, list[Finding]] = {}
        self._due: dict[str, asyncio.TimerHandle] = {}
        self._told: set[str] = set()
        #: The open documents, as the editor spells them. pygls keeps them without their escapes.
        self.opened: set[str] = set()

    def publish_soon(self, uris: Iterable[str], seconds: float = _PAUSE_SECONDS) -> None:
        for uri in uris:
            self._findings.pop(uri, None)
            if waiting := self._due.get(uri):
                waiting.cancel()
            self._due[uri] = asyncio.get_running_loop().call_later(seconds, self._publish, uri)

    def reload(self, seconds: float = _PAUSE_SECONDS) -> None:
        """Read the disk again, and answer for every open document."""
        self.close_sessions()
        self.publish_soon(self.opened, seconds)

    def close_sessions(self) -> None:
        while self._sessions:
            self._sessions.popitem()[1].close()

    def converter(self, uri: str) -> Converter | None:
        """None unless the document is open and has a path."""
        if uri not in self.opened or not (path := to_fs_path(uri)):
            return None
        text = SourceText(Path(path).as_posix(), self.workspace.get_text_document(uri).source)
        return Converter(uri, text, self.workspace.position_codec)

    def session(self, text: SourceText) -> Session:
        uris = [
            *(folder.uri for folder in self.workspace.folders.values()),
            self.workspace.root_uri,
        ]
        opened = [Path(path) for uri in uris if uri and (path := to_fs_path(uri))]
        folder = project_folder(Path(text.path), opened)
        return self._sessions.get(folder) or self._sessions.setdefault(folder, Session(folder))

    def findings(self, document: Converter) -> list[Finding]:
        """Those of the document as it now is, less evidence."""
        if document.uri not in self._findings:
            try:
                verdict = self.session(document.text).check(document.text)
            except LedgerError as error:
                verdict = Verdict.of(refusals=["; ".join(filter(None, error.args))])
            except Exception as error:
                # The editor would otherwise go on showing what was true of an earlier text.
                logging.exception("cannot check %s", document.text.path)
                verdict = Verdict.of(refusals=[f"internal error: {error!r}; see the server's log"])
            for refusal in set(verdict.refusals) - self._told:
                self._told.add(refusal)
                message = types.ShowMessageParams(types.MessageType.Error, f"ledger: {refusal}")
                self.window_show_message(message)
            self._findings[document.uri] = [f for f in verdict.findings if f.level != "evidence"]
        return self._findings[document.uri]

    def _publish(self, uri: str) -> None:
        del self._due[uri]
        found, version = [], None
        if document := self.converter(uri):
            found = [document.diagnostic(finding) for finding in self.findings(document)]
            version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))


server = Server()


@server.feature(types.INITIALIZED)
def _watch_files(ls: Server, _: types.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        ls.client_register_capability(
            types.RegistrationParams([types.Registration("files", method, options)])
        )


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    ls.opened.add(params.text_document.uri)
    ls.publish_soon([params.text_document.uri])


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    ls.publish_soon([params.text_document.uri])


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(ls: Server, _: types.DidSaveTextDocumentParams) -> None:
    ls.reload()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.opened.discard(params.text_document.uri)
    ls.publish_soon([params.text_document.uri])
    # What was typed and not saved must not linger.
    ls.reload(_DISK_PAUSE_SECONDS)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(ls: Server, params: types.DidChangeWatchedFilesParams) -> None:
    uris = {change.uri for change in params.changes} - ls.opened
    if any(SKIPPED.isdisjoint(uri.split("/")) for uri in uris):
        ls.reload(_DISK_PAUSE_SECONDS)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL]),
)
def _actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if not (document := ls.converter(params.text_document.uri)):
        return []
    wanted = tuple(params.context.only or [""])
    actions = document.actions(ls.findings(document), params.range)
    return [action for action in actions if action.kind and action.kind.startswith(wanted)]


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    if document := ls.converter(params.text_document.uri):
        with suppress(LedgerError):
            at = document.place(params.position)
            if span := ls.session(document.text).definition(document.text, *at):
                return document.location(span)
    return None


def serve() -> None:
    """Answer on standard output what is asked on standard input, until the editor is done."""
    try:
        # pygls closes the stream that it is given, and the command still flushes its own.
        server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    finally:
        server.close_sessions()
