"""What a run is bound to: its package's role and tier, and a hash of what judges the text.

The engine is left out of the hash, so a run outlives an upgrade. So is any field at its default,
so a record may gain one.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from typing import Any

from ..base.contract import CONTRACT_API, CONTRACT_FILE, Card, Installation, Rule
from ..base.errors import Refusal
from ..base.files import sha256
from ..base.wire import json_bytes
from .dose import Dose

#: In the home: the fields of the first release's records, and the hashes of its engine.
FIRST_RELEASE = "contract/engine/first-release.json"
_EARLIER_MINORS, _EARLIER_PATCHES = 10, 30


def binding_of(installation: Installation) -> dict[str, str]:
    contract, role, tier = installation.contract, installation.role, installation.tier
    dose = Dose.of(contract, role, tier)
    judges = {
        "rules": _plain(contract.rules, {}),
        "cards": _plain(contract.cards, {}),
        "scripts": _hashes(installation, "contract/scripts/"),
        "dose": [dose.passes, dose.writes, dose.falsify],
    }
    digest = sha256(json.dumps(judges, sort_keys=True).encode())
    return {"role": role.name, "tier": tier.name, "judges": digest}


def judges_hash(rules: Iterable[Rule], cards: Iterable[Card]) -> str:
    """The hash by which a review or an audit says which rules and cards it was made with."""
    return sha256(json.dumps(_plain((tuple(rules), tuple(cards)), {}), sort_keys=True).encode())


def require_bound(began: Mapping[str, str], installation: Installation) -> None:
    """Raises `Refusal` unless a run with this binding may go on with this package."""
    now = binding_of(installation)
    if (began["role"], began["tier"]) != (now["role"], now["tier"]):
        message = f"this run belongs to {began['role']} at the tier {began['tier']}"
        raise Refusal(message, "go on with that package's gate.py")
    if began != now and not (
        "contract" in began and began["contract"] in _old_hashes(installation)
    ):
        message = "the skill's rules, cards or rounds of review have changed since this run began"
        raise Refusal(message, "start a new run")


def _old_hashes(installation: Installation) -> Iterator[str]:
    """The hashes that the first release would have stored for this contract: of a whole home.

    They cover the family's version, which an upgrade may raise and a run does not record.
    """
    release = json.loads((installation.home / FIRST_RELEASE).read_bytes())
    # That release did not read `samples/`.
    known = replace(installation.contract, samples=())
    contract = {"format": 1, **_plain(known, release["fields"])}
    files = release["files"] | _hashes(installation, "contract/references/", "contract/scripts/")
    for version in _versions_up_to(contract["version"]):
        files[CONTRACT_FILE] = sha256(json_bytes(contract | {"version": version}))
        api = {"format": 1, "family": contract["family"], "version": version}
        yield sha256(json_bytes(api | {"files": dict(sorted(files.items()))}))


def _versions_up_to(version: str) -> Iterator[str]:
    """The version itself, then the recent releases of its major version."""
    yield version
    major, minor, patch = map(int, version.partition("+")[0].partition("-")[0].split("."))
    for earlier in range(minor, -1, -1)[: _EARLIER_MINORS + 1]:
        patches = range(patch, -1, -1) if earlier == minor else range(_EARLIER_PATCHES)
        yield from (f"{major}.{earlier}.{number}" for number in patches[:_EARLIER_PATCHES])


def _hashes(installation: Installation, *folders: str) -> dict[str, str]:
    listed = json.loads((installation.home / CONTRACT_API).read_bytes()).get("files", {})
    return {name: digest for name, digest in listed.items() if name.startswith(folders)}


def _plain(value: Any, always: Mapping[str, Sequence[str]]) -> Any:
    """Records as JSON, with the fields that `always` names for each type and any not at default."""
    if isinstance(value, tuple):
        return [_plain(item, always) for item in value]
    if not is_dataclass(value):
        return value
    names = list(always.get(type(value).__name__, ()))
    for field in fields(value):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if getattr(value, field.name) != default:
            names.append(field.name)
    return {name: _plain(getattr(value, name), always) for name in names}
