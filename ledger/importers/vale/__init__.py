"""A folder of Vale's rule files, as the text of one `rules.yaml`."""

import os
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from io import StringIO
from itertools import count
from pathlib import Path

from ruamel.yaml import YAML

from ledger.checks.analysis.backtracking import backtracks_exponentially
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import walk
from ledger.engine.rules.kinds import kind_of
from ledger.importers.vale.definition import Definition, Unconvertible
from ledger.importers.vale.rules import Keys, convert
from ledger.workspace.contract import load_rules

MAX_RULE_BYTES = 2**20


@dataclass(frozen=True)
class Remark:
    #: As Vale names the rule: `Google.AMPM`.
    name: str
    reason: str


@dataclass
class Import:
    #: Each converted rule's id, by Vale's name for it.
    ids: dict[str, str] = field(default_factory=dict)
    rules: dict[str, Keys] = field(default_factory=dict)
    skipped: list[Remark] = field(default_factory=list)
    #: Converted, but not to the letter.
    approximate: list[Remark] = field(default_factory=list)

    @property
    def text(self) -> str:
        return _yaml(self.rules)


def import_style(folder: Path) -> Import:
    """Convert one style, or each style in a folder of them."""
    result = Import()
    for name, path in _rule_files(folder):
        try:
            definition = Definition(read_text(path, MAX_RULE_BYTES))
            rule = convert(definition)
            definition.caveats += _slow_patterns(_loaded(rule))
        except (Unconvertible, LedgerError) as reason:
            result.skipped.append(Remark(name, str(reason)))
            continue
        result.ids[name] = rule_id = _free_id(name, result.rules)
        result.rules[rule_id] = rule
        result.approximate += (Remark(name, why) for why in dict.fromkeys(definition.caveats))
    if not result.rules and not result.skipped:
        raise UsageError(
            f"{folder.as_posix()} holds no Vale rules",
            "name a style's folder, which has a .yml file for each rule",
        )
    return result


def _rule_files(folder: Path) -> Iterator[tuple[str, Path]]:
    if not folder.is_dir():
        raise UsageError(f"cannot read {folder.as_posix()}: it is not a folder")
    # Beside the styles, `config` holds vocabularies and the like.
    entries = walk(folder, lambda entry: entry.name != "config" and entry.path.name[0] != ".")
    for path in sorted(entry.path for entry in entries if entry.name):
        if path.suffix.lower() in (".yml", ".yaml"):
            yield f"{Path(os.path.abspath(path)).parent.name}.{path.stem}", path  # noqa: PTH100


def _loaded(rule: Keys) -> Rule:
    """One rule that `check` refuses would make the whole file useless."""
    rules, verdict = load_rules(SourceText("rules.yaml", _yaml({"rule": rule})))
    if verdict.errors:
        raise Unconvertible(verdict.errors[0].message)
    return rules[0]


def _slow_patterns(rule: Rule) -> Iterator[str]:
    kind = kind_of(rule)
    for _, pattern in kind.regexes():
        if backtracks_exponentially(pattern, kind.ignore_case):
            yield f"`{pattern}` can backtrack exponentially, and run a check into its deadline"


def _free_id(name: str, taken: Container[str]) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", plain.lower())) or "rule"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(one for one in ids if one not in taken)


def _yaml(rules: Mapping[str, Keys]) -> str:
    yaml, stream = YAML(pure=True), StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 2**30
    yaml.dump({"rules": rules}, stream)
    return stream.getvalue()
