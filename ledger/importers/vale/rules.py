"""Each of Vale's kinds of check, as the keys of one of our rules."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ledger.engine.rules.matching.patterns import ATOM, compile_pattern
from ledger.importers.vale.definition import Definition, Unconvertible
from ledger.importers.vale.patterns import python_pattern
from ledger.importers.vale.scopes import narrowing_of, parts_asked

Keys = dict[str, Any]

_PLAIN = re.compile(r"\w(?:(?:[\w'’,;:/&-]| (?! ))*\w)?")
_LOOKS_LIKE_A_PATTERN = re.compile(r"\[.+\]|\(\?|\\|[\w)]\?|\(.*\|.*\)|\.[*+]")
_EITHER_WAY = re.compile(r"\(\?:(?:\^\|\\s|\\s\|[$^]|\$\|\\s)\)")
_MULTILINE = re.compile(r"(?=\(\?[isx]*m)")
_TEXT_ENDS = {"^": r"\A", "$": r"\z"}
_VERB = re.compile(r"%(?:\[(\d+)\])?([sdvq%])")
_GROUP_REFERENCE = re.compile(r"\$(\d)|\$\{(\w+)\}")
_NO_COUNTERPART = {
    "spelling": "a `spelling` rule needs a dictionary",
    "sequence": "a `sequence` rule needs a part-of-speech tagger",
    "script": "a `script` rule is a Tengo program; rewrite it as a `command` rule",
    "metric": "a `metric` rule is a formula over counts; a `limit` rule may do its job",
    "readability": "a `readability` rule needs syllable counts; a `limit` rule may do its job",
}


def convert(definition: Definition, level: str) -> Keys:
    """The keys of our rule for one of Vale's. Raises `Unconvertible`."""
    extends = definition.required("extends").lower()
    if extends not in _CONVERTERS:
        raise Unconvertible(_NO_COUNTERPART.get(extends, f"Vale has no `{extends}` rules"))
    converter, arguments = _CONVERTERS[extends]
    keys = converter(definition)
    advice = [definition.text("description").strip(), definition.text("link")]
    rule = {
        "kind": keys["kind"],
        "level": level,
        "message": _message(definition.required("message").strip(), arguments),
        "help": _message(advice[0], arguments) + (" " if all(advice) else "") + advice[1],
        "max_findings": int(definition.number("limit")) or None,
        **narrowing_of(definition),
        **keys,
    }
    if extends in ("existence", "substitution") and rule.get("scope") not in ("raw", "heading"):
        rule["line_breaks"] = (
            _minds_lines([*rule.get("patterns", ()), *rule.get("swap", ())]) or None
        )
    return {key: value for key, value in rule.items() if value not in (None, "", [])}


def _existence(definition: Definition) -> Keys:
    tokens = [token for token in definition.texts("tokens") if token.strip()]
    raw = "".join(definition.texts("raw")).replace("%%", "%")
    if not tokens and not raw:
        raise Unconvertible("it has neither `tokens` nor `raw`")
    whole_words = not definition.flag("nonword")
    exceptions = _exceptions(definition)
    keys = {"kind": "regex", "ignore_case": definition.flag("ignorecase")}
    if raw:
        joined = f"(?:{'|'.join(tokens)})" if tokens else ""
        joined = rf"\b{joined}\b" if joined and whole_words else joined
        pattern = joined + raw if definition.flag("append") else whole_text(raw) + joined
        return {**keys, "patterns": _patterns(definition, [pattern]), "except": exceptions}
    if whole_words and not exceptions and all(map(_PLAIN.fullmatch, tokens)):
        return {**keys, "kind": "wordlist", "terms": list(dict.fromkeys(tokens))}
    patterns = _patterns(definition, tokens)
    return {**keys, "whole_words": whole_words or None, "patterns": patterns, "except": exceptions}


def _substitution(definition: Definition) -> Keys:
    swap = definition.pairs("swap")
    whole_words = not definition.flag("nonword")
    # Vale lets through whatever matches the replacement, which may itself be a pattern.
    accepted = [value for value in swap.values() if _LOOKS_LIKE_A_PATTERN.search(value)]
    exceptions = _exceptions(definition, [value for value in accepted if _compiles(value)])
    keys = {
        "kind": "substitution",
        "ignore_case": definition.flag("ignorecase"),
        "fix": False if accepted else None,
    }
    if whole_words and not exceptions and all(map(_PLAIN.fullmatch, swap)):
        return {**keys, "swap": swap}
    swap = {new: _template(swap[old], new) for new, old in _translated(definition, swap).items()}
    return {**keys, "regex": True, "whole_words": whole_words, "swap": swap, "except": exceptions}


def _occurrence(definition: Definition) -> Keys:
    bounds = {key: definition.number(key) for key in ("min", "max") if definition.number(key) > 0}
    if not bounds:
        raise Unconvertible("it has no `min` or `max` above zero, so it never fires")
    asked = parts_asked(definition)
    whole = bool(asked & {"raw", "summary"})
    return {
        "kind": "limit",
        "count": "matches",
        "per": "document" if whole else "sentence" if "sentence" in asked else "block",
        **bounds,
        "ignore_case": definition.flag("ignorecase"),
        "patterns": _patterns(definition, [whole_text(definition.required("token"))]),
    }


