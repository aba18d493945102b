import re
from collections.abc import Iterator

from ledger.checks.analysis.sentences import sentences
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.loader.outline import without_code_spans
from ledger.model.family import Family, Role

_DEFINES = re.compile(
    r"\b(means?|meaning|refers? to|stands? for|denotes?|reserved|distinct\w*|difference|differs?"
    r"|not the same|different from|confuse\w*"
    r"|(plain|ordinary|everyday|usual) (english|word|verb|sense))\b"
    r"|是指|指的是|特指|意思|含义|区别|不同于|不等于",
    re.IGNORECASE,
)
#: Too common to mark a definition, unless the sentence also sets the word apart.
_CONTRASTS = re.compile(r"\b(not|never|only|here|names?|is the)\b|n['’]t\b|不是|指", re.IGNORECASE)


@check("warning")
def contract_word(family: Family) -> Iterator[Finding]:
    """An instruction uses a contract word as plain English, and the role never tells them apart.

    If `review` is in `contract_words`, an agent told to "review the draft" may read it over and
    never start a run. Use another word, put the action in backticks, or say once in the role what
    the word means there.
    """
    for role in family.roles if family.contract_words else ():
        for word in family.contract_words:
            for span in _plain_uses(word.id, role)[:1]:
                yield Finding(
                    span,
                    f"`{word.id}` names an action in the contract, and here it is plain English",
                    help=f"use another word, or say once: `{word.id}` means the command, not ...",
                )


def _plain_uses(word: str, role: Role) -> list[Span]:
    """None at all, if some sentence of the role states the difference."""
    whole = rf"(?<![A-Za-z0-9_/-]){re.escape(word)}(?![A-Za-z0-9_/-]|\.\w)"
    used = re.compile(rf"(?<!gate\.py )(?<!ledger ){whole}", re.IGNORECASE)
    set_apart = re.compile(rf"[`\"“「'‘*](?:[^`\n]{{0,60}} )?{whole}[`\"”」'’*]", re.IGNORECASE)
    uses = []
    for prose in role.prose:
        plain = without_code_spans(prose.text)
        for extent in sentences(prose):
            sentence = prose.text[slice(*extent)]
            if re.search(whole, sentence, re.IGNORECASE) and _DEFINES.search(sentence):
                return []
            if set_apart.search(sentence) and _CONTRASTS.search(sentence):
                return []
            uses += [prose.source.span(*use.span()) for use in used.finditer(plain, *extent)]
    return uses
