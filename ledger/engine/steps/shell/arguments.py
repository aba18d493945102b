"""A command's words, told apart as its program, its options and its plain arguments."""

from __future__ import annotations

# The options that take a value, for a program, or for a program and its subcommand. Where there is
# no entry, any word after an option may be its value.
_VALUED = {
    "git": "-C -c --git-dir --work-tree --namespace --config-env",
    "git commit": "-m -F -C -c -t --message --file --author --date --fixup --squash --trailer",
    "git push": "-o --push-option --repo --receive-pack",
    "git tag": "-m -F -u --message --file",
    "git merge": "-m -F -s -X --message --file --strategy",
    "git checkout": "-b -B",
    "git restore": "-s --source",
    "npm": "-C -w --prefix --workspace --registry --loglevel --cache --userconfig",
    "pnpm": "-C -F --dir --filter --reporter --loglevel",
    "yarn": "--cwd",
    "cargo": "-C -Z --config --color --manifest-path",
    "docker": "-H -c -l --host --context --config --log-level",
    "uv": "--directory --project --cache-dir --config-file --color",
    "rm": "",
    "tee": "",
    "cp": "-t -S --target-directory --suffix",
    "mv": "-t -S --target-directory --suffix",
    "ln": "-t -S --target-directory --suffix",
    "install": "-t -S -m -o -g --target-directory --suffix --mode --owner --group",
    "touch": "-d -r -t --date --reference",
    "truncate": "-s -r --size --reference",
    "sed": "-e -f -l --expression --file",
    "gsed": "-e -f -l --expression --file",
    "sort": "-o -k -t -S -T --output",
    "wget": "-O -o -P --output-document",
    "patch": "-p -i -o -d --input --output --directory",
    "rsync": "-e -f --exclude --include --filter",
    "perl": "-e -E -I -M",
    "curl": "-o -X -H -d -u -A -F -w -m --output --request --header --data",
}
_HAVE_SUBCOMMANDS = frozenset(["git", "npm", "pnpm", "yarn", "cargo", "docker", "uv"])
# Their `-name` is one option, and no cluster.
_NEVER_CLUSTER = frozenset(["find", "go", "java", "terraform", "tofu", "gcc", "clang", "openssl"])


def base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def program_of(word: str) -> str:
    """A program's name, on any system."""
    return base_name(word).removesuffix(".exe")


class Arguments:
    """One command, without the shell's syntax."""

    __slots__ = ("doubtful", "flags", "plain", "program", "words")

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.program = program_of(words[0])
        #: Each option with its value, and a cluster as its letters.
        self.flags: list[tuple[str, str | None]] = []
        self.plain: list[str] = []
        #: By its place in `plain`, the option whose value a word may be instead.
        self.doubtful: dict[int, str] = {}
        rest = words[:0:-1]
        while rest:
            word = rest.pop()
            if word == "--":
                self.plain += reversed(rest)
                break
            if word.startswith("-") and word != "-":
                self._read_option(word, rest)
            else:
                self.plain.append(word)

    def values(self, *names: str) -> list[str]:
        """The value of each option with one of these names, or "" where it has none."""
        return [value or "" for name, value in self.flags if name in names]

    def _read_option(self, word: str, rest: list[str]) -> None:
        in_subcommand = self.plain and self.program in _HAVE_SUBCOMMANDS
        known = _VALUED.get(f"{self.program} {self.plain[0]}" if in_subcommand else self.program)
        valued = (known or "").split()
        if word.startswith("--") or self.program in _NEVER_CLUSTER:
            name, equals, value = word.partition("=")
            attached = value if equals else None
        else:
            end = 2
            while word[end : end + 1].isalnum() and f"-{word[end - 1]}" not in valued:
                end += 1
            self.flags += [(f"-{letter}", None) for letter in word[1 : end - 1]]
            name, attached = f"-{word[end - 1]}", word[end:].removeprefix("=") or None
        if attached is None and rest:
            if name in valued:
                attached = rest.pop()
            elif known is None and not rest[-1].startswith("-"):
                self.doubtful[len(self.plain)] = name
        self.flags.append((name, attached))
