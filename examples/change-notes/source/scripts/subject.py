"""Refuse a message whose first line does not work as a subject. Usage: subject.py MESSAGE"""

import re
import sys
from pathlib import Path

WIDTH = 72
PREFIX = re.compile(r"^[\w./-]+(\([^)]*\))?!?: ")
NOT_IMPERATIVE = re.compile(
    r"(add(s|ed|ing)|fix(es|ed|ing)|(remov|renam|updat|mov)(es|ed|ing)|chang(ed|ing))\s",
    re.IGNORECASE,
)


def faults(message: str) -> list[str]:
    subject, *rest = message.split("\n")
    subject = subject.rstrip()
    if not subject:
        return ["The first line is empty."]
    found = []
    if len(subject) > WIDTH:
        found.append(f"The subject has {len(subject)} characters; the limit is {WIDTH}.")
    if subject.endswith("."):
        found.append("Drop the full stop.")
    if verb := NOT_IMPERATIVE.match(PREFIX.sub("", subject)):
        found.append(f"Put '{verb[1]}' in the imperative.")
    if rest and rest[0].strip():
        found.append("Leave a blank line under the subject.")
    return found


if __name__ == "__main__":
    sys.exit(" ".join(faults(Path(sys.argv[1]).read_text("utf-8-sig"))) or 0)
