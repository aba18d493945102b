import pytest

from ledger.workspace.linting.fixes import fix_files
from ledger.workspace.linting.linter import lint

HEAD = "---\nname: soup\ndescription: Make soup. Use when it is cold.\n---\n\n"


@pytest.fixture
def skill(tmp_path):
    (tmp_path / "soup").mkdir()
    return tmp_path / "soup" / "SKILL.md"


@pytest.mark.parametrize("code", ["```\n{}\n```", "    {}", "<pre>{}</pre>", "Run `a {} b`."])
def test_characters_are_mended_in_prose_and_left_in_code(skill, code):
    odd = "caf\u00c3\u00a9 a\u200bb"
    skill.write_bytes(f"{HEAD}{odd}\n\n{code.format(odd)}\n".encode())
    fix_files(lambda: lint([skill.parent]))
    assert skill.read_bytes().decode() == f"{HEAD}caf\u00e9 ab\n\n{code.format(odd)}\n"


@pytest.mark.parametrize("saved", [HEAD + "Stir it well.\n", "Gone"])
def test_a_file_that_was_saved_since_it_was_linted_keeps_the_edit(skill, saved):
    skill.write_bytes(f"{HEAD}a\u200bb\n".encode())

    def lint_and_save():
        verdict = lint([skill.parent])
        skill.write_bytes(saved.encode())
        return verdict

    assert fix_files(lint_and_save)[1] == []
    assert skill.read_bytes().decode() == saved
