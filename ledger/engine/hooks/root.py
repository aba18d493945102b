"""The project's root, from which `edit` patterns are read."""

import os
from pathlib import Path

_HOST_FOLDERS = (".claude", ".agents", ".codex", ".gemini")


def project_root(home: Path, folder: str, host: str) -> str:
    """The project that the hooks are installed in, or else the one that the agent began in."""
    above = [Path(folder), *Path(folder).parents]
    installed = installed_in(home)
    for each in above if installed else ():
        # Spelled as the host spells it, since paths are compared as text.
        if each.resolve() == installed:
            return str(each)
    checkout = next((each for each in above if (each / ".git").exists()), folder)
    began = os.environ.get("CLAUDE_PROJECT_DIR") if host == "claude" else None
    return str(installed or began or checkout)


def worktree_around(folder: str, root: str) -> str | None:
    """A linked worktree that the agent has moved into, which is a root of its own."""
    for each in [Path(folder), *Path(folder).parents]:
        git = each / ".git"
        if each == Path(root) or git.is_dir():
            break
        if git.is_file() and b"/worktrees/" in git.read_bytes():
            return str(each)
    return None


def installed_in(home: Path) -> Path | None:
    """The project of a package in `.HOST/skills` or `.HOST/ledger`. A user's own has none."""
    host = home.parent.parent
    if host.name not in _HOST_FOLDERS or host.parent.resolve() == Path.home().resolve():
        return None
    return host.parent.resolve()


def respelled(path: str, root: str) -> str:
    """A path that leads into the project by way of a link, as the root spells it."""
    given = Path(path)
    if not given.is_absolute() or given.is_relative_to(root) or "\0" in path:
        return path
    real, real_root = Path(os.path.realpath(given)), os.path.realpath(root)
    return str(root / real.relative_to(real_root)) if real.is_relative_to(real_root) else path
