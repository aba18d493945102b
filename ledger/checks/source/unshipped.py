"""Files of a source that no build ships."""

import posixpath
import re
from collections.abc import Iterator

from ledger.checks.registry import check
from ledger.diagnostics import nearest
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.model.family import Family
from ledger.model.files import PLUGIN, PLUGIN_PARTS

_FOLDERS = ("roles", "blocks", "references", "scripts", "samples", "plugin")
#: What is for people or for `ledger eval`, and the files that the loader reads or reports.
_SPARED = re.compile(
    r"(?:docs|evals?|tests?|examples|fixtures)/|(?:roles/)?(?!SKILL\b)[A-Z_]+(?:[.-][^/]*)?$"
    r"|(?i:readme[^/]*|voice\.md|[^/]+\.(?:ya?ml|jsonl?|toml))$"
)


@check("warning")
def unshipped_file(family: Family) -> Iterator[Finding]:
    """A file or folder of the source reaches no package.

    It lies where no build looks, as `agents/` does beside `roles/`; or it is in `plugin/`, and the
    target is another; or in `references/` or `scripts/`, and no skill has a gate to carry it.
    Spared are a file that something includes or cites, one such as a `README`, loose YAML and
    JSON, and the folders `docs`, `evals`, `examples`, `fixtures` and `tests`.
    """
    if family.unread:
        return
    if family.plugin and family.target != "plugin":
        message = f"only a plugin ships this folder, and the target is `{family.target}`"
        yield Finding(family.plugin.span, message, "set `target: plugin` in family.yaml")
    cited = {posixpath.normpath(c.id) for c in family.citations if c.kind == "file"}
    computed = tuple(start for prose in family.prose for start in prose.computed_includes)
    loose = {path for path in family.paths if path.count("/") == 1 and path.startswith("roles/")}
    own = set(filter(family.owns, family.files))
    found: dict[str, Finding] = {}
    for name in sorted((own | loose) - cited):
        if not name.startswith(computed) and (help := _remedy(name, family)):
            top = name if name in loose else name.partition("/")[0]
            at = Span(family.path_of(name))
            what = "this file" if top == name else f"what is in {top}/"
            found.setdefault(top, Finding(at, f"no build ships {what}", help))
    yield from found.values()


def _remedy(name: str, family: Family) -> str | None:
    top, slash, _ = name.partition("/")
    if top in PLUGIN_PARTS or name in ("hooks.json", "plugin.json"):
        place = {"hooks.json": "hooks/", "plugin.json": ".claude-plugin/"}.get(name, "")
        return f"move it to {PLUGIN}{place}{top}, and set `target: plugin` in family.yaml"
    if _SPARED.match(name) or posixpath.basename(name).startswith("."):
        return None
    if top in ("references", "scripts") and not family.home:
        return "only a skill with a gate carries these; move it to a skill's folder in roles/"
    if top in _FOLDERS and top != "roles":
        return None
    if slash and top != "roles" and (meant := nearest(top, _FOLDERS)):
        return f"did you mean `{meant}/`?"
    return "move it to a skill's folder in roles/, or out of the source"
