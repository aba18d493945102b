"""What every kind of rule answers about itself. It imports nothing that reads a document."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from ...base.contract import Needs, Rule
from ...base.findings import Level
from ...base.spans import KeyPath
from ...output.describe import describe_rule

if TYPE_CHECKING:
    from ..matching.region import Region
    from .context import Classifier
    from .subject import Hit, Subject

#: Texts, each after the keys that lead to it from the rule. A key is the last part of its own path.
OptionTexts = list[tuple[KeyPath, str]]

ASSUMES = "this rule assumes: "
_LOOSER = 1.5
#: The options whose patterns say what a rule looks for.
_SOUGHT = ("patterns", "use", "either")
#: The parts of a pattern in which letters spell nothing: escapes, classes, flags and group names.
_SYNTAX = re.compile(
    r"\\(?:u\w{4}|U\w{8}|x\w\w|N\{[^{}]*\}|.)|\[(?:\\.|[^]\\[])*\]|\(\?(?:P<\w+>|[a-z-]+)"
)
_LETTER = re.compile(r"[^\W\d_]")


class Weakening(NamedTuple):
    """A rule made weaker by one step, which its examples should notice."""

    rule: Rule
    operator: Literal["drop-pattern", "drop-condition", "loosen-limit"]
    path: KeyPath
    change: str
    remedy: str
    example: str | None = None


@dataclass(frozen=True)
class RuleKind(ABC):
    """A rule with typed options. Each has a default, since lint also asks about faulty rules."""

    rule: Rule
    help: str = ""
    blocks: Sequence[str] = ()
    max_findings: int | None = None
    ignore_case: bool = True
    line_breaks: bool = False
    mask: Sequence[str] = ()

    #: Whether each finding is a match, which depends on nothing outside its own block.
    has_matches: ClassVar[bool] = False
    #: Whether it judges what an agent does, and reads no text.
    judges_steps: ClassVar[bool] = False
    #: Whether it compares the facts of two texts, so that a repair may not add even a warning.
    compares_facts: ClassVar[bool] = False
    #: What it measures, if anything. A finding stays the same one while that is being mended.
    measures: ClassVar[Literal["passage", "text"] | None] = None
    #: The options that hold regular expressions.
    regex_keys: ClassVar[tuple[str, ...]] = ("patterns", "except")
    #: The lists that mutation shortens, each with what would notice.
    remedies: ClassVar[Mapping[str, str]] = {
        "patterns": "add a bad example that only this pattern decides",
        "except": "add a good example that needs this exception",
    }

    def __init_subclass__(cls) -> None:
        # A kind that forgot the decorator would ignore its options in silence.
        dataclass(frozen=True)(cls)

    @property
    @abstractmethod
    def needs(self) -> Needs:
        """What it needs beside the draft. Without that it is not run, and listed as unchecked."""

    @abstractmethod
    def hits(self, subject: Subject) -> Iterable[Hit]:
        """Where it fires."""

    @property
    def level(self) -> Level:
        return "evidence" if self.classifier else self.rule.level

    @property
    def sees_only_listed(self) -> bool:
        """Whether it is blind to wording that it does not list, and so needs a card behind it.

        A pattern that spells no word, such as `\\w+` or `!`, measures a text and lists nothing.
        """
        sought = (text for path, text in self.regexes() if path[0] in _SOUGHT)
        spelled = (_SYNTAX.sub("", pattern) for pattern in sought)
        return bool(self.counted_rules()) or any(map(_LETTER.search, spelled))

    @property
    def time_limit(self) -> float:
        """The seconds after which it ends the program that it runs; 0 if it runs none."""
        return 0

    @property
    def runs_program(self) -> bool:
        return self.time_limit > 0

    @property
    def reads_fragments(self) -> bool:
        """Whether it can judge the lines that an edit added, without the rest of their file."""
        return self.has_matches and self.rule.scope != "opening" and not self.rule.contexts

    @property
    def classifier(self) -> Classifier | None:
        """What labels sections, for a kind that does so and finds fault with nothing."""
        return None

    @property
    def terms_key(self) -> str | None:
        """The option that lists literal terms."""
        return None

    def advice(self, *parts: str | None) -> str | None:
        """The help of a finding: these parts, and then what the rule assumes."""
        assumption = self.rule.assumes and ASSUMES + self.rule.assumes
        given = [part for part in (*parts, assumption) if part]
        return "; ".join([*(part.removesuffix(".") for part in given[:-1]), *given[-1:]]) or None

    def awaited(self, skills: Mapping[str, Sequence[str]]) -> list[str]:
        """The skills of which hooks and audits wait for one, given those of each role."""
        rule = self.rule
        if rule.always or (rule.always is None and self.judges_steps and not rule.roles):
            return []
        return [name for role, names in skills.items() if rule.applies_to(role) for name in names]

    def literal_terms(self) -> OptionTexts:
        return self.listed(self.terms_key) if self.terms_key else []

    def regexes(self) -> OptionTexts:
        return self.listed(*(() if self.terms_key else self.regex_keys), "mask", "accept")

    def counted_rules(self) -> OptionTexts:
        """The ids of the rules whose matches it counts."""
        return self.listed("rules")

    def scripts(self) -> OptionTexts:
        """The files of the source that it runs, as `{scripts}/name`."""
        return []

    def faults(self, others: Mapping[str, RuleKind]) -> Iterator[tuple[KeyPath, str]]:
        """What is wrong with it although it fits the schema."""
        return ((path, "a term is blank") for path, t in self.literal_terms() if not t.strip())

    def guard(self) -> Rule | None:
        """The rule that holds a repair to the text before it, in a review with no original."""
        return None

    def describe(self) -> str:
        options = {key.replace("_", " ").capitalize(): v for key, v in self.rule.options.items()}
        return describe_rule(replace(self.rule, level=self.level), options)

    def weakenings(self) -> Iterator[Weakening]:
        """Each way to weaken it, but for its level and `literal_terms`, which any kind may lose."""
        for key, remedy in self.remedies.items():
            items = self.listed(key) if key != self.terms_key else []
            for path, item in items:
                weaker = self.keeping(key, [other for _, other in items if other != item])
                yield Weakening(weaker, "drop-pattern", path, f"drop `{item}` from {key}", remedy)

    def loosened(self, key: str, *, is_count: bool, word: str = "") -> Iterator[Weakening]:
        """A bound that the author set, one step looser. `word` is repeated to make an example."""
        bound, is_min = self.rule.options.get(key), key == "min"
        if bound is None or (is_min and not bound):
            return
        if is_count:
            looser = bound - 1 if is_min else bound + 1
            remedy = f"add a bad example with a count of exactly {looser:g}"
        else:
            looser = round(bound / _LOOSER if is_min else bound * _LOOSER or 0.1, 3)
            remedy = f"add a bad example that measures between {bound:g} and {looser:g}"
        example = " ".join([word] * int(looser)) if word and 0 < looser <= 100 else None
        change = f"loosen {key} from {bound:g} to {looser:g}"
        yield Weakening(self.setting(key, looser), "loosen-limit", (key,), change, remedy, example)

    def counting(self, old: str, new: str) -> Rule:
        """The rule, with one of its `counted_rules` in the place of another."""
        return self.setting("rules", [new if id == old else id for _, id in self.counted_rules()])

    def keeping(self, key: str, kept: Collection[str]) -> Rule:
        """The rule, with only these items in an option that is a list or a mapping."""
        items = self.rule.options[key]
        return self.setting(key, {k: items[k] for k in kept} if isinstance(items, dict) else kept)

    def setting(self, key: str, value: object) -> Rule:
        return replace(self.rule, options={**self.rule.options, key: value})

    def listed(self, *keys: str) -> OptionTexts:
        """What the author wrote under these options: a text, a list's items or a mapping's keys."""
        placed: OptionTexts = []
        for key in keys:
            match self.rule.options.get(key, ()):
                case str(text):
                    placed.append(((key,), text))
                case dict(mapping):
                    placed += (((key, text), text) for text in mapping)
                case items:
                    placed += (((key, index), text) for index, text in enumerate(items))
        return placed

    def region(self, subject: Subject) -> Region:
        """What it reads of the draft."""
        return subject.region(self.rule, tuple(self.blocks), self.line_breaks, tuple(self.mask))


class UnreadKind(RuleKind):
    """A rule whose `kind` is missing or misspelt. It has a finding already, and is never run."""

    needs = Needs.NOTHING

    def hits(self, subject: Subject) -> Iterable[Hit]:
        raise NotImplementedError
