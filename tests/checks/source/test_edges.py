"""Source checks at the edges of what they report."""

import pytest
from inline_snapshot import snapshot

from ledger.checks.analysis.backtracking import backtracks_exponentially
from ledger.checks.source.owners import owner_mismatch
from ledger.checks.source.rendered import card_at_zero_dose, residence_budget, residence_order
from ledger.checks.source.restated_rule import restated_rule
from ledger.checks.source.wording import contract_word, unowned_directive
from tests.sources import findings, lint, shown


@pytest.mark.parametrize(
    ("pattern", "slow"),
    [
        (r"(a|aa){10}$", False),
        (r"(a|aa){11}$", True),
        (r"(a+?)+?b", True),
        (r"(ab|Ab)+$", False),
        (r"(?i)(ab|Ab)+$", True),
        (r"(.+\n)+$", False),
        (r"(?s)(.+\n)+$", True),
        (r"([^,]+,)+$", False),
        (r"([^,]+;)+$", True),
        (r"([^,;]+;)+$", False),
        (r"([a-c]+d)+$", False),
        (r"([a-e]+d)+$", True),
        (r"(ő+[ő-œ])+$", True),
        (r"(\w+\B)+!", True),
        (r"(\w+(?=\s))+!", False),
        (r"(\W+\b)+!", True),
        (r"(a(b?|c?))+$", True),
        (r"(a(|b))+$", False),
        (r"(a{2})+$", False),
        (r"(a{2,})+$", True),
        (r"(ab{0,2})+$", False),
        (r"(ab*)+$", False),
        (r"(a?b?c)+$", False),
        (r"(a?a?c)+$", True),
        (r"(a)(\1+)+$", True),
        (r"(a{399}|b+)+$", True),
        (r"(a{400}|b+)+$", False),
    ],
)
def test_a_repeat_is_slow_only_if_one_text_has_two_ways_through_it(pattern, slow):
    assert backtracks_exponentially(pattern, False) == slow


@pytest.mark.parametrize(("gap", "restated"), [(80, True), (81, False)])
def test_terms_are_one_list_up_to_80_characters_apart(gap, restated):
    text = f"heavenly{'.' * gap}mouth-watering"
    assert bool(lint(restated_rule, guide=text)) == restated


@pytest.mark.parametrize(
    ("terms", "text", "restated"),
    [
        ("heavenly", "heavenly, heavenly", False),
        ("so good, good, fine", "so good, fine", False),
        ("so, so good, good", "so good, good, so", True),
        ("好吃, 美味", "好吃美味", True),
    ],
)
def test_each_word_counts_towards_one_term_the_longest(terms, text, restated):
    edit = ("mouth-watering, heavenly", terms)
    assert bool(lint(restated_rule, rules=edit, guide=text)) == restated


@pytest.mark.parametrize(
    ("path", "is_script"),
    [
        *[(f"tools/a.{end}", True) for end in ("py", "sh", "bash", "js", "mjs", "cjs", "ts")],
        *[(f"tools/a.{end}", True) for end in ("rb", "pl", "ps1", "php", "PY.j2")],
        ("scripts/count", True),
        ("scripts/notes.rst", False),
        ("tools/count.csv", False),
    ],
)
def test_a_script_is_known_by_its_suffix_or_its_folder(path, is_script):
    row = f"  J-04: {{judgment: Order, owner: D, artifact: {path}}}\n"
    assert (lint(owner_mismatch, {path: "x"}, ledger=row) == "") == is_script


@pytest.mark.parametrize(
    ("edits", "id"),
    [
        ({"ledger": "  J-04: {judgment: x, owner: D->L, artifact: wholly-new}\n"}, "unknown-rule"),
        ({"ledger": "  J-04: {judgment: x, owner: H, artifact: wholly-new}\n"}, "unknown-rule"),
        ({"ledger": ("[VC-01]", "[VC-01, gone/far.md]")}, "unknown-file"),
        ({"ledger": ("[no-gush]", "[no-gsuh]")}, "unknown-rule"),
        ({"voice": ("`no-gush`", "J-77")}, "unknown-judgment"),
        ({"voice": ("`no-gush`", "`wholly-new`")}, "unknown-rule"),
        ({"ledger": "]["}, "syntax"),
        ({"tiers": "]["}, "syntax"),
        ({"rules": "]["}, "syntax"),
    ],
    ids=str,
)
def test_one_slip_is_one_finding(edits, id):
    assert [finding.id for finding in findings(**edits)] == [id]


def test_a_row_is_told_what_its_owner_may_have():
    rows = [
        "H, artifact: no-gush",
        "D->L",
        "D, artifact: no-new-facts, backstop: references/courses.md",
    ]
    ledger = "".join(f"  J-0{n}: {{judgment: x, owner: {row}}}\n" for n, row in enumerate(rows, 4))
    assert shown(findings(ledger=ledger)) == snapshot("""\
ledger.yaml:14:30 owner-mismatch: `J-04` belongs to H, and cannot have the rule `no-gush` as an artifact
  help: a person's row may list only rules whose level is `ask`
ledger.yaml:15:30 owner-mismatch: `J-05` belongs to D->L, so it needs a rule or a script and a card or a guide
  help: list it under `artifact`, or change the owner
ledger.yaml:16:67 false-backstop: `references/courses.md` is not a rule, a card or an H row, so it catches nothing
  help: name the rule or the card that does the catching
""")


