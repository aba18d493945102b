"""Files and listings that are more than a host reads."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from ledger.checks.analysis.history import GitHistory
from ledger.checks.analysis.repeats import as_one
from ledger.checks.analysis.variants import is_shelved
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.checks.tree import Location
from ledger.engine.base.findings import Finding, Related
from ledger.loader.outline import body_start

CODEX_BYTES = 32 * 2**10
CLAUDE_BYTES = 4 * 2**20
COPILOT_CHARACTERS = 30_000
SKILL_LINES = 500
#: The spec advises 5,000 tokens. Prose has at least that many in these bytes, in any language.
SKILL_BYTES = 25_000
#: A skill that has stood for a while may be this many times over one limit, if not over the other.
_FAR_OVER = 2.5
DESCRIPTION_CHARACTERS = 1536
LISTING_CHARACTERS = 8000
_CATALOGUE = 3 * LISTING_CHARACTERS


@check("error")
def oversized(index: Index) -> Iterator[Finding]:
    """A file is more than a host reads, or than the spec advises.

    Codex stops at 32 KiB of `AGENTS.md`, counting those in the folders above. Claude Code skips a
    `CLAUDE.md` over 4 MiB, and cuts `description` and `when_to_use` at 1,536 characters together.
    Copilot on GitHub takes an agent of 30,000 characters. These are errors.

    A `SKILL.md` over 500 lines or about 5,000 tokens is a warning: all of it is paid for on each
    use, and Claude Code keeps only the start when it compacts. So are skills that are installed
    together and whose descriptions pass the 8,000 characters that a host lists by default.
    A skill that git shows to have stood for a while must be past both limits, or far past one,
    unless the change under `--since` edits it.
    """
    files = [(file.location, file) for file in index if file.location and not is_shelved(file)]
    yield from _past_codex([(location, file) for location, file in files if file.host == "Codex"])
    listings: dict[str, list[tuple[int, AgentFile]]] = defaultdict(list)
    for location, file in files:
        if file.host == CLAUDE and file.type == "instructions" and _size(file) > CLAUDE_BYTES:
            message = f"{CLAUDE} skips a file of over {CLAUDE_BYTES // 2**20} MiB"
            yield Finding(file.source.line_span(), message, "keep only what every task needs")
        elif file.type == "skill":
            yield from _long_description(file)
            if _is_listed(file, location):
                together = location.scope or posixpath.dirname(location.folder)
                listings[together].append((len(file.skill.name) + _described(file), file))
    skills = [file for _, file in files if file.type == "skill"]
    skills.sort(key=lambda file: -len(file.source.text))
    yield from as_one(list(filter(None, (_long_skill(file, index) for file in skills))))
    yield from filter(None, (_long_agent(file) for _, file in files if file.type == "subagent"))
    yield from filter(None, map(_long_listing, listings.values()))


def _is_listed(file: AgentFile, location: Location) -> bool:
    """Whether it is listed with those beside it. A repository's loose skills install apart."""
    if file.field_text("disable-model-invocation").lower() in ("true", "yes", "on", "1"):
        return False
    return not location.outer_skill and bool(location.scope or not location.is_repository)


def _long_agent(file: AgentFile) -> Finding | None:
    size = len(file.source.text) - body_start(file.source.text)
    if file.host != "Copilot" or size <= COPILOT_CHARACTERS:
        return None
    message = (
        f"this agent has {size:,} characters, and Copilot on GitHub takes {COPILOT_CHARACTERS:,}"
    )
    return Finding(file.source.line_span(), message, "move detail to a skill")


def _size(file: AgentFile) -> int:
    return len(file.source.text.encode())


def _described(file: AgentFile) -> int:
    return len(file.field_text("description")) + len(file.field_text("when_to_use"))


def _past_codex(files: list[tuple[Location, AgentFile]]) -> Iterator[Finding]:
    pages = [(location, file) for location, file in files if file.type == "instructions"]
    # An override stands in the place of its folder's `AGENTS.md`.
    pages.sort(key=lambda page: "override" in page[1].name)
    by_folder = {location.folder: (location, file) for location, file in pages}
    for location, file in by_folder.values():
        folder, above = location.folder, 0
        while folder not in (location.project, posixpath.dirname(folder)):
            folder = posixpath.dirname(folder)
            above += _size(by_folder[folder][1]) if folder in by_folder else 0
        if above <= CODEX_BYTES < (total := above + _size(file)):
            read = file.source.text.encode()[: CODEX_BYTES - above].decode(errors="ignore")
            subject = "with those in the folders above, this file" if above else "this file"
            yield Finding(
                file.source.line_span(file.source.span(len(read), len(read)).line),
                f"Codex stops reading here: {subject} has {total:,} bytes, "
                f"and its default limit is {CODEX_BYTES:,}",
                help="move what few tasks need to a page of its own, and link to that",
            )


def _lines_and_bytes(file: AgentFile) -> tuple[int, int]:
    body = file.source.text[body_start(file.source.text) :].strip().replace("\r\n", "\n")
    return body.count("\n") + 1, len(body.encode())


def _long_skill(file: AgentFile, index: Index) -> Finding | None:
    lines, size = file.derived(_lines_and_bytes)
    least, most = sorted([lines / SKILL_LINES, size / SKILL_BYTES])
    if most <= 1:
        return None
    if least <= 1 and most < _FAR_OVER and index.derived(GitHistory).is_left_alone(file):
        return None
    tokens = f"about {round(size // 4, -2):,} tokens"
    return Finding(
        file.source.line_span(),
        f"this skill has {lines:,} lines and {tokens}; the spec advises 500 and 5,000 at most",
        help="move detail to pages under references/, which are read only when needed",
        level="warning",
    )


def _long_description(file: AgentFile) -> Iterator[Finding]:
    if "when_to_use" in file.fields and _described(file) > DESCRIPTION_CHARACTERS:
        message = f"{CLAUDE} cuts this and `description` at {DESCRIPTION_CHARACTERS:,} characters"
        help = f"cut at least {_described(file) - DESCRIPTION_CHARACTERS:,}"
        yield Finding(file.fields["when_to_use"].key, message, help)


def _long_listing(skills: list[tuple[int, AgentFile]]) -> Finding | None:
    total = sum(size for size, _ in skills)
    described = [skill for skill in skills if "description" in skill[1].fields]
    if total <= LISTING_CHARACTERS or len(described) < 2:
        return None
    # A published plugin that no edit could make fit is a catalogue, and its author knows it.
    location = skills[0][1].location
    if location and location.plugin and location.is_repository and total > _CATALOGUE:
        return None
    longest = sorted(described, key=lambda skill: -skill[0])[:4]
    first, *others = (file.fields["description"].key for _, file in longest)
    return Finding(
        first,
        f"these {len(skills):,} skills' descriptions have {total:,} characters in all, "
        f"and past about {LISTING_CHARACTERS:,} {CLAUDE} and Codex shorten or drop some",
        help="shorten the longest, split the set, or set `disable-model-invocation` on some",
        related=tuple(Related(span, "is among the longest") for span in others),
        level="warning",
    )
