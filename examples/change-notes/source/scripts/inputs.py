"""The message and the diff, from a command line of MESSAGE CONTEXT..."""

import re
import sys
from pathlib import Path

DIFF = re.compile(r"(?m)^(diff --git |@@ -\d)")


def message_and_diff() -> tuple[str, str]:
    """A request or a ticket among the context is no evidence of what changed."""
    message, *context = (Path(name).read_text("utf-8-sig", "replace") for name in sys.argv[1:])
    return message, "\n".join(filter(DIFF.search, context))
