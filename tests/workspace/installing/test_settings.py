import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.compiler.hooks import Registration
from ledger.engine.base.errors import UsageError
from ledger.loader.json_values import without_comments
from ledger.workspace.installing.settings import HostSettings

GROUP = Registration("menu", "gemini", ".gemini/skills/menu", "project").groups["AfterTool"]
GROUPS = {"BeforeTool": GROUP, "AfterTool": GROUP}
THEIRS = {"hooks": [{"type": "command", "command": "echo '// ], }' # mine"}]}
GAPS = st.sampled_from(["", " ", "\n  ", "\n\t", ' /* , } " */ ', " // ], é\n"])
HOOKS = st.dictionaries(
    st.sampled_from([*GROUPS, "Other"]),
    st.lists(st.just(THEIRS), min_size=1, max_size=2),
    min_size=1,
)
DATA = st.fixed_dictionaries({"a": st.just([1.5, {}])}, optional={"hooks": HOOKS, "z": st.text()})


def registered(path, groups, family="menu"):
    settings = HostSettings(path)
    settings.register(family, groups)
    settings.save()
    return path.read_bytes() if path.exists() else None


@given(DATA, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig"]), st.data())
def test_ours_go_in_once_and_come_out_leaving_every_byte(data, newline, encoding, choices):
    tokens = json.JSONEncoder(indent=0).encode(data).split("\n")
    text = "".join(token + choices.draw(GAPS) for token in tokens)
    original = text.replace("\n", newline).encode(encoding)
    with TemporaryDirectory() as folder:
        path = Path(folder, "settings.json")
        path.write_bytes(original)
        merged = registered(path, GROUPS)
        hooks = data.get("hooks", {})
        hooks = hooks | {event: [*hooks.get(event, []), group] for event, group in GROUPS.items()}
        assert json.loads(without_comments(merged.decode(encoding))) == data | {"hooks": hooks}
        assert registered(path, GROUPS) == merged
        assert registered(path, {}) == original


@pytest.mark.parametrize(
    "text", ["// Mine\n{}\n", "{\n  // Mine\n}\n", "{ /* Mine */ }", "// Mine"]
)
def test_a_comment_alone_is_kept(tmp_path, text):
    (path := tmp_path / "settings.json").write_text(text)
    assert b"Mine" in registered(path, GROUPS)
    assert b"Mine" in registered(path, {}) and HostSettings(path).data == {}


def test_taking_ours_out_does_not_draw_a_bracket_into_a_comment(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text(f'{{"hooks": {{"AfterTool": [ // Mine\n{json.dumps(GROUP)}]}}}}')
    assert registered(path, {}) == b'{"hooks": {"AfterTool": [ // Mine\n]}}'


def test_another_family_and_a_handler_in_our_group_stay(tmp_path):
    path, mine = tmp_path / "settings.json", THEIRS["hooks"][0]
    other = Registration("menu-2", "gemini", "a", "user").groups
    path.write_text(json.dumps({"hooks": {"AfterTool": [GROUPS["AfterTool"]]}}))
    path.write_text(path.read_text().replace('"hooks": [', f'"hooks": [{json.dumps(mine)}, '))
    registered(path, other, "menu-2")
    assert json.loads(registered(path, {}))["hooks"]["AfterTool"] == [THEIRS, other["AfterTool"]]


@pytest.mark.parametrize(
    "data",
    [
        b'{"a": 1,}',
        b"{",
        b"[]",
        b'{"hooks": []}',
        b'{"hooks": {"AfterTool": {}}}',
        b"\xff\xfe{\0}\0",
    ],
)
def test_settings_that_cannot_be_used_are_refused_and_left(tmp_path, data):
    (path := tmp_path / "settings.json").write_bytes(data)
    with pytest.raises(UsageError, match=r"settings\.json"):
        registered(path, GROUPS)
    assert path.read_bytes() == data
