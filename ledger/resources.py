"""The data files that ship with the program."""

import json
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
# A wheel maps `schemas/` into the package; a checkout has it alongside.
SCHEMAS = PACKAGE / "schemas" if (PACKAGE / "schemas").is_dir() else PACKAGE.parent / "schemas"


@cache
def schema(name: str) -> Any:
    return json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())
