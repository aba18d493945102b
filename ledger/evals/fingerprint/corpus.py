"""The pages on each side, without those whose grade makes them unfit for it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.globs import matches_glob
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import Document, read
from ledger.engine.run.walking import find_documents
from ledger.loader.yaml import load_yaml

GRADES = "grades.yaml"
NOT_HUMAN = ("suspect", "confirmed machine")
NOT_MACHINE = ("confirmed human", "dated")


@dataclass(frozen=True)
class Corpus:
    folder: Path
    #: By path inside the folder.
    names: tuple[str, ...]
    #: The grade of each page that was left out.
    left_out: Mapping[str, str]

    @classmethod
    def open(cls, folder: Path, unfit: tuple[str, ...]) -> "Corpus":
        if not folder.is_dir():
            raise UsageError(f"{folder.as_posix()} is not a folder")
        paths = map(Path, find_documents([folder.as_posix()]))
        names = [path.relative_to(folder).as_posix() for path in paths]
        left_out = {name: grade for name, grade in _grades(folder, names) if grade in unfit}
        if len(left_out) == len(names):
            raise UsageError(f"the grades leave no page in {folder.as_posix()}")
        return cls(folder, tuple(name for name in names if name not in left_out), left_out)

    def text(self, name: str) -> SourceText:
        return read_text(self.folder / name)

    def page(self, name: str) -> Document:
        return read(self.text(name))


def _grades(folder: Path, names: list[str]) -> Iterator[tuple[str, str]]:
    if not (folder / GRADES).exists():
        return
    data, place, faults = load_yaml(read_text(folder / GRADES), "grades")
    if faults or place is None:
        raise UsageError(f"{faults[0].span}: {faults[0].message}", faults[0].help)
    for glob, grade in data["grades"].items():
        graded = [name for name in names if name == glob or matches_glob(glob, name)]
        if not graded:
            # Passing over a typo would let a suspect page into the baseline.
            at = place.at("grades", glob)
            raise UsageError(f"{at.key or at.span}: no page matches `{glob}`")
        yield from ((name, grade.replace("-", " ")) for name in graded)
