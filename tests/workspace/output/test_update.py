import os
import random
from pathlib import Path

import pytest

from ledger.engine.base.errors import UsageError
from ledger.model.files import File
from ledger.workspace.output import swap
from ledger.workspace.output.update import Output, write_output
from tests.support import tree, write


def output(family="menu", **packages):
    return Output(
        family,
        {name: {"SKILL.md": File(f"source/{name}.j2", text)} for name, text in packages.items()},
    )


@pytest.fixture
def out(tmp_path):
    write_output(tmp_path / "out", output(a=b"one", b=b"two"))
    return tmp_path / "out"


def skills(folder):
    return {name: data for name, data in tree(folder).items() if not name.startswith(".ledger-m")}


def test_a_package_that_is_no_longer_built_is_removed(out):
    write_output(out, output(a=b"new"))
    assert skills(out) == {"a/SKILL.md": b"new"}
    assert not (out / "b").exists()


def test_the_users_files_stay_even_inside_our_packages(out):
    mine = {"README.md": b"x", "a/notes.txt": b"y", "b/deep/notes.txt": b"z"}
    write(out, mine)
    write_output(out, output(a=b"new"))
    assert skills(out) == {**mine, "a/SKILL.md": b"new"}


def test_a_hand_edit_is_refused_and_names_its_source(out):
    write(out, {"a/SKILL.md": b"mine"})
    before = tree(out)
    with pytest.raises(UsageError, match=r"edited by hand; its source is source/a\.j2"):
        write_output(out, output(a=b"new", b=b"new"))
    assert tree(out) == before
    write_output(out, output(a=b"new"), force=True)
    assert skills(out) == {"a/SKILL.md": b"new"}


def test_a_hand_edit_is_not_removed_with_its_package(out):
    write(out, {"b/SKILL.md": b"mine"})
    with pytest.raises(UsageError, match="edited by hand"):
        write_output(out, output(a=b"one"))


def test_a_folder_that_we_did_not_write_is_not_replaced_even_by_force(out):
    write(out, {"c/notes.txt": b"mine"})
    with pytest.raises(UsageError, match="did not write it"):
        write_output(out, output(c=b"three"), force=True)


def test_a_linked_package_is_not_written_through(out, tmp_path):
    (out / "a").rename(tmp_path / "elsewhere")
    (out / "a").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(UsageError, match="is a link"):
        write_output(out, output(a=b"new"), force=True)
    assert tree(tmp_path / "elsewhere") == {"SKILL.md": b"one"}


def test_families_share_a_folder_but_not_a_package(out):
    write_output(out, output("wine", c=b"three"))
    write_output(out, Output("menu"))
    assert sorted(tree(out)) == [".ledger-wine.json", "c/SKILL.md"]
    with pytest.raises(UsageError, match="did not write it"):
        write_output(out, output(c=b"three"))


def test_a_manifest_cannot_send_us_outside_its_folder(out):
    manifest = out / ".ledger-menu.json"
    manifest.write_text(manifest.read_text().replace('"b"', '"../b"'))
    with pytest.raises(UsageError, match="outside its folder"):
        write_output(out, Output("menu"))


def interrupt_at(step, monkeypatch):
    rename, steps = Path.rename, iter(range(99))

    def interrupted(source, target):
        if next(steps) == step:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", interrupted)


