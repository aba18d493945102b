"""Projects for tests: rules, a git history, and findings in brief."""

import subprocess

HOUSE = {
    "house.yaml": """\
rules:
  no-gush: {kind: wordlist, message: It gushes, terms: [heavenly, divine]}
  spelling: {kind: substitution, level: warning, message: Spell it so, swap: {bbq: barbecue}}
  hint: {kind: wordlist, level: evidence, message: It is vague, terms: [stuff]}
"""
}


def git(*arguments, cwd="."):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    settings += ["-c", "commit.gpgsign=false", "-c", "init.defaultBranch=main"]
    subprocess.run(["git", *settings, *arguments], cwd=cwd, check=True, capture_output=True)


def commit(cwd="."):
    git("init", cwd=cwd)
    git("add", "--all", cwd=cwd)
    git("commit", "--message=Change", cwd=cwd)


def found(ledger, *arguments):
    """`path:line level id` for each finding of a command."""
    result = ledger(*arguments, "--format", "json")
    assert result.code in (0, 1), result.err
    return [f"{f['path']}:{f['line']} {f['level']} {f['id']}" for f in result.json["findings"]]
