"""Jinja's sandbox, metered so that every template ends soon, and traced to map text to source."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from itertools import count
from traceback import walk_stack
from typing import Any, Self

from jinja2 import (
    Environment,
    FunctionLoader,
    StrictUndefined,
    Template,
    TemplateError,
    Undefined,
    nodes,
    pass_context,
)
from jinja2.filters import do_default
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from ledger.engine.base.spans import LINE_BREAK, SourceText
from ledger.model.source_map import Piece

#: A template can double a string in a loop. Past this many pieces, it counts as computed.
_MOST_PIECES = 100_000
MAX_STEPS = 200_000
MAX_CHARACTERS = 4_000_000
_CHARACTERS_PER_STEP = 200
_MAX_BITS = 10_000


class Traced(str):
    """Text with its pieces. Whatever changes it makes a plain string, which is computed text."""

    # The underscore keeps templates from reading it.
    _pieces: tuple[Piece, ...]

    @classmethod
    def of(cls, pieces: Iterable[Piece]) -> Self:
        kept = tuple(pieces)
        traced = cls("".join(piece.text for piece in kept))
        traced._pieces = kept
        return traced

    def __str__(self) -> str:
        return self


def pieces_of(texts: Iterable[str]) -> Iterator[Piece]:
    for text in texts:
        yield from text._pieces if isinstance(text, Traced) else [Piece(text)]


def concat(texts: Iterable[str]) -> str:
    pieces = list(pieces_of(texts))
    return Traced.of(pieces) if len(pieces) <= _MOST_PIECES else "".join(p.text for p in pieces)


def literals(environment: Environment, template: str, source: SourceText) -> Iterator[Traced]:
    """Each stretch of text between tags, of a template that has the lines of `source`."""
    lexed, position = SourceText("", LINE_BREAK.sub("\n", template)), 0
    for _, kind, token in environment.lex(template):
        # Jinja keeps no offsets, but all that it leaves out between tokens is white space.
        start = lexed.text.index(token, position)
        position = start + len(token)
        if kind == "data" and token:
            piece = Piece.copied(source, *source.extent(lexed.span(start, position)))
            yield Traced.of(piece.with_line_feeds())


class Runaway(TemplateError):
    """The template passed a limit."""


class Sandbox(ImmutableSandboxedEnvironment):
    """A Jinja environment that counts the steps of a template, and traces its literal text."""

    intercepted_binops = frozenset({"+", "*", "**"})
    concat = staticmethod(concat)

    def __init__(
        self, load: Callable[[str], tuple[str, str, None]], sources: Mapping[str, SourceText]
    ) -> None:
        super().__init__(
            loader=FunctionLoader(load),
            undefined=StrictUndefined,
            finalize=_printable,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            optimized=False,
            cache_size=-1,
        )
        del self.globals["lipsum"], self.filters["random"]
        self.filters.update(_each=self._each, _sized=self._sized, _argument=_argument)
        self.filters.update(default=_default, d=_default, _literal=self._literal)
        self._sources = sources
        self._literals: list[Traced] = []
        self._steps = 0
        #: What the last `run` included, in order.
        self.included: dict[str, None] = {}

    def prepare(self, text: str, path: str) -> Template:
        code = self.compile(text, filename=path)
        return self.template_class.from_code(self, code, self.make_globals(None))

    def run(self, template: Template, names: Mapping[str, object]) -> list[Piece]:
        self._steps = 0
        self.included = {}
        return list(pieces_of(map(self._sized, template.generate(names))))

    def getattr(self, obj: Any, attribute: str) -> Any:
        # `values.items` is the author's value of that name, not the method.
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        return self._sized(super().call(context, obj, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if _is_too_large(operator, left, right):
            raise Runaway(f"the result of {operator} is too large")
        return self._sized(super().call_binop(context, operator, left, right))

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        tree: nodes.Template = _Metered().visit(super()._parse(source, name, filename))
        if written := self._sources.get(filename or ""):
            _Numbered(len(self._literals)).visit(tree)
            self._literals += literals(self, source, written)
        tree.set_environment(self)
        return tree

    def _load_template(self, name: str, globals: Any) -> Template:
        self._spend(1)
        self.included[name] = None
        return super()._load_template(name, globals)

    @pass_context  # Or Jinja would call it while compiling, and keep a plain string.
    def _literal(self, _: Context, number: int) -> Traced:
        return self._literals[number]

    def _each(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._spend(1)
            yield item

    def _sized(self, value: Any) -> Any:
        size = len(value) if isinstance(value, str | list | tuple) else 0
        if size > MAX_CHARACTERS:
            raise Runaway(f"a value is longer than {MAX_CHARACTERS:,} characters")
        self._spend(1 + size // _CHARACTERS_PER_STEP)
        return value

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise Runaway(f"it has not ended after {MAX_STEPS:,} steps")


def calling_line() -> tuple[str, int]:
    """The path and line of the template that is calling into Python."""
    for frame, line in walk_stack(None):
        if template := frame.f_globals.get("__jinja_template__"):
            return template.filename, template.get_corresponding_lineno(line)
    raise LookupError("no template is running")


class _Metered(NodeTransformer):
    """Passes whatever can repeat or grow through the meter."""

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        node.iter = _through("_each", node.iter)
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return _through("_sized", node)

    def visit_Filter(self, node: nodes.Filter) -> nodes.Node:
        self.generic_visit(node)
        node.args = [_through("_argument", argument) for argument in node.args]
        return _through("_sized", node)

    def visit_Import(self, node: nodes.Import | nodes.FromImport) -> nodes.Node:
        """Show an imported macro `rule`, `values` and the rest, which Jinja would hide."""
        node.with_context = True
        return self.generic_visit(node)

    visit_FromImport = visit_Import


class _Numbered(NodeTransformer):
    """Replaces each stretch of literal text with a look-up of the same text, traced."""

    def __init__(self, first: int) -> None:
        self._numbers = count(first)

    def visit_TemplateData(self, node: nodes.TemplateData) -> nodes.Node:
        return _through("_literal", nodes.Const(next(self._numbers), lineno=node.lineno))


def _through(name: str, node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


def _is_too_large(operator: str, left: object, right: object) -> bool:
    match operator, left, right:
        case "**", int(base), int(exponent):
            return base.bit_length() * exponent > _MAX_BITS
        case "*", int(one), int(other):
            return one.bit_length() + other.bit_length() > _MAX_BITS
        case ("*", Sized() as items, int(times)) | ("*", int(times), Sized() as items):
            return len(items) * times > MAX_CHARACTERS
    return False


def _argument(value: Any) -> Any:
    """A filter's argument, checked first: `center` would allocate before the meter saw it."""
    if isinstance(value, int) and value > MAX_CHARACTERS:
        raise Runaway(f"the argument {value:,} is too large")
    return value


def _default(value: object, default_value: object = "", boolean: bool = False) -> object:
    """Jinja's `default`, also for a key left out, such as a tier's `effort`, which is None."""
    return do_default(default_value if value is None else value, default_value, boolean)


def _printable(value: object) -> object:
    """The value, unless it would print as `None` or with an address that differs on each run."""
    if isinstance(value, str | int | float | list | tuple | dict | Undefined):
        return value
    if value is None:
        raise TemplateError("this value is not set; test it with {% if %}, or give it a value")
    hint = "call it, with ()" if callable(value) else "pass it through | join"
    raise TemplateError(f"this is not text: {hint}")
