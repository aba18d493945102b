import re

from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.report.patch import marked
from tests.evals.comparison.plans import case, saying, warnings


def test_the_terminal_shows_the_verdict_then_scores_and_costs(compare, tmp_path):
    files = saying("Done.", "Done, with one hazard and many more words.")
    out = compare(files=files, form="text").out.replace(str(tmp_path), "")
    assert re.sub(r" \d\.\d ", " 0.0 ", out) == snapshot("""\
trade-off: `later` against `earlier`: it breaks the guardrail `brief` (max_characters: 30).
delta +1.00 (+0.29 to +1.00), a 95% interval from 3 pairs of runs

arm      targets  guardrails  skill chars  prompt chars  output chars  tokens  seconds  dollars
earlier       0%        100%           56           144             5     ~38      0.0        -
later       100%          0%           93           181            42     ~56      0.0        -

case   kind       earlier  later
ship   target          0%   100%
brief  guardrail     100%     0%

warning[guardrail-broke]: On `brief`, passes of `max_characters: 30` fell from 3 to 0 of 3.

Report: /run/report.html
""")


def test_a_broken_guardrail_is_among_the_warnings_of_the_json(compare):
    result = compare(files=saying("Done.", "Done, with one hazard and many more words."))
    assert len(warnings(result, "guardrail-broke")) == 1


def test_warnings_of_one_kind_share_their_label_and_advice(compare):
    cases = [case({"lacks": word}, id=word) for word in ("one", "two")]
    files = saying("# Before", "# After") | {
        "model.sh": "sed -n 's/^SAY //p' | tr a-z A-Z | rev | sed 's/^/# /'"
    }
    assert compare(files=files, cases=cases, form="text").out.split("\n\n")[-2] == snapshot("""\
warning[no-guardrail]: The plan has no guardrail, so overdoing it wins: add a case that fails on the opposite fault.
warning[ceiling]: All arms sit at the ceiling.
  A strong model may be masking the change: try a weaker model, or harder cases.
warning[stray-heading]:
  - On `one`, only `earlier` writes `EROFEB`; only `later` writes `RETFA`.
  - On `two`, only `earlier` writes `EROFEB`; only `later` writes `RETFA`.
  The diff of the skills never touches these headings. If they are a confound, fix the headings for all arms in a `setup` file.
warning[measures-nothing]:
  - On `one`, every arm passes `lacks: one`.
  - On `two`, every arm passes `lacks: two`.
  An expectation that tells no arms apart measures nothing.\
""")


def test_runs_that_fail_alike_are_one_error(compare):
    out = compare(model="command:false", form="text").out
    assert re.findall("error.*", out) == [
        "error: `earlier` on `ship`, repeat 1, and 11 more: exited with status 1"
    ]


def test_markup_in_outputs_and_names_stays_text_on_the_page(compare, tmp_path):
    files = saying("Done now.", "Done </pre><script>alert(1)</script> now.")
    compare("--out", "page.html", files=files, arms={"<i>old": "old", "../<img src=x>": "new"})
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<ins>&lt;/pre&gt;&lt;script&gt;alert(1)&lt;/script&gt; </ins>now." in page
    assert not re.search("<script|<img|<i>old|https?:", page)
    assert len(list((tmp_path / "run/grading/eval-ship").iterdir())) == 2


def test_a_page_that_we_did_not_write_is_left_alone(compare, tmp_path):
    assert compare("--out", "page.html", files={"page.html": "mine"}).code == 2
    assert (tmp_path / "page.html").read_text() == "mine"


def test_chinese_is_marked_by_the_character():
    assert marked("请先单击确定", "单击确定") == [("请先", True), ("单击确定", False)]


@given(st.text(), st.text())
def test_marking_loses_no_character(text, other):
    assert "".join(stretch for stretch, _ in marked(text, other)) == text
