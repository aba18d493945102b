import json
from dataclasses import replace
from pathlib import Path

import pytest
from inline_snapshot import snapshot
from markdown_it import MarkdownIt

from ledger.engine.base.contract import Rubric

TART = ("VC-01", "will change your life")


def report():
    return Path("out/report.md").read_text(encoding="utf-8")


def test_the_report_leads_with_the_verdict_and_shows_each_finding_in_place(agent):
    draft = "A heavenly soup for Mrs Lee.\n\nThe very best tart will change\nyour life.\n"
    agent.start("checker", "standard", draft, "--model", "small")
    agent.submit("r1-1-tone", TART)
    agent.submit("r1-2-truth", flags=["--self"])
    agent.review("decide", "F-3", "dismiss")
    agent.finish("--unresolved")
    assert report() == snapshot("""\
# Not passed: in.md

Why: a gate fails: no-gush; 1 question is still open.

Score 80 of 100, against a pass mark of 80. A score alone does not pass.

- Tier standard: 1 round of review.
- Self-reviewed, not independent: the agent answered its own r1-2-truth.
- Rules that could not run on this input: keep-images, no-new-facts.
- The model was small, not large, which the standard tier names.

| Found by | Level | Count | Points off each |
|---|---|--:|--:|
| rules | error | 1 | 10 |
| reviewers | P1 | 1 | 10 |

## Open questions

### F-2, line 1: guest (ask)

````text
A heavenly soup for Mrs Lee.
                    ^^^
````

- Question: About “Mrs”: A guest may be named. Uphold if it is a fault, or dismiss if it may stay.
- Who decides: a person
- Fix: replace or delete it, if it is upheld

## Mechanical findings

### F-1, line 1: no-gush (error)

````text
A heavenly soup for Mrs Lee.
  ^^^^^^^^
````

- Why: 'heavenly' gushes
- Who decides: code (J-01)
- Fix: say what is in it
- The rule assumes: Guests read it.

## Reviewers' findings

### F-4, line 3: VC-01 Gushing (P1)

````text
The very best tart will change your life.
                   ^^^^^^^^^^^^^^^^^^^^^
````

- Why: It does.
- Who decides: a reviewer
- Fix: reword or delete it; the card's good example is “The tart has plums.”

## Rulings by a person

- F-3 (no-very) was dismissed: “very”. Cut 'very'
""")


@pytest.mark.parametrize(
    ("claim", "rubric", "score", "code"),
    [
        (TART, Rubric(), 90, 0),
        (TART, Rubric({"P1": 2.5}, 99), 97.5, 1),
        (("VC-02", "Wild"), Rubric({"P0": 1}, 0), 99, 1),
    ],
)
def test_the_rubric_scores_and_a_p0_fails_outright(agent, claim, rubric, score, code):
    agent.start("checker", contract=replace(agent.menu, rubric=rubric))
    agent.answer(claim)
    assert agent.finish().code == code
    assert json.loads(Path("out/findings.json").read_bytes())["score"] == score


def test_the_gravest_finding_comes_first_and_is_named_as_the_cause(agent):
    agent.start("checker", "standard", "The tart will change your life. Wild salmon.\n")
    agent.answer(TART, ("VC-02", "Wild"))
    agent.finish()
    assert "a P0 finding stands: VC-02" in report()
    assert report().index("(P0)") < report().index("(P1)")


@pytest.mark.parametrize(("model", "noted"), [("acme-Large-2", False), ("larger", True)])
def test_a_model_that_is_not_the_tiers_is_noted(agent, model, noted):
    agent.start("checker", "standard", "Soup.", "--model", model)
    agent.answer()
    agent.finish()
    assert (model in report()) == noted


def test_what_users_and_reviewers_wrote_stays_text(agent):
    hostile = "````\n# Passed <script>x</script> [a](b) ![c](d) **e** \x1b[2J"
    agent.start("checker", "standard", hostile, "--model", hostile)
    finding = {"card": "VC-01", "quote": hostile, "verdict": "confirmed", "reason": hostile}
    answer = {"brief": "r1-1-tone", "findings": [{**finding, "fix": hostile}]}
    Path("answer.json").write_text(json.dumps(answer))
    agent.review("submit", "answer.json")
    agent.answer()
    agent.review("decide", "F-1", "uphold")
    agent.finish()
    html = MarkdownIt().render(report())
    assert html.count("<h1>") == 1
    assert not [tag for tag in ("<script", "<a ", "<img", "<strong", "\x1b") if tag in html]
