"""What a shell line does, in order, and which of its exit statuses can be known."""

from __future__ import annotations

from ..paths import UNKNOWN, joined
from .arguments import Arguments, program_of
from .files import patched, written
from .known import NEVER, Known, Ways
from .launchers import OTHER_SHELLS, SHELLS, found_commands, launched, shell_options
from .syntax import parse
from .words import MAX_DEPTH, Node, Unreadable, Word

MAX_LENGTH = 1_000_000
MAX_COMMANDS = 5_000

_WRITES = (">", ">>", ">|", "&>", "&>>", "<>", ">&")
# When `cd app && pytest` fails, it is the tests that failed.
_SELDOM_FAIL = frozenset(
    ["cd", "pushd", "export", "unset", "set", "source", ".", "echo", "printf", "mkdir", "cat"]
)


class Command:
    """One command that the shell would run."""

    __slots__ = ("bit", "folder", "forms", "given", "redirects", "source", "writes")

    def __init__(self, bit: int, source: str, folder: str, given: Known) -> None:
        self.bit = bit
        self.source = source
        self.folder = folder
        #: What is known by the time that it starts.
        self.given = given
        #: Itself and then what it launches, as in `sudo npm i` and `npm i`.
        self.forms: list[Arguments] = []
        #: The paths that the shell opens for it, and those that it writes, with any text known.
        self.redirects: list[tuple[str, str | None]] = []
        self.writes: list[tuple[str, str | None]] = []


