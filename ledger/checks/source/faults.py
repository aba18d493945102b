"""What the loader and the compiler report as they go. Beside skills, JSON has these faults too."""

from collections.abc import Iterator
from dataclasses import replace

from ledger.checks.analysis.manifests import setting_faults, unlisted_parts
from ledger.checks.files import JSON_TYPES, AgentFile
from ledger.checks.index import Index
from ledger.checks.registry import check
from ledger.engine.base.findings import Finding


@check("error")
def unreadable() -> Iterator[Finding]:
    """A file cannot be read.

    It is missing, binary, not UTF-8, too large or closed to us; or it is a link or an `include`
    that leads nowhere, in a circle or out of bounds. Nothing that it may define is called unknown.
    """
    yield from ()


@check("error", *JSON_TYPES)
def syntax(file: AgentFile) -> Iterator[Finding]:
    """A file does not parse.

    In YAML the usual cause is a value that needs quotes: one that holds `: `, or starts with
    `*`, `!`, `{` or a backtick. Runaway aliases and nesting are refused here too.
    In a plugin's manifest or a host's settings, it is a comment or a last comma in JSON.
    """
    if fault := file.json.fault:
        yield replace(fault, message=f"{fault.message}, so {file.host} cannot load this file")


@check("error", *JSON_TYPES)
def schema(file: AgentFile, index: Index) -> Iterator[Finding]:
    """A file does not fit its format.

    A key is unknown or missing, a value has the wrong type, or a name fits no role or tier. A slip
    with one likely meaning is read as it was meant, so that it causes no further findings.

    In hook settings, `.mcp.json`, a plugin's manifest or a marketplace, it is what makes the host
    refuse the file or skip a part of it, such as a misspelt event. Keys that it ignores are fine.
    What may be meant, such as a command that a manifest's list leaves out, is a warning.
    """
    yield from setting_faults(file)
    yield from unlisted_parts(file, index)


@check("error")
def template() -> Iterator[Finding]:
    """A template does not render.

    It does not parse, uses an undefined name, reaches outside the source, includes itself or does
    not end.
    """
    yield from ()


@check("error")
def duplicate_id() -> Iterator[Finding]:
    """An id is defined twice.

    A citation of it could mean either. Two packages, or two files of one package, that would get
    the same name are reported here as well.
    """
    yield from ()


FAULTS = (unreadable, syntax, schema, template, duplicate_id)
