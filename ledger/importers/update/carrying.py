"""One edit as changes to the source, proved by building that file from them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest

from ledger.compiler.names import Variant
from ledger.compiler.plugin import plugin_templates
from ledger.compiler.roles import render_role
from ledger.compiler.targets import host_keys
from ledger.compiler.templates import Templates
from ledger.diffs import lines_of
from ledger.engine.base.spans import SourceText
from ledger.engine.base.terminal import clipped
from ledger.importers.adopt.sharing import Sharing
from ledger.importers.adopt.tags import INCLUDE
from ledger.importers.update.edits import Edit
from ledger.importers.update.tracing import Tracer, Untraceable
from ledger.model.family import Family
from ledger.model.files import PLUGIN, File, Source, role_root
from ledger.model.package import Package
from ledger.model.source_map import SourceMap

#: By path in the source, what a file becomes. None removes it.
Changes = dict[str, File | None]


@dataclass(frozen=True)
class Carried:
    """An edit, with the changes to the source that build it."""

    edit: Edit
    changes: Changes
    #: The blocks that its file no longer includes.
    detached: tuple[str, ...] = ()


class Carrier:
    """Turns edits of built files into changes to one source."""

    def __init__(self, source: Source, family: Family, *, detach: bool) -> None:
        self._source, self._family, self._detach = source, family, detach
        self._contract = family.contract
        self._files = {**family.files, **source.files}
        self._names = {file.path: name for name, file in self._files.items()}

    def carry(self, edit: Edit) -> Carried:
        """The edit as changes. Raises `Untraceable` unless they build to the edited bytes."""
        built, wanted, role = edit.built, edit.wanted, edit.package.role
        if edit.obstacle:
            raise Untraceable(edit.obstacle)
        if built and wanted and (built.data, built.executable) == (wanted.data, wanted.executable):
            return Carried(edit, {})
        own = next((n for n in (f"{edit.name}.j2", edit.name) if n in role.files), None)
        if built and not own:
            return self._shipped_copy(edit, built)
        home = f"{role_root(role.id)}{own}"
        if not wanted:
            return Carried(edit, {home: None})
        if not built:
            return Carried(edit, self._own_copy(edit, wanted))
        origin, source_map = self._names[built.path], edit.package.source_maps.get(edit.name)
        is_copy = self._files[origin].data == built.data
        if source_map and ((origin == home and home.endswith(".j2")) or not is_copy):
            carried = self._traced(edit, wanted, origin, source_map)
        elif self._detach and origin != home:
            carried = Carried(edit, {home: None, **self._own_copy(edit, wanted)}, (origin,))
        else:
            carried = Carried(edit, {origin: replace(wanted, path=built.path)})
        if foreign := [name for name in carried.changes if self._is_included(name)]:
            path = self._files[foreign[0]].path
            raise Untraceable(f"it comes from {path}, which other families may include")
        again = self._render(edit, carried.changes).files.get(edit.name)
        if not again or again.data != wanted.data:
            raise Untraceable(_mismatch(wanted, again))
        return carried

    def _shipped_copy(self, edit: Edit, built: File) -> Carried:
        """An edit to a guide or a script that a package with a gate takes from the family."""
        name = self._names.get(built.path, "")
        if name not in self._source.files or self._files[name].data != built.data:
            raise Untraceable("the whole file is computed")
        return Carried(edit, {name: edit.wanted and replace(edit.wanted, path=built.path)})

    def _own_copy(self, edit: Edit, file: File) -> Changes:
        sharing = Sharing(hides_skills=True, existing=self._files)
        files = sharing.lay_out({edit.package.role.id: {edit.name: file}}, ()).files
        return {name: replace(f, path=self._source.path_of(name)) for name, f in files.items()}

    def _traced(self, edit: Edit, wanted: File, name: str, source_map: SourceMap) -> Carried:
        try:
            edited = SourceText.decode("", wanted.data).text
        except UnicodeDecodeError:
            raise Untraceable("it is no longer UTF-8 text") from None
        role, template = edit.package.role.spec.name, source_map.source
        texts = Tracer(source_map, role).trace(edited)
        leaving = [
            self._names[block.path]
            for block in texts
            if block is not template and (self._detach or _is_given_up(block, texts))
        ]
        changes: Changes = {name: replace(self._files[name], executable=wanted.executable)}
        if leaving:
            inlined = replace(template, text=self._inlined(template.text, leaving))
            changes[name] = File(template.path, inlined.encode(), wanted.executable)
            source_map = self._render(edit, changes).source_maps.get(edit.name, source_map)
            texts = Tracer(source_map, role).trace(edited)
            if kept := [block.path for block in texts if self._names[block.path] in leaving]:
                raise Untraceable(f"{kept[0]} is not brought in by a plain `include` line")
        for source, text in texts.items():
            changed = self._names[source.path]
            file = changes.get(changed) or self._files[changed]
            changes[changed] = replace(file, data=replace(source, text=text).encode())
        changes = {name: file for name, file in changes.items() if file != self._files[name]}
        return Carried(edit, changes, tuple(leaving))

    def _inlined(self, template: str, blocks: Collection[str], above: tuple[str, ...] = ()) -> str:
        """The template with the text of these blocks, and of those that lead to them, in it."""
        lines = lines_of(template)
        for index, line in enumerate(lines):
            tag = INCLUDE.match(line)
            if tag and (name := tag["name"]) in self._files and name not in above:
                text = self._files[name].data.decode("utf-8-sig", errors="replace")
                inner = self._inlined(text, blocks, (*above, name))
                lines[index] = inner if name in blocks or inner != text else line
        return "".join(lines)

    def _is_included(self, name: str) -> bool:
        return name in self._files and name not in self._source.files

    def _render(self, edit: Edit, changes: Changes) -> Package:
        """The edited file alone, as the changed source would build it."""
        package, prefix = edit.package, role_root(edit.package.role.id)
        files = {name: file for name, file in {**self._files, **changes}.items() if file}
        own = {n: files[prefix + n] for n in (edit.name, f"{edit.name}.j2") if prefix + n in files}
        roles = tuple(replace(role, files={}) for role in self._family.roles)
        family = replace(self._family, files=files, roles=roles)
        variant = Variant(package.name, replace(package.role, files=own), package.tier)
        is_plugin = package.role.id == PLUGIN
        templates = plugin_templates(family) if is_plugin else Templates(family)
        built, faults = render_role(variant, templates, host_keys(family, variant))
        if faults:
            raise Untraceable(faults[0].finding.message)
        return built


def _mismatch(wanted: File, built: File | None) -> str:
    pairs = zip_longest(wanted.data.splitlines(), built.data.splitlines() if built else ())
    for number, (line, other) in enumerate(pairs, 1):
        if line != other and other is not None:
            text = clipped(other.decode(errors="replace"), 60)
            return f"line {number} is computed or repeated, and would build as `{text}`"
    return "the source cannot build its lines as they are"


def _is_given_up(block: SourceText, texts: Mapping[SourceText, str]) -> bool:
    """Whether an edit deletes or moves a block's text, which is no wish to take it from others."""
    old, new = (INCLUDE.sub("", text) for text in (block.text, texts[block]))
    removed = set(lines_of(old)) - set(lines_of(new))
    elsewhere = (
        set(lines_of(text)) - set(lines_of(source.text))
        for source, text in texts.items()
        if source is not block
    )
    moved = sum(len(line.strip()) for added in elsewhere for line in added & removed)
    lost_its_end = block.text.endswith("\n") and not texts[block].endswith("\n")
    return len(new.strip()) < len(old.strip()) / 5 or moved > 20 or lost_its_end
