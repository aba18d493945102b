"""`gate.py show`: a shell's way to every row, rule, card and guide in its home."""

import argparse
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from ...base.contract import CONTRACT_FOLDER, Installation
from ...base.errors import UsageError
from ...base.files import read_text
from ...base.terminal import printable
from ...output.describe import TABLE_HEAD, describe_card, describe_judgment, table_row
from ...review import samples
from ...rules.kinds import kind_of

_WHAT = "an id, `owners`, `voice`, `samples` or a guide's path"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", nargs="*", metavar="WHAT", help=_WHAT)
    parser.add_argument("--near", metavar="FILE", type=Path, help="the page to choose samples for")


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    topics = _topics(installation, arguments.near)
    if arguments.what:
        texts = [topics[_resolve(name, list(topics))][1]() for name in arguments.what]
        text = "\n\n".join(part.strip() for part in texts)
    else:
        width = max(map(len, topics), default=0)
        text = "\n".join(f"{name:{width}}  {title}" for name, (title, _) in topics.items())
    print(printable(text.replace("\r\n", "\n"), keep_lines=True))
    return 0


def _topics(
    installation: Installation, near: Path | None
) -> dict[str, tuple[str, Callable[[], str]]]:
    """Each topic's one-line title, and a function that gives its text."""
    contract, folder = installation.contract, installation.home / CONTRACT_FOLDER
    topics: dict[str, tuple[str, Callable[[], str]]] = {}
    if contract.judgments:
        topics["owners"] = ("Who decides what", partial(_owners, installation))
    if contract.samples:
        topics["samples"] = ("Passages in the wanted voice", partial(_samples, installation, near))
    if contract.voice.strip():
        topics["voice"] = ("The voice guide", lambda: contract.voice)
    for path in sorted(path for path in folder.glob("references/**/*") if path.is_file()):
        name = path.relative_to(folder).as_posix()
        topics[name] = ("A guide", partial(lambda guide: read_text(guide).text, path))
    for row in contract.judgments:
        topics[row.id] = (row.judgment, partial(describe_judgment, row))
    for card in contract.cards:
        topics[card.id] = (card.title, partial(describe_card, card))
    for rule in contract.rules:
        topics[rule.id] = (rule.message, kind_of(rule).describe)
    return topics


def _owners(installation: Installation) -> str:
    contract, role = installation.contract, installation.role
    is_off = contract.cards and not installation.tier.passes
    head = TABLE_HEAD.format(cards=" Cards are off at this tier." if is_off else "")
    rows = (table_row(row) for row in contract.judgments if row.applies_to(role.name))
    return "\n".join([head, *rows])


def _samples(installation: Installation, near: Path | None) -> str:
    page = read_text(near).text if near else ""
    return f"{samples.NOTE}\n\n{samples.nearest(installation.contract.samples, page)}"


def _resolve(name: str, known: list[str]) -> str:
    by_folded = {topic.casefold(): topic for topic in known}
    folded = name.removeprefix("./").casefold()
    for spelling in (folded, f"references/{folded}"):
        if spelling in by_folded:
            return by_folded[spelling]
    close = get_close_matches(folded, by_folded, n=1)
    help = f"did you mean `{by_folded[close[0]]}`?" if close else "`show` alone lists the topics"
    raise UsageError(f"this skill has no rule, card, judgment or guide called `{name}`", help)
