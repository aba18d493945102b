"""A backstop counts only where it runs. The last test holds lint to what built packages do."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.checks import run_checks
from ledger.checks.source.backstops import false_backstop, missing_d_backstop, missing_l_backstop
from ledger.checks.source.rendered import missing_protocol
from ledger.checks.source.tiers import unapplied_cards
from ledger.compiler import compile_family
from ledger.engine.base.contract import CONTRACT_API, CONTRACT_FILE, IDENTITY
from ledger.engine.package import gate
from tests.sources import findings, lint, load
from tests.support import write

FOR_CHECKER = ("- Lens: tone", "- Lens: tone\n- Roles: checker")
ONLY_LITE = ("{mode: write}", "{mode: write, tiers: [lite]}")
PLAIN = "---\ndescription: Cook. Use when asked to.\n---\nCook.\n"


def gush(keys):
    return "    kind: wordlist\n", f"    kind: wordlist\n    {keys}\n"


def test_a_card_for_another_role_is_no_backstop():
    assert lint(missing_l_backstop, voice=FOR_CHECKER) == snapshot("""\
ledger.yaml:2:3 missing-l-backstop: nothing catches the wording that `no-gush` misses in `writer`: `VC-01` is only for `checker`
  help: add `writer` to the `Roles` of VC-01, or name another backstop; if the list is complete, say so: `# ledger: ignore[missing-l-backstop] reason`
""")
    assert lint(missing_l_backstop, voice=FOR_CHECKER, rules=gush("roles: [checker]")) == ""


def test_narrowing_the_row_does_not_stop_its_rule_from_running():
    row = ("    owner: D\n", "    owner: D\n    roles: [checker]\n")
    assert "in `writer`" in lint(missing_l_backstop, voice=FOR_CHECKER, ledger=row)


def test_a_card_is_no_backstop_for_a_role_that_no_tier_reviews():
    assert lint(missing_l_backstop, family=ONLY_LITE) == snapshot("""\
ledger.yaml:2:3 missing-l-backstop: nothing catches the wording that `no-gush` misses in `writer`: `writer` is built only at `lite`, with no review
  help: add a tier that has a pass to the `tiers` of `writer`, or name another backstop; if the list is complete, say so: `# ledger: ignore[missing-l-backstop] reason`
""")


def test_a_card_for_a_role_without_a_gate_is_never_applied():
    for_cook = ("- Lens: truth", "- Lens: truth\n- Roles: cook")
    assert lint(unapplied_cards, {"roles/cook/SKILL.md": PLAIN}, voice=for_cook) == snapshot("""\
voice.md:18:4 unapplied-cards: no reviewer ever applies `VC-02`: nothing tells `cook` to have its text reviewed
  help: give `cook` a `mode`, and call {{ protocol() }} in its SKILL.md.j2, or say why not: `<!-- ledger: ignore[unapplied-cards] reason -->`
""")


def test_a_rule_whose_files_cannot_match_what_is_delivered_is_no_backstop():
    assert lint(missing_d_backstop, rules=gush("files: ['*.txt']")) == snapshot("""\
voice.md:5:4 missing-d-backstop: nothing catches what a reviewer of `VC-01` overlooks in `writer`: `no-gush` is only for `*.txt`, and `writer` delivers `rewritten.md`
  help: add `rewritten.md` to the `files` of no-gush, or name another backstop; if none is needed, say why: `<!-- ledger: ignore[missing-d-backstop] reason -->`
