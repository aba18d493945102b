import re
import subprocess
import sys

import pytest

from ledger import cli
from ledger.engine.base.errors import exit_code_of
from tests.support import write


def test_help_loads_no_command_and_none_of_the_heavy_libraries():
    program = "import sys; from ledger import cli; cli.run(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"jinja2", "jsonschema", "markdown_it", "ruamel.yaml", "ledger.cli.lint"} & {*loaded}


@pytest.mark.parametrize("name", cli.command.summaries)
def test_every_listed_command_has_help(ledger, name):
    code, out, _ = ledger(name, "--help")
    assert (code, out.startswith("Usage:")) == (0, True)


def test_each_section_of_help_offers_a_command_that_works_with_no_set_up(
    ledger, tmp_path, monkeypatch
):
    offered = re.findall(r"\(try: ledger (.+)\):", ledger("--help").out)
    assert len(offered) == len(cli.command.sections)
    for number, line in enumerate(offered):
        folder = tmp_path / str(number)
        write(folder, {"README.md": "Sow in May.\n", "AGENTS.md": "Run the tests.\n"})
        monkeypatch.chdir(folder)
        assert ledger(*line.split()).code == 0, line


def test_a_mistyped_command_gets_the_nearest(ledger):
    code, _, err = ledger("biuld")
    assert (code, "Did you mean 'build'?" in err) == (2, True)


def test_a_shell_can_complete_commands_and_options(ledger, monkeypatch, capsys):
    monkeypatch.setenv("_LEDGER_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "ledger build --ta")
    monkeypatch.setenv("COMP_CWORD", "2")
    with pytest.raises(SystemExit):
        cli.command.main([], prog_name="ledger")
    assert capsys.readouterr().out == "plain,--target\n"


def test_a_bug_is_no_traceback_and_no_verdict(monkeypatch, capsys):
    monkeypatch.delenv("LEDGER_DEBUG")
    assert exit_code_of(lambda: 1 // 0) == 3
    assert capsys.readouterr().err.startswith("error: internal error: ZeroDivisionError")
