"""A team's whole set-up, from its `.vale.ini`: the rules in force, and a project file."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.engine.run.walking import PAGE_SUFFIXES
from ledger.importers.vale.definition import Remark
from ledger.importers.vale.ignored import PATTERN_KEYS, masks
from ledger.importers.vale.ini import Section, read_ini
from ledger.importers.vale.sections import (
    LEVELS,
    Coverage,
    Switch,
    coverage_of,
    glob_labels,
    switches,
)
from ledger.importers.vale.styles import MAX_BYTES, Conversion, IniSettings, rule_files
from ledger.importers.vale.vocabulary import read_vocabulary

_READ_KEYS = {
    *("StylesPath", "Packages", "MinAlertLevel", "Vocab", "BasedOnStyles", *PATTERN_KEYS),
    *("IgnoredScopes", "SkippedScopes", "IgnoredClasses", "CommentDelimiters"),
}
_DELIMITERS = (["<!--", "-->"], ["{/*", "*/}"])
_SYNC = "run `vale sync`, and import again"


@dataclass(frozen=True)
class Setup:
    rules: Conversion
    coverage: Coverage
    #: The globs under which Vale checks more than pages.
    unread: Sequence[str]

    def project_text(self, rules_file: str) -> str:
        """The project file. `rules_file` is a path from its folder."""
        coverage = self.coverage
        lines = ["format = 1", f"rules = {_toml([rules_file])}", "waivers = true", "hidden = true"]
        if coverage.exclude:
            lines.append(f"exclude = {_toml(coverage.exclude)}")
        if off := {name: False for name, is_on in coverage.is_on.items() if not is_on}:
            lines += ["", "[levels]", *self._levels(off)]
        for override in coverage.overrides:
            lines += ["", "[[overrides]]", f"files = {_toml(override.globs)}"]
            lines += ["[overrides.levels]", *self._levels(override.is_on)]
        return "\n".join([*lines, "", ""])

    def _levels(self, is_on: Mapping[str, bool]) -> Iterator[str]:
        for name, on in is_on.items():
            id = self.rules.ids[name]
            yield f'{id} = "{self.rules.rules[id]["level"] if on else "off"}"'


def import_setup(ini: Path) -> Setup:
    """Convert the rules that a `.vale.ini` puts in force. Raises `UsageError`."""
    own = read_text(ini, MAX_BYTES)
    core = read_ini([own])[""]
    packages = [ini.parent / p for p in core.items("Packages") if (ini.parent / p).is_dir()]
    paths = _styles_paths(ini.parent, core, packages)
    sections = read_ini([*_package_settings(paths[0], packages), own])
    remarks: list[Remark] = []
    vocabulary = read_vocabulary(sections[""].items("Vocab"), paths, remarks)
    files: dict[str, Path | SourceText]
    files = {**vocabulary.built_in_rules(), **_rule_files(sections, paths)}
    chosen = switches(sections, list(files))
    in_force = {name for switch in chosen for name, is_on in switch.is_on.items() if is_on}
    if not in_force:
        help = "name styles with `BasedOnStyles`, in a section such as [*.md]"
        raise UsageError(f"{own.path} puts no rule in force", help)
    remarks += _unsynced(core, paths)
    remarks += _unused_keys(sections, files)
    levels, hidden = _levels(sections), masks(sections, remarks)
    settings = IniSettings(levels, _least(sections[""]), vocabulary, hidden, reads_as_vale=True)
    rules = Conversion(approximate=remarks)
    for name in sorted(in_force):
        rules.add(name, files[name], settings)
    coverage = coverage_of(chosen, [name for name in rules.ids if name not in rules.below_minimum])
    coverage.is_on.update((name, False) for name in rules.below_minimum if name in rules.ids)
    remarks += _unmatched_formats(sections, coverage)
    return Setup(rules, coverage, _unread(chosen))


def _styles_paths(root: Path, core: Section, packages: Sequence[Path]) -> list[Path]:
    """Where styles are: in `StylesPath` or Vale's default, or in packages that are folders."""
    if named := core.last("StylesPath"):
        first = root / os.path.expanduser(named)  # noqa: PTH111 (which bears an unknown user)
    else:
        first = Path(os.environ.get("VALE_STYLES_PATH") or _data_folder() / "styles")
    return [first, *(p / "styles" if (p / "styles").is_dir() else p.parent for p in packages)]


