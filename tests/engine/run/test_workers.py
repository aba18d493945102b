import subprocess
import sys

from tests.support import write

SCRIPT = """\
import threading, ledger
threading.Thread(target=threading.Event().wait, daemon=True).start()
print(len(ledger.check("page.md", rules="rules.yaml").errors))
"""


def test_a_spawned_worker_does_not_run_the_callers_script(tmp_path):
    rules = "rules: {a: {kind: wordlist, message: m, terms: [amazing]}}"
    write(tmp_path, {"script.py": SCRIPT, "rules.yaml": rules, "page.md": "It is amazing."})
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path) == b"1\n"
