"""The cost of `ledger lint` beside other linters, and how it grows with the number of skills."""

import argparse
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import LEDGER, measure, print_table

_LONG_WORD = re.compile(r"(?<![\w/.`-])[a-z]{5,}(?![\w/`-]|\.\w)")


def write_varied(corpus: Path, out: Path, rounds: int, *, references: bool) -> int:
    """Copies of the corpus that differ as the work of many authors would.

    Each round swaps the corpus's longer words for others, so that it is new text with the same
    shape and the same passages shared inside it. One paragraph in twenty stays as it was, and
    one in twenty changes by a word, which gives copies and drifted copies between rounds.
    """
    skills = sorted(path.parent for path in corpus.rglob("SKILL.md"))
    pages = {skill: sorted(skill.rglob("*.md" if references else "SKILL.md")) for skill in skills}
    texts = {page: page.read_text("utf-8") for found in pages.values() for page in found}
    words = sorted({word for text in texts.values() for word in _LONG_WORD.findall(text)})
    for number in range(rounds):
        swaps = dict(zip(words, random.Random(number).sample(words, len(words)), strict=True))
        for skill in skills:
            name = f"{skill.name}-{number}"
            for file in (path for path in skill.rglob("*") if path.is_file()):
                text = _varied(texts[file], swaps) if file in texts else ""
                target = out / "skills" / name / file.relative_to(skill)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_text(re.sub("(?m)^name: .*", f"name: {name}", text, count=1), "utf-8")
    return rounds * len(skills)


def _varied(text: str, swaps: dict[str, str]) -> str:
    def vary(paragraph: str) -> str:
        fate = 0 if paragraph.startswith("---") else random.Random(paragraph).randrange(20)
        if fate == 0:
            return paragraph
        return _LONG_WORD.sub(lambda word: swaps[word[0]], paragraph, count=int(fate == 1))

    return "\n\n".join(map(vary, text.split("\n\n")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of real skills")
    parser.add_argument("--skillsaw", required=True, help="the skillsaw program")
    parser.add_argument("--agnix", required=True, help="the agnix program")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    tools = {
        "ledger": [*LEDGER, "lint", "."],
        "skillsaw": [arguments.skillsaw, "lint", "--no-custom-rules", "."],
        "agnix": [arguments.agnix, "."],
    }

    def cpu(tool: str, folder: Path) -> float:
        environment = {"AGNIX_TELEMETRY": "0"}
        return measure(tools[tool], runs=arguments.runs, cwd=folder, env=environment).cpu

    with TemporaryDirectory() as temporary:
        bare, once, tenfold = (Path(temporary, name) for name in ("bare", "once", "tenfold"))
        many = write_varied(arguments.corpus, bare, 12, references=False)
        few = write_varied(arguments.corpus, once, 1, references=True)
        write_varied(arguments.corpus, tenfold, 10, references=True)
        rows = []
        for label, folder in (
            (f"{few} real skills", arguments.corpus),
            (f"{many} varied skills, text in SKILL.md only", bare),
            (f"{10 * few} varied skills with their references", tenfold),
        ):
            ours, skillsaw, agnix = (cpu(tool, folder) for tool in tools)
            seconds = (f"{time:.2f}" for time in (ours, skillsaw, agnix))
            rows.append([label, *seconds, f"{skillsaw / ours:.1f}", f"{ours / agnix:.1f}"])
        growth = ours / cpu("ledger", once)
    headings = [f"{tool}, CPU s" for tool in tools]
    print_table(["Skills", *headings, "skillsaw / ledger", "ledger / agnix"], rows)
    print(f"\nTen times the skills, with their references, cost {growth:.1f} times the CPU time.")


if __name__ == "__main__":
    main()
