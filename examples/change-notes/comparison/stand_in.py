"""A stand-in model with canned answers. It exercises the plan, and says nothing of the skill."""

import sys
from pathlib import Path

# A word of the diff, then the answers without the skill and with it.
ANSWERS = {
    "verify=False": (
        "Add a timeout to webhooks",
        "Time out webhooks, and stop checking certificates\n\nAn error status now raises.",
    ),
    "prices.get": (
        "Simplify the price lookup\n\nNo functional change.",
        "Return None for an unknown SKU",
    ),
    "functools": ("Cache the rates for 85% faster checkout", "Cache the rates of each store"),
    "Recieve": ("Fix a typo in the guide", "Fix a typo in the guide"),
    "PAGE_SIZE": ("Cut the page size to 20", "Cut the page size to 20"),
    "fetch_order": ("Rename fetch to fetch_order", "Rename fetch to fetch_order"),
}

if __name__ == "__main__":
    has_skill = "Read every hunk" in sys.stdin.read()
    diff = Path("change.diff").read_text("utf-8")
    answer = next(pair[has_skill] for word, pair in ANSWERS.items() if word in diff)
    Path("commit.txt").write_text(answer + "\n", "utf-8")
    print(answer)
