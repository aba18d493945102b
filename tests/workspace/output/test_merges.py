import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.workspace.output.merges import sides
from tests.support import FAMILY, ROOT, tree, write

MANIFEST = "build/.ledger-menu.json"
BLOCK, WRITER = "source/blocks/facts.md", "source/roles/writer/SKILL.md.j2"
PLAIN = {
    "family.yaml": "format: 1\nname: menu\nversion: 1.0.0\n",
    "blocks/facts.md": "Keep to the facts.\n",
    "blocks/top.md": "Top.\n",
    "roles/writer/SKILL.md.j2": "---\ndescription: Write a menu.\n---\n"
    '{% include "blocks/top.md" %}\n\nOne.\n\nTwo.\n\n{% include "blocks/facts.md" %}\nLast.\n',
    "roles/writer/a.txt": "a\n",
    "roles/writer/b.txt": "b\n",
    "roles/soup/SKILL.md": "---\nname: soup\ndescription: Cook soup.\n---\nStir.\n",
}


def git(*arguments):
    identity = "-c", "user.name=t", "-c", "user.email=t@example.com"
    return subprocess.run(
        ["git", *identity, *arguments], capture_output=True, text=True, check=False
    )


def commit():
    git("add", "-A")
    assert git("commit", "-m", "Change").returncode == 0


@pytest.fixture
def branches(ledger):
    """Commits a source, then on each of two branches some replacements in it, each built."""

    def make(source, ours, theirs):
        git("init", "-b", "base")
        write("source", source)
        for branch, edits in (("main", {}), ("theirs", theirs), ("ours", ours)):
            git("checkout", "-b", branch, *["main"] * bool(edits))
            for path, (old, new) in edits.items():
                write(".", {path: Path(path).read_text().replace(old, new) if old else new})
            assert ledger("build").code == 0
            commit()

    return make


def is_mended(ledger):
    assert ledger("build").code == 0
    ledger("build", "--out", "fresh")
    return tree("build") == tree("fresh")


def test_changes_to_neighbouring_files_merge_cleanly(ledger, branches):
    a, b = ({f"source/roles/writer/{name}.txt": (name, "new")} for name in "ab")
    branches(PLAIN, a, b)
    assert git("merge", "theirs").returncode == 0
    assert ledger("build", "--check").code == 0


BOTH = {BLOCK: ("Keep", "Hold"), "source/blocks/top.md": ("Top", "Head")}, {WRITER: ("Last", "End")}


@pytest.mark.parametrize(
    "merge",
    [
        ["merge"],
        ["-c", "merge.conflictStyle=diff3", "merge"],
        ["merge", "--squash"],
        ["rebase"],
        ["cherry-pick"],
    ],
)
def test_one_build_mends_a_file_that_both_branches_reach(ledger, branches, merge):
    branches(PLAIN, *BOTH)
    assert git(*merge, "theirs").returncode == 1
    assert "edited by hand" not in ledger("build", "--check").out
    assert is_mended(ledger)


@pytest.mark.parametrize("then", ["nothing", "commit", "--ours", "--theirs"])
def test_one_build_mends_packages_with_a_gate(ledger, branches, then):
    ours = {BLOCK: ("Facts", "All facts"), "source/references/courses.md": ("first", "early")}
    branches(FAMILY, ours, {"source/rules.yaml": ("gushes", "raves"), WRITER: ("Rewrite", "Redo")})
    assert git("merge", "theirs").returncode == 1
    if then == "commit":
        commit()
    elif then != "nothing":
        git("checkout", then, MANIFEST)
    assert ledger("build", "--check").code == 1
    assert is_mended(ledger)


def test_two_new_skills_in_one_place_need_one_build(ledger, branches):
    page = "---\ndescription: Cook {}.\n---\n"
    new = ({f"source/roles/{n}/SKILL.md.j2": ("", page.format(n))} for n in ("yam", "ziti"))
    branches(PLAIN, *new)
    assert git("merge", "theirs").returncode == 1
    assert ledger("build", "--check", "--format", "json").json["changes"] == {
        ".ledger-menu.json": "changed"
    }
    assert is_mended(ledger)
    assert len(json.loads(Path(MANIFEST).read_bytes())["packages"]) == 4


@pytest.mark.parametrize("edit", [("One.", "One, by hand."), ("Two.\n", "")])
def test_a_hand_edit_outlives_a_merge(ledger, branches, edit):
    branches(PLAIN, *BOTH)
    git("merge", "theirs")
    page = Path("build/menu-writer/SKILL.md")
    page.write_text(page.read_text().replace(*edit))
    assert "SKILL.md was edited by hand" in ledger("build").err


@pytest.mark.parametrize("source", [PLAIN, FAMILY])
def test_a_clone_with_crlf_is_current_and_a_build_leaves_it_clean(ledger, monkeypatch, source):
    git("init")
    write("source", source)
    write(".", {".gitattributes": "build/**/a.txt eol=lf\n"})
    ledger("build", "--zip", "--target", "plugin")
    commit()
    git("clone", "-c", "core.autocrlf=true", ".", "clone")
    monkeypatch.chdir("clone")
    before = tree("build")
    assert b"\r\n" in Path(BLOCK).read_bytes()
    assert ledger("build", "--zip", "--target", "plugin", "--check").code == 0
    ledger("build", "--zip", "--target", "plugin")
    assert tree("build") == before


def test_line_endings_that_an_author_changes_are_built(ledger):
    write("source", PLAIN)
    for text in (b"a\n", b"a\r\n", b"a\n"):
        write("source", {"roles/writer/a.txt": text})
        ledger("build")
        assert Path("build/menu-writer/a.txt").read_bytes() == text


def test_conflicts_in_a_released_manifest_are_mended_too(ledger):
    stored = ROOT / "tests/formats/1"
    shutil.copytree(stored / "source", "source")
    manifest = Path(shutil.copytree(stored / "installed", "build"), ".ledger-replies.json")
    conflict = r"<<<<<<< ours\n\g<1>0\2=======\n\g<0>>>>>>>> theirs\n"
    text = re.sub(r'( +"SKILL.md": ")\w+(.*\n)', conflict, manifest.read_text())
    manifest.write_text(text)
    assert "<<<<<<<" in text and is_mended(ledger)


@given(st.lists(st.tuples(*[st.sampled_from([b"", b"a\n", b"b\r\n", b"==\n"])] * 4), min_size=1))
def test_each_side_of_a_conflict_is_given_back(parts):
    marked = b"%b=======\n<<<<<<< ours\n%b||||||| base\n%b=======\n%b>>>>>>> theirs\n"
    assert sides(b"".join(marked % part for part in parts)) == [
        b"".join(part[0] + b"=======\n" + part[side] for part in parts) for side in (1, 3)
    ]
