"""`nox` runs everything that CI runs."""

import nox

nox.options.sessions = ["check"]
nox.options.reuse_venv = "yes"


@nox.session
def check(session: nox.Session) -> None:
    """Style, types, layers, our own families, then the tests."""
    session.install("--quiet", "--constraint", "constraints.txt", "--editable", ".[dev]")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")
    session.run("ledger", "lint", "--strict", "source")
    session.run("pytest", "--quiet", "--numprocesses", "auto", *session.posargs)
