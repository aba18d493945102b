"""A step: one thing that an agent did, whatever its host calls it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

KINDS = ("run", "edit", "skill", "tool", "say")


class Step:
    """One call of a tool, or one message. A call has its tool's name beside what it does."""

    __slots__ = ("denied", "edits", "exit", "folder", "output", "run", "say", "skill", "tool")

    def __init__(
        self,
        *,
        run: str | None = None,
        edits: Sequence[tuple[str, str | None]] = (),
        skill: str | None = None,
        tool: str | None = None,
        say: str | None = None,
        folder: str = "",
        exit: int | None = None,
        denied: bool = False,
    ) -> None:
        self.run = run
        #: Each path, with the text that it gains if that is known.
        self.edits = edits
        self.skill = skill
        self.tool = tool
        self.say = say
        #: Where it ran, if not in the project's root.
        self.folder = folder
        #: None until it has ended, and where the host does not tell.
        self.exit = exit
        self.denied = denied
        #: What it printed, where that is at hand.
        self.output = ""

    @property
    def took_effect(self) -> bool:
        """Whether it may have changed anything. A shell line that failed may have, on its way."""
        return not self.denied and bool(self.run or not self.exit)

    @property
    def calls_skill(self) -> bool:
        """Whether it calls a skill, and does not merely read its file."""
        return bool(self.skill) and "read" not in (self.tool or "").lower()

    @classmethod
    def from_json(cls, data: object) -> Step:
        """A step as an example writes it. Raises `ValueError` for anything else."""
        if not isinstance(data, dict) or sum(kind in data for kind in KINDS) != 1:
            raise ValueError(f"a step has exactly one of {', '.join(KINDS)}")
        types = dict.fromkeys((*KINDS, "text"), str) | {"exit": int, "denied": bool}
        fields: Mapping[str, Any] = {key: v for key, v in data.items() if v is not None}
        for key in data:
            if key not in types:
                raise ValueError(f"a step has no key `{key}`")
            if (key in fields or key in KINDS) and type(data[key]) is not types[key]:
                wanted = {str: "text", int: "a whole number", bool: "true or false"}[types[key]]
                raise ValueError(f"a step's `{key}` must be {wanted}")
        edits = [(fields["edit"], fields.get("text"))] if "edit" in fields else []
        return cls(edits=edits, **{k: v for k, v in fields.items() if k not in ("edit", "text")})
