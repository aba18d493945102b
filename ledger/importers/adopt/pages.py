"""The files of a skill that an agent comes to, by starting at its `SKILL.md`."""

import posixpath
import re
from collections.abc import Callable, Collection
from urllib.parse import unquote

from ledger.engine.base.files import SKILL_FILE
from ledger.model.package import is_markdown

_PATH = re.compile(r"(?P<link>\]\(<?)?(?P<path>[\w%./-]+)")
#: Every project has files of such names, so only a link is sure to mean this one.
_ANY_PROJECTS = re.compile(r"[A-Z_]+(?:\.\w+)*|[^/]+(?<!\.md)")


def reached(names: Collection[str], read: Callable[[str], bytes]) -> list[str]:
    """`SKILL.md`, each file that it names, and each that those pages name in turn."""
    found = {SKILL_FILE: None}
    for page in (queue := [SKILL_FILE]):
        for mention in _PATH.finditer(read(page).decode(errors="replace")):
            path = unquote(mention["path"]).rstrip(".")
            # After a variable or a skill's place of installation, any tail may be the path.
            steps = path.split("/")[-8:]
            tails = ("/".join(steps[start:]) for start in range(max(len(steps) - 1, 1)))
            near = posixpath.join(posixpath.dirname(page), path)
            name = next((n for p in (near, *tails) if (n := posixpath.normpath(p)) in names), None)
            if (
                name
                and name not in found
                and (mention["link"] or not _ANY_PROJECTS.fullmatch(name))
            ):
                found[name] = None
                if is_markdown(name):
                    queue.append(name)
    return list(found)
