import random
import re

import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.markdown.reader import read
from ledger.loader.outline import Outline, body_start

INLINE = ["W", "W", "`W`", "``W ` W``", "<!-- W -->", "`<!--` W `-->`", "<!-- ` --> W", "\\` W"]
IN_A_FENCE = ["W", "", "<!-- W", "-->", "`W", "> ```", "- ```", "       ```", "``` W", "~~", "# W"]


def block(rng, depth=0):
    """Lines of Markdown, with a `W` wherever a word may stand."""
    kind = rng.randrange(7 if depth < 2 else 5)
    if kind == 0:
        return [" ".join(["W", *rng.choices(INLINE, k=3)]) for _ in range(rng.randint(1, 2))]
    if kind == 1:
        return ["<!-- W", *rng.choices(["W", "", "```", "`W"], k=3), "-->"]
    if kind == 2:
        return rng.choice([["W `W", "W` W"], ["# W `W", "# W` W"], ["W <!-- W", "", "W -->"]])
    if kind < 5:
        mark = rng.choice(["```", "````", "~~~"])
        lines = rng.choices(IN_A_FENCE + ["```"] * (mark != "```"), k=3)
        return [mark + rng.choice(["", "sh"]), *lines, mark + rng.choice(["", mark[0], " "])]
    inner = [*block(rng, depth + 1), "", *block(rng, depth + 1)]
    if kind == 5:
        return [f"> {line}" for line in inner]
    return [f"- {inner[0]}", *(f"  {line}" for line in inner[1:])]


def page(rng):
    head = rng.choice([[], ["---", "name: W", "note: '```'", "---"]])
    blocks = (line for _ in range(4) for line in [*block(rng), ""])
    tail = rng.choice([[], ["```", "W"], ["> ```", "> W", "", "W"]])
    text = rng.choice(["\n", "\r\n"]).join([*head, *blocks, *tail])
    return re.sub("W", lambda word: f"w{word.start()}", text)


def words(text):
    return re.findall(r"w\d+", text)


def prose_of(text):
    return Outline(text, body_start(text)).prose


def test_the_scanner_and_the_engine_take_the_same_words_for_prose():
    rng = random.Random(1)
    for text in (page(rng) for _ in range(400)):
        assert words(prose_of(text)) == words(read(SourceText("a.md", text)).prose), text


@pytest.mark.parametrize(
    "text",
    [
        "```md\n```sh\nw2\n```\nw3\n```\nw1",
        "- Bad:\n  ```\nw2\n  ```\nw1",
        "<!-- \n\nw1\n\n<!-- w2 -->",
    ],
)
def test_a_slip_is_read_as_its_author_meant_it(text):
    assert words(prose_of(text)) == ["w1"]
