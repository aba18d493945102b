import json

from benchmarks.ecosystem import main


def finding(name, line, message):
    span = {"path": "a.md", "line": line, "column": 1, "end_line": line, "end_column": 4}
    return {
        "id": name,
        "level": "error",
        "message": message,
        "help": None,
        "replacement": None,
    } | span


def revision(folder, *findings, exit_code=1):
    """A checkout whose `ledger` reports the given findings."""
    (folder / "ledger").mkdir(parents=True)
    (folder / "ledger/__init__.py").touch()
    report = json.dumps({"findings": findings})
    (folder / "ledger/__main__.py").write_text(f"print({report!r})\nraise SystemExit({exit_code})")
    return str(folder)


def test_findings_that_appear_and_vanish_are_listed_by_id(tmp_path, capsys):
    kept = finding("kept", 1, "same")
    before = revision(tmp_path / "old", kept, finding("moved", 2, "here"))
    after = revision(tmp_path / "new", kept, kept, finding("moved", 3, "here"))
    assert main(["lint", str(tmp_path), "--before", before, "--after", after]) == 1
    assert capsys.readouterr().out.split("\n\n")[1:] == [
        "kept: 1 appeared\n  + a.md:1:1-1:4 error: same",
        "moved: 1 appeared, 1 vanished\n  + a.md:3:1-3:4 error: here\n  - a.md:2:1-2:4 error: here",
        "2 appeared, 1 vanished, 0 reworded\n",
    ]


def test_a_reworded_message_is_no_new_finding(tmp_path, capsys):
    before = revision(tmp_path / "old", finding("rule", 1, "old words"))
    after = revision(tmp_path / "new", finding("rule", 1, "new words"))
    assert main(["lint", str(tmp_path), "--before", before, "--after", after]) == 0
    assert "was: old words\n      now: new words" in capsys.readouterr().out


def test_a_changed_exit_code_is_a_difference(tmp_path, capsys):
    before = revision(tmp_path / "old", exit_code=0)
    after = revision(tmp_path / "new", exit_code=3)
    assert main(["lint", str(tmp_path), "--before", before, "--after", after]) == 1
    assert "| lint | 0 -> 3 |" in capsys.readouterr().out
