"""The least of an editor that can talk to `ledger lsp`."""

import json
import subprocess
import sys
from itertools import count
from pathlib import Path
from typing import Any


class Editor:
    def __init__(self, folder: Path) -> None:
        command = [sys.executable, "-m", "ledger", "lsp"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.folder = folder.absolute()
        #: What the server asked to have shown to the user.
        self.shown: list[str] = []
        self._numbers = count(1)
        self.request("initialize", processId=None, rootUri=self.folder.as_uri(), capabilities={})
        self.notify("initialized")

    def document(self, name: str) -> dict[str, str]:
        return {"uri": (self.folder / name).as_uri()}

    def open(self, name: str) -> list[dict[str, Any]]:
        """Open a file, and return its diagnostics."""
        text = (self.folder / name).read_bytes().decode("utf-8-sig")
        item = {**self.document(name), "languageId": "markdown", "version": 0, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)
        return self.diagnostics(name, 0)

    def type(self, name: str, text: str) -> list[dict[str, Any]]:
        """Replace the text of an open file without saving it, and return its diagnostics."""
        item = {**self.document(name), "version": next(self._numbers)}
        self.notify("textDocument/didChange", textDocument=item, contentChanges=[{"text": text}])
        return self.diagnostics(name, item["version"])

    def diagnostics(self, name: str, version: object = None) -> list[dict[str, Any]]:
        while True:
            said = self._receive().get("params", {})
            if said.get("uri") == self.document(name)["uri"] and version in (
                None,
                said.get("version"),
            ):
                return said["diagnostics"]

    def request(self, method: str, **params: Any) -> Any:
        number = next(self._numbers)
        self._send(id=number, method=method, params=params or None)
        while (message := self._receive()).get("id") != number:
            pass
        return message["result"]

    def notify(self, method: str, **params: Any) -> None:
        self._send(method=method, params=params)

    def quit(self) -> int:
        self.request("shutdown")
        self._send(method="exit")
        self.process.communicate(timeout=30)
        return self.process.returncode

    def _send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self) -> dict[str, Any]:
        headers = dict(line.split(b": ", 1) for line in iter(self.process.stdout.readline, b"\r\n"))
        message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
        if message.get("method") == "window/showMessage":
            self.shown.append(message["params"]["message"])
        return message
