"""A package on disk, together with the contract that it resolved."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .contract import Contract, Role, Tier
from .errors import Refusal
from .wire import from_json

IDENTITY = "ledger-package.json"
CONTRACT_API = "contract-api.json"
CONTRACT_FOLDER = "contract"
CONTRACT_FILE = f"{CONTRACT_FOLDER}/contract.json"
GATE = "scripts/gate.py"


@dataclass(frozen=True)
class Installation:
    package: Path
    home: Path
    #: The package's `ledger-package.json`.
    identity: dict[str, Any]
    contract: Contract
    role: Role
    tier: Tier

    @classmethod
    def open(cls, package: Path, home: Path) -> Installation:
        identity = json.loads((package / IDENTITY).read_bytes())
        contract = from_json(Contract, json.loads((home / CONTRACT_FILE).read_bytes()))
        role = next((role for role in contract.roles if role.name == identity.get("role")), None)
        tier = next((tier for tier in contract.tiers if tier.name == identity.get("tier")), None)
        if role is None or tier is None:
            raise Refusal(
                f"the contract in {home} no longer has the role and tier of {identity['name']}",
                "install the whole family again, from one build",
            )
        return cls(package, home, identity, contract, role, tier)

    @property
    def is_home(self) -> bool:
        return self.package == self.home

    @property
    def gate(self) -> Path:
        return self.package / GATE

    @property
    def scripts(self) -> Path:
        """What `{scripts}` stands for in a `command` rule."""
        return self.home / CONTRACT_FOLDER / "scripts"
