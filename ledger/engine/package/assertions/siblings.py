"""Finding the other tiers of a package's role."""

import json
from pathlib import Path

from ...base.installation import IDENTITY, Installation
from .assertion import Skipped


def sibling(installation: Installation, name: str) -> Path:
    """The package of that name from the same build. Without one, the assertion is skipped."""
    package, own = installation.package, installation.identity
    for folder in (package.parent, package.resolve().parent, installation.home.parent):
        if (folder / name / IDENTITY).is_file():
            other = json.loads((folder / name / IDENTITY).read_bytes())
            if (other["family"], other["version"]) != (own["family"], own["version"]):
                raise Skipped(f"{name} is installed from {other['family']} {other['version']}")
            return folder / name
    raise Skipped(f"{name} is not installed")
