"""`tiers.yaml`, and the one tier and one lens of a source that has none."""

import re
from collections.abc import Collection, Mapping

from ledger.engine.base import contract
from ledger.loader.loading import Loading
from ledger.loader.yaml import YamlEntry, YamlFile
from ledger.model.family import Tier
from ledger.model.places import Place, Ref

DEFAULT = "default"
ONE_LENS = {DEFAULT: "Does the text have a fault that one of the cards describes?"}

_PLANE_D_KEY = re.compile(
    r"(.*[_-])?(rules?|levels?|thresholds?|tolerance|limits?|lint|gates?|terms|patterns|severity)"
    r"([_-].*)?|(dis|en)abled?|skip|ignore|except|min|max",
    re.IGNORECASE,
)


def read_tiers(
    file: YamlFile | None, rules: Collection[str], fallback: Place, loading: Loading, *, cards: bool
) -> tuple[Tier, ...]:
    entries = list(file.entries("tiers")) if file else []
    if file and entries:
        return tuple(_tier(entry, file, rules, loading) for entry in entries)
    if file and file.lost("tiers"):
        loading.unread.add("tier")
    return (Tier(DEFAULT, contract.Tier(DEFAULT, int(cards)), Place(fallback.span)),)


def read_lenses(file: YamlFile | None, loading: Loading) -> Mapping[str, str]:
    if file and file.lost("lenses"):
        loading.unread.add("lens")
    entries = file.entries("lenses") if file else ()
    return {entry.id: str(entry.value or "") for entry in entries} or ONE_LENS


def _tier(entry: YamlEntry, file: YamlFile, rules: Collection[str], loading: Loading) -> Tier:
    # Some keys that a tier does not take are no typos, and have a check of their own.
    plane_d_keys = []
    for finding in file.unknown_keys.get(("tiers", entry.id), ()):
        key = finding.span.text
        if key in rules or _PLANE_D_KEY.fullmatch(key):
            loading.findings.remove(finding)
            plane_d_keys.append(Ref(key, finding.span))
    spec = contract.Tier(entry.id, **{"passes": 0, "suffix": f"-{entry.id}", **entry.value})
    return Tier(entry.id, spec, entry.place, tuple(plane_d_keys), sound="passes" in entry.value)
