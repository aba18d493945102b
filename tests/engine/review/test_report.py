import json
import re
from dataclasses import replace
from pathlib import Path
from string import Formatter

import pytest
from inline_snapshot import snapshot
from markdown_it import MarkdownIt

from ledger.engine.base.contract import Rubric
from ledger.engine.review import wording
from ledger.engine.review.language import language_of
from ledger.engine.review.wording import Phrase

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

Score 80 of 100; 80 is needed. Whatever its score, the page passes only once each “must fix” is mended. Questions still to be answered: 1.

## Line 1: must fix (-10)

````text
A heavenly soup for Mrs Lee.
  ^^^^^^^^
````

- Trouble: 'heavenly' gushes
- Fix: say what is in it

## Line 1: a question

````text
A heavenly soup for Mrs Lee.
                    ^^^
````

- Trouble: A guest may be named
- If so: reword or delete `Mrs`

## Line 3: should fix (-10)

````text
The very best tart will change your life.
                   ^^^^^^^^^^^^^^^^^^^^^
````

- Trouble: Gushing. It does.
- Fix: reword or delete `will change your life`

## About this review

- Automatic checks that could not run: 2.
- Self-reviewed: some of the reading was not done by an independent reviewer.
- The model was small, not large.
- Findings that a person dismissed, and that are left out: 1.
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


def test_findings_come_in_page_order_whatever_their_weight(agent):
    agent.start("checker", "standard", "The tart will change your life. Wild salmon.\n")
    agent.answer(TART, ("VC-02", "Wild"))
    agent.finish()
    assert report().index("should fix (-10)") < report().index("must fix (-40)")


@pytest.mark.parametrize(
    ("draft", "claims", "score", "passages"),
    [
        ("A very fine tart.", [("VC-01", "very fine tart")], 90, 1),
        ("A heavenly tart.", [("VC-01", "heavenly tart"), ("VC-02", "A heavenly")], 60, 1),
        ("A heavenly tart.", [("VC-01", "tart")], 80, 2),
        ("A heavenly tart and a divine pie.", [("VC-01", "heavenly tart and a divine")], 80, 2),
        ("A heavenly tart.", [("VC-02", "heavenly tart", "plausible")], 90, 2),
    ],
)
def test_one_passage_is_charged_and_shown_once(agent, draft, claims, score, passages):
    agent.start("checker", "standard", draft)
    agent.answer(*claims)
    result = agent.finish("--unresolved").json
    assert (result["score"], report().count("## Line")) == (score, passages)
    assert report().count("- Trouble:") == len(result["findings"])


def test_a_chinese_page_gets_a_chinese_report(agent):
    draft = "这道汤 heavenly，会改变你的人生。\n\n```sh\nrun the whole set of kitchen tests again and again and again and again\n```\n"
    zh = {"no-gush": "“{match}”是溢美之词；写出配料", "VC-01": "溢美"}
    agent.start("checker", "standard", draft, contract=replace(agent.menu, translations={"zh": zh}))
    assert "in Chinese" in agent.briefs["r1-1-tone"]
    finding = {"card": "VC-01", "quote": "会改变你的人生", "verdict": "confirmed"}
    finding |= {"reason": "只有评价，没有事实。", "fix": "写出汤里有什么。"}
    Path("answer.json").write_text(json.dumps({"brief": "r1-1-tone", "findings": [finding]}))
    agent.review("submit", "answer.json")
    agent.answer()
    agent.finish()
    assert report() == snapshot("""\
# 未通过：in.md

得分 80（满分 100，及格 80）。无论得分多少，标为“必须修改”的内容改完后才能通过。

## 第 1 行：必须修改（扣 10 分）

````text
这道汤 heavenly，会改变你的人生。
       ^^^^^^^^
````

- 问题：“heavenly”是溢美之词
- 改法：写出配料

## 第 1 行：建议修改（扣 10 分）

````text
这道汤 heavenly，会改变你的人生。
                 ^^^^^^^^^^^^^^
````

- 问题：溢美。只有评价，没有事实。
- 改法：写出汤里有什么。

## 关于本次审阅

- 有 2 项自动检查未能运行。
""")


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


@pytest.mark.parametrize("phrase", [p for p in vars(wording).values() if isinstance(p, Phrase)])
def test_a_phrase_has_the_same_blanks_in_each_language(phrase):
    en, zh = ({name for _, name, *_ in Formatter().parse(text) if name} for text in phrase)
    assert (en, language_of(phrase.en)) == (zh, "en")
    assert not re.search("[A-Za-z]", re.sub(r"\{.*?}", "", phrase.zh))


def test_a_page_that_passes_says_what_was_not_looked_at(agent):
    agent.start("checker", "lite", "A very plain soup.\n\nA very plain tart.\n")
    agent.finish()
    assert report() == snapshot("""\
# Passed: in.md

Score 98 of 100; 80 is needed.

## Line 1: should fix (-1)

````text
A very plain soup.
  ^^^^
````

- Trouble: Cut 'very'
- Fix: reword or delete `very`

## Line 3: should fix (-1)

````text
A very plain tart.
  ^^^^
````

- Trouble: Cut 'very'
- Fix: reword or delete `very`

## About this review

- Only automatic checks ran. No reviewer read the text, so its meaning is unchecked.
- Automatic checks that could not run: 2.
""")


def test_the_words_of_a_finding_are_shown_once_with_their_other_lines(agent):
    agent.start("checker", "standard", "Wild soup.\n\nWild tart.\n")
    agent.answer(("VC-02", "Wild"))
    agent.finish()
    assert report() == snapshot("""\
# Not passed: in.md

Score 60 of 100; 80 is needed. Whatever its score, the page passes only once each “must fix” is mended.

## Line 1: must fix (-40)

````text
Wild soup.
^^^^
````

- Trouble: Invented provenance. It does.
- Fix: reword or delete `Wild`
- Other lines with the same words: 3.

## About this review

- Automatic checks that could not run: 2.
""")
