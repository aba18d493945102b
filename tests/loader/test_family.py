import pytest
from inline_snapshot import snapshot

from ledger.engine.base.contract import Role, Tier
from ledger.loader.family import load_family
from ledger.model.files import Source
from tests.sources import brief, files, findings, load, shown

PLAIN = "---\nname: {0}\ndescription: Plan a dinner.\n---\n\n{1}\n"


def role(family, name):
    return next(role for role in family.roles if role.id == name)


def test_the_test_family_lints_clean():
    assert findings() == ()


@pytest.mark.parametrize("ending", [b"\r\n", b"\r"])
def test_a_bom_and_other_line_endings_change_neither_the_contract_nor_a_position(ending):
    clean = files(ledger=("[no-gush]", "[no-gsuh]"), voice=("`no-gush`", "J-07"), guide="VC-08")
    saved = {name: b"\xef\xbb\xbf" + data.replace(b"\n", ending) for name, data in clean.items()}
    one, other = (load_family(Source.of(each))[0] for each in (clean, saved))
    assert other.contract == one.contract
    assert other.citations == one.citations


def test_without_tiers_there_is_one_tier_one_lens_and_one_pass():
    family = load(tiers=None)
    assert [tier.spec for tier in family.tiers] == [Tier("default", 1, "")]
    assert {card.spec.lens for card in family.cards} == set(family.lenses) == {"default"}


def test_without_tiers_or_cards_there_is_no_pass():
    assert load(tiers=None, voice=None).tiers[0].spec.passes == 0


def test_a_role_with_a_mode_is_built_at_every_tier_unless_it_lists_some():
    family = load(family=("mode: check", "mode: Compose, tiers: 'max, lite'"))
    assert role(family, "checker").spec == Role("checker", "compose", "draft.md", ("lite", "max"))
    assert role(family, "writer").spec.tiers == ("lite", "standard", "max")


@pytest.mark.parametrize(
    ("name", "body", "gated"),
    [
        ("SKILL.md", "Serve at eight, in UTF-8.", False),
        ("SKILL.md", "Never {{ rule('no-gush') }}, which is no template.", False),
        ("SKILL.md", "Mind VC-01.", True),
        ("SKILL.md.j2", "{# {{ protocol() }} VC-01 #}", False),
        ("SKILL.md.j2", "{% raw %}{{ protocol() }}{% endraw %}", False),
        ("SKILL.md.j2", "{% if false %}{{ ledger_table() }}{% endif %}", True),
        ("SKILL.md.j2", '{% include "blocks/facts.md" %}', True),
        ("SKILL.md.j2", '{% include "blocks/" ~ "facts.md" %}', True),
    ],
)
def test_a_plain_skill_has_a_gate_only_if_it_cites_the_contract(name, body, gated):
    planner = role(load({f"roles/planner/{name}": PLAIN.format("planner", body)}), "planner")
    assert (planner.gated, planner.spec.tiers) == (gated, ())


def test_a_role_folder_loads_whatever_its_name_and_files():
    odd = {"roles/My Skill/SKILL.md": "no frontmatter", "roles/My Skill/a.md": b"\xff\0"}
    assert set(role(load(odd), "My Skill").files) == {"SKILL.md", "a.md"}


def test_the_home_is_the_first_gated_role_by_name():
    assert load(family=("home: writer\n", "")).home == "checker"


def test_without_rules_and_cards_no_role_has_a_gate():
    family = load(rules=None, voice=None)
    assert (family.home, {role.gated for role in family.roles}) == (None, {False})


def test_a_rubric_keeps_the_weights_that_it_does_not_set():
    rubric = load(family="rubric: {weights: {P2: 5}, pass_mark: 90}").rubric
    assert (rubric.weights["P2"], rubric.weights["P1"], rubric.pass_mark) == (5, 10, 90)


