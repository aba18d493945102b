"""The files that a command writes, and the skills that it reads."""

from __future__ import annotations

from .arguments import Arguments, base_name

_READERS = frozenset(["cat", "sed", "head", "tail", "less", "more", "bat", "nl", "Get-Content"])
_PATCH_HEADS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


def written(command: Arguments) -> list[str]:
    """The paths that a command writes, moves or deletes. One that ends in `/` is a whole folder."""
    plain = command.plain
    match command.program:
        case "tee" | "touch" | "truncate" | "unlink" | "shred" | "rmdir":
            return plain
        case "rm":
            return _removed(command, plain)
        case "cp" | "ln" | "install" | "rsync":
            return _destinations(command, plain)
        case "mv":
            return _moved(command, plain)
        case "sed" | "gsed" | "perl" if command.values("-i", "--in-place"):
            has_script = command.values("-e", "-f", "--expression", "--file") or (
                command.program == "perl" and command.values("-E")
            )
            files = [word for word in plain if word]  # BSD's `-i ''`
            return files if has_script else files[1:]
        case "dd":
            return [word[3:] for word in plain if word.startswith("of=")]
        case "curl" | "sort":
            return command.values("-o", "--output")
        case "wget":
            return [path for path in command.values("-O", "--output-document") if path != "-"]
        case "patch" if not command.values("--dry-run"):
            return command.values("-o", "--output") or plain[:1]
        case "git" if not command.values("--cached", "--staged", "-n", "--dry-run"):
            folder = "".join(f"{name}/" for name in command.values("-C"))
            return [path if path[:1] == "/" else folder + path for path in _by_git(command)]
    return []


def _by_git(command: Arguments) -> list[str]:
    match command.plain:
        case ["rm", *paths]:
            return _removed(command, paths)
        case ["mv", *paths]:
            return _moved(command, paths)
        case ["restore", *paths]:
            return paths
        case ["checkout", *_] if "--" in command.words:
            return command.words[command.words.index("--") + 1 :]
    return []


def _removed(command: Arguments, paths: list[str]) -> list[str]:
    recursive = command.values("-r", "-R", "--recursive")
    return [f"{path}/" if recursive else path for path in paths if path]


def _moved(command: Arguments, paths: list[str]) -> list[str]:
    sources = paths if command.values("-t", "--target-directory") else paths[:-1]
    return [f"{path}/" for path in sources if path] + _destinations(command, paths)


def _destinations(command: Arguments, paths: list[str]) -> list[str]:
    # To rsync, `-t` keeps times.
    folders = [folder for folder in command.values("-t", "--target-directory") if folder]
    *sources, target = paths + folders[:1] or [""]
    if not sources or not target:
        return []
    inside = [f"{target}/{base_name(source.rstrip('/'))}" for source in sources]
    if folders or sources[1:] or target.endswith(("/", ".")):
        return inside
    # Only the disk knows whether the target is a folder. A name with a suffix seldom is.
    return [target] if "." in base_name(target) else [target, *inside]


def patched(patch: str) -> list[tuple[str, str]]:
    """Each path in a patch of the `apply_patch` format, with the lines that it gains."""
    files: list[tuple[str, list[str]]] = []
    for line in patch.split("\n"):
        if line.startswith(_PATCH_HEADS):
            files.append((line.partition(": ")[2].strip(), []))
        elif line.startswith("+") and files:
            files[-1][1].append(line[1:] + "\n")
    return [(path, "".join(lines)) for path, lines in files]


def read(command: Arguments) -> list[str]:
    """The paths that a command shows, among other words."""
    return command.plain if command.program in _READERS and not command.values("-i") else []
