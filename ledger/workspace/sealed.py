"""Single generated files, which may be written again only while nobody has edited them."""

from pathlib import Path

from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_bytes, sha256, write_atomic

HTML_SEAL = "<!-- written by ledger, sha256 {} -->\n"
YAML_SEAL = "# written by ledger, sha256 {}\n"


def write_sealed(path: Path, text: str, seal: str, *, force: bool = False) -> None:
    """Write the text, and a last line that holds its hash."""
    if path.exists() and not force and not _is_intact(read_bytes(path), seal):
        raise UsageError(
            f"{path.as_posix()} exists, and ledger did not write it as it stands",
            "choose another path, or pass --force to replace it",
        )
    body = text.removesuffix("\n").encode(errors="backslashreplace") + b"\n"
    write_atomic(path, body + seal.format(sha256(body)).encode())


def _is_intact(data: bytes, seal: str) -> bool:
    body = data[: data.rfind(b"\n", 0, -1) + 1]
    return data == body + seal.format(sha256(body)).encode()
