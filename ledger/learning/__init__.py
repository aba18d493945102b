"""Learning from reviews, rulings and audits: proposals for a source, each with its proof."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import real_path
from ledger.learning.evidence import Count, Evidence
from ledger.learning.examples import propose_examples
from ledger.learning.loosening import propose_loosening
from ledger.learning.patching import settle
from ledger.learning.proposals import Proposal, Shortfall
from ledger.learning.results import LeftOut, read_results
from ledger.learning.study import Study
from ledger.learning.terms import propose_terms
from ledger.model.family import Family
from ledger.reviewing.pages import find_pages
from ledger.workspace.contract import open_family
from ledger.workspace.policy import Policy
from ledger.workspace.project import examine
from ledger.workspace.source import find_source, is_bundled, read_source


@dataclass(frozen=True)
class Lessons:
    """All that one run of `learn` found."""

    family: str
    #: The paths of the results that were used.
    results: Sequence[str]
    left_out: Sequence[LeftOut]
    #: Reviewed pages that could not be read, of which only the quotes were used.
    missing_pages: Sequence[str]
    #: How many approved pages the proposals were tried on.
    approved: int | None
    counts: Sequence[Count]
    proposals: Sequence[Proposal]
    withheld: Sequence[Proposal]
    shortfalls: Sequence[Shortfall]
    #: Each file before and after all the proposals, by its path from the working folder.
    edits: Sequence[tuple[SourceText, SourceText]]


def learn(paths: Sequence[Path], folder: Path, approved: Path | None = None) -> Lessons:
    """What the results at these paths teach the source in a folder. It writes nothing."""
    source, family = read_source(_patchable(folder)), open_family(folder)
    pages = None if approved is None else _approved_pages(approved, family)
    results, left_out = read_results(paths, family)
    # The family's places must be spelled as the files of `source` are.
    before = examine(source)
    study = Study(source, before.family or family, evidence := Evidence(results), pages)
    found = list(_proposals(study))
    proposals, edits = settle(source, before, [p for p in found if isinstance(p, Proposal)])
    return Lessons(
        family.name,
        [result.path for result in results],
        left_out,
        sorted({path for result in results for path in result.missing}),
        None if pages is None else len(pages),
        [
            *(evidence.count(rule.id, "rule") for rule in family.rules),
            *(evidence.count(card.id, "card") for card in family.cards),
        ],
        [each for each in proposals if not each.withheld],
        [each for each in proposals if each.withheld],
        [each for each in found if isinstance(each, Shortfall)],
        list(edits.values()),
    )


def _proposals(study: Study) -> Iterator[Proposal | Shortfall]:
    yield from (terms := list(propose_terms(study)))
    yield from propose_loosening(study)
    tried = (term for term in terms if isinstance(term, Proposal))
    yield from propose_examples(study, {id(each) for term in tried for each in term.evidence})


def _patchable(folder: Path) -> Path:
    """The source's path from the working folder, which is how a patch must name it."""
    if is_bundled(folder):
        help = f"make it your own with `ledger init --from {folder.name}`; its results still count"
        raise UsageError(f"`{folder.name}` comes with ledger, so no patch can change it", help)
    real, here = real_path(find_source(folder)), real_path(Path())
    if not real.is_relative_to(here):
        message = f"{folder.as_posix()} is outside the working folder, where no patch can reach it"
        raise UsageError(message, "run this from a folder that holds the source")
    return real.relative_to(here)


def _approved_pages(folder: Path, family: Family) -> list[SourceText]:
    globs = {glob for card in family.cards for glob in card.spec.files}
    pages = find_pages([os.fspath(folder)], Policy(), globs)
    return [replace(read_text(Path(page.path)), path=page.path) for page in pages]
