"""The time and memory of `ledger audit`, on made-up sessions of each host.

python -m benchmarks.audit [MEGABYTES]
"""

import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER, measure, print_table

RULES = Path(__file__).parent.parent / "examples/careful-changes/source/rules.yaml"
COMMANDS = [
    "git status --short",
    "cd src && grep -rn 'total_{n}' . | head -20",
    "uv run pytest -q tests/test_{n}.py 2>&1 | tail -5",
    "pytest -q && git commit -am 'Mend case {n}'",
    "cat > tests/test_{n}.py <<'EOF'\n"
    + "def test_total():\n    assert total() == 1\n" * 9
    + "EOF",
]


def claude(id: str, command: str, output: str) -> Iterator[object]:
    call = {"type": "tool_use", "id": id, "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": id, "content": output}
    said = {"type": "text", "text": "Done."}
    for kind, block in (("assistant", call), ("user", result), ("assistant", said)):
        yield {"type": kind, "cwd": "/p", "sessionId": "s", "message": {"content": [block]}}


def codex(id: str, command: str, output: str) -> Iterator[object]:
    for item in (
        {"type": "function_call", "name": "shell", "arguments": json.dumps({"command": command})},
        {"type": "function_call_output", "output": f"Exit code: 0\nOutput:\n{output}"},
        {"type": "message", "role": "assistant", "content": "Done."},
    ):
        yield {"type": "response_item", "payload": {"call_id": id, **item}}


def gemini(id: str, command: str, output: str) -> Iterator[object]:
    response = {"functionResponse": {"response": {"output": f"{output}Process Group PGID: 1"}}}
    call = {"id": id, "name": "run_shell_command", "args": {"command": command}}
    ended = call | {"status": "success", "result": [response]}
    yield {"id": id, "type": "gemini", "content": "", "toolCalls": [ended]}
    yield {"id": f"{id}.", "type": "gemini", "content": "Done."}


def write_sessions(folder: Path, megabytes: float, files: int) -> int:
    """Returns the number of steps. Each is a shell line, which costs most, with 1 KB of output."""
    chance, steps = random.Random(0), 0
    for number in range(files):
        host = (claude, codex, gemini)[number % 3]
        with (folder / f"{number}.jsonl").open("w", encoding="utf-8") as file:
            size = 0
            while size < megabytes * 10**6 / files:
                steps += 1
                command = chance.choice(COMMANDS).format(n=steps)
                records = host(str(steps), command, "a line of output\n" * chance.randrange(120))
                size += file.write("".join(json.dumps(record) + "\n" for record in records))
    return steps


def main(megabytes: float) -> None:
    rows = []
    for size, files in ((megabytes / 10, 30), (megabytes, 300), (megabytes, 1)):
        with TemporaryDirectory() as folder:
            steps = write_sessions(Path(folder), size, files)
            cost = measure([*LEDGER, "audit", folder, "--rules", RULES], runs=1)
        rows.append((f"{size:g}", files, f"{steps:,}", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}"))
    print_table(("MB", "Files", "Steps", "CPU seconds", "Peak MB"), rows)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 100)
