"""A folder of Vale's rule files, as the text of one `rules.yaml`."""

import os
import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from pathlib import Path

from ruamel.yaml.comments import CommentedSeq

from ledger.checks.analysis.backtracking import backtracks_exponentially
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import walk
from ledger.engine.rules.kinds import kind_of
from ledger.importers.vale.definition import Definition, Remark, Unconvertible
from ledger.importers.vale.rules import Keys, convert
from ledger.importers.vale.sections import LEVELS
from ledger.importers.vale.vocabulary import Vocabulary
from ledger.workspace.contract import load_rules
from ledger.workspace.output.generated import rules_yaml

MAX_BYTES = 2**20
_MATCHING = ("existence", "substitution")


@dataclass(frozen=True)
class IniSettings:
    """What a `.vale.ini` says of every rule."""

    #: In place of the rules' own, by Vale's name.
    levels: Mapping[str, str] = field(default_factory=dict)
    least_level: str = LEVELS[0]
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    #: Patterns, each with a word on where it comes from.
    masks: Mapping[str, str] = field(default_factory=dict)
    #: Whether to find no more than Vale does, so that a run which passed there passes here.
    reads_as_vale: bool = False

    def keys_for(self, definition: Definition, rule: Keys) -> Keys:
        """The keys that the rule gains. A list that rules share is written once."""
        extends, keys = definition.text("extends").lower(), Keys()
        if self.reads_as_vale and rule.get("scope") != "raw":
            if extends in (*_MATCHING, "repetition", "conditional"):
                keys["line_breaks"] = True
            # Vale finds a phrase through emphasis only at times, and an error must not be new.
            if extends in (*_MATCHING, "repetition") and rule["level"] == "error":
                keys["through_markup"] = False
            if self.masks:
                keys["mask"] = self._mask
        if self.vocabulary.pattern and definition.flag("vocab", default=True):
            if extends in ("capitalization", "repetition"):
                keys["except"] = [*rule.get("except", ()), self.vocabulary.pattern]
            elif extends in (*_MATCHING, "conditional"):
                keys["accept"] = self._accept
        return keys

    @cached_property
    def _mask(self) -> CommentedSeq:
        patterns = _anchored("ignored", list(self.masks))
        for index, origin in enumerate(self.masks.values()):
            patterns.yaml_add_eol_comment(origin, index, column=0)
        return patterns

    @cached_property
    def _accept(self) -> CommentedSeq:
        return _anchored("vocabulary", [self.vocabulary.pattern])


@dataclass
class Conversion:
    """The rules that were converted, and what was lost on the way."""

    #: Each converted rule's id, by Vale's name for it.
    ids: dict[str, str] = field(default_factory=dict)
    rules: dict[str, Keys] = field(default_factory=dict)
    skipped: list[Remark] = field(default_factory=list)
    #: Converted, but not to the letter.
    approximate: list[Remark] = field(default_factory=list)
    #: The names of the rules that Vale does not report, whether or not they converted.
    below_minimum: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return rules_yaml(self.rules)

    def add(self, name: str, file: Path | SourceText, settings: IniSettings) -> None:
        """Convert one rule, or note why it cannot be."""
        try:
            definition = Definition(read_text(file, MAX_BYTES) if isinstance(file, Path) else file)
            level = settings.levels.get(name) or definition.text("level").lower() or "warning"
            if level in LEVELS[: LEVELS.index(settings.least_level)]:
                self.below_minimum.append(name)
            # A suggestion is for the author to read, which `evidence` is not.
            rule = convert(definition, "error" if level == "error" else "warning")
            definition.caveats += _slow_patterns(_loaded(rule))
        except (Unconvertible, LedgerError) as reason:
            self.skipped.append(Remark(name, str(reason)))
            return
        self.ids[name] = rule_id = _free_id(name, self.rules)
        self.rules[rule_id] = rule | settings.keys_for(definition, rule)
        self.approximate += (Remark(name, why) for why in dict.fromkeys(definition.caveats))


def import_style(folder: Path) -> Conversion:
    """Convert one style, or each style in a folder of them."""
    result = Conversion()
    for name, path in rule_files(folder):
        result.add(name, path, IniSettings())
    if not result.rules and not result.skipped:
        raise UsageError(
            f"{folder.as_posix()} holds no Vale rules",
            "name a style's folder, which has a .yml file for each rule",
        )
    return result


def rule_files(folder: Path) -> Iterator[tuple[str, Path]]:
    if not folder.is_dir():
        raise UsageError(f"cannot read {folder.as_posix()}: it is not a folder")
    # Beside the styles, `config` holds vocabularies and the like.
    entries = walk(folder, lambda entry: entry.name != "config" and entry.path.name[0] != ".")
    for path in sorted(entry.path for entry in entries if entry.name):
        if path.suffix.lower() in (".yml", ".yaml"):
            yield f"{Path(os.path.abspath(path)).parent.name}.{path.stem}", path  # noqa: PTH100


def _loaded(rule: Keys) -> Rule:
    """One rule that `check` refuses would make the whole file useless."""
    rules, verdict = load_rules(SourceText("rules.yaml", rules_yaml({"rule": rule})))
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


def _anchored(name: str, items: Sequence[str]) -> CommentedSeq:
    shared = CommentedSeq(items)
    shared.yaml_set_anchor(name)
    return shared
