"""One role's folder at one tier: templates rendered, other files copied."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ruamel.yaml.error import YAMLError

from ledger.compiler.frontmatter import FrontmatterEditor
from ledger.compiler.home import is_reserved, with_fixed_endings
from ledger.compiler.names import Variant
from ledger.compiler.templates import Templates, Unrenderable
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.base.wire import encoded
from ledger.model.files import File, role_root
from ledger.model.package import Package, is_markdown
from ledger.model.source_map import Piece, SourceMap

_BAD_YAML = (YAMLError, ValueError, RecursionError)
#: A file of a package, with its source map if it is text.
_Made = tuple[File, SourceMap | None]


def render_role(
    variant: Variant, templates: Templates, host_keys: Mapping[str, str]
) -> tuple[Package, list[Unrenderable]]:
    """A package of the role's own files, and why any of them is missing."""
    made: dict[str, _Made] = {}
    blocks, faults = {}, []
    for name, file in sorted(variant.role.files.items()):
        shipped = name.removesuffix(".j2")
        try:
            _require_free(shipped, file, variant, made)
            if name != shipped:
                made[shipped], blocks[shipped] = _render(
                    shipped, file, variant, templates, host_keys
                )
            else:
                made[shipped] = _copy(shipped, file, variant, host_keys)
        except Unrenderable as fault:
            faults.append(fault)
            if fault.runaway:
                break
    files = {name: file for name, (file, _) in made.items()}
    maps = {name: source_map for name, (_, source_map) in made.items() if source_map}
    citations = templates.take_citations()
    return Package(variant.name, variant.role, variant.tier, files, blocks, maps, citations), faults


def _require_free(shipped: str, file: File, variant: Variant, made: dict[str, _Made]) -> None:
    if shipped in made:
        # Neither ships, so that no check judges the one that the author did not mean.
        message = f"this and {made.pop(shipped)[0].path} would both ship as `{shipped}`"
        help = f"keep one: move the text of {shipped} into this template, and delete that file"
    elif variant.role.gated and is_reserved(shipped):
        message = f"a package with a gate needs the name `{shipped}` for itself"
        help = "rename this file"
    else:
        return
    raise Unrenderable(Finding(Span(file.path), message, help, id="duplicate-id"))


def _render(
    shipped: str, file: File, variant: Variant, templates: Templates, host_keys: Mapping[str, str]
) -> tuple[_Made, tuple[str, ...]]:
    source = templates.source(file)
    if whole := templates.whole_file(source):
        name, copy = whole
        return _copy(shipped, copy, variant, host_keys), (name,)
    head: list[Piece] = []
    body_start = 0
    if shipped == SKILL_FILE:
        frontmatter = _rendered_frontmatter(source, variant, templates)
        if not variant.role.names_itself:
            frontmatter.set_name(variant.name)
        head, body_start = _head(frontmatter, variant, host_keys), frontmatter.body_start
    body, blocks = templates.render(source, body_start, variant)
    lacks_frontmatter = shipped == SKILL_FILE and not body_start
    if lacks_frontmatter and "".join(piece.text for piece in body).lstrip().startswith("---"):
        message = "frontmatter must open the template, and end with a second line of `---`"
        help = "it is read before anything is rendered, so move comments and tags below it"
        raise Unrenderable(Finding(source.line_span(), message, help, id="frontmatter-syntax"))
    pieces = (part for piece in (*head, *body) for part in _encodable(piece).with_line_feeds())
    source_map = SourceMap(source, tuple(piece for piece in pieces if piece.text))
    return (replace(file, data=source_map.text.encode()), source_map), blocks


def _head(editor: FrontmatterEditor, variant: Variant, host_keys: Mapping[str, str]) -> list[Piece]:
    editor.add(host_keys)
    if variant.role.is_marked:
        template = f"{SKILL_FILE}.j2"
        origin = template if template in variant.role.files else SKILL_FILE
        editor.mark_generated(role_root(variant.role.id) + origin)
    return [piece for piece in editor.head() if piece.text]


def _encodable(piece: Piece) -> Piece:
    """The piece with any lone surrogate, which only an expression can make, as an escape."""
    return replace(piece, text=encoded(piece.text).decode())


def _rendered_frontmatter(
    source: SourceText, variant: Variant, templates: Templates
) -> FrontmatterEditor:
    try:
        frontmatter = FrontmatterEditor(source)
    except _BAD_YAML as error:
        mark = getattr(error, "problem_mark", None)
        at = source.line_span(mark.line + 2 if mark else 1)
        raise _bad_frontmatter(at, getattr(error, "problem", None) or str(error)) from None
    if extent := next(frontmatter.unquoted_expressions(), None):
        raise _bad_frontmatter(source.span(*extent), "`{{` opens a mapping")
    frontmatter.render(
        lambda text, *extent: templates.render_value(text, source.span(*extent), variant)
    )
    return frontmatter


def _bad_frontmatter(at: Span, cause: str) -> Unrenderable:
    message = f"the frontmatter is read as YAML before it is rendered, and there {cause}"
    help = "put the whole value in double quotes, with any template syntax inside them"
    return Unrenderable(Finding(at, message, help, id="frontmatter-syntax"))


def _copy(shipped: str, file: File, variant: Variant, host_keys: Mapping[str, str]) -> _Made:
    """A file as it is, but for a skill's name and host keys. The checks say what cannot be read."""
    if not is_markdown(shipped):
        return with_fixed_endings(shipped, file) if variant.role.gated else file, None
    try:
        source = SourceText.decode(file.path, file.data)
    except UnicodeDecodeError:
        return file, None
    head: list[Piece] = []
    body_start = 0
    if shipped == SKILL_FILE:
        with suppress(*_BAD_YAML):
            frontmatter = FrontmatterEditor(source)
            is_renamed = variant.name != variant.role.id and not variant.role.names_itself
            if variant.role.gated or is_renamed:
                frontmatter.set_name(variant.name)
            head, body_start = _head(frontmatter, variant, host_keys), frontmatter.body_start
    pieces = (*head, Piece.copied(source, body_start, len(source.text)))
    if variant.role.gated:
        pieces = tuple(part for piece in pieces for part in piece.with_line_feeds())
    source_map = SourceMap(source, pieces)
    return replace(file, data=replace(source, text=source_map.text).encode()), source_map
