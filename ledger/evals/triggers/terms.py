"""The terms of a query or a description: stems for spaced scripts, pairs for Chinese."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import snowballstemmer

from ledger.engine.rules.matching.words import SPACED, UNSPACED

_GRAMMAR = """
    a about above across after again against all almost along already also although always am among
    an and another any anybody anyone anything are around as at away back be because been before
    behind being below between beyond both but by can cannot could did do does doing done down
    during each eg either else enough etc even ever every everything few for from further had has
    have having he her here hers him his however i ie if in instead into is it its itself just least
    less like many may maybe me might mine more most much must my myself neither never no nor not
    now of off often on once one only onto or other others our ours out over own per perhaps quite
    rather really same shall she should since so some somebody someone something still such than
    that the their theirs them then there these they thing things this those though through
    throughout thus to too toward towards under unless until up upon us very via was we well were
    while will with within without would yes yet you your yours yourself
"""
_QUESTIONS = "how what whatever when whenever where wherever whether which who whom whose why"
# What every request and every description says, whatever its subject.
_FORMULAS = """
    able ask asked asking asks get gets getting give going got hello help helps hey hi kindly know
    let lets need needed needs ok okay please provide provides tell thank thanks try trying use used
    user users uses using want wanted wants way wish wondering
"""
_STOP_WORDS = frozenset(f"{_GRAMMAR} {_QUESTIONS} {_FORMULAS}".split())

# Only characters that seldom form part of a content word; the rest go as whole words.
_CHINESE_STOP_WORDS = re.compile(
    "为什么|為什麼|怎么样|怎麼樣|是不是|有没有|有沒有|能不能|可不可以|什么|什麼|怎么|怎麼|怎样|怎樣|如何"
    "|为何|為何|哪里|哪裡|哪些|哪个|哪個|多少|是否|能否|可以|请问|請問|帮我|幫我|帮忙|幫忙|给我|給我"
    "|我们|我們|你们|你們|他们|他們|我想|我要|想要|需要|应该|應該|一下|一个|一個|一些|这个|這個|那个|那個"
    "|这些|這些|那些|或者|以及|但是|如果|因为|因為|所以|使用|用于|用於|用户|用戶|时候|時候"
    "|[的了吗嗎呢吧啊呀我你您他她它这這那哪谁誰是在把和与與或也都就很]"
)
_TOKEN = re.compile(rf"({UNSPACED}+)|((?:(?!_){SPACED})+[+#]*)")
_CLITIC = re.compile(r"\b(?:can|won|shan)['’]t\b|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b", re.IGNORECASE)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")
_LONGEST_WORD = 64


def terms(text: str) -> Iterator[str]:
    plain = _CLITIC.sub("", unicodedata.normalize("NFKC", text))
    for unspaced, word in _TOKEN.findall(_CHINESE_STOP_WORDS.sub(" ", plain)):
        if unspaced:
            yield from (unspaced[at : at + 2] for at in range(max(1, len(unspaced) - 1)))
        else:
            yield from _stems(word[:_LONGEST_WORD])


@cache
def _stems(word: str) -> tuple[str, ...]:
    """The stems of a word and of its parts, so that `weather` finds `WeatherMap`."""
    word = word[:-1] if _PLURAL_ACRONYM.fullmatch(word) else word
    forms = dict.fromkeys(form.casefold() for form in (word, *_HUMP.split(word)))
    kept = [form for form in forms if len(form) > 1 and form not in _STOP_WORDS]
    return tuple(snowballstemmer.stemmer("english").stemWords(kept))
