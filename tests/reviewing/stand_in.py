"""A model that answers at once, by what its prompt holds."""

import json
import re
from pathlib import Path

from ledger.runners import Reply

TART = "This tart will change your life."
PAGE = f"# Menu\n\nLeek soup.\n\n{TART}\n"


def finding(card, quote, verdict="confirmed", reason="It rates the dish.", fix="Name the fruit."):
    return {"card": card, "quote": quote, "verdict": verdict, "reason": reason, "fix": fix}


def fenced_under(heading, prompt):
    found = re.search(
        rf"^## {heading}\n.*?^(`{{4,}})text\n(.*?)\n\1$", prompt, re.DOTALL | re.MULTILINE
    )
    return found[2] if found else ""


class StandIn:
    """As a reviewer it reports each of `faults` that it is shown. As a writer it gives `draft`."""

    def __init__(self):
        self.prompts = []
        self.faults = [finding("VC-01", "will change your life")]
        self.draft = PAGE
        self.edits = [{"old": "will change your life", "new": "has plums", "mends": "F-1"}]
        #: Gives a text or a `Reply` in place of the usual answer, or None.
        self.instead = lambda _prompt: None

    def __call__(self, call):
        self.prompts.append(call.prompt)
        answer = self.instead(call.prompt) or self.answer(call.prompt)
        return answer if isinstance(answer, Reply) else Reply(answer, tokens=10, cost=0.25)

    def answer(self, prompt):
        if not prompt.startswith("# Review brief"):
            return json.dumps({"edits": self.edits}) if "## Faults in it" in prompt else self.draft
        text = fenced_under("Text under review", prompt)
        asked = (fault for fault in self.faults if f"### {fault['card']} " in prompt)
        return json.dumps({"findings": [fault for fault in asked if fault["quote"] in text]})

    def taken(self):
        """The prompts since this was last called."""
        prompts, self.prompts = self.prompts, []
        return prompts


def brief(result):
    return [f"{f['path']}:{f['line']} {f['level']} {f['id']}" for f in result.json["findings"]]


def edit(path, old, new):
    text = Path(path).read_bytes().decode()
    assert text.count(old) == 1
    Path(path).write_bytes(text.replace(old, new).encode())
