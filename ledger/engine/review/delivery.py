"""Writing a run's output files, replacing only those that it wrote itself."""

from collections.abc import Collection, Mapping
from pathlib import Path

from ..base.errors import UsageError
from ..base.files import read_bytes, sha256, write_atomic


def deliver(files: Mapping[Path, bytes], ours: Collection[str] = ()) -> None:
    """Write every file or none. `ours` holds the hashes of those that may be replaced."""
    wanted = {}
    for path, data in files.items():
        present = read_bytes(path) if path.exists() else None
        if present == data:
            continue
        if path.is_symlink() or (present is not None and sha256(present) not in ours):
            raise UsageError(f"{path} exists, and this run did not write it", "give another --out")
        wanted[path] = data
    for path, data in wanted.items():
        write_atomic(path, data)