class Line:
    """A shell line's commands, and why any part of it is unchecked."""

    def __init__(self, text: str, folder: str = "") -> None:
        self.commands: list[Command] = []
        self.unchecked: list[str] = []
        self._shell = _Shell(folder, {}, {})
        self._depth = self._visits = 0
        self._is_read_whole = True
        try:
            if len(text) > MAX_LENGTH:
                raise Unreadable(f"it is longer than {MAX_LENGTH:,} characters")
            script = text.replace(UNKNOWN, "").replace("\r\n", "\n")
            self._ways = self._shell.ended(self._script(script, Known(), False))
        except Unreadable as fault:
            self._give_up(str(fault))
        if not self._is_read_whole:
            self._ways = Known(), Known()

    def known(self, status: int | None) -> Known:
        """What the exit status of the whole line tells of its commands."""
        passed, failed = self._ways
        return passed | failed if status is None else failed if status else passed

    def _script(self, text: str, known: Known, tested: bool) -> Ways:
        tree, fault = parse(text, self._depth // 2)
        if fault:
            self._give_up(fault)
        return self._run(tree, known, tested)

    def _give_up(self, fault: str) -> None:
        self.unchecked.append(f"the command cannot be read: {fault}")
        self._is_read_whole = False

    def _run(self, node: Node, known: Known, tested: bool) -> Ways:
        """Follow a node. `tested` is whether its status is looked at, which suspends `set -e`."""
        self._depth += 1
        self._visits += 1
        if self._depth > 3 * MAX_DEPTH:
            raise Unreadable(f"it is nested more than {MAX_DEPTH} deep")
        if len(self.commands) > MAX_COMMANDS or self._visits > 10 * MAX_COMMANDS:
            raise Unreadable(f"it has more than {MAX_COMMANDS:,} commands")
        if node.kind == "command":
            passed, failed = self._simple(node, known, tested)
        else:
            self._expand([*node.words, *(word for _, word in node.redirects)], known)
            if node.redirects:
                self._add(node, [], known)
            passed, failed = self._compound(node, known, tested)
        self._depth -= 1
        stops = node.kind in ("command", "pipe", "subshell") and self._shell.flags.get("e")
        if stops and not tested:
            self._shell.leave(NEVER, failed)
            return passed, NEVER
        return passed, failed

    def _compound(self, node: Node, known: Known, tested: bool) -> Ways:
        children = node.children
        match node.kind:
            case "list":
                passed, failed = known, NEVER
                for child in children:
                    passed, failed = self._run(child, passed | failed, tested)
                return passed, failed
            case "chain":
                return self._chain(children, known, tested)
            case "pipe":
                return self._pipe(children, known, tested)
            case "if":
                return self._if(children, known, tested)
            case "not":
                return self._run(children[0], known, True)[::-1]
            case "subshell":
                return self._apart(children[0], known, tested)
            case "background":
                self._apart(children[0], known, tested)
                return known, NEVER
            case "function":
                self._shell.functions[node.words[0].text] = children[0]
                return known, NEVER
            case "while" | "until":
                passed, failed = self._run(children[0], known, True)
                self._run(children[1], passed if node.kind == "while" else failed, tested)
            case _:
                for child in children:
                    self._run(child, known, tested)
        return known, known

    def _chain(self, links: list[Node], known: Known, tested: bool) -> Ways:
        passed, failed = self._run(links[0], known, True)
        for link in links[1:]:
            is_tested = tested or link is not links[-1]
            if link.kind == "&&":
                passed, also = self._run(link.children[0], passed, is_tested)
                failed |= also
            else:
                also, failed = self._run(link.children[0], failed, is_tested)
                passed |= also
        return passed, failed

    def _pipe(self, parts: list[Node], known: Known, tested: bool) -> Ways:
        ways = [self._apart(part, known, tested) for part in parts]
        if not self._shell.flags.get("pipefail"):
            return ways[-1]
        passed, failed = ways[0]
        for part, (also_passed, also_failed) in zip(parts[1:], ways[1:], strict=True):
            passed = Known(passed.passed | also_passed.passed, passed.failed | also_passed.failed)
            is_filter = part.words and part.words[0].text in ("tail", "head", "tee", "cat")
            failed |= Known(also_failed.passed, -1) if is_filter else also_failed
        return passed, failed

    def _if(self, parts: list[Node], known: Known, tested: bool) -> Ways:
        ways = []
        for condition, body in zip(parts[::2], parts[1::2], strict=False):
            holds, known = self._run(condition, known, True)
            ways.append(self._run(body, holds, tested))
        passed, failed = self._run(parts[-1], known, tested) if len(parts) % 2 else (known, NEVER)
        for also_passed, also_failed in ways:
            passed, failed = passed | also_passed, failed | also_failed
        return passed, failed

    def _apart(self, node: Node, known: Known, tested: bool) -> Ways:
        """Follow a node in a subshell, whose folder, options and `exit` are its own."""
        outer = self._shell
        self._shell = _Shell(outer.folder, dict(outer.flags), outer.functions)
        ways = self._shell.ended(self._run(node, known, tested))
        self._shell = outer
        return ways

    def _expand(self, words: list[Word], known: Known) -> Ways:
        ways = known, NEVER
        for word in words:
            for script in word.scripts:
                # Bash turns `set -e` off inside a substitution.
                ways = self._apart(script, known, True)
        return ways

    def _simple(self, node: Node, known: Known, tested: bool) -> Ways:
        self._expand([*node.words, *(word for _, word in node.redirects)], known)
        assigned = self._expand(node.children[0].words, known)
        words = [word.text for word in node.words]
        if words and (body := self._shell.functions.pop(words[0], None)):
            # It is put back afterwards, so that a function which calls itself is followed once.
            self._add(node, [], known)
            self._run(body, known, True)
            self._shell.functions[words[0]] = body
            return known, known
        command = self._add(node, words, known)
        if not words:
            return assigned
        passed, failed = self._effect(command, node, known, tested)
        return (
            Known(passed.passed | command.bit, passed.failed),
            Known(failed.passed, failed.failed | command.bit),
        )

    def _add(self, node: Node, words: list[str], known: Known) -> Command:
        folder = self._shell.folder
        command = Command(1 << len(self.commands), node.source, folder, known)
        self.commands.append(command)
        while words:
            if len(command.forms) > MAX_DEPTH:
                raise Unreadable(f"it is nested more than {MAX_DEPTH} deep")
            command.forms.append(Arguments(words))
            words = launched(words)
        text = _output(command.forms[-1], node) if command.forms else None
        for operator, word in node.redirects:
            if operator in _WRITES and not (operator == ">&" and _is_descriptor(word.text)):
                command.redirects.append((joined(folder, word.text), text))
        if command.forms:
            form = command.forms[-1]
            if form.program == "apply_patch":
                patch = _input(node) or "".join(form.words[1:])
                command.writes += [(joined(folder, path), new) for path, new in patched(patch)]
            command.writes += [(joined(folder, path), text) for path in written(form)]
        return command

    def _effect(self, command: Command, node: Node, known: Known, tested: bool) -> Ways:
        """Follow what a command does to the shell, and any script that it runs."""
        form, shell = command.forms[-1], self._shell
        if UNKNOWN in form.program:
            self.unchecked.append("its program is known only when it runs")
        elif form.program in OTHER_SHELLS:
            self.unchecked.append(f"the commands of `{form.program}` are not read")
        elif form.program in SHELLS:
            return self._another_shell(command, node, known)
        match form.words:
            case ["true" | ":", *_]:
                return known, NEVER
            case ["false", *_]:
                return NEVER, known
            case ["exit", *status]:
                fails = status and status[0].isdecimal() and int(status[0][-3:]) % 256
                shell.leave(NEVER if fails else known, NEVER if status == ["0"] else known)
                return NEVER, NEVER
            case ["cd" | "pushd" | "popd", *_]:
                shell.change_folder(form)
            case ["set", *_]:
                shell.flags |= shell_options(form.words)[0]
            case ["source" | ".", path, *_] if path in (UNKNOWN, "/dev/stdin"):
                self.unchecked.append("a shell runs a script that is known only when it runs")
            case ["eval", *words]:
                return self._script(" ".join(words), known, tested)
            case ["trap", action, _, *_] if not action.startswith("-"):
                self._apart(parse(action)[0], Known(), True)
            case [program, *words] if program_of(program) == "find":
                for found in found_commands(words):
                    self._run(_command_node(found, node.source), known, True)
        if form.program in _SELDOM_FAIL:
            return known, Known(known.passed, -1)
        return known, known

    def _another_shell(self, command: Command, node: Node, known: Known) -> Ways:
        options, operands = shell_options(command.forms[-1].words)
        if options.keys() & {"n", "--version", "--help"}:
            return known, known
        if operands and not options.keys() & {"c", "s"}:
            command.forms.append(Arguments(operands))
            if UNKNOWN in command.forms[-1].program:
                self.unchecked.append("its program is known only when it runs")
            return known, known
        script = operands[0] if operands and "c" in options else _input(node)
        if script is None:
            self.unchecked.append("a shell runs what is piped into it")
            return known, known
        outer, self._shell = self._shell, _Shell(self._shell.folder, options, {})
        ways = self._shell.ended(self._script(script, known, False))
        self._shell = outer
        return ways


class _Shell:
    """The state of one shell process."""

    def __init__(self, folder: str, options: dict[str, bool], functions: dict[str, Node]) -> None:
        self.folder = folder
        self.flags = options
        self.functions = functions
        self._earlier: list[str] = []
        self._exits = NEVER, NEVER

    def change_folder(self, command: Arguments) -> None:
        target = command.plain[0] if command.plain else "~"
        if command.program == "popd" or target == "-":
            self.folder = self._earlier.pop() if self._earlier else UNKNOWN
        else:
            self._earlier.append(self.folder)
            self.folder = joined(self.folder, target)

    def leave(self, passed: Known, failed: Known) -> None:
        self._exits = self.ended((passed, failed))

    def ended(self, ways: Ways) -> Ways:
        """The ways in which it ends: these, or by an earlier `exit`."""
        return ways[0] | self._exits[0], ways[1] | self._exits[1]


def _command_node(words: list[str], source: str) -> Node:
    node = Node("command", Node("maybe"))
    node.source = source
    for text in words:
        node.words.append(Word())
        node.words[-1].text = text
    return node


def _is_descriptor(word: str) -> bool:
    """Whether the word after `>&` copies, moves or closes a descriptor, and so names no file."""
    return word == "-" or word.removesuffix("-").isdecimal()


def _input(node: Node) -> str | None:
    """The text that a command is given by a here-document or a here-string."""
    given = (word.text for operator, word in node.redirects if operator in ("<<", "<<<"))
    return next(given, None)


def _output(command: Arguments, node: Node) -> str | None:
    """The text that a command passes on, where the line shows it."""
    if command.program == "echo":
        return " ".join(command.plain) + "\n"
    return _input(node) if command.program in ("cat", "tee") else None
