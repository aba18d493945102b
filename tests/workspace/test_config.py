import shutil
from pathlib import Path

import pytest

import ledger as api
from ledger.workspace.source import read_source
from tests.projects import HOUSE, found
from tests.skills import skill
from tests.support import FAMILY, ROOT, write

PAGE = {"page.md": "Heavenly bbq.\n"}
OTHER = {"other.yaml": "rules: {plain: {kind: wordlist, message: m, terms: [bbq]}}"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ledger.toml", 'rules = ["house.yaml"]\n[levels]\nspelling = "off"\n'),
        ("ledger.toml", "\ufeffrules = 'house.yaml'\r\n\r\nlevels.spelling = 'OFF'\r\n"),
        ("pyproject.toml", '[tool.ledger]\nrules = ["house.yaml"]\nlevels = {spelling = "off"}\n'),
        ("pyproject.toml", '[tool]\nledger = {rules = "house.yaml", levels = {spelling = "off"}}'),
        ("pyproject.toml", 'tool = {"ledger" = {rules = "house.yaml", levels.spelling = "off"}}'),
    ],
)
def test_the_nearest_project_file_holds_from_a_folder_below(ledger, monkeypatch, name, text):
    write(".", {**HOUSE, name: text.encode(), "docs/pyproject.toml": "not [ toml"})
    monkeypatch.chdir(write("docs", PAGE))
    assert found(ledger, "check", ".") == ["page.md:1 error no-gush"]
    assert [finding.id for finding in api.check(".").findings] == ["no-gush"]


@pytest.mark.parametrize("command", ["lint", "check"])
@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("# exlude\nexlude = []", 3, "unknown key `exlude`\n  help: did you mean `exclude`?"),
        ("\nwaivers = yes", 3, "not valid TOML"),
        ("exclude = [\n", 2, "not valid TOML"),
        ('waivers = "true"', 2, "`waivers` must be true or false"),
        ("waivers =\xa0true", 2, "has a no-break space"),
        ("exclude = [1]", 2, "each item of `exclude` must be text"),
        ("format = 2", 2, "`format` must be 1"),
        ('[levels]\nspelling = "warn"', 3, "did you mean `warning`?"),
        ("[levels]\nspelling = false", 3, "must be `off`, `warning` or `error`"),
        ('[levels]\nno-gsh = "off"', 3, "did you mean `no-gush`?"),
        ('[levels]\nlive-strings = "off"', 3, "did you mean `live-string`?"),
        ('[levels]\nsyntax = "off"', 3, "`syntax` is always reported"),
        ('[overrides]\nfiles = ["a"]', 2, "`overrides` must be a list"),
        ('[[overrides]]\nfiles="a"\nlevels={}\n[[overrides]]\nfiles="b"', 6, "lacks `levels`"),
        ('[[overrides]]\nfiles = "x"\n\n[overrides.levels]\nx = "off"', 6, "no check or rule `x`"),
        ('source = "plain-voise"', 2, "did you mean `plain-voice`?"),
        ("exclude = ['a\\']", 2, "cannot read a glob"),
        pytest.param("a = " + "[" * 5000, 1, "nested too deeply", id="deep"),
    ],
)
def test_a_fault_is_wrong_usage_and_names_its_line(ledger, command, text, line, said):
    write(".", {**HOUSE, **skill("sow"), "ledger.toml": f'rules = "house.yaml"\n{text}\n'})
    result = ledger(command, ".")
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith(f"error: ledger.toml:{line}: ")
    assert said in result.err


def test_every_rules_file_runs_and_a_flag_replaces_its_key(ledger):
    write(".", {**HOUSE, **OTHER, **PAGE})
    both = found(ledger, "check", "page.md", "--rules", "house.yaml", "--rules", "other.yaml")
    assert [line.split()[-1] for line in both] == ["no-gush", "plain", "spelling"]
    write(".", {"ledger.toml": 'rules = ["house.yaml"]\nlevels = {spelling = "error"}'})
    assert found(ledger, "check", "page.md", "--rules", "other.yaml") == ["page.md:1 error plain"]


def test_rules_files_run_beside_a_source_and_may_not_repeat_its_ids(ledger):
    write(write(".", {**HOUSE, **OTHER, **PAGE}) / "source", FAMILY)
    both = ["page.md:1 error no-gush", "page.md:1 error plain"]
    assert found(ledger, "check", "page.md", "--rules", "other.yaml") == both[1:]
    assert found(ledger, "check", "page.md", "--rules=other.yaml", "--source=source") == both
    write(".", {"ledger.toml": 'rules = ["other.yaml"]'})
    assert found(ledger, "check", "page.md") == both
    clash = ledger("check", "page.md", "--source=source", "--rules=house.yaml")
    assert (clash.code, "both source and house.yaml define `no-gush`" in clash.err) == (2, True)


def test_each_rules_file_keeps_its_own_scripts(ledger):
    for name in "ab":
        rule = "{kind: command, message: '{match}', run: [python3, '{scripts}/say.py']}"
        script = f"print('from {name}'); raise SystemExit(1)"
        write(name, {"rules.yaml": f"rules: {{{name}: {rule}}}", "scripts/say.py": script})
    arguments = "check", write(".", PAGE), "--rules=a/rules.yaml", "--rules=b/rules.yaml"
    said = [f["message"] for f in ledger(*arguments, "--format=json").json["findings"]]
    assert said == ["from a", "from b"]
    Path("b/scripts/say.py").unlink()
    assert ledger(*arguments).code == 3


def test_a_bundled_family_is_a_source_unless_a_folder_has_its_name(ledger):
    write(".", {"page.md": "Our heavenly backup never fails.\n"})
    assert "page.md:1 error no-absolutes" in found(ledger, "check", ".", "--source=plain-voice")
    assert ledger("explain", "no-absolutes", "--source=plain-voice").code == 0
    assert "did you mean `plain-voice`?" in ledger("build", "plainvoice").err
    write("plain-voice", FAMILY)
    assert found(ledger, "check", "page.md", "--source=plain-voice") == ["page.md:1 error no-gush"]


def test_a_bundled_family_builds_into_the_working_folder(ledger):
    write(".", {"ledger.toml": 'source = "plain-voice"'})
    assert ledger("build", "--format=json").json["out"] == "build"
    assert Path("build/plain-voice-writer/SKILL.md").is_file()


def test_a_bundled_family_can_be_included(ledger):
    write("mine", {**FAMILY, "family.yaml": FAMILY["family.yaml"] + "include: [plain-voice]\n"})
    write(".", {".git/HEAD": ""})
    (bundled,) = read_source(Path("mine")).included
    assert "rules.yaml" in bundled.files


def test_a_stored_project_file_opens_whole(ledger):
    shutil.copytree(ROOT / "tests/formats/1/project", ".", dirs_exist_ok=True)
    waived = "Heavenly. <!-- ledger: ignore[no-gush] a dish's name -->"
    write(".", {"vendor/a.md": "Heavenly.", "docs/api/b.md": "Heavenly.", "c.md": waived})
    assert [f for f in found(ledger, "check", ".") if "gush" in f] == [
        "docs/api/b.md:1 warning no-gush"
    ]
    assert ledger("explain", "no-absolutes").code == 0
