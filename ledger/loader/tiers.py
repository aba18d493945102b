"""`tiers.yaml`, and the one tier and one lens of a source that has none."""

import re
from collections.abc import Collection, Mapping

from ledger.engine.base import contract
from ledger.loader.sheets import Entry, Loading, Sheet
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
    sheet: Sheet | None, rules: Collection[str], fallback: Place, loading: Loading, *, cards: bool
) -> tuple[Tier, ...]:
    entries = list(sheet.entries("tiers")) if sheet else []
    if sheet and entries:
        return tuple(_tier(entry, sheet, rules, loading) for entry in entries)
    if sheet and sheet.lost("tiers"):
        loading.unread.add("tier")
    return (Tier(DEFAULT, contract.Tier(DEFAULT, int(cards)), Place(fallback.span)),)


def read_lenses(sheet: Sheet | None, loading: Loading) -> Mapping[str, str]:
    if sheet and sheet.lost("lenses"):
        loading.unread.add("lens")
    entries = sheet.entries("lenses") if sheet else ()
    return {entry.id: str(entry.value or "") for entry in entries} or ONE_LENS


def _tier(entry: Entry, sheet: Sheet, rules: Collection[str], loading: Loading) -> Tier:
    # Some keys that a tier does not take are no typos, and have a check of their own.
    plane_d_keys = []
    for finding in sheet.reading.unknown_keys.get(("tiers", entry.id), ()):
        key = finding.span.text
        if key in rules or _PLANE_D_KEY.fullmatch(key):
            loading.findings.remove(finding)
            plane_d_keys.append(Ref(key, finding.span))
    spec = contract.Tier(entry.id, **{"passes": 0, "suffix": f"-{entry.id}", **entry.value})
    return Tier(entry.id, spec, entry.place, tuple(plane_d_keys), sound="passes" in entry.value)
