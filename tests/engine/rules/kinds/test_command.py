import sys

import pytest

from tests.engine.ruling import check, rule

SHOW = "import sys; sys.exit(' '.join(open(name).read() for name in sys.argv[1:]))"


def python(*arguments, **keys):
    return rule("command", run=[sys.executable, "-S", *arguments], **keys)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_program_that_exits_zero_is_a_pass():
    assert check("Soup.", python("-c", "print('fine')")).findings == ()


def test_a_failure_carries_what_the_program_said_about_texts_that_are_in_no_file():
    [finding] = check("New.", python("-c", SHOW, "{file}", "{original}"), original="Old.").findings
    assert finding.help == "the program exited 1: New. Old."


def test_it_runs_in_the_users_folder_on_the_users_file_with_no_shell(tmp_path):
    name = "-a; $(b) {scripts}.md"
    (tmp_path / name).write_text("Soup.")
    (tmp_path / "say.py").write_text("import sys; sys.exit(sys.argv[1])")
    verdict = check("Soup.", python("{scripts}/say.py", "{file}"), path=name, scripts=tmp_path)
    assert verdict.findings[0].message == f"./{name}"


def test_a_verdict_names_no_temporary_folder():
    [finding] = check("Soup.", python("-c", "import sys; sys.exit(sys.argv[1])", "{file}")).findings
    assert finding.message == "page.md"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (rule("command", run=["./no-such-program"]), "cannot start"),
        (python("{scripts}/missing.py"), "missing.py does not exist"),
        (python("-c", "import time; time.sleep(30)", timeout=0.1), "ended after 0.1 s"),
    ],
)
def test_a_program_that_gives_no_answer_is_a_refusal(command, cause, tmp_path):
    verdict = check("Soup.", command, scripts=tmp_path)
    assert (verdict.exit_code, verdict.findings) == (3, ())
    assert verdict.refusals[0].startswith("rule `it` gave no verdict on page.md")
    assert cause in verdict.refusals[0]


def test_it_is_unchecked_where_it_lacks_its_original():
    assert check("Soup.", python("-c", SHOW, "{original}")).unchecked == ("it",)


def test_context_is_one_argument_a_file_and_without_any_the_rule_is_unchecked():
    command = python("-c", SHOW, "{context}", "{file}")
    assert check("C.", command, context=["A.", "B."]).findings[0].message == "A. B. C."
    assert check("C.", command, original="A.").unchecked == ("it",)


@pytest.mark.parametrize(
    ("output", "places"),
    [
        ("2: cold\n1:6: thin", [(1, 6, "soup", "thin"), (2, 1, "Plum tart.", "cold")]),
        ("{file}:2:6: cold\r\n  very", [(2, 6, "tart", "cold very")]),
        ("Faults:\npage.md:2:99: cold", [(2, 1, "Plum tart.", "Faults: cold")]),
        ("other.md:2: cold", [(1, 1, "Leek soup.", "other.md:2: cold")]),
        ("404: gone\n0: none", [(1, 1, "Leek soup.", "404: gone 0: none")]),
    ],
)
def test_output_that_names_a_place_in_the_file_puts_a_finding_there(output, places):
    command = python("-c", "import sys; sys.exit(sys.argv[1])", output)
    found = check("Leek soup.\r\nPlum tart.\r\n", command).findings
    assert [(f.span.line, f.span.column, f.span.text, f.message) for f in found] == places