""")
    for glob in ("*.md", "docs/**", "docs/", "*.{txt,md}"):
        assert lint(missing_d_backstop, rules=gush(f"files: ['{glob}']")) == ""


def test_a_rule_that_needs_an_original_is_no_backstop_for_a_role_that_composes():
    keep = [("kind: new-facts", "kind: preserve"), ("facts: [numbers]", "what: [numbers]")]
    assert lint(missing_d_backstop, rules=keep) == ""
    assert "needs an original" in lint(
        missing_d_backstop, rules=keep, family=("write}", "compose}")
    )


def test_a_rule_that_only_labels_sections_is_no_backstop():
    labels = "  registers: {kind: context, message: m, classes: {menu: {cues: [soup]}}}\n"
    said = lint(missing_d_backstop, rules=labels, voice=("`no-gush`", "`registers`"))
    assert "a reviewer of `VC-01` overlooks" in said


def test_a_card_that_only_compares_is_no_sure_backstop_for_a_role_that_composes():
    row = ("backstop: [VC-01]", "backstop: [VC-02]")
    assert lint(missing_l_backstop, ledger=row) == ""
    said = lint(missing_l_backstop, ledger=row, family=("write}", "compose}"))
    assert "`VC-02` compares with an original" in said


def test_a_person_who_looks_at_another_role_is_no_backstop():
    person = ("    owner: H\n", "    owner: H\n    roles: [checker]\n")
    assert "in `writer`" in lint(missing_d_backstop, voice=("`no-gush`", "J-03"), ledger=person)


def test_a_backstop_that_no_row_needs_must_still_run():
    row = "  J-04: {judgment: Facts, owner: D, artifact: no-new-facts, backstop: VC-01}\n"
    assert "no backstop of `J-04` runs" in lint(false_backstop, voice=FOR_CHECKER, ledger=row)


def test_the_waiver_that_a_finding_offers_works():
    waiver = ("  J-01:", "  J-01: # ledger: ignore[missing-l-backstop] The list is complete.")
    assert [f.id for f in findings(voice=FOR_CHECKER)] == ["missing-l-backstop"]
    assert not findings(voice=FOR_CHECKER, ledger=waiver)


@pytest.mark.parametrize(
    ("keys", "is_a_list"),
    [
        ("kind: limit, count: matches, max: 0, patterns: [synergy]", True),
        ("kind: limit, count: matches, max: 2, rules: [no-gush]", True),
        ("kind: limit, count: matches, max: 0, patterns: [赋能]", True),
        ("kind: consistency, either: {colour: color}", True),
        ("kind: conditional, use: API, definition: interface", True),
        ("kind: require, patterns: [allergens]", True),
        (r"kind: limit, count: matches, max: 9, patterns: ['(?i)\b[a-z]+', '\u2014']", False),
        ("kind: limit, count: words, max: 9", False),
        ("kind: repetition, except: [had]", False),
    ],
)
def test_any_kind_that_sees_only_what_it_lists_needs_a_card(keys, is_a_list):
    rule, row = (
        f"  ban: {{message: m, {keys}}}\n",
        "  J-04: {judgment: J, owner: D, artifact: ban}\n",
    )
    assert bool(lint(missing_l_backstop, rules=rule, ledger=row)) == is_a_list


def test_the_table_alone_does_not_tell_an_agent_to_run_the_gate():
    steps = ("{{ protocol() }}", "{% if not tier.passes %}{{ protocol() }}{% endif %}")
    assert lint(missing_protocol, writer=steps) == snapshot("""\
roles/writer/SKILL.md.j2:1:1 missing-protocol: `writer` has a mode, but nothing tells an agent to run its gate at `standard` and `max`
  help: call {{ protocol() }} where the steps belong
""")


def what_acts(family, package, glob):
    """The rules that fire and the cards that a reviewer is given, as the package's gate runs."""
    contract, role = json.dumps(family.contract.to_json()), package.role.spec
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        identity = package.files[IDENTITY].data
        write(home, {CONTRACT_FILE: contract, CONTRACT_API: "{}", IDENTITY: identity})
        # A checker reads whatever it is handed, so it is handed a file that the rule is for.
        bad = glob.replace("*", "bad") if role.mode == "check" else "bad.md"
        write(home, {"good.md": "Soup.\n", bad: "A heavenly soup.\n"})

        def start(draft):
            given = ["--context" if role.mode == "compose" else "--original", home / "good.md"]
            arguments = ["review", "start", home / draft, *given, "--run", home / f"{draft}.run"]
            with redirect_stdout(io.StringIO()) as out:
                assert gate.main(list(map(str, arguments)), home, home) == 0
            return json.loads(out.getvalue())

        briefs = "".join(Path(b["path"]).read_text("utf-8") for b in start("good.md")["briefs"])
        cards = {card.id for card in family.cards if f"### {card.id}" in briefs}
        return cards | {finding["rule"] for finding in start(bad)["findings"]}


ROLES = st.sampled_from(["writer, checker", "writer", "checker"])


@settings(max_examples=12, phases=[Phase.explicit, Phase.generate])
@example("writer, checker", "writer, checker", "standard", "write", "*.txt")
@example("writer, checker", "writer, checker", "lite", "write", "*.md")
@given(
    rule_roles=ROLES,
    card_roles=ROLES,
    tiers=st.sampled_from(["lite", "standard", "lite, max"]),
    mode=st.sampled_from(["write", "compose"]),
    files=st.sampled_from(["*", "*.md", "*.txt", "rewritten.*"]),
)
def test_lint_finds_a_hole_exactly_where_built_packages_have_one(
    rule_roles, card_roles, tiers, mode, files
):
    family = load(
        family=("{mode: write}", f"{{mode: {mode}, tiers: [{tiers}]}}"),
        rules=gush(f"roles: [{rule_roles}]\n    files: ['{files}']"),
        voice=("- Lens: tone", f"- Lens: tone\n- Roles: {card_roles}"),
    )
    packages, _ = compile_family(family, with_engine=False)
    acting = {"writer": set(), "checker": set()}
    for package in packages:
        acting[package.role.id] |= what_acts(family, package, files)
    holes = {
        check
        for ids in acting.values()
        for check, first, net in (
            ("missing-l-backstop", "no-gush", "VC-01"),
            ("missing-d-backstop", "VC-01", "no-gush"),
        )
        if first in ids and net not in ids
    }
    checks = [missing_l_backstop, missing_d_backstop]
    assert {f.id for f in run_checks(family=family, packages=packages, only=checks)} == holes