def test_what_is_unknown_and_like_nothing_is_told_where_it_would_be_defined():
    edits = {"voice": ("Lens: tone", "Lens: pricing"), "guide": "See VC-777 and J-777."}
    assert shown(findings(**edits, writer='{{ reference("wines" ~ ".md") }}')) == snapshot("""\
references/courses.md:4:5 unknown-card: there is no card `VC-777`
  help: define it in voice.md, or cite another
references/courses.md:4:16 unknown-judgment: there is no judgment `J-777`
  help: define it in ledger.yaml, or cite another
roles/writer/SKILL.md.j2:10:1 unknown-file: there is no file `references/wines.md`
  help: write the path from the source folder, or add the file
voice.md:10:9 incomplete-card: there is no lens `pricing`
  help: add it under `lenses` in tiers.yaml
""")


def test_a_tier_that_is_longer_by_its_own_text_is_told_to_shorten_that():
    padding = "{% if not tier.passes %}" + "Soup. " * 999 + "{% endif %}"
    found = lint(residence_order, writer=padding)
    assert found.endswith("help: shorten what only `lite` gets, here or in tiers.yaml\n")


def test_every_package_over_the_budget_is_named_in_its_roles_one_finding():
    found = lint(residence_budget, family="budgets: {skill_characters: 9}")
    assert (found.count("residence-budget"), found.count("`, ")) == (2, 4)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            '{% if tier.passes %}\nA {{ card("VC-01") }} b\n{% endif %}\nC {{ card("VC-01") }} d',
            ["13:12"],
        ),
        ("{% if tier.passes %}\nMind VC-01 here.\n{% endif %}\nMind VC-01 now.", ["13:6"]),
        ("{% if tier.passes %}\nSee VC-01.\n{% endif %}\nMind VC-01.{# why #}", ["13:6"]),
        ("{% if tier.passes %}\nSee VC-01.\n{% endif %}\n{{ 1 }} by VC-01 {{ 2 }}", ["13:12"]),
    ],
)
def test_a_card_at_no_passes_is_traced_by_the_words_around_it(text, columns):
    lines = lint(card_at_zero_dose, writer=text).splitlines()[::2]
    assert [line.split()[0].partition(":")[2] for line in lines] == columns


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Verify it. 这里 verify 是指命令。", False),
        ("Verify it. Verify in the ordinary sense.", False),
        ("Verify it. Soup means broth.", True),
        ("Verify it, not the soup.", True),
        ("Verify it. Run `verify`.", True),
        ("Open verify.py, a/verify, re-verify or ledger verify.", False),
    ],
)
def test_only_a_sentence_about_a_contract_word_tells_its_senses_apart(text, plain):
    assert bool(lint(contract_word, family="contract_words: verify", writer=text)) == plain


def test_citing_a_guide_enforces_no_directive():
    text, on = 'Never stir ({{ reference("courses.md") }}).', "lint: {unowned-directive: warning}"
    assert "nothing enforces" in lint(unowned_directive, family=on, writer=text)


def test_a_bad_waiver_or_setting_is_told_what_to_write():
    waivers = ["ignore", "ignore[orphan-rul] a", "ignore[zzz] a", "ignore[syntax] a"]
    waivers += ["ignore[bad-waiver] a", "ignore[orphan-rule]", "ignore[orphan-rule] a"]
    rules = "".join(f"# ledger: {waiver}\n" for waiver in waivers)
    settings = "lint: {orphan-rul: warning, syntax: warning, schema: error}"
    assert shown(findings(rules=rules, family=settings)) == snapshot("""\
family.yaml:8:8 schema: there is no check `orphan-rul`
  help: did you mean `orphan-rule`?
family.yaml:8:37 schema: `syntax` is always an error, because what cannot be read cannot be built
  help: delete this line
rules.yaml:16:1 bad-waiver: this waiver names no check
  help: write `ledger: ignore[CHECK] reason`
rules.yaml:17:18 bad-waiver: there is no check `orphan-rul`
  help: did you mean `orphan-rule`?
rules.yaml:18:18 bad-waiver: there is no check `zzz`
  help: copy the id from the finding
rules.yaml:19:18 bad-waiver: `syntax` cannot be waived
  help: mend the fault, and delete the comment
rules.yaml:20:18 bad-waiver: `bad-waiver` cannot be waived
  help: mend the fault, and delete the comment
rules.yaml:21:18 bad-waiver: this waiver gives no reason
  help: say why, after the `]`
rules.yaml:22:18 bad-waiver: there is no `orphan-rule` here to waive
  help: delete the comment, or move it onto or right above the finding's line
""")
