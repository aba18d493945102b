"""Each page is followed from top to bottom, in a fresh copy of the project's examples.

A fence with `title="PATH"` is saved there. In a `console` fence each `$ ` line is run, and the
lines under it must appear in its output, with `...` for anything. The commands of an `sh` fence
need a key, a network or the reader's own files, so only their names and flags are checked.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import click
import pytest
from markdown_it import MarkdownIt

from ledger import cli
from tests.support import ROOT, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("examples/*/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def fences(page):
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def steps(session):
    for step in re.split(r"^\$ ", session.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        yield command, shown


def follow(command, shown, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["bash", "-c", command.encode()],
        cwd=folder,
        env={**os.environ, "PATH": path, "HOME": str(folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    story = f"$ {command}\n{done.stdout}"
    assert "Traceback" not in done.stdout, story
    assert done.returncode == 0 or shown.strip(), story
    rest = " ".join(done.stdout.split())
    for piece in re.split(r"\.\.\.|\n", shown):
        wanted = " ".join(piece.split())
        assert wanted in rest, f"{wanted!r} is not printed:\n{story}"
        rest = rest[rest.index(wanted) + len(wanted) :]


@each_page
def test_the_commands_print_what_the_page_shows(page, tmp_path):
    shutil.copytree(
        ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("build")
    )
    for info, content in fences(page):
        if title := re.search(r'title="(.+?)"', info):
            write(tmp_path, {title[1]: content.encode()})
        elif info == "console":
            for command, shown in steps(content):
                follow(command, shown, tmp_path)


@each_page
def test_the_commands_that_cannot_be_run_here_exist(page):
    scripts = "".join(content for info, content in fences(page) if info == "sh")
    for line in re.findall(r"(?:^|&& |bin/)ledger ([^&|\n]*)", scripts.replace("\\\n", " "), re.M):
        words, command = shlex.split(line, comments=True), cli.command
        while isinstance(command, click.Group):
            command = command.get_command(None, words.pop(0))
            assert command, line
        flags = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= flags, line


def links(page):
    """Each link and image of a page that stays in the project, as a path and an anchor."""
    inlines = (child for token in tokens(page) for child in token.children or ())
    for target in {child.attrGet("href") or child.attrGet("src") for child in inlines} - {None}:
        if "://" not in target:
            file, _, anchor = unquote(target).partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


@cache
def anchors(page):
    """The anchors that GitHub gives to the headings of a page."""
    return [
        re.sub(r"[^\w -]", "", inline.content.lower()).replace(" ", "-")
        for token, inline in pairwise(tokens(page))
        if token.type == "heading_open"
    ]


def is_dead(file, anchor):
    # Of two headings that share an anchor, a link may have meant either.
    return not file.exists() or bool(anchor and anchors(file).count(anchor) != 1)


@each_page
def test_every_link_leads_to_a_file_and_to_one_of_its_headings(page):
    assert [link for link in links(page) if is_dead(*link)] == []


def test_the_index_and_the_readme_lead_to_every_page():
    pages = set(ROOT.glob("docs/*.md"))
    for start in (ROOT / "README.md", ROOT / "docs/README.md"):
        assert pages - {start} - {file for file, _ in links(start)} == set()


def test_every_page_that_the_code_names_is_there():
    files = [ROOT / "action.yml", ROOT / "pyproject.toml", *ROOT.glob("schemas/*.json")]
    files += [*ROOT.glob("ledger/**/*.py"), *ROOT.glob("benchmarks/*.py")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r"(?<![\w/])(docs/[a-z-]+\.md)(?:#([\w-]+))?", text))
    assert named
    assert [(page, anchor) for page, anchor in named if is_dead(ROOT / page, anchor)] == []
