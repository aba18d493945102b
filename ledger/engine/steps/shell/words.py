"""The words of a shell line: quotes, escapes, expansions and here-documents."""

from __future__ import annotations

from ..paths import UNKNOWN

MAX_DEPTH = 50

_WORD_ENDS = frozenset(" \t\n;&|()<>")
_SPECIAL = frozenset("\\'\"$`")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_ESCAPES |= dict.fromkeys("xuUc01234567", UNKNOWN)


class Unreadable(Exception):
    """A line that is no valid shell, or is past a limit."""


class Node:
    """A piece of syntax. `syntax.py` lists the kinds."""

    __slots__ = ("children", "kind", "redirects", "source", "words")

    def __init__(self, kind: str, *children: Node) -> None:
        self.kind = kind
        self.children = list(children)
        self.words: list[Word] = []
        self.redirects: list[tuple[str, Word]] = []
        self.source = ""


class Word:
    """A word without its quotes, and the substitutions that run to expand it."""

    __slots__ = ("raw", "scripts", "text")

    def __init__(self) -> None:
        self.raw = self.text = ""
        self.scripts: list[Node] = []


class Scanner:
    """A position in a line, from which words are read."""

    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self._documents: list[tuple[Word, bool]] = []

    def substitution(self) -> Node:
        """The commands from here to the `)` that closes them."""
        raise NotImplementedError

    def script(self, text: str) -> Node:
        """The commands of another text."""
        raise NotImplementedError

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable(f"it is nested more than {MAX_DEPTH} deep")

    def sees(self, text: str | tuple[str, ...]) -> bool:
        return self.text.startswith(text, self.at)

    def take(self, text: str) -> bool:
        if found := self.sees(text):
            self.at += len(text)
        return found

    def take_any(self, texts: tuple[str, ...]) -> str:
        """The first of these texts that stands here, which is then passed. Empty if none does."""
        return next(filter(self.take, texts), "")

    def skip_blanks(self) -> None:
        while self.take(" ") or self.take("\t") or self.take("\\\n"):
            pass
        if self.sees("#"):
            self.at = self._line_end()

    def skip_lines(self) -> None:
        self.skip_blanks()
        while self.take("\n"):
            self._read_documents()
            self.skip_blanks()

    def at_word(self) -> bool:
        if self.at >= len(self.text):
            return False
        return self.text[self.at] not in _WORD_ENDS or self.sees(("<(", ">("))

    def word(self) -> Word:
        self.skip_blanks()
        if not self.at_word():
            raise self.unexpected()
        word, parts, start = Word(), [], self.at
        while self.at_word():
            parts.append(self._part(word))
            # An array, as in `a=(1 2)`, or an extended glob, as in `!(a|b)`.
            if self.sees("(") and self.text[self.at - 1] in "=?*+@!":
                self.at += 1
                parts.append(self.enclosed(word, "(", ")"))
        word.raw, word.text = self.text[start : self.at], "".join(parts)
        return word

    def document(self, *, strip_tabs: bool) -> Word:
        """A here-document, whose text is filled in when its line ends."""
        word = self.word()
        self._documents.append((word, strip_tabs))
        return word

    def enclosed(self, word: Word, opening: str, closing: str) -> str:
        """Read past the bracket that closes an expansion, and keep its substitutions."""
        self.descend()
        unclosed = 1
        while unclosed:
            if self.at >= len(self.text):
                raise Unreadable(f"a `{closing}` is missing")
            unclosed += self.sees(opening) - self.sees(closing)
            self._part(word)
        self.depth -= 1
        return UNKNOWN

    def at_arithmetic(self) -> bool:
        """Whether `((` opens a sum here, and not a subshell inside another."""
        if not self.sees("(("):
            return False
        unclosed = 0
        for at in range(self.at + 1, len(self.text)):
            unclosed += (self.text[at] == "(") - (self.text[at] == ")")
            if not unclosed:
                return self.text.startswith("))", at)
        return False

    def unexpected(self) -> Unreadable:
        found = self.text[self.at : self.at + 1]
        return Unreadable(f"a `{found}` is out of place" if found.strip() else "it ends too soon")

    def _part(self, word: Word) -> str:
        if self.take("<(") or self.take(">("):
            word.scripts.append(Node("background", self.substitution()))
            return UNKNOWN
        character = self.text[self.at]
        if character not in _SPECIAL:
            self.at += 1
            return character
        if self.take("\\"):
            self.at += 1
            return self.text[self.at - 1 : self.at].strip("\n")
        if self.take("'"):
            return self._until("'", {})
        if self.take("$'"):
            return self._until("'", _ESCAPES)
        if self.take('"') or self.take('$"'):
            return self._quoted(word, '"')
        return self._expansion(word)

    def _until(self, closing: str, escapes: dict[str, str]) -> str:
        parts: list[str] = []
        while not self.take(closing):
            if self.at >= len(self.text):
                raise Unreadable(f"a closing {closing} is missing")
            escaped = self.sees("\\") and escapes.get(self.text[self.at + 1 : self.at + 2])
            parts.append(escaped or self.text[self.at])
            self.at += 2 if escaped else 1
        return "".join(parts)

    def _quoted(self, word: Word, closing: str) -> str:
        """Text in which only expansions are live, up to a quote or, with none, to the end."""
        parts, text = list[str](), self.text
        escapes = ("\\$", "\\`", "\\\\", "\\\n", *(["\\" + closing] if closing else []))
        while self.at < len(text):
            character = text[self.at]
            if character == closing:
                self.at += 1
                return "".join(parts)
            if character in "$`":
                parts.append(self._expansion(word))
            elif character == "\\" and self.sees(escapes):
                parts.append(text[self.at + 1].strip("\n"))
                self.at += 2
            else:
                parts.append(character)
                self.at += 1
        if closing:
            raise Unreadable(f"a closing {closing} is missing")
        return "".join(parts)

    def _expansion(self, word: Word) -> str:
        if self.take("`"):
            word.scripts.append(self.script(self._until("`", {c: c for c in "$`\\"})))
            return UNKNOWN
        self.at += 1
        if self.at_arithmetic():
            self.at += 1
            return self.enclosed(word, "(", ")")
        if self.take("("):
            word.scripts.append(self.substitution())
            return UNKNOWN
        if self.take("{"):
            return self.enclosed(word, "${", "}")
        if self.sees(tuple("@*#?$!-0123456789")):
            self.at += 1
            return UNKNOWN
        start = self.at
        while (character := self.text[self.at : self.at + 1]).isalnum() or character == "_":
            self.at += 1
        return UNKNOWN if self.at > start else "$"

    def _line_end(self) -> int:
        end = self.text.find("\n", self.at)
        return len(self.text) if end < 0 else end

    def _read_documents(self) -> None:
        documents, self._documents = self._documents, []
        for word, strip_tabs in documents:
            lines = []
            while self.at < len(self.text):
                end = self._line_end()
                line = self.text[self.at : end].lstrip("\t" if strip_tabs else "")
                if line.startswith(word.text + ")") and self.depth > 1:
                    # Bash lets the end of a substitution share the delimiter's line.
                    self.at = end - len(line) + len(word.text)
                    break
                self.at = min(end + 1, len(self.text))
                if line == word.text:
                    break
                lines.append(line + "\n")
            is_quoted, word.text = word.raw != word.text, "".join(lines)
            if not is_quoted:
                word.text = type(self)(word.text, self.depth)._quoted(word, "")
