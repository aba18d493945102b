"""One server, started once, and spoken to as an editor would."""

import threading

import pytest

from benchmarks.editor_client import Editor
from tests.skills import skill
from tests.support import FAMILY, write

RULES = """\
rules:
  spelling: {kind: substitution, message: Spell it so, swap: {bbq: barbecue}}
  hint: {kind: wordlist, level: evidence, message: It is vague, terms: [stuff]}
  program: {kind: command, message: It ran, run: ["false"]}
"""
CONFIG = 'source = "family"\nrules = "house.yaml"\nexclude = "vendor/"\nwaivers = true\n'
FIRST_LINE = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 0}}


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("my project"), {"ledger.toml": CONFIG})
    write(folder, {"house.yaml": RULES, "a.md": "Soup.", "vendor/b.md": "A bbq."})
    write(folder, {**skill("sow", "[Notes](notes.md)"), "sow/notes.md": "Notes."})
    write(folder / "family", FAMILY)
    editor = Editor(folder)
    watchdog = threading.Timer(60, editor.process.kill)
    watchdog.start()
    yield editor
    code = editor.quit()
    watchdog.cancel()
    assert code == 0


def brief(diagnostics):
    return [(d["code"], *d["range"]["start"].values()) for d in diagnostics]


def test_a_skill_is_linted_as_it_is_typed_and_again_when_the_disk_changes(editor):
    assert editor.open("sow/SKILL.md") == []
    (text,) = skill("sow", "[Notes](notes.md) cost $25.").values()
    assert brief(editor.type("sow/SKILL.md", text)) == [("live-string", 5, 23)]
    (editor.folder / "sow/notes.md").unlink()
    gone = {**editor.document("sow/notes.md"), "type": 3}
    editor.notify("workspace/didChangeWatchedFiles", changes=[gone])
    assert editor.diagnostics("sow/SKILL.md")[0]["code"] == "dead-reference"


def test_a_page_gets_its_rules_and_their_fixes_in_the_editors_units(editor):
    assert editor.open("vendor/b.md") == editor.open("a.md") == []
    text = "🌱 bbq stuff\r\n\r\nbbq <!-- ledger: ignore[spelling] a name -->\r\n\r\nBbq"
    assert brief(editor.type("a.md", text)) == [("spelling", 0, 3), ("spelling", 4, 0)]
    page = editor.document("a.md")
    one, every = editor.request(
        "textDocument/codeAction", textDocument=page, range=FIRST_LINE, context={"diagnostics": []}
    )
    (edit,) = one["edit"]["changes"][page["uri"]]
    assert (edit["range"]["end"]["character"], edit["newText"]) == (6, "barbecue")
    assert [e["newText"] for e in every["edit"]["changes"][page["uri"]]] == ["barbecue", "Barbecue"]


def test_a_source_is_linted_and_its_ids_lead_to_their_definitions(editor):
    assert editor.open("family/ledger.yaml") == []
    typed = FAMILY["ledger.yaml"].replace("[no-gush]", "[no-gsh]")
    assert ("unknown-rule", 4, 15) in brief(editor.type("family/ledger.yaml", typed))

    def definition(line, character):
        at = {"line": line, "character": character}
        document = editor.document("family/ledger.yaml")
        place = editor.request("textDocument/definition", textDocument=document, position=at)
        return place and (place["uri"].rpartition("/")[2], place["range"]["start"]["line"])

    assert definition(5, 17) == ("voice.md", 4)
    assert definition(9, 25) == ("rules.yaml", 8)
    assert definition(4, 16) is definition(99, 0) is None


def test_a_fault_in_the_project_file_is_shown_at_its_line(editor):
    assert editor.open("ledger.toml") == []
    assert brief(editor.type("ledger.toml", CONFIG + "levls = {}")) == [("schema", 4, 0)]
    assert editor.shown == []
