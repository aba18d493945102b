"""The kinds of rule. `new-facts` is the class `NewFacts` in `new_facts.py`, and so on."""

from importlib import import_module

from ...base.contract import Rule
from .kind import RuleKind, UnreadKind


def kind_of(rule: Rule) -> RuleKind:
    """The rule as an object of its kind. Only kinds in use are imported, for a quick start."""
    kind: type[RuleKind] = UnreadKind
    if rule.kind:
        module = import_module(f".{rule.kind.replace('-', '_')}", __name__)
        kind = getattr(module, rule.kind.title().replace("-", ""))
    options = {"except_" if key == "except" else key: value for key, value in rule.options.items()}
    return kind(rule, **{key: options[key] for key in options.keys() & kind.__match_args__})
