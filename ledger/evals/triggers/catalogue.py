"""The skills that a host would offer to its model, and what their descriptions cost."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import SKILL_FILE, read_text
from ledger.evals.tokens import estimate_tokens
from ledger.loader.frontmatter import read_frontmatter
from ledger.workspace.linting.survey import MAX_PAGE_BYTES, SkillFolder, Survey

#: Claude Code shows no more of a description than this.
LONGEST_DESCRIPTION = 1536
#: Of a context in tokens: Claude Code's 1% is counted in characters, at four to a token.
_CLAUDE_SHARE = 0.01 * 4
_CODEX_SHARE = 0.02
_TRUE = ("true", "yes", "on", "1")
_FALSE = ("false", "no", "off", "0")
_CODEX_CHARACTERS = 8000


@dataclass(frozen=True)
class ListedSkill:
    name: str
    folder_name: str
    #: With its `when_to_use`.
    description: str
    #: The whole `SKILL.md`, which is paid for when the skill loads.
    text: str
    #: Where that file is. Codex lists this too.
    path: str = ""
    #: Whether a user can call it by name. Claude Code tells us of no other.
    user_invocable: bool = True

    @property
    def listing(self) -> str:
        return f"- {self.name}: {' '.join(self.description.split())}"


@dataclass(frozen=True)
class Budget:
    host: str
    unit: str
    used: int
    limit: int


@dataclass(frozen=True)
class Catalogue:
    offers: Mapping[str, ListedSkill]
    #: By folder, why a skill could never fire.
    skipped: Mapping[Path, str]

    @property
    def listing(self) -> str:
        return "\n".join(offer.listing for offer in self.offers.values())

    @property
    def cut_short(self) -> list[str]:
        return [o.name for o in self.offers.values() if len(o.description) > LONGEST_DESCRIPTION]

    def budgets(self, context: int) -> list[Budget]:
        offers = self.offers.values()
        claude = "\n".join(o.listing[: len(f"- {o.name}: ") + LONGEST_DESCRIPTION] for o in offers)
        codex = "\n".join(f"{offer.listing} (file: {offer.path})" for offer in offers)
        return [
            Budget("Claude Code", "characters", len(claude), round(context * _CLAUDE_SHARE)),
            Budget("Codex", "tokens", estimate_tokens(codex), round(context * _CODEX_SHARE)),
            Budget("Codex, context unknown", "characters", len(codex), _CODEX_CHARACTERS),
        ]


def read_catalogue(folder: Path) -> Catalogue:
    survey = Survey()
    survey.add(folder)
    offers: dict[str, ListedSkill] = {}
    skipped = {Path(fault.span.path): fault.message for fault in survey.faults}
    for skill in survey.skills:
        try:
            offer = _offer(skill)
        except LedgerError as error:
            skipped[skill.path] = error.message
            continue
        if offers.setdefault(offer.name, offer).text != offer.text:
            skipped[skill.path] = f"another skill is also named `{offer.name}`"
    if not offers:
        causes = "".join(f"\n{path.as_posix()}: {why}" for path, why in skipped.items())
        hint = "build the source, and name its output folder" if survey.sources else None
        raise UsageError(f"{folder.as_posix()} holds no skill that could fire{causes}", hint)
    return Catalogue(offers, skipped)


def _offer(skill: SkillFolder) -> ListedSkill:
    source = read_text(skill.path / SKILL_FILE, MAX_PAGE_BYTES)
    frontmatter = read_frontmatter(source)
    if frontmatter.fields is None:
        raise UsageError(frontmatter.faults[-1].message)
    fields = {key: value.text.strip() for key, value in frontmatter.fields.items()}
    if not fields.get("description"):
        raise UsageError("it has no description")
    if fields.get("disable-model-invocation", "").lower() in _TRUE:
        raise UsageError("it sets `disable-model-invocation`")
    description = f"{fields['description']}\n{fields.get('when_to_use', '')}".strip()
    text = source.text.replace("\r\n", "\n")
    invocable = fields.get("user-invocable", "").lower() not in _FALSE
    name = fields.get("name") or skill.name
    return ListedSkill(name, skill.name, description, text, source.path, invocable)
