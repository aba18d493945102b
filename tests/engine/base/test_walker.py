from pathlib import Path

import pytest

from ledger.engine.base.walker import MAX_DEPTH, walk


@pytest.fixture
def root(tmp_path):
    for name in ("b/in.md", "a.md", ".git/config", "b/node_modules/x.js", "c/deep/y.md"):
        path = tmp_path / "root" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    return tmp_path / "root"


def names(entries):
    return [entry.name for entry in entries]


def test_a_folder_comes_before_what_it_holds_and_what_tools_left_is_skipped(root):
    assert names(walk(root)) == ["", "a.md", "b", "b/in.md", "c", "c/deep", "c/deep/y.md"]


def test_vendored_code_is_walked_on_request_but_version_control_never(root):
    found = names(walk(root, vendored=True))
    assert "b/node_modules/x.js" in found
    assert ".git" not in found


def test_a_filter_keeps_the_walk_out_of_a_folder(root):
    assert names(walk(root, lambda entry: entry.name != "c")) == ["", "a.md", "b", "b/in.md"]


def test_a_link_is_a_file_unless_links_are_followed(root):
    (root / "_link").symlink_to("c/deep")
    assert [(e.name, e.is_folder) for e in walk(root)][-1] == ("_link", False)
    last = list(walk(root, follow_links=True))[-1]
    assert (last.name, last.real) == ("_link/y.md", (root / "c/deep/y.md").resolve())


def test_what_cannot_be_walked_says_why_and_the_walk_goes_on(root):
    (root / "b/up").symlink_to("../..")
    (root / "b/gone").symlink_to("nothing")
    deep = Path(*["d"] * (MAX_DEPTH + 1))
    (root / deep / "beyond").mkdir(parents=True)
    assert {e.name: e.error for e in walk(root, follow_links=True) if e.error} == {
        "b/gone": "this link leads to `nothing`, which does not exist",
        "b/up": "this link leads back to a folder that holds it",
        deep.as_posix(): "folders are nested more than 64 deep",
    }
