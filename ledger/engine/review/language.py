"""Telling an English text from a Chinese one."""

import re
from typing import Literal

Language = Literal["en", "zh"]

_CODE = re.compile(r"^[ \t]*```(?s:.*?)(?:```|\Z)|`[^`\n]*`|\]\([^()\s]*\)", re.MULTILINE)
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u30fa]")
_WORD = re.compile("[A-Za-z]+")


def language_of(text: str) -> Language:
    """Chinese if its characters outnumber the Latin words outside code. Else English."""
    prose = _CODE.sub("", text)
    han = len(_HAN.findall(prose))
    is_japanese = len(_KANA.findall(prose)) * 4 > han
    return "zh" if han > len(_WORD.findall(prose)) and not is_japanese else "en"


def languages_in(text: str) -> set[Language]:
    """The text's language, and Chinese too if any of it is."""
    return {language_of(text), "zh"} if _HAN.search(text) else {"en"}
