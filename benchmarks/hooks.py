"""The time of one hook call on a harmless command, beside obey's hook.

python -m benchmarks.hooks --obey PATH/TO/obey
"""

import argparse
import json
import os
import resource
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER, print_table
from ledger.engine.hooks.hosts import HOSTS
from ledger.engine.hooks.main import respond
from ledger.engine.package.assertions.events import Player
from ledger.workspace.installing.packages import SKILL_FOLDERS
from ledger.workspace.installing.sites import HOOK_HOSTS

SOURCE = Path(__file__).parent.parent / "examples/careful-changes/source"
INSTRUCTIONS = """\
- Never run `git push --force`.
- Never edit files in `src/generated/`.
- Run `pytest` before you commit.
"""
HARMLESS = {"run": "git status --short && ls -la src | head -20", "exit": 0}
ROLLOUT_LINE = json.dumps({"payload": {"output": "x" * 2000}}) + "\n"


def command_in(settings: Path, event: str) -> str:
    return json.loads(settings.read_text())["hooks"][event][0]["hooks"][0]["command"]


def events_after(steps: int, agent: str, project: Path, state: Path) -> list[dict]:
    """The events before and after a harmless command, in a session that has had so many steps."""
    host, sent = HOOK_HOSTS[agent].name, []
    home = project / SKILL_FOLDERS[agent].project / "careful-change"

    def send(event: dict) -> dict:
        sent.append(event)
        return respond(host, json.dumps(event).encode(), home, str(state / "judgment-ledger"))

    work = [
        {"edit": f"src/part_{n}.txt"} if n % 3 else {"run": f"pytest -k case_{n}", "exit": n % 2}
        for n in range(steps)
    ]
    Player(host, send, str(project), state).play([{"skill": "careful-change"}, *work, HARMLESS])
    if (rollout := Path(sent[-1]["transcript_path"])).exists():
        call = {"payload": {"call_id": sent[-1]["tool_use_id"], "arguments": "{}"}}
        rollout.write_text(f"{ROLLOUT_LINE * steps}{json.dumps(call)}\n{rollout.read_text()}")
    return sent[-2:]


def timed(command: str, event: dict, project: Path, state: Path) -> tuple[float, float]:
    """The CPU and wall milliseconds of one call, as a host makes it."""
    path = os.pathsep.join([str(Path(sys._base_executable).parent), os.defpath])
    env = {"PATH": path, "HOME": str(state), "XDG_STATE_HOME": str(state)}
    env["CLAUDE_PROJECT_DIR"] = str(project)
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    said = subprocess.check_output(
        ["sh", "-c", command], input=json.dumps(event).encode(), cwd=project, env=env
    )
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if said.strip():
        sys.exit(f"a hook objected to a harmless command: {said.decode()}")
    return 1000 * (sum(after[:2]) - sum(before[:2])), 1000 * wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--obey", type=Path, required=True, help="the program of obey-cli")
    parser.add_argument("--runs", type=int, default=40)
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        project, theirs, state = (Path(scratch, name) for name in ("ours", "theirs", "state"))
        for folder in (project, theirs, state):
            folder.mkdir()
        (theirs / "AGENTS.md").write_text(INSTRUCTIONS)
        obey = given.obey.absolute()
        for argv in (["git", "init"], [obey, "extract"], [obey, "enforce", "--targets", "claude"]):
            subprocess.run(argv, cwd=theirs, check=True, capture_output=True)
        calls = {}
        for agent, host in HOOK_HOSTS.items():
            install = [*LEDGER, "install", SOURCE, "--agent", agent, "--hooks"]
            subprocess.run(install, cwd=project, check=True, capture_output=True)
            for steps in (0, 1998):
                for event in events_after(steps, agent, project, state):
                    name = event["hook_event_name"]
                    label = f"{HOSTS[host.name].title}, {name}, step {steps + 2:,}"
                    calls[label] = command_in(project / host.settings, name), event, project
        _, event, _ = next(iter(calls.values()))
        gate = shlex.quote(f"{project}/.claude/skills/careful-change/scripts/gate.py")
        calls["`python3 gate.py hook claude`"] = f"python3 {gate} hook claude", event, project
        command = command_in(theirs / ".claude/settings.json", "PreToolUse")
        calls["obey, PreToolUse"] = command, event | {"cwd": str(theirs)}, theirs
        # In turns, so that a busy moment costs all alike. The first round compiles the bytecode.
        rounds = [[timed(*call, state) for call in calls.values()] for _ in range(given.runs + 1)]
    costs = [[*map(median, zip(*each, strict=True))] for each in zip(*rounds[1:], strict=True)]
    print_table(
        ["Call", "CPU ms", "Against obey", "Wall ms", "Against obey"],
        (
            [
                label,
                f"{cpu:.1f}",
                f"{cpu / costs[-1][0]:.2f}",
                f"{wall:.1f}",
                f"{wall / costs[-1][1]:.2f}",
            ]
            for label, (cpu, wall) in zip(calls, costs, strict=True)
        ),
    )


if __name__ == "__main__":
    main()
