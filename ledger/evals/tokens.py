"""A count of tokens that needs no tokenizer, for text that no model has metered."""

import math
import re

_DENSE = re.compile("[\u2e80-\ud7af\uf900-\ufaff\uff00-\uffef]")


def estimate_tokens(text: str) -> int:
    """One for each Chinese, Japanese or Korean character, and one for every four others."""
    dense = len(_DENSE.findall(text))
    return dense + math.ceil((len(text) - dense) / 4)
