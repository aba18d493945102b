"""The change-notes example lints clean, and its scripts accept and refuse what they should."""

import subprocess
import sys

import pytest

from tests.support import ROOT

SOURCE = ROOT / "examples" / "change-notes" / "source"
LONG = "word " * 14 + "end"
ONE_LINE = "diff --git a/cart.py b/cart.py\n--- a/cart.py\n+++ b/cart.py\n@@ -1 +1 @@ class Cart:\n"
ONE_LINE += "-max_total = 1\n+max_total = 2\n"


def test_the_family_lints_clean(ledger):
    code, out, err = ledger("lint", "--strict", str(SOURCE))
    assert code == 0, out + err


@pytest.mark.parametrize(
    ("script", "message", "diff", "fault"),
    [
        ("subject", "x" * 72, None, ""),
        ("subject", "\ufeffAddress the cart\r\n\r\nA body.\r\n", None, ""),
        ("subject", "x" * 73, None, "73 characters"),
        ("subject", "", None, "empty"),
        ("subject", "Add a cart.", None, "full stop"),
        ("subject", "feat(cart)!: added a cart", None, "imperative"),
        ("subject", "Add a cart\nA body.", None, "blank line"),
        ("wrap", f"Add\n\n{LONG[1:]}", None, ""),
        ("wrap", f"Add\n\n    {LONG}\n```\n{LONG}\n```\nSee-also: {LONG}", None, ""),
        ("wrap", f"Add\n\n[1]: https://example.com/{'x' * 72}", None, ""),
        ("wrap", f"Add\n\n```\n```\n{LONG}", None, "5: This line has 73"),
        ("names", "Raise `Cart.max_total` in `cart.py`; run `make all`", ONE_LINE, ""),
        ("names", "Raise `total`", ONE_LINE, "1:8: `total` is not"),
        ("names", "Call `save()`", ONE_LINE, "`save` is not"),
        ("names", "Raise `total`", "Please raise the total.", "`total` is not"),
        ("proportion", "Raise the cap\n\nFixes #1\nChange-Id: I0\n", ONE_LINE, ""),
        ("proportion", "Raise the cap\n\nWhy.", ONE_LINE + "+min_total = 0\n", ""),
        ("proportion", "Raise the cap\n\nWhy.", ONE_LINE + "diff --git a/x b/y\n", ""),
        ("proportion", "Raise the cap\n\nWhy.", ONE_LINE, "drop the body"),
    ],
)
def test_a_script_gives_its_verdict(tmp_path, script, message, diff, fault):
    command = [sys.executable, str(SOURCE / "scripts" / f"{script}.py")]
    for name, text in (("message.txt", message), ("change.diff", diff)):
        if text is not None:
            (tmp_path / name).write_bytes(text.encode())
            command.append(name)
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == (1 if fault else 0), done.stderr
    assert fault in done.stderr
