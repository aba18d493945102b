"""How many small changes to the checks and the review make a test fail.

    pip install mutmut==3.10.0 coverage
    python -m benchmarks.mutants --seed 1

It draws a sample of mutmut's mutants, and runs the tests that reach each one's line, on a copy of
the project. A mutant that no test reaches, or that changes nothing, counts as a survivor.
"""

import argparse
import difflib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import libcst
from coverage import CoverageData
from mutmut.mutation.file_mutation import Mutation, create_mutations
from pytest import ExitCode

PROJECT = Path(__file__).resolve().parents[1]
CODE = ["ledger/checks", "ledger/engine/review"]
TESTS = [
    "tests/checks",
    "tests/engine/review",
    "tests/engine/package/gate",
    "tests/workspace/linting/test_linter.py",
    "tests/cli/test_lint.py",
]
_PYTEST = ["-m", "pytest", "--quiet", "--exitfirst", "-p", "no:cacheprovider"]
_SECONDS = 600


class Mutant(NamedTuple):
    path: Path
    module: libcst.Module
    mutation: Mutation

    @property
    def code(self) -> str:
        change = self.mutation
        return self.module.deep_replace(change.original_node, change.mutated_node).code


def mutants(folders: list[str]) -> Iterator[Mutant]:
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.py")):
        module, mutations, *_ = create_mutations(str(path), path.read_text("utf-8"))
        yield from (Mutant(path, module, mutation) for mutation in mutations)


def trace_tests(folders: list[str]) -> CoverageData:
    """Which test functions reach which lines."""
    settings = f"[run]\ndynamic_context = test_function\nsource = {','.join(folders)}\n"
    Path(".coveragerc").write_text(settings, "utf-8")
    subprocess.run([sys.executable, "-m", "coverage", "run", *_PYTEST, *TESTS], check=True)
    data = CoverageData()
    data.read()
    return data


def tests_for(mutant: Mutant, data: CoverageData) -> list[str]:
    """The files of the tests that reach its line; for a constant, those that reach its module."""
    by_line = data.contexts_by_lineno(str(mutant.path.resolve()))
    span = mutant.mutation.source_span
    lines = range(span.start_line, span.end_line + 1)
    names = {name for line in lines for name in by_line.get(line, []) if name}
    names = names or {name for names in by_line.values() for name in names if name}
    files = [name.rpartition(".")[0].replace(".", "/") + ".py" for name in names]
    ours = {file for file in files if Path(file).exists()}
    return sorted(ours, key=lambda file: (-files.count(file), file)) or TESTS


def is_killed(mutant: Mutant, tests: list[str]) -> bool:
    mutant.path.write_text(mutant.code, "utf-8")
    try:
        done = subprocess.run(
            [sys.executable, *_PYTEST, *tests], capture_output=True, timeout=_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return True
    finally:
        mutant.path.write_text(mutant.module.code, "utf-8")
    if done.returncode == ExitCode.NO_TESTS_COLLECTED or b"not found" in done.stderr:
        sys.exit(f"No tests ran from {tests}.")
    return done.returncode != ExitCode.OK


def show(mutant: Mutant) -> None:
    print(f"{mutant.path}:{mutant.mutation.source_span.start_line}")
    difference = difflib.ndiff(mutant.module.code.splitlines(), mutant.code.splitlines())
    print(*(line for line in difference if line[0] in "+-"), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", default=CODE)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--sample", type=int, default=100)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # mutmut takes the folder's name for that of the package.
        copy = Path(folder, "ledger")
        shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns(".*"))
        os.chdir(copy)
        os.environ["PYTHONPATH"] = str(copy)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        every = list(mutants(arguments.folders))
        sample = random.Random(arguments.seed).sample(every, arguments.sample)
        data = trace_tests(arguments.folders)
        killed = 0
        for mutant in sample:
            if is_killed(mutant, tests_for(mutant, data)):
                killed += 1
            else:
                show(mutant)
    print(f"Killed {killed} of {len(sample)}, drawn from {len(every)}.")


if __name__ == "__main__":
    main()
