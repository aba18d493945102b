"""Refuse a name in backticks that the diff never shows. Usage: names.py MESSAGE DIFF"""

import re
import sys
from pathlib import Path

# One identifier, path or flag. A span with a space in it is a command or a quotation.
NAME = re.compile(r"[\w./-]+")


def faults(message: str, diff: str) -> list[str]:
    prose = re.sub(r"(?ms)^```.*?^```", "", message)
    names = dict.fromkeys(span.removesuffix("()") for span in re.findall(r"`([^`]+)`", prose))
    known = set(re.findall(r"\w+", diff))
    # Word by word, since a diff shows `Cart.total` as a class and, further down, a method.
    return [
        f"`{name}` is not in the diff."
        for name in names
        if NAME.fullmatch(name) and not known.issuperset(re.findall(r"\w+", name))
    ]


if __name__ == "__main__":
    texts = (Path(name).read_text("utf-8-sig", "replace") for name in sys.argv[1:])
    sys.exit(" ".join(faults(*texts)) or 0)
