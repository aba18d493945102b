import shutil
import subprocess
import sys

import pytest

from ledger import resources
from ledger.compiler.bundle import engine_files
from ledger.engine.package.importer import ENGINE, HEADING, LIBRARIES
from tests.support import FAMILY, gate, tree, write

HOME, SHELL = "menu-writer-max", "menu-checker-lite"


def joined_modules():
    parts = (part for data in engine_files().values() for part in data.split(HEADING)[1:])
    return {name.decode(): text for name, text in (part.split(b"\n", 1) for part in parts)}


@pytest.fixture
def python(tmp_path):
    """Runs code on a Python that sees the shipped engine and no installed library."""
    folder = write(tmp_path, engine_files()) / "contract/engine"
    return lambda code: subprocess.run(
        [sys.executable, "-SBc", f"import sys, {ENGINE}\n{code}"],
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )


def test_the_engine_is_a_few_files_of_text():
    assert len(engine_files()) <= 20
    assert all("\0" not in data.decode() for data in engine_files().values())


def test_each_module_is_joined_unchanged():
    joined = joined_modules()
    assert f"{ENGINE}/base/contract.py" in joined
    assert joined.items() <= resources.modules(ENGINE, LIBRARIES).items()


def test_every_module_imports_and_no_library_module_is_spare(python):
    names = {
        p.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for p in joined_modules()
    }
    own = sorted(name for name in names if name.startswith(ENGINE))
    done = python(f"for name in {own}: __import__(name)\nprint(*sys.modules)")
    assert (done.stderr, names - set(done.stdout.split())) == ("", set())


def test_a_module_loads_without_its_neighbours(python):
    loaded = python(f"import {ENGINE}.base.wire\nprint(*sys.modules)").stdout.split()
    assert {name for name in loaded if name.startswith((ENGINE, *LIBRARIES))} == {
        ENGINE,
        f"{ENGINE}.base",
        f"{ENGINE}.base.wire",
    }


@pytest.mark.parametrize("name", ["nothing", "base.nothing"])
def test_an_unknown_module_is_not_found(python, name):
    assert "ModuleNotFoundError" in python(f"import {ENGINE}.{name}").stderr


def test_a_traceback_shows_the_line_that_failed(python):
    report = python(f"from {ENGINE}.base.wire import as_json\nas_json(object())").stderr
    assert "base.py.txt" in report
    assert "in as_json\n    return json.dumps(" in report


def test_a_home_works_and_verifies_without_lib(built):
    shutil.rmtree(built / HOME / "contract/lib")
    (built / HOME / "contract/.gitignore").unlink()
    assert gate(built / SHELL, "verify").code == 0


def test_git_keeps_every_file_where_lib_is_ignored(built):
    write(built, {".gitignore": "lib/\n"})
    subprocess.run(["git", "init", "-q"], cwd=built, check=True)
    ignored = ["git", "ls-files", "--others", "--ignored", "--exclude-per-directory=.gitignore"]
    assert subprocess.check_output(ignored, cwd=built) == b""


def test_a_source_checked_out_with_crlf_builds_the_same_bytes(ledger):
    copied = ("scripts/a.sh", "roles/writer/notes.md", "roles/writer/a.json", "roles/writer/a.bat")
    source = tree(write("unix/source", FAMILY | dict.fromkeys(copied, "1\n")))
    write("windows/source", {name: data.replace(b"\n", b"\r\n") for name, data in source.items()})
    assert [ledger("build", f"{name}/source").code for name in ("unix", "windows")] == [0, 0]
    assert tree("windows/build") == tree("unix/build")
    assert tree("unix/build")[f"{HOME}/a.bat"] == b"1\r\n"
