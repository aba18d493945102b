import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from inline_snapshot import snapshot

from ledger.compiler.targets import archives
from tests.support import FAMILY


def homes(packages):
    return [name for name, files in packages.items() if "contract-api.json" in files]


def test_each_role_is_built_at_each_tier(packages):
    assert sorted(packages()) == snapshot(
        [
            "menu-checker",
            "menu-checker-lite",
            "menu-checker-max",
            "menu-writer",
            "menu-writer-lite",
            "menu-writer-max",
        ]
    )


def test_the_contract_stands_once_and_ships_its_licences(packages):
    built = packages(with_engine=True)
    assert homes(built) == ["menu-writer-max"]
    assert sorted(built["menu-checker-lite"]) == snapshot(
        [".gitattributes", "SKILL.md", "ledger-package.json", "scripts/gate.py"]
    )
    licences = built["menu-writer-max"]["contract/engine/LICENSES.txt"]
    assert licences.count(b"Permission is hereby granted") >= 4


def test_standalone_gives_every_package_the_same_contract(packages):
    built = packages(with_engine=True, layout="standalone")
    assert homes(built) == list(built)
    assert len({files["contract-api.json"] for files in built.values()}) == 1


def test_the_contract_names_no_path_of_the_machine(packages, tmp_path):
    home = packages(with_engine=True)["menu-writer-max"]
    assert not [name for name, data in home.items() if bytes(tmp_path) in data]
    assert set(json.loads(home["contract-api.json"])["files"]) == {
        name for name in home if name.startswith("contract/")
    }


def test_an_archive_holds_one_folder_and_no_date(project):
    package = project().packages[0]
    (file,) = archives([package]).values()
    entries = ZipFile(BytesIO(file.data)).infolist()
    assert {entry.filename for entry in entries} == {f"{package.name}/{n}" for n in package.files}
    assert {entry.date_time for entry in entries} == {(1980, 1, 1, 0, 0, 0)}


@pytest.mark.parametrize("pattern", ["../{role}{suffix}", "/{role}{suffix}", "{family}{suffix}"])
def test_a_name_that_leaves_the_output_or_collides_is_one_error(project, pattern):
    family = {"family.yaml": FAMILY["family.yaml"] + f'package_name: "{pattern}"\n'}
    (finding,) = project(family).verdict.errors
    assert (finding.span.path, finding.span.line) == ("source/family.yaml", 8)


def test_a_file_beside_its_own_template_is_one_error(errors):
    assert errors({"roles/writer/SKILL.md": "Old text."}) == snapshot("""\
source/roles/writer/SKILL.md.j2:1:1: error[duplicate-id] this and source/roles/writer/SKILL.md would both ship as `SKILL.md`
  help: keep one: move the text of SKILL.md into this template, and delete that file
""")


def test_a_role_cannot_shadow_the_gate(errors):
    assert errors({"roles/writer/scripts/gate.py": "print()"}) == snapshot("""\
source/roles/writer/scripts/gate.py:1:1: error[duplicate-id] a package with a gate needs the name `scripts/gate.py` for itself
  help: rename this file
""")
