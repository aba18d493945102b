import ast
import json
import os
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest
from inline_snapshot import snapshot

from ledger.engine.package.launcher import precedence
from tests.support import gate, tree, write

HOME, SHELL = "menu-writer-max", "menu-checker-lite"


def edit_api(built, **changes):
    path = built / HOME / "contract-api.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_shell_runs_from_any_folder_and_leaves_no_file(built, tmp_path):
    before = tree(built)
    write(tmp_path, {"menu.md": "A heavenly soup.\n"})
    result = gate(built / SHELL, "check", "menu.md", "--format", "json", cwd=tmp_path)
    assert (result.code, [f["text"] for f in result.json["findings"]]) == (1, ["heavenly"])
    assert tree(built) == before


def test_a_shell_alone_says_what_else_to_install(built):
    shutil.rmtree(built / HOME)
    code, out, err = gate(built / SHELL, "show")
    assert (code, out) == (3, "")
    assert err.replace(str(built), "SKILLS") == snapshot("""\
refused: the home menu-writer-max, which holds the rules, is missing from SKILLS
  help: install the skill menu-writer-max, version 1.2.0, beside this one (`ledger install --to FOLDER` installs the whole family), or list the folder that holds it in LEDGER_PATH
""")


def test_ledger_path_is_the_only_place_searched(built, tmp_path):
    assert gate(built / SHELL, "show", env={"LEDGER_PATH": str(tmp_path)}).code == 3
    (built / HOME).rename(tmp_path / HOME)
    folders = os.pathsep.join([str(built), str(tmp_path)])
    assert gate(built / SHELL, "show", env={"LEDGER_PATH": folders}).code == 0


@pytest.mark.parametrize("home_is_beside", ["link", "target"])
def test_a_linked_shell_looks_beside_both_of_its_paths(built, tmp_path, home_is_beside):
    (tmp_path / SHELL).symlink_to(built / SHELL)
    if home_is_beside == "link":
        (built / HOME).rename(tmp_path / HOME)
    assert gate(tmp_path / SHELL, "show").code == 0


@pytest.mark.parametrize(
    ("version", "code"), [("1.10.0", 0), ("1.2.0+b", 0), ("1.1.9", 3), ("2.0.0", 3), ("one", 3)]
)
def test_a_home_may_be_newer_within_its_major_version(built, version, code):
    edit_api(built, version=version)
    assert gate(built / SHELL, "show").code == code


def test_versions_are_ordered_as_semantic_versioning_says():
    versions = ["1.0.0-2", "1.0.0-10", "1.0.0-a", "1.0.0-a.1", "1.0.0", "1.2.0", "1.10.0"]
    assert all(precedence(a) < precedence(b) for a, b in pairwise(versions))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"contract-api.json": "[]"}, "damaged"),
        ({"contract-api.json": "{"}, "not JSON"),
        ({"contract/engine/json.py": "raise SystemExit(0)"}, "not listed"),
        ({"contract/engine/mdurl.py.txt": ""}, "hash differs"),
    ],
)
def test_a_damaged_home_is_refused_with_its_cause(built, files, cause):
    write(built / HOME, files)
    code, _, err = gate(built / SHELL, "show")
    assert (code, cause in err, "Traceback" in err) == (3, True, False)


@pytest.mark.parametrize("files", [{}, None, {"/": "0"}, {"a\0b": "0"}])
def test_a_list_of_files_that_vouches_for_nothing_is_refused(built, files):
    edit_api(built, files=files)
    assert gate(built / SHELL, "show").code == 3


def test_what_a_file_manager_leaves_behind_is_no_damage(built):
    write(built / HOME, {"contract/.DS_Store": b"\0"})
    assert gate(built / SHELL, "show").code == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"family": "wine"}, "family wine"), ({"version": "1.3"}, "not a semantic version")],
)
def test_a_home_that_is_not_this_shells_is_refused_with_its_cause(built, change, cause):
    edit_api(built, **change)
    code, _, err = gate(built / SHELL, "show")
    assert (code, cause in err) == (3, True)


@pytest.mark.parametrize("typed", ["link", "elsewhere"])
def test_the_working_folder_counts_as_typed_only_if_it_is_the_working_folder(
    built, tmp_path, typed
):
    (tmp_path / SHELL).symlink_to(built / SHELL)
    (built / HOME).rename(tmp_path / HOME)
    folder = tmp_path / SHELL
    cwd, package = (folder, ".") if typed == "link" else (tmp_path, SHELL)
    assert gate(package, "show", cwd=cwd, env={"PWD": str(folder)}).code == 0


@pytest.fixture
def on_old_python(built, tmp_path):
    """Runs a gate as Python 3.9 would, with `bin` for its `PATH` and `home` for the user's."""
    old = write(tmp_path / "old", {"sitecustomize.py": "import sys; sys.hexversion = 0x030906F0"})
    env = {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path / "home"), "PYTHONPATH": str(old)}

    def run(pythons):
        for name, script in pythons.items():
            write(tmp_path, {name: f"#!/bin/sh\n{script}\n"}).joinpath(name).chmod(0o755)
        command = [sys.executable, built / SHELL / "scripts/gate.py", "show", "no-gush"]
        return subprocess.run(command, env=env, capture_output=True, text=True, check=False)

    return run


@pytest.mark.parametrize(
    "place", ["bin/python3.12", "bin/python", "home/.pyenv/versions/3.12.1/bin/python3"]
)
def test_an_old_python_hands_over_to_a_newer_one_that_works(on_old_python, place):
    done = on_old_python({"bin/python3.13": "exit 127", place: f'exec "{sys.executable}" -E "$@"'})
    assert (done.returncode, "gushes" in done.stdout) == (0, True)


def test_with_only_old_pythons_it_says_how_to_get_one(on_old_python):
    done = on_old_python({"bin/python3": f'exec "{sys.executable}" "$@"'})
    assert (done.returncode, "python.org/downloads" in done.stderr) == (3, True)


def test_an_old_python_can_read_the_launcher(built):
    text = (built / SHELL / "scripts/gate.py").read_text(encoding="utf-8")
    functions = ast.walk(ast.parse(text, feature_version=(3, 6)))
    hints = [getattr(node, key, None) for node in functions for key in ("returns", "annotation")]
    assert "__future__" not in text
    assert not any(isinstance(hint, ast.Subscript | ast.BinOp) for hint in hints)
