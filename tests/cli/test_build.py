import json
import signal
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from inline_snapshot import snapshot

from tests.support import FAMILY, gate, tree, write

BLOCK = "source/blocks/facts.md"


@pytest.fixture(autouse=True)
def source(ledger):
    return write("source", FAMILY)


def test_it_prints_each_package_with_its_dose_and_tax(ledger):
    code, out, _ = ledger("build")
    rows = {line.split()[0]: line for line in out.splitlines()}
    assert code == 0
    for name, dose in [("menu-writer-lite", "no review"), ("menu-writer-max", "up to 3 passes")]:
        tax = len(Path("build", name, "SKILL.md").read_text(encoding="utf-8"))
        assert dose in rows[name] and f"{tax:,}" in rows[name]


def test_the_same_source_gives_the_same_bytes_from_another_place(ledger):
    ledger("build", "--zip")
    ledger("build", write("else/where", FAMILY).absolute(), "--zip")
    assert tree("else/build") == tree("build")


def test_a_lint_error_leaves_the_old_output(ledger):
    ledger("build")
    before = tree("build")
    write(".", {BLOCK: '{{ rule("no-such-rule") }}'})
    code, out, _ = ledger("build")
    assert (code, out.splitlines()[-1], tree("build")) == (1, "Nothing was built.", before)


def test_check_says_what_is_stale_and_writes_nothing(ledger):
    assert (ledger("build", "--check").code, Path("build").exists()) == (1, False)
    ledger("build")
    assert ledger("build", "--check")[:2] == (0, "build is current.\n")
    Path("build/menu-writer/SKILL.md").unlink()
    assert ledger("build", "--check")[:2] == snapshot(
        (
            1,
            """\
  missing  menu-writer/SKILL.md
build is not current: run `ledger build`.
""",
        )
    )


def test_a_hand_edit_is_refused_with_the_file_to_change(ledger):
    ledger("build")
    write("build", {"menu-writer/SKILL.md": "Mine."})
    assert ledger("build")[::2] == snapshot(
        (
            2,
            """\
error: build/menu-writer/SKILL.md was edited by hand; its source is source/roles/writer/SKILL.md.j2
     | Nothing was changed.
  help: `ledger adopt build --update` carries an edit into the source; --force discards it
""",
        )
    )
    assert ledger("build", "--force").code == 0


