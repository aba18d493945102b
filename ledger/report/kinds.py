"""The kinds of rule and their keys, as the schema describes them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ledger.resources import schema


@dataclass(frozen=True)
class KindExplanation:
    id: str
    criterion: str
    #: The kind's own keys, each with what it means.
    keys: Mapping[str, str]
    common_keys: Mapping[str, str]
    kind: str = "rule kind"

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, **asdict(self)}

    def render(self) -> str:
        own, common = (
            "".join(f"  {key}: {meaning}\n" for key, meaning in keys.items())
            for keys in (self.keys, self.common_keys)
        )
        keys = f"Its keys\n{own}\n" if own else ""
        return f"kind: {self.id}\n\n{self.criterion}\n\n{keys}Keys of every rule\n{common}".rstrip()


def kind_names() -> list[str]:
    return list(schema("rules")["$defs"]["rule"]["properties"]["kind"]["enum"])


def explain_kind(name: str) -> KindExplanation:
    definitions = schema("rules")["$defs"]
    shared = definitions["rule"]["properties"]

    def meanings(definition: Mapping[str, Any], without: Mapping[str, Any]) -> dict[str, str]:
        return {
            key: _meaning(shape, definitions, required=key in definition.get("required", ()))
            for key, shape in definition["properties"].items()
            if key not in without
        }

    own = definitions[name]
    common = meanings(definitions["rule"], {"kind": None})
    return KindExplanation(name, own["description"], meanings(own, shared), common)


def _meaning(shape: Mapping[str, Any], definitions: Mapping[str, Any], *, required: bool) -> str:
    shape = {**definitions.get(shape.get("$ref", "").rpartition("/")[2], {}), **shape}
    parts = ["Required.", shape["description"]] if required else [shape["description"]]
    if choices := shape.get("enum") or shape.get("items", {}).get("enum"):
        parts.append(f"{'Any' if 'items' in shape else 'One'} of: {', '.join(choices)}.")
    if "default" in shape:
        parts.append(f"Default: {str(shape['default']).lower()}.")
    return " ".join(parts)
