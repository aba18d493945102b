"""Skills that get in each other's way."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from ledger.checks.analysis.manifests import entries
from ledger.checks.analysis.names import name_of
from ledger.checks.analysis.variants import is_shelved
from ledger.checks.files import CLAUDE, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.checks.tree import Location
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding, Related
from ledger.engine.base.spans import Span
from ledger.engine.base.terminal import counted


@check("warning", graded=True)
def duplicate_name(index: Index) -> Iterator[Finding]:
    """Two different skills or subagents that are loaded together have one name.

    A host keeps one of them, or an installer writes one over the other. Namesakes in different
    plugins or in different hosts' folders do not clash. Two subagents of one project, or two
    plugins of one marketplace, are an error: Claude Code drops one, or refuses the marketplace.
    """
    namesakes: dict[tuple[str, str, str], list[AgentFile]] = defaultdict(list)
    for file in index:
        if file.type == "marketplace" and file.host == CLAUDE:
            yield from _listed_twice(file)
        elif file.type in ("skill", "subagent") and file.location and not is_shelved(file):
            key = file.type, _scope(file.location), name_of(file)
            namesakes[key].append(file)
    for (type, _, name), files in namesakes.items():
        first, *others = _different(files) if len(files) > 1 else files
        is_dropped = first.host == CLAUDE and first.location and not first.location.plugin
        if others:
            yield Finding(
                _name_span(first),
                f"the name `{name}` also belongs to {counted(len(others), f'different {type}')}"
                f", and {first.host or 'a host'} keeps only one",
                help="rename one, or delete it",
                related=tuple(Related(_name_span(other), "has it too") for other in others),
                level="error" if is_dropped else "warning",
            )


def _different(files: list[AgentFile]) -> list[AgentFile]:
    """The first of each set of files that say the same."""
    by_text: dict[str, AgentFile] = {}
    for file in files:
        by_text.setdefault(" ".join(file.source.text.split()), file)
    return list(by_text.values())


def _scope(location: Location) -> str:
    """The folder that is loaded or installed as one."""
    if location.scope:
        return location.scope
    top, found, _ = location.path.partition("/skills/")
    return top if found and top.startswith(location.project) else location.project


def _name_span(file: AgentFile) -> Span:
    return file.fields["name"].span if "name" in file.fields else file.source.line_span()


def _listed_twice(file: AgentFile) -> Iterator[Finding]:
    seen: dict[str, Span] = {}
    for name in filter(None, (entry.parts.get("name") for entry in entries(file))):
        if (first := seen.setdefault(name.text, name.span)) != name.span:
            message = f"{CLAUDE} refuses a marketplace that lists `{name.text}` twice"
            related = (Related(first, "has it too"),)
            yield Finding(name.span, message, "rename one, or delete it", related=related)


@check("warning")
def nested_skill(index: Index) -> Iterator[Finding]:
    """A skill holds another `SKILL.md`.

    Codex searches every folder, and lists it as a skill of its own, even if it is only a sample.
    Claude Code does not find it. A skill may hold others if it links to them, or is a whole
    repository or plugin.
    """
    files = [(file.location, file) for file in index if file.location and not file.link]
    outer = {
        location.folder: file
        for location, file in files
        if file.type == "skill" and len(file.skill.paths) > 1 and location.folder != location.plugin
        if not location.is_top
    }
    inner: dict[str, list[str]] = defaultdict(list)
    for location, file in files if outer else ():
        is_inside = location.outer_skill or file.type == "page"
        if (
            is_inside
            and location.path.endswith(f"/{SKILL_FILE}")
            and file.field_text("description")
        ):
            folder = location.outer_skill or posixpath.dirname(location.folder)
            while folder not in outer and folder != posixpath.dirname(folder):
                folder = posixpath.dirname(folder)
            if folder in outer and "/." not in location.path.removeprefix(folder):
                inner[folder].append(location.path.removeprefix(f"{folder}/"))
    by_path = {location.path: file for location, file in files}
    for folder, names in inner.items():
        # A skill that sends its reader to those inside it was laid out so on purpose.
        text = outer[folder].source.text
        if any(name in text or f"{posixpath.dirname(name)}`" in text for name in names):
            continue
        first, *others = (by_path[f"{folder}/{name}"].source.line_span() for name in names)
        yield Finding(
            first,
            f"this lies inside the skill `{outer[folder].skill.name}`: "
            f"Codex lists it as another skill, and {CLAUDE} does not find it",
            help="if it is a page or a sample, rename it; if it is a skill, move it out",
            related=tuple(Related(span, "lies inside it too") for span in others),
        )
