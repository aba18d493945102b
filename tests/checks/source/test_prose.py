import pytest
from inline_snapshot import snapshot

from ledger.checks.source.restated_rule import restated_rule
from ledger.checks.source.wording import contract_word, unowned_directive
from tests.sources import findings, lint

MORE_TERMS = ("heavenly]", "heavenly, to die for, divine, 绝绝子]")
DIRECTIVES_ON = "lint: {unowned-directive: warning}"


def directives(name, text):
    found = findings({f"roles/writer/{name}": text}, family=DIRECTIVES_ON)
    return [f.span.text for f in found if f.id == "unowned-directive" and name in f.span.path]


def test_three_terms_close_together_restate_a_rule():
    text = "Avoid:\n\n- Heavenly\n- to die\n  for\n- 真是绝绝子啊\n"
    assert lint(restated_rule, rules=MORE_TERMS, block=text) == snapshot("""\
blocks/facts.md:4:3 restated-rule: this repeats 3 of the terms of `no-gush`
  help: point at the rule, as a template does with {{ rule("no-gush") }}
""")


@pytest.mark.parametrize(
    "edits",
    [
        {"guide": "Such as heavenly, heavenly or divine."},
        {"guide": "Heavenly. " + "And so on. " * 10 + "Divine, to die for."},
        {"guide": "Divinely heavenly, to die for."},
        {"voice": ("This tart", "This heavenly, divine, mouth-watering tart")},
    ],
)
def test_a_sample_scattered_words_and_a_cards_example_restate_nothing(edits):
    assert lint(restated_rule, rules=MORE_TERMS, **edits) == ""


def test_a_contract_word_in_plain_english_is_reported_once_a_role():
    text = "Verify each price. Then verify the wines."
    assert lint(contract_word, family="contract_words: verify", writer=text) == snapshot("""\
roles/writer/SKILL.md.j2:10:1 contract-word: `verify` names an action in the contract, and here it is plain English
  help: use another word, or say once: `verify` means the command, not ...
""")


@pytest.mark.parametrize(
    "text",
    [
        "Run `verify`, or gate.py verify. All is verified.",
        "## Verify\n\n```\nverify it\n```",
        "Verify each price. Here verify means the gate's command.",
        "Verify each price by eye. That is not `gate.py verify`.",
    ],
)
def test_a_command_a_heading_or_a_stated_difference_is_no_plain_use(text):
    assert lint(contract_word, family="contract_words: verify", writer=text) == ""


def test_a_directive_that_cites_nothing_is_reported_only_when_asked():
    assert lint(unowned_directive, writer="Be brief. You must taste it.") == ""
    found = lint(unowned_directive, family=DIRECTIVES_ON, writer="Be brief. You must taste it.")
    assert found == snapshot("""\
roles/writer/SKILL.md.j2:10:11 unowned-directive: nothing enforces this sentence
  help: cite the rule, card or row that does, or add one
""")


@pytest.mark.parametrize(
    "edits",
    [
        {"writer": 'Never gush ({{ rule("no-gush") }}).'},
        {"writer": '{{ rule("no-gush") }} must pass.'},
        {"writer": "Never guess. (J-03)"},
        {"guide": "You must obey `no-gush`."},
        {"voice": ("The text rates", "A menu must not do this. The text rates")},
    ],
)
def test_a_citation_in_the_sentence_owns_it(edits):
    assert lint(unowned_directive, family=DIRECTIVES_ON, **edits) == ""


@pytest.mark.parametrize(
    "text",
    [
        "- ```sh\n  never\n\n  never\n  ```\n\nNever stir.",
        "| Soup. | Never stir. |",
        "> Never stir.",
    ],
)
def test_a_directive_is_found_after_a_listed_fence_and_in_a_cell_or_quotation(text):
    assert directives("a.md", text) == ["Never stir."]


def test_directives_are_whole_sentences_of_the_body():
    text = (
        "---\ndescription: Must not count.\n---\n# Never mind\n\nAdd salt, e.g. a pinch,\r\nbut "
        "NEVER more. Mustard is a must-have.\n\n1. You mustn't stir\n2. Say `never`.\n\n"
        "```\nnever\n```\n先尝。必须加盐。<!-- never -->"
    )
    assert directives("a.md", text) == [
        "Add salt, e.g. a pinch,\r\nbut NEVER more.",
        "You mustn't stir",
        "必须加盐。",
    ]


@pytest.mark.parametrize(("name", "count"), [("a.md", 1), ("a.md.j2", 0)])
def test_only_a_template_has_comments_that_direct_nobody(name, count):
    assert len(directives(name, "{# Never stir. #}")) == count
