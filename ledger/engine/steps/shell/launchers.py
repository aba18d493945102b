"""Programs that run another: `sudo`, `xargs`, `uv run`, `python -m`, `sh -c` and their like."""

from __future__ import annotations

from ..paths import UNKNOWN
from .arguments import program_of

SHELLS = frozenset(["sh", "bash", "zsh", "dash", "ksh", "ash"])
OTHER_SHELLS = frozenset(["pwsh", "powershell", "cmd", "fish", "nu"])

_UV = (
    "-p -w --python --with --with-editable --with-requirements --from --extra --group --only-group "
    "--no-group --package --project --directory --env-file --index --index-url --cache-dir"
)
_CONDA = "-n -p --name --prefix --cwd"
_NPX = "-p -w --package --workspace --prefix"
_PNPM = "-C -F --dir --filter --package"
# Each launcher's options that take a value. The command starts at the first word after them.
_LAUNCHERS = {
    "env": "-u -C --unset --chdir",
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --chdir",
    "doas": "-u -C",
    "time": "-f -o --format --output",
    "timeout": "-k -s --kill-after --signal",
    "nice": "-n --adjustment",
    "ionice": "-c -n",
    "stdbuf": "-i -o -e",
    "flock": "-w -E --timeout",
    "xargs": "-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs",
    "gtimeout": "-k -s --kill-after --signal",
    "watch": "-n --interval",
    "parallel": "-j -n -N -a --jobs",
    "strace": "-e -o -p -s",
    "caffeinate": "-t -w",
    "su": "-g -s --shell",
    "coproc": "",
    "dotenv": "-e -f",
    "direnv exec": "",
    "xvfb-run": "-n -s -f -e",
    "exec": "-a",
    "command": "",
    "builtin": "",
    "nohup": "",
    "setsid": "",
    "busybox": "",
    "cross-env": "",
    "corepack": "",
    "python": "-W -X",
    "node": "-r --require --import",
    "coverage run": "--source --rcfile --include --omit",
    "uv run": _UV,
    "uv tool run": _UV,
    "uvx": _UV,
    "pipx run": "--spec --python",
    "poetry run": "-C -P --directory --project",
    "pipenv run": "",
    "pdm run": "-p --project",
    "hatch run": "",
    "rye run": "",
    "pixi run": "-e --environment",
    "conda run": _CONDA,
    "mamba run": _CONDA,
    "micromamba run": _CONDA,
    "npx": _NPX,
    "npm exec": _NPX,
    "pnpx": _PNPM,
    "pnpm exec": _PNPM,
    "pnpm dlx": _PNPM,
    "yarn exec": "--cwd",
    "yarn dlx": "-p --package",
    "bunx": "-p --package",
    "bun x": "-p --package",
    "bundle exec": "",
}
# These take one plain argument of their own before the command.
_WITH_OPERAND = ("timeout", "gtimeout", "flock", "su", "direnv exec")
# These take any number, and the command comes after one of these words.
_AFTER_MARK = {
    "mise exec": ("--",),
    "mise x": ("--",),
    "nix develop": ("-c", "--command"),
    "nix shell": ("-c", "--command"),
}
# These also take a whole shell line as one word.
_TAKE_LINES = ("watch", "parallel")
# With one of these options, the rest is no command.
_RUNS_NOTHING = {"command": ("-v", "-V"), "python": ("-c", "-"), "node": ("-e", "-p", "--eval")}
# With one of these, the next word is a shell line.
_RUNS_LINE = {
    "env": ("-S", "--split-string"),
    "npx": ("-c", "--call"),
    "flock": ("-c",),
    "su": ("-c", "--command"),
}

_BY_PROGRAM: dict[str, list[str]] = {}
for _launcher in (*_LAUNCHERS, *_AFTER_MARK):
    _BY_PROGRAM.setdefault(_launcher.partition(" ")[0], []).append(_launcher)


def launched(words: list[str]) -> list[str]:
    """The command that this one runs in its turn, if it is a launcher."""
    program = program_of(words[0])
    name = "python" if program.rstrip("0123456789.") in ("python", "pypy", "py") else program
    for key in _BY_PROGRAM.get(name, ()):
        command = _after_mark(key, words) if key in _AFTER_MARK else _after(key, words)
        if command:
            return ["sh", "-c", command[0]] if key in _TAKE_LINES and " " in command[0] else command
    return []


def _after_mark(launcher: str, words: list[str]) -> list[str]:
    marks = [at for at, word in enumerate(words) if word in _AFTER_MARK[launcher]]
    return words[marks[0] + 1 :] if marks and words[1] == launcher.split()[1] else []


def _after(launcher: str, words: list[str]) -> list[str]:
    valued = _LAUNCHERS[launcher].split()
    awaited = launcher.split()[1:] + (["*"] if launcher in _WITH_OPERAND else [])
    at = 1
    while at < len(words):
        word = words[at]
        at += 1
        if word in _RUNS_NOTHING.get(launcher, ()):
            break
        if word in _RUNS_LINE.get(launcher, ()):
            return ["sh", "-c", " ".join(words[at:] if launcher == "env" else words[at : at + 1])]
        if launcher == "python" and word.startswith("-m") and word[2:]:
            return [word[2:], *words[at:]]
        if word.startswith("-"):
            last = word if word.startswith("--") else f"-{word[-1]}"
            # In `-Eu root` the value follows; in `-uroot` it does not.
            if last in valued and (last == word or word[:2] not in valued):
                at += 1
        elif awaited:
            if awaited.pop(0) not in (word, "*"):
                break
        elif "=" not in word or not word.partition("=")[0].isidentifier():
            return [_without_version(word), *words[at:]]
    return []


def _without_version(package: str) -> str:
    name, _, version = package.rpartition("@")
    return name if name and "/" not in version else package


def found_commands(words: list[str]) -> list[list[str]]:
    """The commands that `find` runs on what it finds."""
    commands: list[list[str]] = []
    is_open = False
    for word in words:
        if word in (";", "+"):
            is_open = False
        elif is_open:
            commands[-1].append(word.replace("{}", UNKNOWN))
        elif word in ("-exec", "-execdir", "-ok", "-okdir"):
            is_open = True
            commands.append([])
    return [command for command in commands if command]


def shell_options(words: list[str]) -> tuple[dict[str, bool], list[str]]:
    """The options that `set` or a shell is given, as `{"e": True}`, and the words after them."""
    options, rest = {}, words[:0:-1]
    while rest and rest[-1].startswith(("-", "+")):
        word = rest.pop()
        if word in ("-", "--"):
            break
        for letter in [word] if word.startswith("--") else word[1:]:
            name = rest.pop() if letter in ("o", "O") and rest else letter
            options["e" if name == "errexit" else name] = word[0] == "-"
    return options, rest[::-1]
