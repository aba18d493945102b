"""A JSON Schema, seen one value at a time: what may stand here, and what is wrong if not."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from functools import cache, cached_property, reduce
from operator import getitem
from typing import Any

from ledger import resources
from ledger.diagnostics import listed

_NOT_EMPTY = ("minLength", "minItems", "minProperties")
#: The reader applies these itself as it goes down the tree, or they assert nothing.
_NOT_ASSERTED = {
    *("$ref", "allOf", "if", "then", "else", "type", "required", "items", "propertyNames"),
    *("properties", "additionalProperties", "unevaluatedProperties"),
    *("$schema", "$defs", "title", "description", "default", "patternErrorMessage"),
}
#: Tests that pass nearly every value. jsonschema judges the rest, and only then is it imported,
#: which would otherwise be a sixth of the time of a short command.
_QUICK: dict[str, Callable[[Any, Any], object]] = {
    "const": lambda value, only: type(value) is type(only) and value == only,
    "enum": lambda value, choices: isinstance(value, str) and value in choices,
    "pattern": lambda value, pattern: isinstance(value, str) and re.search(pattern, value),
    "minimum": lambda value, least: isinstance(value, int | float) and value >= least,
    "maximum": lambda value, most: isinstance(value, int | float) and value <= most,
    **dict.fromkeys(
        _NOT_EMPTY, lambda value, least: isinstance(value, Sized) and len(value) >= least
    ),
}
_COMPLAINTS = {
    "const": "must be {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "minLength": "must have at least {} characters",
    "minItems": "must have at least {} items",
    "minProperties": "must have at least {} keys",
    "pattern": "must match `{}`",
}


@cache
def load_schema(name: str | None) -> Schema:
    """The schema of a whole file in `schemas/`, or with no name, of anything."""
    root = resources.schema(name) if name else {}
    return Schema(root, [root])


class Schema:
    """All the subschemas that apply to one value."""

    def __init__(self, root: Any, schemas: Iterable[Any]) -> None:
        self._root = root
        self._schemas = [part for schema in schemas for part in self._flatten(schema)]
        self._children: dict[object, Schema] = {}

    @cached_property
    def types(self) -> tuple[str, ...]:
        """The JSON types allowed; empty where anything will do."""
        for value in self._all("type"):
            return (value,) if isinstance(value, str) else tuple(value)
        constants = [*self._all("const"), *self.choices]
        return ("string",) if constants and all(isinstance(c, str) for c in constants) else ()

    @cached_property
    def choices(self) -> list[Any]:
        return next(self._all("enum"), [])

    @cached_property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(key for keys in self._all("properties") for key in keys))

    @cached_property
    def required(self) -> list[str]:
        return list(dict.fromkeys(key for keys in self._all("required") for key in keys))

    @cached_property
    def closed(self) -> bool:
        return False in [*self._all("additionalProperties"), *self._all("unevaluatedProperties")]

    @cached_property
    def deciding_keys(self) -> list[str]:
        """The keys whose values choose among this schema's branches, such as `kind`."""
        tests = self._all("if")
        keys = (key for t in tests for key in [*t.get("properties", ()), *t.get("required", ())])
        return list(dict.fromkeys(keys))

    @cached_property
    def possible_keys(self) -> set[str]:
        """The keys that any branch takes."""
        branches = Schema(self._root, [*self._all("then"), *self._all("else")])
        return {*self.keys, *branches.keys}

    @cached_property
    def item(self) -> Schema:
        return Schema(self._root, self._all("items"))

    @cached_property
    def name(self) -> Schema:
        return Schema(self._root, self._all("propertyNames"))

    @property
    def description(self) -> str | None:
        return next(self._all("description"), None)

    def value(self, key: str) -> Schema:
        known = key if key in self.keys else None
        if known not in self._children:
            schemas = (
                schema.get("properties", {}).get(known, schema.get("additionalProperties"))
                for schema in self._schemas
            )
            self._children[known] = Schema(self._root, schemas)
        return self._children[known]

    def branch(self, decided: Mapping[str, Any]) -> Schema:
        """This schema, narrowed by the values of its deciding keys."""
        choice = (repr(decided),)
        if choice not in self._children:
            taken = (
                schema.get("then" if self._holds(schema["if"], decided) else "else")
                for schema in self._schemas
                if "if" in schema
            )
            self._children[choice] = Schema(self._root, [*self._schemas, *taken])
        return self._children[choice]

    def complaint(self, value: Any) -> str | None:
        """What is wrong with the value itself, its parts aside, as the end of a sentence."""
        for keyword, schema in self._assertions:
            limit = schema[keyword]
            passes = keyword in _QUICK and _QUICK[keyword](value, limit)
            if not passes and (error := self._error({keyword: limit}, value)):
                return _complaint(keyword, schema, error)
        return None

    @cached_property
    def _assertions(self) -> list[tuple[str, Any]]:
        return [(key, s) for s in self._schemas for key in s if key not in _NOT_ASSERTED]

    def _holds(self, test: Any, decided: Mapping[str, Any]) -> bool:
        if test.keys() == {"required"}:
            return decided.keys() >= set(test["required"])
        for key, value in decided.items():
            only = test.get("properties", {}).get(key, {}).get("const")
            if test == {"required": [key], "properties": {key: {"const": only}}}:
                return bool(_QUICK["const"](value, only))
        return not self._error(test, decided)

    def _error(self, schema: Any, value: Any) -> str | None:
        from jsonschema import Draft202012Validator

        errors = Draft202012Validator(self._root).evolve(schema=schema).iter_errors(value)
        return next((error.message for error in errors), None)

    def _all(self, keyword: str) -> Iterator[Any]:
        return (schema[keyword] for schema in self._schemas if keyword in schema)

    def _flatten(self, schema: Any) -> Iterator[Mapping[str, Any]]:
        if not isinstance(schema, dict):
            return
        yield schema
        if "$ref" in schema:
            steps = schema["$ref"].split("/")[1:]
            yield from self._flatten(reduce(getitem, steps, self._root))
        for part in schema.get("allOf", ()):
            yield from self._flatten(part)


def fold_keyword(word: str) -> str:
    """A keyword in lower case, with `->` for any arrow."""
    return re.sub(r"\s*(->|[→⟶⇒➔➜➝➞⭢➡]\ufe0f?)\s*", "->", word.strip().casefold())


def _complaint(keyword: str, schema: Mapping[str, Any], error: str) -> str:
    limit = schema[keyword]
    if keyword == "enum":
        return f"must be {listed(filter(str.isascii, map(str, limit)), 'or')}"
    if keyword == "pattern" and "patternErrorMessage" in schema:
        return str(schema["patternErrorMessage"])
    if keyword in _NOT_EMPTY and limit == 1:
        return "must not be empty"
    if keyword in _COMPLAINTS:
        return _COMPLAINTS[keyword].format(limit)
    return f"does not fit the schema: {error}"
