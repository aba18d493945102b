"""`{name}` in an author's message, or in the pattern of a package's name."""

import re
from collections.abc import Mapping

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def filled(template: str, values: Mapping[str, str]) -> str:
    """The template with these values. Any other braces are the author's text."""
    return PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), template)
