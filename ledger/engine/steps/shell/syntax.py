"""The grammar of bash, as far as it decides which commands run.

A node's kind is one of these:

    command      `words`, after its assignments, which are the words of its one child
    list         children that run in turn
    chain        a child, and then `&&` and `||` nodes with one child each
    pipe, not, background, subshell
    if           conditions and bodies in turn, and last the body of any `else`
    while, until a condition and a body
    maybe        `words` to expand, then children that may each run or not: `for`, `case`, `[[`
    function     a name in `words`, and a body
"""

from __future__ import annotations

from .words import Node, Scanner, Unreadable, Word

_CLOSERS = frozenset(["then", "elif", "else", "fi", "do", "done", "esac", "}"])
_LONGEST_KEYWORD = len("function")
# Longest first, since each is tried in turn.
_REDIRECTS = ("<<<", "<<-", "&>>", "<<", ">>", "<&", ">&", "<>", ">|", "&>", "<", ">")
_CASE_ENDS = (";;&", ";;", ";&")


def parse(text: str, depth: int = 0) -> tuple[Node, str | None]:
    """The commands of a text, and what is wrong with it. Those before a fault run all the same."""
    parser, tree = _Parser(text, depth), Node("list")
    try:
        parser.read_all(tree)
    except Unreadable as fault:
        return tree, str(fault)
    return tree, None


class _Parser(Scanner):
    def read_all(self, into: Node) -> Node:
        self._list(into)
        if self.at < len(self.text):
            raise self.unexpected()
        return into

    def substitution(self) -> Node:
        return Node("subshell", self._list_until(")"))

    def script(self, text: str) -> Node:
        return Node("subshell", _Parser(text, self.depth).read_all(Node("list")))

    def _keyword(self) -> str:
        """The short word that comes next, as it is written."""
        self.skip_blanks()
        ahead = self.text[self.at : self.at + _LONGEST_KEYWORD + 1]
        for length, character in enumerate(ahead):
            if character in " \t\n;&|()<>":
                return ahead[:length]
        return ahead

    def _accept(self, keyword: str) -> bool:
        return self._keyword() == keyword and self.take(keyword)

    def _expect(self, closer: str) -> None:
        self.skip_blanks()
        if not (self.take(")") if closer == ")" else self._accept(closer)):
            raise Unreadable(f"a `{closer}` is missing")

    def _list_until(self, closer: str) -> Node:
        body = self._list(Node("list"))
        self._expect(closer)
        return body

    def _list(self, into: Node) -> Node:
        self.descend()
        self.skip_lines()
        while not self._at_list_end():
            chain = self._chain()
            into.children.append(Node("background", chain) if self.take("&") else chain)
            if not self.sees(_CASE_ENDS):
                self.take(";")
            self.skip_lines()
        self.depth -= 1
        return into

    def _at_list_end(self) -> bool:
        at_end = self.at >= len(self.text)
        return at_end or self.sees((")", *_CASE_ENDS)) or self._keyword() in _CLOSERS

    def _chain(self) -> Node:
        chain = Node("chain", self._pipeline())
        while operator := self.take_any(("&&", "||")):
            self.skip_lines()
            chain.children.append(Node(operator, self._pipeline()))
        return chain if chain.children[1:] else chain.children[0]

    def _pipeline(self) -> Node:
        negated = False
        while (keyword := self._keyword()) in ("!", "time", "-p"):
            self.take(keyword)
            negated ^= keyword == "!"
        pipe = Node("pipe", self._command())
        while not self.sees("||") and (self.take("|&") or self.take("|")):
            self.skip_lines()
            pipe.children.append(self._command())
        node = pipe if pipe.children[1:] else pipe.children[0]
        return Node("not", node) if negated else node

    def _command(self) -> Node:
        node = self._compound()
        if node is None:
            return self._simple()
        while self._redirect(node):
            pass
        return node

    def _compound(self) -> Node | None:
        keyword = self._keyword()
        if self.at_arithmetic():
            return self._sum(Node("maybe"))
        if self.take("("):
            return self.substitution()
        if keyword not in ("{", "if", "while", "until", "for", "select", "case", "[[", "function"):
            return None
        self.take(keyword)
        match keyword:
            case "{":
                return self._list_until("}")
            case "if":
                return self._if()
            case "while" | "until":
                return Node(keyword, self._list_until("do"), self._list_until("done"))
            case "for" | "select":
                return self._for()
            case "case":
                return self._case()
            case "[[":
                return self._test()
        return self._function(self.word())

    def _sum(self, node: Node) -> Node:
        self.take("(")
        node.words.append(Word())
        self.enclosed(node.words[-1], "(", ")")
        return node

    def _if(self) -> Node:
        node = Node("if", self._list_until("then"), self._list(Node("list")))
        while self._accept("elif"):
            node.children += [self._list_until("then"), self._list(Node("list"))]
        if self._accept("else"):
            node.children.append(self._list(Node("list")))
        self._expect("fi")
        return node

    def _for(self) -> Node:
        node = Node("maybe")
        self.skip_blanks()
        if self.at_arithmetic():
            self._sum(node)
        while self._keyword() != "do" and self.at_word():
            node.words.append(self.word())
        self.take(";")
        self.skip_lines()
        self._expect("do")
        node.children.append(self._list_until("done"))
        return node

    def _case(self) -> Node:
        node = Node("maybe")
        node.words.append(self.word())
        self.skip_lines()
        self._expect("in")
        self.skip_lines()
        while not self._accept("esac"):
            self.take("(")
            node.words.append(self.word())
            self.skip_blanks()
            if self.take("|"):
                continue
            self._expect(")")
            node.children.append(self._list(Node("list")))
            self.take_any(_CASE_ENDS)
            self.skip_lines()
        return node

    def _test(self) -> Node:
        node = Node("maybe")
        while not self._accept("]]"):
            if self.at >= len(self.text):
                raise Unreadable("a `]]` is missing")
            if self.at_word():
                node.words.append(self.word())
            else:
                self.at += 1
        return node

    def _function(self, name: Word) -> Node:
        self.skip_blanks()
        if self.take("("):
            self._expect(")")
        self.skip_lines()
        self.descend()
        node = Node("function", self._command())
        self.depth -= 1
        node.words.append(name)
        return node

    def _simple(self) -> Node:
        assignments = Node("maybe")
        node, start, end = Node("command", assignments), self.at, self.at
        while True:
            if not self._redirect(node):
                if not self.at_word():
                    break
                word = self.word()
                name, equals, _ = word.raw.partition("=")
                assigns = equals and name.removesuffix("+").partition("[")[0].isidentifier()
                (assignments if assigns and not node.words else node).words.append(word)
            end = self.at
        if end == start:
            raise self.unexpected()
        if self.sees("("):
            if len(node.words) != 1:
                raise self.unexpected()
            return self._function(node.words[0])
        node.source = self.text[start:end]
        return node

    def _redirect(self, node: Node) -> bool:
        self.skip_blanks()
        start = self.at
        while self.text[self.at : self.at + 1].isdigit():
            self.at += 1
        if not self.sees(_REDIRECTS) or self.sees(("<(", ">(")):
            self.at = start
            return False
        operator = self.take_any(_REDIRECTS)
        if operator in ("<<", "<<-"):
            node.redirects.append(("<<", self.document(strip_tabs=operator == "<<-")))
        else:
            node.redirects.append((operator, self.word()))
        return True
