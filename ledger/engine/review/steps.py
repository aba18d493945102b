"""The steps of a review as a package takes them: read, ask the machine, commit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..base.blank import is_blank
from ..base.contract import Installation
from ..base.errors import Refusal, Rejection, UsageError
from ..base.files import read_bytes, read_text, sha256, write_atomic
from ..base.spans import Extent, SourceText
from ..base.wire import encoded, json_bytes
from . import machine
from .attestation import parse_answer
from .binding import binding_of, require_bound
from .dose import Dose
from .edits import apply_edits, parse_edits
from .folder import Folder, deliver
from .plane_d import hold_to_facts, rules_of_run, run_rules
from .report import render_report
from .result import Result
from .rounds import brief_texts
from .run import Entry, Ruling, Run
from .status import Status
from .upheld import check_revision, upheld_passages

MAX_TEXT_BYTES = 2 * 2**20


def read_document(path: Path) -> SourceText:
    return read_text(path, MAX_TEXT_BYTES)


class Review:
    """One run, driven by one package. Each step but `finish` returns the run's status."""

    def __init__(self, installation: Installation, folder: Path) -> None:
        self._installation = installation
        self._folder = Folder(folder)
        self._dose = Dose.of(installation.contract, installation.role, installation.tier)

    def start(
        self,
        file: Path,
        original: Path | None = None,
        context: Sequence[Path] = (),
        model: str | None = None,
    ) -> Status:
        if self._installation.role.mode == "write" and not original:
            raise UsageError("a rewrite is judged against its original", "give --original FILE")
        texts = {path: read_document(path) for path in filter(None, (file, original, *context))}
        if is_blank(texts[file].text):
            raise UsageError(f"{file.as_posix()} is empty, so there is nothing to review")
        run = Run(
            binding_of(self._installation),
            self._as_delivered(texts[file]),
            texts[original] if original else None,
            tuple(texts[path] for path in context),
            model,
            {str(path.absolute()): sha256(text.encode()) for path, text in texts.items()},
        )
        machine.begin(run, self._dose, self._run_rules(run, run.draft))
        with self._folder.claim():
            return self._commit(run)

    def status(self) -> Status:
        with self._open() as run:
            return self._status(run)

    def submit(self, answer: str, *, by_self: bool = False) -> Status:
        with self._open() as run:
            machine.submit(run, self._dose, parse_answer(answer), by_self=by_self)
            return self._commit(run)

    def submit_all(self, answers: Mapping[Path, str], *, by_self: bool = False) -> Status:
        """Take every answer or none. One in a brief's own `answer_path` need not name the brief."""
        with self._open() as run:
            ids = (brief.id for past in run.rounds for brief in past.briefs)
            briefs = {self._folder.answer(id).resolve(): id for id in ids}
            rejections = {}
            for path, text in answers.items():
                try:
                    answer = parse_answer(text)
                    answer = replace(answer, brief=answer.brief or briefs.get(path.resolve()))
                    machine.submit(run, self._dose, answer, by_self=by_self)
                except Rejection as rejection:
                    if len(answers) == 1:
                        raise
                    rejections[path] = rejection
            if rejections:
                causes = (f"{path}: {error}" for path, error in rejections.items())
                advice = filter(None, dict.fromkeys(error.help for error in rejections.values()))
                raise Rejection("\n".join(["no answer was taken:", *causes]), "; ".join(advice))
            return self._commit(run)

    def decide(self, finding: str, ruling: Ruling) -> Status:
        return self.decide_all({finding: ruling})

    def decide_all(self, rulings: Mapping[str, Ruling]) -> Status:
        """Record every ruling or none."""
        with self._open() as run:
            # Upheld ones go first, or a dismissal might open a round on a draft that must change.
            for finding in sorted(rulings, key=lambda id: rulings[id] != "uphold"):
                machine.decide(run, self._dose, finding, rulings[finding])
            return self._commit(run)

    def repair(self, edits: str) -> Status:
        installation = self._installation
        with self._open() as run:
            machine.admit_edits(run, self._dose, edits)
            revision = apply_edits(run.draft, parse_edits(edits))
            rules = installation.contract.rules
            upheld = upheld_passages(run, rules)
            if not run.original:
                hold_to_facts(installation, revision, run.draft, run.context, upheld)
            check = partial(self._run_rules, run)
            found = check_revision(check, rules, run.draft, revision, upheld)
            machine.repair(run, self._dose, revision, found, rules)
            return self._commit(run)

    def as_ruled(self) -> tuple[SourceText, list[Extent]]:
        """The text that a checker read, and the passages in it that a person upheld."""
        with self._open() as run:
            return run.draft, upheld_passages(run, self._installation.contract.rules)

    def finish(self, out: Path, *, unresolved: bool = False) -> Result:
        """Deliver the work, and return the result."""
        with self._open() as run:
            self._require_finishable(run, unresolved=unresolved)
            result = Result(run, self._dose, self._installation, unresolved)
            files = {out.absolute() / name: data for name, data in self._work(run, result).items()}
            inputs = {Path(name).resolve() for name in run.inputs}
            spares_inputs = inputs.isdisjoint(path.resolve() for path in files)
            deliver(files, run.delivered if spares_inputs else ())
            run.delivered = sorted({*run.delivered, *map(sha256, files.values())})
            self._folder.commit(run)
            result = replace(result, files=tuple(files))
            write_atomic(self._folder.result, json_bytes(result.to_json()))
            return result

    def _run_rules(self, run: Run, draft: SourceText) -> list[Entry]:
        installation, rules = self._installation, rules_of_run(self._installation, run)
        found, run.unchecked = run_rules(installation, draft, run.original, run.context, rules)
        return found

    def _as_delivered(self, draft: SourceText) -> SourceText:
        """The draft under its delivered name, which decides the rules that apply to it."""
        if not (output := self._installation.role.output):
            return draft
        given = Path(draft.path)
        path = (given.parent / output).as_posix()
        return replace(draft, path=path, mdx=given.suffix.lower() == ".mdx")

    def _require_finishable(self, run: Run, *, unresolved: bool) -> None:
        status = self._status(run)
        advice = f"{status.next}\n  {status.command}"
        if run.pending:
            names = ", ".join(brief.id for brief in run.pending)
            raise Refusal(f"nothing was delivered: no answer yet to {names}", advice)
        if status.state != "done" and not unresolved:
            raise Rejection(f"nothing was delivered: the state is `{status.state}`", advice)

    def _work(self, run: Run, result: Result) -> dict[str, bytes]:
        if self._dose.writes:
            assert self._installation.role.output
            return {self._installation.role.output: run.draft.encode()}
        report = encoded(render_report(result))
        return {"report.md": report, "findings.json": json_bytes(result.to_json())}

    @contextmanager
    def _open(self) -> Iterator[Run]:
        with self._folder.open() as run:
            require_bound(run.binding, self._installation)
            self._require_same_texts(run)
            self._write_files(run)
            yield run

    def _commit(self, run: Run) -> Status:
        self._folder.commit(run)
        self._folder.result.unlink(missing_ok=True)
        self._write_files(run)
        return self._status(run)

    def _status(self, run: Run) -> Status:
        return Status.of(run, self._dose, self._folder, self._installation.gate.absolute())

    def _write_files(self, run: Run) -> None:
        """Write the files that follow from the record, which also completes an interrupted step."""
        folder = self._folder
        deliver({folder.draft(run): run.draft.encode()}, run.revisions)
        if run.original and not folder.original(run).exists():
            write_atomic(folder.original(run), run.original.encode())
        if run.pending:
            folder.answer(run.pending[0].id).parent.mkdir(exist_ok=True)
        if due := {
            b.id: str(folder.answer(b.id)) for b in run.pending if not folder.brief(b.id).exists()
        }:
            contract, original = self._installation.contract, str(folder.original(run))
            for brief, text in brief_texts(run, self._dose, contract, due, original):
                write_atomic(folder.brief(brief.id), encoded(text))

    def _require_same_texts(self, run: Run) -> None:
        """Refuse a changed input. One that is gone, or holds a draft of this run, is fine."""
        known = {*run.revisions, sha256(run.draft.encode())}
        copy = self._folder.draft(run)
        if copy.exists() and sha256(read_bytes(copy)) not in known:
            advice = "delete it to get the run's draft back, and change that only with `repair`"
            raise Refusal(f"the draft {copy} has changed under the run", advice)
        for name, digest in run.inputs.items():
            if Path(name).exists() and sha256(read_bytes(Path(name))) not in {digest, *known}:
                advice = "undo that change and use `repair`, or start a new run on the new text"
                raise Refusal(f"{name} has changed since this run began", advice)
