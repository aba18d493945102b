"""Each heuristic, tried on both sides of the line that it draws."""

import pytest

from tests.skills import PASSAGE, skill


def words(count, stem="w"):
    return " ".join(f"{stem}{number}" for number in range(count))


def pages(*texts):
    names = ("reap", "sow", "weed")
    files = {f"{name}/care.md": text for name, text in zip(names, texts, strict=False)}
    return skill("reap") | skill("sow") | skill("weed") | files


@pytest.mark.parametrize(("count", "copied"), [(24, False), (25, True)])
@pytest.mark.parametrize("heading", ["# Care", "# Tools"])
def test_a_passage_has_at_least_25_words(found, count, copied, heading):
    files = pages(f"# Care\n\n{words(count)}", f"{heading}\n\n{words(count)}")
    assert bool(found("duplicate-text", files)) == copied


@pytest.mark.parametrize(("count", "copied"), [(34, False), (35, True)])
def test_part_of_a_paragraph_is_a_passage_from_35_words(found, count, copied):
    files = pages(f"{words(12, 'a')} {words(count)}", f"{words(count)} {words(12, 'b')}")
    assert bool(found("duplicate-text", files)) == copied


@pytest.mark.parametrize(
    ("shared", "own", "drifted"), [(80, 20, True), (79, 21, False), (80, 19, False)]
)
def test_files_of_100_words_are_one_if_four_fifths_agree(found, shared, own, drifted):
    files = pages(*(f"{words(own, stem)}\n\n{words(shared)}" for stem in "ab"))
    assert bool(found("drifted-copy", files)) == drifted


@pytest.mark.parametrize(
    ("changed", "drifted"),
    [
        ([*range(9), 19, 29, 39], True),
        ([*range(10), 19, 29, 39], False),
        ([*range(4), 9, 19, 29, 39], True),
        ([*range(5), 9, 19, 29, 39], False),
    ],
)
def test_a_copy_has_drifted_while_few_of_its_words_differ(found, changed, drifted):
    edited = " ".join(f"x{n}" if n in changed else f"w{n}" for n in range(80))

    assert bool(found("drifted-copy", pages(words(80), edited))) == drifted


@pytest.mark.parametrize("word", ["not", "never", "always", "must", "should", "may", "12"])
def test_a_changed_number_or_obligation_is_drift_even_in_an_adapted_copy(found, word):
    files = pages(f"To reap: {PASSAGE} Then rest.", f"To sow: {PASSAGE} Then {word}.")
    assert found("drifted-copy", files).endswith(f'says "{word}" for "rest"\n')


def test_naming_its_own_skill_does_not_explain_a_number_in_the_same_edit(found):
    files = pages(f"Reap 3 beds. {PASSAGE}", f"Sow 4 beds. {PASSAGE}")
    assert found("drifted-copy", files).endswith('says "Sow 4" for "Reap 3"\n')


def test_a_changed_plain_word_in_an_adapted_copy_is_no_drift(found):
    files = pages(f"To reap: {PASSAGE} Then rest.", f"To sow: {PASSAGE} Then nap.")
    assert found("drifted-copy", files) == ""


@pytest.mark.parametrize(("opening", "drifted"), [("When sowing, wait.", False), ("Wait.", True)])
def test_one_paragraph_on_a_files_own_subject_is_no_drift(found, opening, drifted):
    files = pages(f"Start at dawn.\n\n{words(100)}", f"{opening}\n\n{words(100)}")
    assert bool(found("drifted-copy", files)) == drifted


def test_three_edits_are_shown_and_the_copies_that_agree_are_named(found):
    edited = words(120)
    for old in ("w10 ", "w40 ", "w70 ", "w100 "):
        edited = edited.replace(old, "")
    report = found("drifted-copy", pages(words(120), edited, words(120)))
    assert report.splitlines()[1:] == [
        '  sow/care.md:1 lacks "w10", lacks "w40", lacks "w70", and 1 more',
        "  weed/care.md:1 agrees with this one",
    ]


@pytest.mark.parametrize(
    ("text", "hint", "live"),
    [
        ("Sow $1/month.", True, True),
        ("Sow $1 each.", True, True),
        ("Sow ~$1.", True, True),
        ("It Costs about $1.", True, True),
        ("Sow $5.", True, False),
        ("Sow $2.", False, True),
        ("Sow $0 and $1.", False, False),
        ("It costs `$1`.", False, False),
        ("```\necho $1\n```", True, False),
        ("```\nlocal bed=$1\n```", True, True),
        ("```\necho $10\n```", True, True),
    ],
)
def test_a_placeholder_is_live_by_its_neighbours_and_the_declared_arguments(
    found, text, hint, live
):
    fields = "description: Sow for $20.\n" + "argument-hint: bed\n" * hint
    assert found("live-string", skill("sow", text, fields)).count("\n") == live


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("ก\u200bข", True),
        ("ក\u200bខ", True),
        ("汤\u200b汤", False),
        ("a\u200db", False),
        ("🏴\U000e0067\U000e0062\U000e0073\U000e007f", True),
        (f"ש{'.' * 79}\u200e", True),
        (f"ש{'.' * 80}\u200e", False),
        (f"\u200e{'.' * 79}ש", True),
        (f"\u200e{'.' * 80}ש", False),
    ],
    ids=ascii,
)
def test_an_invisible_character_is_needed_only_beside_a_script_that_uses_it(found, text, needed):
    assert (found("invisible-character", skill("sow", text)) == "") == needed


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        *[(text, True) for text in ("moÅ¼e", "Â£5", "CAFÃ‰", "aï¼Œb", "aã€‚", "aï»¿", "a鈥檚")],
        *[(text, False) for text in ("PÅ”", "IRMÃ…", "à€€", "é’”")],
    ],
)
def test_one_odd_sequence_is_garbled_unless_it_can_end_a_word(found, text, garbled):
    assert bool(found("mojibake", skill("sow", text))) == garbled


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("Load @./beds.md now.", True),
        ("See [beds](<my beds.md> 'Beds').", True),
        ("See [beds](plans/).", True),
        ("Use `${CLAUDE_SKILL_DIR}/tools/rake.py`.", True),
        ("Use `references/beds.md`.", True),
        ("Read `assets/plan.png`.", True),
        ("Read `reference/plan.txt`.", True),
        ("Read `scripts/rake.py`.", False),
        ("Save [beds](references/beds.md).", True),
        ("Save [beds](beds.md).", False),
        ("Save it. Then [beds](beds.md).", True),
        ("[Save beds](beds.md).", True),
        ("\t[beds](beds.md)", False),
        ("See [a](/docs/a.md), [b](example.com/b.md), [c](path/to/c.md), [d](mailto:d.md).", False),
        ("Read your `references/beds.md`.", False),
    ],
)
def test_a_path_is_expected_to_ship_by_how_its_sentence_uses_it(found, text, dead):
    shipped = dict.fromkeys(["sow/references/a.txt", "sow/assets/a.txt", "sow/reference/a.txt"], "")
    assert found("dead-reference", skill("sow", text) | shipped).count("\n") == dead


def test_pages_for_people_and_patterns_for_other_files_send_no_agent_anywhere(found):
    names = ["README.md", "examples/a.md", "my-template.md"]
    assert found(None, skill("sow") | {f"sow/{name}": "[a](gone.md)" for name in names}) == ""


@pytest.mark.parametrize(("verb", "needed"), [("Read", True), ("Write", False)])
def test_a_page_outside_the_skill_is_needed_unless_the_skill_makes_it(found, verb, needed):
    assert bool(found("outside-reference", skill("sow", f"{verb} `../plans/a.md`."))) == needed