@pytest.mark.parametrize(
    ("edits", "finding"),
    [
        ({"ledger": ("[no-gush]", "[no-gsuh]")}, ("unknown-rule", "no-gsuh", "no-gush")),
        ({"ledger": ("[VC-01]", "[VC-10]")}, ("unknown-card", "VC-10", "VC-01")),
        ({"ledger": ("[VC-02,", "[vc-02,")}, ("unknown-card", "vc-02", "VC-02")),
        ({"ledger": ("[VC-02,", "[VC-03,")}, ("unknown-card", "VC-03", "VC-02")),
        ({"ledger": ("artifact", "artefact")}, ("schema", "artefact", "artifact")),
        ({"ledger": ("artifact", "by")}, ("schema", "by", None)),
        ({"ledger": ("owner: D", "owner: code")}, ("schema", "code", None)),
        ({"ledger": ("J-02", "J-01")}, ("duplicate-id", "J-01", None)),
        ({"ledger": ("J-02", "j02")}, ("schema", "j02", "J-02")),
        ({"ledger": "    roles: [writr]"}, ("schema", "writr", "writer")),
        ({"rules": ("no-gush", "No_Gush")}, ("schema", "No_Gush", "no-gush")),
        ({"rules": ("wordlist", "list of words")}, ("schema", "list of words", None)),
        ({"rules": ("rules:", "rule:")}, ("schema", "rule", "rules")),
        ({"rules": ("terms: [", "terms: [[")}, ("syntax", "[[mouth-watering,", None)),
        ({"rules": ("    terms", "    contexts: x\n    terms")}, ("schema", "x", None)),
        ({"tiers": ("passes: 1", "passes: one")}, ("schema", "one", None)),
        ({"tiers": ("lenses:", "lens:")}, ("schema", "lens", "lenses")),
        ({"tiers": ("lenses:", "lenses")}, ("syntax", "lenses", None)),
        ({"family": ("1.2.0", "1.2")}, ("schema", "1.2", None)),
        ({"family": ("home: writer", "home: writr")}, ("schema", "writr", "writer")),
        ({"family": ("  writer:", "  writr:")}, ("schema", "writr", "writer")),
        ({"family": ("mode: write", "mode: edit it")}, ("schema", "edit it", None)),
        ({"family": ("check}", "check, tiers: [standrd]}")}, ("schema", "standrd", "standard")),
        ({"family": ("check}", "check, output: a.md}")}, ("schema", "output", None)),
        ({"family": "package_name: '{rol}{suffix}'"}, ("schema", "rol", "role")),
        ({"family": "package_name: ../{role}"}, ("schema", "../{role}", None)),
        ({"writer": ("facts", "fcats")}, ("unknown-file", "blocks/fcats.md", "blocks/facts.md")),
    ],
    ids=str,
)
def test_one_typo_gives_one_finding_at_its_token(edits, finding):
    assert brief(findings(**edits)) == [finding]


@pytest.mark.parametrize("content", [b"", b"\x89PNG\0", b"caf\xe9", b"{}", b"- a"])
@pytest.mark.parametrize("name", ["family.yaml", "rules.yaml", "ledger.yaml"])
def test_a_file_that_is_no_use_is_blamed_and_nothing_that_cites_it(name, content):
    found = findings({name: content}, voice=("`no-gush`", "`no-gush`, J-03"))
    assert [(f.span.path, f.level) for f in found] == [(name, "error")]


@pytest.mark.parametrize("name", ["voice.md", "tiers.yaml", "blocks/facts.md", "references/a.md"])
def test_a_binary_file_is_one_finding(name):
    assert [(f.id, f.span.path) for f in findings({name: b"\0\xff"})] == [("unreadable", name)]


def test_a_list_of_known_ids_needs_no_commas():
    assert findings(ledger=("VC-02, no-new-facts", "VC-02 no-new-facts")) == ()


def test_a_ledger_of_comments_alone_has_no_rows():
    assert load({"ledger.yaml": "# judgments:\n#   J-01: ...\n"}).judgments == ()


def test_what_is_missing_or_misnamed_is_named():
    more = {"rules.yml": files()["rules.yaml"], "roles/cook/notes.md": "Notes."}
    assert shown(findings(more, rules=None, writer=None)) == snapshot("""\
family.yaml:6:3 unreadable: the role `writer` has no folder
  help: write roles/writer/SKILL.md.j2, or delete this entry
roles/cook/SKILL.md:1:1 unreadable: the role `cook` has no `SKILL.md` or `SKILL.md.j2`
  help: write one, or move the folder out of roles/
rules.yml:1:1 unreadable: this file is not read, because its name is not `rules.yaml`
  help: rename it to rules.yaml
""")


def test_independent_faults_all_come_in_one_run():
    found = findings(
        family="layout: thick\ncolour: red\n",
        rules=[("terms", "trems"), "  spare: {kind: regex, message: m, patterns: ['(']}\n"],
        voice=("- Output: the praise, quoted\n", ""),
        tiers=("passes: 3", "passes: 0"),
        ledger=("no-new-facts", "no-new-fact"),
        writer="{{ oops }}",
    )
    assert {finding.id for finding in found} == {
        *("schema", "orphan-rule", "invalid-pattern", "untested-rule", "incomplete-card"),
        *("dosage-order", "unknown-rule", "template"),
    }
