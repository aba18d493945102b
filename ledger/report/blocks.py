"""Who uses a block."""

from dataclasses import asdict, dataclass
from pathlib import PurePosixPath
from typing import Any

from ledger.checks.analysis.blocks import BlockUses
from ledger.compiler import compile_family
from ledger.compiler.plugin import compile_plugin
from ledger.engine.base.terminal import counted, printable
from ledger.model.family import Family
from ledger.model.files import PLUGIN
from ledger.report.tables import render_labelled


@dataclass(frozen=True)
class BlockExplanation:
    id: str
    written: str
    #: Each package that it is built into, with the files that have it.
    used_by: dict[str, list[str]]
    included_at: list[str]

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, "kind": "block", **asdict(self)}

    def render(self) -> str:
        rows = {
            "Used by": [f"{skill}: {', '.join(files)}" for skill, files in self.used_by.items()],
            "Included at": self.included_at,
            "Written at": [self.written],
        }
        skills = counted(len(self.used_by.keys() - {PLUGIN}), "skill")
        plugin = " and the plugin's own files" if PLUGIN in self.used_by else ""
        lines = [printable(f"{self.id} is built into {skills}{plugin}."), ""]
        return "\n".join([*lines, *render_labelled(rows.items())])


def block_names(family: Family) -> dict[str, str]:
    """Each block's path in the source, under every way to name it."""
    blocks = {name: file for name, file in family.files.items() if name.startswith("blocks/")}
    stems = {PurePosixPath(name).stem: name for name in blocks}
    spellings = ((name.removeprefix("blocks/"), name, file.path) for name, file in blocks.items())
    return stems | {spelling: names[1] for names in spellings for spelling in names}


def explain_block(name: str, family: Family) -> BlockExplanation:
    built = (*compile_family(family, with_engine=False)[0], compile_plugin(family)[0])
    used_by = {
        package.name: files
        for package in filter(None, built)
        if (files := [file for file, blocks in package.blocks.items() if name in blocks])
    }
    places = sorted(BlockUses(family).places.get(name, ()))
    return BlockExplanation(name, family.files[name].path, used_by, list(map(str, places)))
