"""Refuse a name in backticks that the diff never shows. Usage: names.py MESSAGE CONTEXT..."""

import re
import sys

from inputs import message_and_diff

# One identifier, path or flag. A span with a space in it is a command or a quotation.
NAME = re.compile(r"[\w./-]+")


def faults(message: str, diff: str) -> list[str]:
    prose = re.sub(r"(?ms)^```.*?^```", lambda fence: "\n" * fence[0].count("\n"), message)
    known = set(re.findall(r"\w+", diff))
    # Word by word, since a diff shows `Cart.total` as a class and, further down, a method.
    return [
        f"{number}:{span.start(1) + 1}: `{name}` is not in the diff."
        for number, line in enumerate(prose.split("\n"), start=1)
        for span in re.finditer(r"`([^`]+)`", line)
        if NAME.fullmatch(name := span[1].removesuffix("()"))
        and not known.issuperset(re.findall(r"\w+", name))
    ]


if __name__ == "__main__":
    sys.exit("\n".join(faults(*message_and_diff())) or 0)
