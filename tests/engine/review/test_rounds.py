from dataclasses import replace

import pytest
from inline_snapshot import snapshot

from ledger.engine.base.contract import Card, Example, Role, Tier
from ledger.engine.review.briefs import render_brief
from ledger.engine.review.dose import Dose

TART = ("VC-01", "will change your life")


def section(brief, heading):
    return brief.partition(f"## {heading}\n\n")[2].partition("\n## ")[0]


def test_a_recheck_asks_every_lens_and_shows_what_stood_around_a_deletion(agent):
    agent.start(draft="One.\nTwo.\nThree.\nSuperb.\nFour.\nFive.\nSix.\nSeven.\n")
    agent.answer(("VC-01", "Superb"))
    agent.repair(("Superb.\n", ""))
    [brief] = agent.briefs.values()
    assert section(brief, "Question") + section(brief, "Repairs to recheck") == snapshot("""\
Would a guest believe this? Is it what the kitchen said?
These lines of the text were just repaired. Read them in their place and judge only them: does a fault still stand there, or has the repair brought a new one?

````text
line 2: Two.
line 3: Three.
line 4: Four.
line 5: Five.
line 6: Six.
````
""")
    assert "`card` is one of: VC-01, VC-02." in brief


def test_only_a_lens_with_a_finding_that_nobody_has_ruled_on_tries_to_disprove_it(agent):
    agent.start("checker", "max")
    agent.answer(TART, ("VC-02", "Wild"), ("VC-02", "daily", "plausible"))
    agent.review("decide", "F-2", "uphold")
    agent.answer()
    assert list(agent.briefs) == ["r3-1-falsify-tone"]
    assert section(agent.briefs["r3-1-falsify-tone"], "Findings to disprove") == snapshot("""\
Each of these is alleged to be a fault. Try to disprove it: does the card really apply, and does its exception, the original or the context excuse it? Answer with those that survive, under the same card and quote. One that you leave out counts as disproved.

````text
VC-01: will change your life
````
""")


def test_evidence_shows_the_words_around_each_match_and_leaves_questions_to_people(agent):
    draft = f"{'0123456789' * 4} very {'0123456789' * 4}\n\nFor Mrs Lee?\n"
    agent.start("checker", draft=draft)
    assert section(agent.briefs["r1-1-tone"], "Evidence") == snapshot("""\
Code found these. Evidence is a lead and no verdict; the rest is already counted.

````text
line 3, evidence, asks: A question | For Mrs Lee?
line 1, warning, no-very: Cut 'very' | 12345678901234567890123456789 very 01234567890123456789012345678
````
""")


@pytest.mark.parametrize(("count", "last"), [(80, "line 159, "), (81, "and 1 more\n")])
def test_evidence_ends_after_eighty_lines(agent, count, last):
    agent.start("checker", draft="Hungry?\n\n" * count)
    lines = section(agent.briefs["r1-1-tone"], "Evidence").splitlines(keepends=True)[3:-1]
    assert (len(lines), lines[-1][: len(last)]) == (count, last)


def test_a_part_of_a_long_text_says_so_and_is_rechecked_alone(agent):
    parts = [f"# {dish}\n\n{f'{dish * 200} ' * 25}\n\n" for dish in ("Soup", "Stew", "Tart")]
    agent.start(draft="".join(parts), contract=replace(agent.menu, rules=()))
    shown = section(agent.briefs["r1-3-tone"], "Text under review")
    assert shown.partition("; the whole of it is in ")[0] == snapshot(
        "This is lines 5 to 8 of a longer text. Others read the rest, so what seems to be missing here may stand there. The original is shown in excerpts"
    )
    agent.submit("r1-3-tone", ("VC-01", "Stew"))
    agent.answer()
    agent.repair(("# Stew", "# Hash"))
    [recheck] = agent.briefs.values()
    assert section(recheck, "Repairs to recheck").endswith("line 5: # Hash\n````\n")


def test_a_card_shows_its_exception_and_each_example_under_its_original():
    bad = (Example("Wild trout.", original="Trout."), Example("Superb."))
    good = (Example("A trout.", original="Trout."),)
    card = Card("VC-02", "Origins", "It adds one.", "P0", "truth", "the claim", bad=bad, good=good)
    brief = render_brief(question="", cards=[replace(card, unless="it is known")], text="Soup.")
    assert brief.startswith("# Review brief\n\n")
    assert section(brief, "Question") + section(brief, "Cards") == snapshot("""\
Does the text have a fault that one of these cards describes?
### VC-02 Origins (P0)

It adds one.

- Unless: it is known
- A finding holds: the claim

````text
Bad: Superb.
Original: Trout.
Bad: Wild trout.
Good: A trout.
````
""")
    assert section(brief, "Your answer").startswith('Reply with JSON alone:\n\n```json\n{"findings')


def test_a_dose_is_stated_as_it_is_given(agent):
    doses = [("write", 0), ("write", 1), ("check", 1), ("check", 2)]
    promises = [
        Dose.of(agent.menu, Role("cook", mode), Tier("any", passes)).promise
        for mode, passes in doses
    ]
    assert promises == snapshot(
        [
            "No reviewer reads the text",
            "Each lens reviews once; repairs get one recheck.",
            "Each lens reviews once.",
            "Each lens reviews again until a round confirms nothing new; after 2 rounds the run stops and a person takes over.",
        ]
    )


@pytest.mark.parametrize(
    ("mode", "passes", "falsifies"), [("check", 1, True), ("check", 0, False), ("write", 1, False)]
)
def test_only_a_checker_with_reviewers_falsifies(agent, mode, passes, falsifies):
    tier = Tier("any", passes, falsify=True)
    assert Dose.of(agent.menu, Role("cook", mode), tier).falsify == falsifies
