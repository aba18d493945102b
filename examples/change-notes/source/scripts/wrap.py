"""Refuse a commit body with a long line that could be wrapped. Usage: wrap.py MESSAGE"""

import re
import sys
from pathlib import Path

WIDTH = 72
# Wrapping would damage pasted output, a trailer, or a line that is one long word or address.
VERBATIM = re.compile(r" {4}|\t|\w+(-\w+)+: |\s*([-*] |\[\d+\]:? |\w+: )?\S+$")


def faults(message: str) -> list[str]:
    found = []
    fenced = False
    for number, line in enumerate(message.split("\n")[1:], start=2):
        if line.startswith("```"):
            fenced = not fenced
        elif len(line) > WIDTH and not fenced and not VERBATIM.match(line):
            found.append(f"{number}: This line has {len(line)} characters.")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]).read_text("utf-8-sig"))) or 0)
