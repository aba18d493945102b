"""A user's text cannot start a line of our output, where CI would take it for a command."""

import subprocess
from pathlib import Path

import pytest

from tests.support import write

PAGE = "---\nname: a\ndescription: x #y\n---\nHi\n"


@pytest.mark.parametrize("name", ["a\n::error::ZZ", "a\r::error::ZZ", "::error::ZZ", "##[error]ZZ"])
@pytest.mark.parametrize(
    "command", [["lint"], ["lint", "--diff"], ["adopt", ".", "--into", "../new"], ["build", "{}"]]
)
def test_a_folders_name_starts_no_command(ledger, monkeypatch, name, command):
    monkeypatch.chdir(write("skills", {f"{name}/SKILL.md": PAGE}))
    done = ledger(*(word.format(f"{name}/gone") for word in command))
    lines = (done.out + done.err).splitlines()
    assert lines
    assert not [line for line in lines if line.lstrip().startswith(("::", "##["))]


def test_git_applies_a_patch_to_a_file_with_an_odd_name(ledger):
    write(".", {"a\n\x1bb/SKILL.md": PAGE})
    subprocess.run(["git", "apply"], input=ledger("lint", "--diff").out.encode(), check=True)
    assert '"x #y"' in Path("a\n\x1bb/SKILL.md").read_text()
