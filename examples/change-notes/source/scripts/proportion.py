"""Refuse a body on a change of one line. Usage: proportion.py MESSAGE CONTEXT..."""

import re
import sys

from inputs import message_and_diff

TRAILER = re.compile(r"\w+(-\w+)+: |(Fixes|Closes|Refs):? \S+$")


def is_one_line(diff: str) -> bool:
    """Whether a git diff adds, removes or replaces one line of one file."""
    if len(re.findall(r"(?m)^diff ", diff)) > 1:
        return False
    hunks = re.split(r"(?m)^@@.*\n", diff)[1:]
    return len(hunks) == 1 and re.findall(r"(?m)^[-+]", hunks[0]) in (["-"], ["+"], ["-", "+"])


def faults(message: str, diff: str) -> list[str]:
    body = [line for line in message.split("\n")[1:] if line.strip() and not TRAILER.match(line)]
    return ["Keep the subject, and drop the body."] if body and is_one_line(diff) else []


if __name__ == "__main__":
    sys.exit("\n".join(faults(*message_and_diff())) or 0)