def _repetition(definition: Definition) -> Keys:
    if not definition.texts("tokens"):
        raise Unconvertible("it has no `tokens`")
    return {
        "kind": "repetition",
        "ignore_case": definition.flag("ignorecase"),
        "letters_only": definition.flag("alpha"),
        "max": int(definition.number("max")) or None,
        "patterns": _patterns(definition, ["|".join(definition.texts("tokens"))]),
        "except": _exceptions(definition),
    }


def _consistency(definition: Definition) -> Keys:
    caveats = definition.caveats
    pairs = definition.pairs("either").items()
    return {
        "kind": "consistency",
        "ignore_case": definition.flag("ignorecase"),
        "whole_words": not definition.flag("nonword"),
        "either": {python_pattern(a, caveats): python_pattern(b, caveats) for a, b in pairs},
    }


def _conditional(definition: Definition) -> Keys:
    # Vale accepts `ignorecase` here, and does nothing with it.
    first, second = (whole_text(definition.required(key)) for key in ("first", "second"))
    return {
        "kind": "conditional",
        "use": python_pattern(first, definition.caveats),
        "definition": python_pattern(second, definition.caveats),
        "except": _patterns(definition, map(_bounded, definition.texts("exceptions"))),
    }


def _capitalization(definition: Definition) -> Keys:
    match, exceptions = definition.required("match"), definition.texts("exceptions")
    if match not in ("$sentence", "$title"):
        case = match[1:] if match in ("$lower", "$upper") else "pattern"
        return {
            "kind": "capitalization",
            "case": case,
            "pattern": python_pattern(match, definition.caveats) if case == "pattern" else None,
            "except": _patterns(definition, map(_bounded, exceptions)),
        }
    if match == "$title":
        definition.caveats.append("it lets `to` have either case")
    return {
        "kind": "capitalization",
        "case": match[1:],
        "style": "chicago" if definition.text("style") == "Chicago" else None,
        "threshold": definition.number("threshold") or 0.8,
        "indicators": definition.texts("indicators"),
        "prefix": python_pattern(definition.text("prefix"), definition.caveats),
        "except": _patterns(definition, exceptions),
    }


#: Each converter, and what Vale passes to that kind's message.
_CONVERTERS: dict[str, tuple[Callable[[Definition], Keys], tuple[str, ...]]] = {
    "existence": (_existence, ("{match}",)),
    "substitution": (_substitution, ("{replacement}", "{match}")),
    "occurrence": (_occurrence, ("{count}",)),
    "repetition": (_repetition, ("{match}",)),
    "consistency": (_consistency, ("{match}",)),
    "conditional": (_conditional, ("{match}",)),
    "capitalization": (_capitalization, ("{match}", "{replacement}")),
}


def _patterns(definition: Definition, patterns: Iterable[str]) -> list[str]:
    return list(_translated(definition, patterns))


def _translated(definition: Definition, patterns: Iterable[str]) -> dict[str, str]:
    """Each pattern under its translation. One that has none does not cost a rule the others."""
    translated, failures = {}, []
    for pattern in patterns:
        try:
            translated[python_pattern(pattern, definition.caveats)] = pattern
        except Unconvertible as failure:
            failures.append(failure)
    if failures and not translated:
        raise failures[0]
    definition.caveats += (f"a pattern is left out: {failure}" for failure in failures)
    return translated


def _exceptions(definition: Definition, more: Sequence[str] = ()) -> list[str]:
    """The exceptions as patterns: whole words, which keep their case even under `ignorecase`."""
    patterns = map(_bounded, [*definition.texts("exceptions"), *more])
    if definition.flag("ignorecase"):
        return _patterns(definition, (f"(?-i:{pattern})" for pattern in patterns))
    return _patterns(definition, patterns)


def whole_text(pattern: str) -> str:
    """The pattern with `^` and `$` as the ends of the text, as Vale has them until a `(?m)`."""
    head, *rest = _MULTILINE.split(pattern, maxsplit=1)
    return "".join([*(_TEXT_ENDS.get(atom, atom) for atom in ATOM.findall(head)), *rest])


def _minds_lines(patterns: Iterable[str]) -> bool:
    """Whether it matters that Vale keeps a paragraph's line breaks."""
    atoms = (ATOM.findall(_EITHER_WAY.sub("", pattern)) for pattern in patterns)
    return any({"^", "$", ".", r"\n"}.intersection(each) for each in atoms)


def _bounded(pattern: str) -> str:
    return rf"\b(?:{pattern})\b" if "|" in pattern else rf"\b{pattern}\b"


def _compiles(pattern: str) -> bool:
    try:
        python_pattern(pattern, [])
    except Unconvertible:
        return False
    return True


def _template(replacement: str, pattern: str) -> str:
    """Go's `$1` as Python's. Where the pattern has no such group, it is an amount of money."""
    compiled = compile_pattern(pattern)
    groups = {*map(str, range(1, compiled.groups + 1)), *compiled.groupindex}

    def reference(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return rf"\g<{name}>" if name in groups else found[0]

    return _GROUP_REFERENCE.sub(reference, replacement.replace("\\", "\\\\"))


def _message(template: str, arguments: Sequence[str]) -> str:
    """Go's format verbs as placeholders. `%[2]s` picks an argument, and `%s` takes the next."""
    position = 0

    def placeholder(verb: re.Match[str]) -> str:
        nonlocal position
        if verb[2] == "%":
            return "%"
        position = int(verb[1]) if verb[1] else position + 1
        argument = arguments[position - 1] if 0 < position <= len(arguments) else ""
        return f'"{argument}"' if verb[2] == "q" else argument

    return _VERB.sub(placeholder, template)
