"""`ledger import`: convert another tool's rules."""

import os
from pathlib import Path

import click

from ledger.cli.options import PATH, format_option
from ledger.engine.base.errors import UsageError
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.importers.vale import import_setup, import_style
from ledger.report.imports import import_json, import_lines, setup_json, setup_lines
from ledger.workspace.config import FILE_NAME, find_config
from ledger.workspace.output.generated import YAML_SEAL, require_unedited, write_sealed

_RULES_FILE = "vale-rules.yaml"
_MERGE = "write the new settings elsewhere with --project FILE and copy them in"


@click.group("import")
def command() -> None:
    """Convert another tool's rules."""


@command.command()
@click.argument("path", type=PATH)
@click.option(
    "--out",
    type=PATH,
    help=f"The rules file to write. For a .vale.ini, the default is {_RULES_FILE} beside it.",
)
@click.option(
    "--project",
    type=PATH,
    help=f"The project file to write for a .vale.ini. The default is {FILE_NAME} beside it.",
)
@click.option("--force", is_flag=True, help="Replace a file that ledger did not write as it is.")
@format_option
def vale(path: Path, out: Path | None, project: Path | None, force: bool, form: str) -> int:
    """Convert a .vale.ini to rules and a project file, or a folder of styles to rules.

    Google/AMPM.yml becomes the rule google-ampm. What cannot be converted is listed, with why.
    """
    if path.is_file() and path.suffix.lower() not in (".yml", ".yaml"):
        return _import_setup(path, out or path.with_name(_RULES_FILE), project, force, form)
    result = import_style(path)
    if project:
        raise UsageError("a folder of styles gives no project file", "name the .vale.ini")
    if not out:
        raise UsageError("a folder of styles needs --out", "name the rules file to write")
    if result.rules:
        write_sealed(out, result.text, YAML_SEAL, force=force)
    show(form, import_json(result, out), *map(printable, import_lines(result, out)))
    return 0 if result.rules else 1


def _import_setup(ini: Path, out: Path, project: Path | None, force: bool, form: str) -> int:
    setup = import_setup(ini)
    if setup.rules.rules:
        if not (project or force):
            _require_no_other_settings(ini.parent)
        project = project or ini.with_name(FILE_NAME)
        if os.path.realpath(out) == os.path.realpath(project):
            raise UsageError("the rules and the project file cannot be one file", "change --out")
        if not force:
            require_unedited(project, YAML_SEAL, _MERGE)
        write_sealed(out, setup.rules.text, YAML_SEAL, force=force)
        text = setup.project_text(Path(os.path.relpath(out, ini.parent)).as_posix())
        write_sealed(project, text, YAML_SEAL, force=force)
    lines = setup_lines(setup, ini, out, project)
    show(form, setup_json(setup, out, project), *map(printable, lines))
    return 0 if setup.rules.rules else 1


def _require_no_other_settings(folder: Path) -> None:
    """Refuse a new project file that would hide a `pyproject.toml`, or a file further up."""
    if not (folder / FILE_NAME).exists() and (config := find_config(folder)).table:
        raise UsageError(f"a new {FILE_NAME} would hide the settings in {config.name}", _MERGE)
