import click
import pytest

from ledger import cli
from tests.support import gate, write

RULES = "rules: {a: {kind: wordlist, message: m, terms: [amazing]}}\n"


def single_options(command=cli.command, path=()):
    """Every option of every command that takes one value."""
    if isinstance(command, click.Group):
        ctx = click.Context(command)
        for name in command.list_commands(ctx):
            yield from single_options(command.get_command(ctx, name), (*path, name))
    for each in command.params:
        if isinstance(each, click.Option) and not (each.is_flag or each.multiple):
            yield path, each.opts[-1]


def test_no_command_drops_the_first_of_two_values(ledger):
    options = list(single_options())
    assert {(("check",), "--original"), (("import", "vale"), "--out")} <= set(options)
    for path, flag in options:
        err = ledger(*path, "x", flag, "a", f"{flag}=b", "--help").err
        assert f"{flag} takes one value" in err or f"{flag} is given more than once" in err, path


def test_a_second_original_is_wrong_usage(ledger):
    write(".", {"r.yaml": RULES, "a.md": "Fine.\n", "b.md": "Fine.\n"})
    originals = ["--original", "a.md", "--original", "b.md"]
    assert ledger("check", "a.md", "--rules", "r.yaml", *originals).code == 2


def test_the_same_value_twice_is_fine_and_a_later_format_wins_with_a_warning(ledger):
    write(".", {"r.yaml": RULES, "a.md": "Fine.\n"})
    twice = ["--original", "a.md"] * 2
    result = ledger("check", "a.md", "--rules", "r.yaml", *twice, "--format=text", "--format=json")
    assert result.json["ok"]
    assert result.err == "warning: --format is given more than once, and only the last counts\n"


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("eval mutate a --source b", "--source has no effect beside SOURCE"),
        ("uninstall a --family b --to c", "SOURCE has no effect beside --family"),
        ("fingerprint a b --force", "--force has no effect without --out"),
        ("eval triggers a --queries b --run c", "--run has no effect without --model"),
        ("eval compare a --model folder --base-url http://localhost", "--base-url has no effect"),
    ],
)
def test_an_argument_without_effect_is_named(ledger, line, warning):
    assert f"warning: {warning}" in ledger(*line.split()).err


@pytest.mark.parametrize("step", [["check"], ["review", "start"]])
def test_a_gate_refuses_a_second_original(built, step):
    code, _, err = gate(built / "menu-writer", *step, "a", "--original", "b", "--original", "c")
    assert (code, "--original takes one value" in err) == (2, True)
