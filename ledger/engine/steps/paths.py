"""The paths in steps, which are compared as text: a transcript may come from another machine."""

from posixpath import normpath

#: Stands in a word for a part that only the running shell knows, such as a variable's value.
UNKNOWN = "\0"
#: The root of a session that does not say where it ran. Any folder above a file may then be it.
ANY_ROOT = "…"


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~", UNKNOWN)) or path[1:3] == ":/"


def joined(folder: str, path: str) -> str:
    """A path as seen from a folder, with forward slashes, and any slash at its end kept."""
    path = path.replace("\\", "/")
    whole = path if is_absolute(path) or not folder else f"{joined('', folder)}/{path}"
    return normpath(whole).rstrip("/") + ("/" if path.endswith("/") else "")


def from_root(root: str, path: str) -> str:
    """A path relative to the project's root if it lies inside, and otherwise as it is."""
    if root == ANY_ROOT:
        return ANY_ROOT + path if path.startswith("/") else path
    inside = joined("", root + "/") if root else ""
    if inside and f"{path}/".startswith(inside):
        return path[len(inside) :] or "./"
    return path


def skill_at(path: str, file: str = "SKILL.md") -> str | None:
    """The name of the skill in which a path is this file."""
    if not path.endswith("/" + file):
        return None
    name = path[: -len(file) - 1].rpartition("/")[2]
    return name if name.strip(".") and not set(name) & {UNKNOWN, "*", "~"} else None