def test_packages_that_were_copied_without_the_manifest_are_still_ours(ledger):
    ledger("build")
    Path("build/.ledger-menu.json").unlink()
    write(".", {BLOCK: "Keep to the facts.\n"})
    assert ledger("build").code == 0
    assert "Keep to the facts." in Path("build/menu-writer/SKILL.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("out", ["source/roles", "source/family.yaml/x", "taken"])
def test_an_output_that_cannot_be_used_is_wrong_usage(ledger, out):
    write(".", {"taken": "A file."})
    before = tree(".")
    code, _, err = ledger("build", "--out", out)
    assert (code, out in err, tree(".")) == (2, True, before)


def test_a_plugin_has_its_manifests_and_gives_them_up_again(ledger):
    ledger("build", "--target", "plugin")
    plugin = json.loads(Path("build/.claude-plugin/plugin.json").read_bytes())
    assert (plugin["name"], plugin["version"]) == ("menu", "1.2.0")
    assert "model: small\n" in Path("build/skills/menu-writer-lite/SKILL.md").read_text("utf-8")
    ledger("build")
    assert not Path("build/skills").exists() and not Path("build/.claude-plugin").exists()


def test_the_archive_of_a_shell_works_alone(ledger):
    ledger("build", "--zip")
    ZipFile("build/menu-checker-lite.zip").extractall("alone")
    assert "gushes" in gate("alone/menu-checker-lite", "show", "no-gush").out


def test_watch_builds_again_after_an_edit_and_outlives_an_error():
    command = [sys.executable, "-m", "ledger", "build", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
        try:
            for text in ("{{ broken", "Mended.\n"):
                assert watcher.stderr.readline().startswith(b"Watching")
                write(".", {"next": text}).joinpath("next").replace(BLOCK)
            assert watcher.stderr.readline().startswith(b"Watching")
        finally:
            watcher.send_signal(signal.SIGTERM)
    assert "Mended." in Path("build/menu-writer/SKILL.md").read_text(encoding="utf-8")


def test_an_archive_holds_no_key_that_an_upload_rejects(ledger):
    ledger("build", "--zip", "--target", "claude-code")
    assert "model: large" in Path("build/menu-writer/SKILL.md").read_text(encoding="utf-8")
    assert b"model: large" not in ZipFile("build/menu-writer.zip").read("menu-writer/SKILL.md")


def test_an_archive_that_no_upload_takes_is_refused(ledger):
    write("source/roles/writer/assets", {f"{number}.csv": "" for number in range(200)})
    code, _, err = ledger("build", "--zip")
    assert (code, "an upload takes 200 files" in err) == (2, True)


def test_a_marketplace_takes_no_reserved_name(ledger):
    write("source", {"family.yaml": FAMILY["family.yaml"].replace("menu", "healthcare")})
    ledger("build", "--target", "plugin")
    assert '"healthcare-family"' in Path("build/.claude-plugin/marketplace.json").read_text()


def test_a_skill_that_is_already_what_the_build_writes_is_taken_over(ledger):
    page = "---\nname: soup\ndescription: Cook soup.\n---\n"
    family = "format: 1\nname: menu\nversion: 1.0.0\nout: .\nfolders: {first: hot/soup}\n"
    write("shop/source", {"family.yaml": family, "roles/first/SKILL.md.j2": page})
    write("shop/hot/soup", {"SKILL.md": f"{page}Mine.\n", "notes.txt": "Mine."})
    assert "this family did not write it" in ledger("build", "shop/source", "--force").err
    write("shop/hot/soup", {"SKILL.md": page})
    assert ledger("build", "shop/source", "--format", "json").json["changes"] == {}
    write("shop/source", {"roles/first/SKILL.md.j2": f"{page}Stir.\n"})
    assert ledger("build", "shop/source").code == 0
    assert tree("shop/hot/soup") == {"SKILL.md": f"{page}Stir.\n".encode(), "notes.txt": b"Mine."}


@pytest.mark.parametrize("folders", ["{writer: ../up}", "{writer: .git/hooks}", "{riter: a}"])
def test_a_roles_folder_stays_inside_the_output(ledger, folders):
    write("source", {"family.yaml": f"{FAMILY['family.yaml']}folders: {folders}\n"})
    result = ledger("build", "--format", "json")
    assert [finding["id"] for finding in result.json["findings"]] == ["schema"]


def test_check_shows_a_change_once_with_the_line_that_it_comes_from(ledger):
    ledger("build")
    write(".", {BLOCK: "Keep to the facts.\n"})
    lines = ledger("build", "--check").out.splitlines()
    assert lines[:5] + lines[-1:] == snapshot(
        [
            "  differs  menu-checker-lite/SKILL.md",
            "           line 6, from source/blocks/facts.md:1",
            "           - Facts come from the original (`no-new-facts`).",
            "           + Keep to the facts.",
            "  differs  menu-checker-max/SKILL.md, as menu-checker-lite/SKILL.md does",
            "build is not current: run `ledger build`.",
        ]
    )


def test_check_says_where_a_hand_edit_belongs(ledger):
    ledger("build")
    page = Path("build/menu-writer/SKILL.md")
    page.write_bytes(page.read_bytes().replace(b"Facts come", b"Facts\x1b flow"))
    assert ledger("build", "--check").out == snapshot("""\
  differs  menu-writer/SKILL.md, edited by hand
           line 6, from source/blocks/facts.md:1
           - Facts<U+001B> flow from the original (`no-new-facts`).
           + Facts come from the original (`no-new-facts`).
build is not current, and has hand edits.
`ledger adopt build --update` carries them into the source; `ledger build --force` drops them.
""")
    differences = ledger("build", "--check", "--format", "json").json["differences"]
    assert differences["menu-writer/SKILL.md"]["hunks"][0]["source"] == f"{BLOCK}:1"