@pytest.mark.parametrize("step", range(6))
def test_an_interruption_at_any_step_leaves_what_was_there(out, monkeypatch, step):
    before = tree(out)
    interrupt_at(step, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        write_output(out, output(a=b"new", c=b"three"))
    assert tree(out) == before


@pytest.mark.parametrize("step", range(6))
def test_the_next_run_undoes_the_swap_of_one_that_was_killed(out, monkeypatch, step):
    before = tree(out)
    with monkeypatch.context() as killed:
        interrupt_at(step, killed)
        killed.setattr(swap, "_clear_stage", lambda folder: None)
        with pytest.raises(KeyboardInterrupt):
            write_output(out, output(a=b"new", c=b"three"))
    assert write_output(out, output(a=b"one", b=b"two")).changes == {}
    assert tree(out) == before


def package(**files):
    return Output("menu", {"a": {name: File("", data) for name, data in files.items()}})


def test_the_users_folders_and_modes_survive(out):
    (out / "a/.git/refs").mkdir(parents=True)
    (out / "a/private").mkdir(mode=0o700)
    (out / "a/SKILL.md").chmod(0o600)
    (out / "a").chmod(0o750)
    write_output(out, output(a=b"new"))
    modes = [(out / name).stat().st_mode & 0o777 for name in ("a", "a/private", "a/SKILL.md")]
    assert modes == [0o750, 0o700, 0o600]
    write_output(out, Output("menu"))
    assert (out / "a/.git/refs").is_dir()


@pytest.mark.parametrize(
    ("mine", "ours"), [("notes", "notes/a.txt"), ("notes/deep/a.txt", "notes")]
)
def test_what_stands_in_the_way_is_refused_even_by_force(out, mine, ours):
    write(out / "a", {mine: b"mine"})
    before = tree(out)
    with pytest.raises(UsageError, match="a/notes is your"):
        write_output(out, package(**{ours: b"x"}), force=True)
    assert tree(out) == before


def test_a_link_in_place_of_one_of_our_folders_is_not_written_through(out, tmp_path):
    write_output(out, package(**{"notes/a.txt": b"x"}))
    (out / "a/notes").rename(tmp_path / "elsewhere")
    (out / "a/notes").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(UsageError, match="replaced by a link"):
        write_output(out, package(**{"notes/a.txt": b"y"}))
    assert tree(tmp_path / "elsewhere") == {"a.txt": b"x"}


@pytest.mark.parametrize("litter", [".DS_Store", "scripts/__pycache__/a.pyc", ".SKILL.md.swp"])
def test_litter_does_not_make_a_folder_anothers(out, litter):
    write(out / "c", {litter: b"x"})
    write_output(out, output(c=b"three"))
    assert skills(out) == {"c/SKILL.md": b"three", f"c/{litter}": b"x"}


def test_line_endings_that_git_changed_are_neither_stale_nor_an_edit(out):
    write_output(out, output(a=b"one\n"))
    write(out, {name: data.replace(b"\n", b"\r\n") for name, data in tree(out).items()})
    assert write_output(out, output(a=b"one\n")).changes == {}
    assert write_output(out, output(a=b"two\n")).changes == {"a/SKILL.md": "changed"}


def test_line_endings_that_the_source_changed_are_written(out):
    write_output(out, output(a=b"one\r\n"))
    write_output(out, output(a=b"one\n"))
    assert skills(out) == {"a/SKILL.md": b"one\n"}


@pytest.mark.parametrize("step", range(6))
def test_recovery_keeps_what_was_written_after_the_kill(out, monkeypatch, step):
    with monkeypatch.context() as killed:
        interrupt_at(step, killed)
        killed.setattr(swap, "_clear_stage", lambda folder: None)
        with pytest.raises(KeyboardInterrupt):
            write_output(out, output(a=b"new", c=b"three"))
    mine = {"a/SKILL.md": b"edited", "a/notes.txt": b"mine"}
    write(out, mine)
    with pytest.raises(UsageError, match="edited by hand"):
        write_output(out, output(a=b"new", c=b"three"))
    assert skills(out) == {**mine, "b/SKILL.md": b"two"}


@pytest.mark.parametrize("seed", range(40))
def test_any_update_happens_whole_or_not_at_all(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    shapes = [["x"], ["x/y"], ["x/y/z", "x/w"], ["v", "x/y"], ["v/u"]]
    old, new = ({n: chance.randbytes(1) for n in chance.choice(shapes)} for _ in range(2))
    write_output(tmp_path, package(**old))
    interrupt_at(chance.randrange(8), monkeypatch)
    try:
        write_output(tmp_path, package(**new))
    except KeyboardInterrupt:
        new = old
    assert tree(tmp_path / "a") == new
    assert all(folders or files for _, folders, files in os.walk(tmp_path))
