"""`ledger lsp` in a headless Neovim, set up as docs/setup.md says. Exits 1 if a feature fails."""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER

HERE = Path(__file__).parent
FILES = {
    "ledger.toml": 'rules = ["house.yaml"]\nwaivers = true\n',
    "house.yaml": "rules:\n  spelling: {kind: substitution, message: m, swap: {bbq: barbecue}}\n",
    "menu.md": "Soup.\n",
    "skills/sow/SKILL.md": "---\nname: sow\ndescription: Sow seeds. Use when planting.\n---\n",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nvim", default="nvim", help="the Neovim program, 0.11 or later")
    nvim = parser.parse_args().nvim
    (set_up,) = re.findall(r"(?s)```lua\n(.*?)```", (HERE / "../docs/setup.md").read_text("utf-8"))
    with TemporaryDirectory() as home:
        project = Path(home, "my café")
        for name, text in {**FILES, "../init.lua": set_up}.items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(text, "utf-8")
        subprocess.run([*LEDGER, "init"], cwd=project, check=True, stdout=subprocess.DEVNULL)
        (project / "source").rename(project / "family")
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        script = HERE.absolute() / "neovim.lua"
        command = [nvim, "--headless", "-n", "-u", "../init.lua", "-l", script]
        done = subprocess.run(command, cwd=project, env={"PATH": path, "HOME": home}, check=False)
    sys.exit(done.returncode)


if __name__ == "__main__":
    main()
