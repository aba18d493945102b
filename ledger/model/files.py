"""Files as data, so that the loader, the compiler and the checks need no disk."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class File:
    #: Where the user can edit it, spelled as they would. Empty for what the compiler adds.
    path: str
    data: bytes
    executable: bool = False