def _data_folder() -> Path:
    if os.name == "nt" or os.uname().sysname == "Darwin":
        return Path(click.get_app_dir("vale", roaming=False))
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "vale")


def _package_settings(styles_path: Path, packages: Sequence[Path]) -> Iterator[SourceText]:
    synced = sorted(styles_path.glob(".vale-config/*.ini"))
    files = synced or [package / ".vale.ini" for package in packages]
    return (read_text(file, MAX_BYTES) for file in files if file.is_file())


def _rule_files(sections: Mapping[str, Section], paths: Sequence[Path]) -> dict[str, Path]:
    """The rules of every style that a section names, as a whole or by one rule."""
    files: dict[str, Path] = {}
    needed = {style for section in sections.values() for style in section.items("BasedOnStyles")}
    named = {key.partition(".")[0] for _, key, _ in _keys(sections) if "." in key}
    for style in sorted((needed | named) - {"Vale"}):
        if folder := next((path / style for path in paths if (path / style).is_dir()), None):
            files.update(each for each in rule_files(folder) if each[1].suffix == ".yml")
        elif style in needed:
            raise UsageError(f"there is no style `{style}` in {paths[0].as_posix()}", _SYNC)
    return files


def _keys(sections: Mapping[str, Section]) -> Iterator[tuple[str, str, str]]:
    """Each key under a glob, between the glob and the value that Vale takes."""
    for label in glob_labels(sections):
        yield from ((label, key, values[0]) for key, values in sections[label].values.items())


def _levels(sections: Mapping[str, Section]) -> dict[str, str]:
    """Each rule's level. Vale gives it one in all files: the last that any section sets."""
    return {key: value for _, key, value in _keys(sections) if value in LEVELS}


def _least(core: Section) -> str:
    level = core.last("MinAlertLevel") or LEVELS[0]
    if level not in LEVELS:
        raise UsageError(f"`MinAlertLevel` is `{level}`", "write suggestion, warning or error")
    return level


def _unsynced(core: Section, paths: Sequence[Path]) -> Iterator[Remark]:
    for package in core.items("Packages"):
        name = package.rstrip("/").rpartition("/")[2].removesuffix(".zip")
        settings = (file.stem.partition("-")[2] for file in paths[0].glob(".vale-config/*.ini"))
        is_local = any(name in (path.name, path.parent.name) for path in paths[1:])
        if not (is_local or name in settings or any((path / name).is_dir() for path in paths)):
            yield Remark(f"Packages {name}", f"it is not installed; if it has settings, {_SYNC}")


def _unused_keys(sections: Mapping[str, Section], rules: Mapping[str, object]) -> Iterator[Remark]:
    for key in sections[""].values:
        if key not in _READ_KEYS:
            yield Remark(key, "this setting is not converted")
    for label, key, value in _keys(sections):
        name = f"[{label}] {key}"
        if key == "CommentDelimiters" and sections[label].items(key) not in _DELIMITERS:
            yield Remark(name, "only comments in <!-- --> and {/* */} switch rules off")
        elif key in rules and value.upper() != "NO" and value not in ("YES", *LEVELS):
            why = f"Vale reads `{value}` as NO, so it is off; it knows YES, {', '.join(LEVELS)}"
            yield Remark(name, why)
        elif key not in rules and key not in _READ_KEYS and value.upper() != "NO":
            why = "there is no such rule" if "." in key else "this setting is not converted"
            yield Remark(name, why)


def _unmatched_formats(sections: Mapping[str, Section], coverage: Coverage) -> Iterator[Remark]:
    for suffix in sections.get("formats", Section()).values:
        if f"*.{suffix}" in coverage.exclude:
            why = f"no section matches *.{suffix}, so those files are left out, as in Vale 3.10"
            yield Remark(f"[formats] {suffix}", why)


def _unread(chosen: Sequence[Switch]) -> list[str]:
    globs = (glob for switch in chosen if any(switch.is_on.values()) for glob in switch.globs)
    unread = (glob for glob in globs if glob[0] != "!" and not glob.endswith(PAGE_SUFFIXES))
    return list(dict.fromkeys(glob.lstrip("/") for glob in unread))


def _toml(texts: Sequence[str]) -> str:
    return json.dumps(texts, ensure_ascii=False)
