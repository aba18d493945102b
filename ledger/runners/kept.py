"""Answers in a run folder, each under the hash of its model and call.

A changed prompt or another model has another name, so no answer is ever stale.
"""

import json
from dataclasses import replace
from pathlib import Path

from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import read_bytes, read_text, sha256, write_atomic
from ledger.engine.base.wire import json_bytes
from ledger.runners.calls import Awaited, Call, Reply
from ledger.runners.keys import hiding_places, with_keys, without_known_keys
from ledger.runners.models import Model
from ledger.runners.programs import MAX_OUTPUT_BYTES
from ledger.runners.usage import amount

FORMAT = 1


class KeptReply:
    """What a runner answered."""

    def __init__(self, run: Path, model: Model, call: Call) -> None:
        self.path = run / "replies" / f"{_name(model, call)}.json"

    def read(self) -> Reply | None:
        try:
            data = json.loads(read_bytes(self.path))
            if data["format"] != FORMAT:
                return None
            tokens, cost, seconds = (amount(data[key]) for key in ("tokens", "cost", "seconds"))
            reply = Reply(data["text"], None, tokens, cost, seconds)
            # Without its keys it would be graded as another text, so it is then asked again.
            unhidden = with_keys(reply.text, data["hidden"]) if "hidden" in data else None
            transcript = with_keys(data.get("transcript", ""), data.get("transcript_hidden", ()))
            return replace(reply, transcript=transcript or None, unhidden=unhidden)
        except (LedgerError, ValueError, LookupError, TypeError):
            return None

    def write(self, reply: Reply) -> None:
        data = {name: getattr(reply, name) for name in ("text", "tokens", "cost", "seconds")}
        if reply.transcript:
            data["transcript"] = without_known_keys(reply.transcript)
            data["transcript_hidden"] = hiding_places(reply.transcript)
        data |= {"hidden": hiding_places(reply.unhidden)} if reply.unhidden else {}
        write_atomic(self.path, json_bytes({"format": FORMAT, **data}))

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


class AnswerFile:
    """What someone wrote for a prompt file. It is theirs, so we only ever read it."""

    def __init__(self, run: Path, model: Model, call: Call) -> None:
        name = _name(model, call)
        answer = f"{name}.json" if call.schema else f"{name}.txt"
        self.files = Awaited(run / "prompts" / f"{name}.md", run / "answers" / answer)

    def read(self) -> Reply | None:
        if not self.files.answer_path.exists():
            return None
        try:
            text = read_text(self.files.answer_path, MAX_OUTPUT_BYTES).text
        except LedgerError as error:
            return Reply(error=error.message)
        return Reply(text) if text.strip() and not self._mark(text).exists() else None

    def ask(self, call: Call) -> Reply:
        lines = [call.prompt.rstrip("\n"), ""]
        if call.folder:
            lines.append(f"Work in this folder: {call.folder.absolute().as_posix()}")
        answer = self.files.answer_path
        lines.append(f"Write your answer, and nothing else, to this file: {answer.as_posix()}\n")
        write_atomic(self.files.path, "\n".join(lines).encode(errors="replace"))
        answer.parent.mkdir(exist_ok=True)
        return Reply(error="the answer is awaited", awaited=self.files)

    def discard(self) -> None:
        if reply := self.read():
            write_atomic(self._mark(reply.text), b"")

    def _mark(self, text: str) -> Path:
        """The marker file whose presence says that an answer with this text was discarded."""
        name = f"{self.files.path.stem}-{sha256(text.encode())[:12]}"
        return self.files.path.parent.with_name("discarded") / name


def _name(model: Model, call: Call) -> str:
    identity = [model.kind, model.name, model.base_url, call.id, call.prompt, call.schema]
    return sha256(json.dumps(identity, sort_keys=True).encode())[:16]
