import textwrap

from hypothesis import given
from hypothesis import strategies as st
from inline_snapshot import snapshot

from ledger.checks.analysis.passages import paragraphs_of, words_in
from tests.skills import OTHER_PASSAGE, PASSAGE, skill


def two(first, second):
    return {**skill("reap", f"# Reap\n\n{first}\n"), **skill("sow", f"# Sow\n\n{second}\n")}


def test_a_passage_in_twenty_files_is_one_finding_with_nineteen_related_places(found):
    files = {}
    for number in range(20):
        files |= skill(f"bed-{number}", f"Bed {number}.\n\n{PASSAGE}\n\n{OTHER_PASSAGE}\n")
    report = found(None, files)
    assert (report.count("duplicate-text"), report.count("has a copy")) == (1, 19)


def test_wrapping_line_ends_and_quote_marks_do_not_hide_a_copy(found):
    files = two(PASSAGE, textwrap.indent(textwrap.fill(PASSAGE, 40), "> "))
    files["sow/SKILL.md"] = files["sow/SKILL.md"].replace("\n", "\r\n").encode()
    assert found(None, files) == snapshot("""\
reap/SKILL.md:8:1 warning duplicate-text: this passage (47 words) is also in 1 other file
  sow/SKILL.md:8 has a copy
""")


def test_sentences_pasted_into_different_paragraphs_are_a_copy(found):
    files = two(f"{OTHER_PASSAGE} {PASSAGE}", f"{PASSAGE} Then go indoors and have some tea.")
    assert found(None, files) == snapshot("""\
reap/SKILL.md:8:184 warning duplicate-text: this passage (47 words) is also in 1 other file
  sow/SKILL.md:8 has a copy
""")


def test_copies_that_keep_more_or_less_of_a_passage_are_still_one_finding(found):
    files = two(f"{OTHER_PASSAGE} {PASSAGE}", f"{PASSAGE} Then go indoors and have some tea.")
    files |= skill("weed", f"{PASSAGE.partition(', ')[2]} {'Pull up every nettle. ' * 8}")
    report = found(None, files)
    assert (report.count("warning"), report.count("has a copy")) == (1, 2)


def test_equal_files_are_one_finding(found):
    page = f"# Care\n\n{PASSAGE}\n\n## Tools\n\n{OTHER_PASSAGE}\n"
    assert found(None, {**two("", ""), "reap/care.md": page, "sow/care.md": page}) == snapshot("""\
reap/care.md:1:1 warning duplicate-text: this file's text (83 words) is also in 1 other file
  sow/care.md:1 has a copy
""")


def test_short_lines_code_licences_and_repeats_in_one_file_are_no_passages(found):
    shared = f"Ask before you dig.\n\n```\n{PASSAGE}\n```"
    files = two(shared, f"{shared}\n\n{OTHER_PASSAGE}\n\n{OTHER_PASSAGE}")
    assert found(None, {**files, "reap/LICENSE.md": PASSAGE, "sow/LICENSE.md": PASSAGE}) == ""


def test_a_drifted_copy_shows_the_words_that_differ(found):
    drifted = PASSAGE.replace("9", "11").replace("Turn", "Never turn")
    assert found(None, two(PASSAGE, drifted)) == snapshot("""\
reap/SKILL.md:8:1 warning drifted-copy: a copy of this paragraph has drifted: it says "11" for "9", adds "Never"
  sow/SKILL.md:8 says "11" for "9", adds "Never"
""")


def test_drift_is_found_in_a_list_of_short_items(found):
    items = "- " + PASSAGE.replace(". ", "\n- ").replace(", and", "\n-")
    assert 'says "twice" for "once"' in found(
        "drifted-copy", two(items, items.replace("once", "twice"))
    )


def test_drift_is_found_in_chinese(found):
    text = "每天上午九点以前给幼苗浇水，两次浇水之间让表土变干。每天转动一次苗盘，使茎秆长得笔直。"
    assert 'says "十" for "九"' in found("drifted-copy", two(text, text.replace("九", "十")))


def test_a_rewritten_paragraph_is_drift_where_two_files_are_otherwise_one(found):
    common = "\n\n".join(f"{number}. {PASSAGE}" for number in "abcd")
    pages = {
        "reap/care.md": f"Start at dawn.\n\n{common}",
        "sow/care.md": f"Wait a week.\n\n{common}",
    }
    assert found("drifted-copy", {**two("", ""), **pages}) == snapshot("""\
reap/care.md:1:1 warning drifted-copy: a copy of this paragraph has drifted: it says "Wait a week" for "Start at dawn"
  sow/care.md:1 says "Wait a week" for "Start at dawn"
""")


def test_copies_that_only_name_their_own_skill_have_not_drifted(found):
    assert found("drifted-copy", two(f"To reap: {PASSAGE}", f"To sow: {PASSAGE}")) == ""


@given(st.text("ab1 .>-#|`~*_\n\r\t种，İ"))
def test_the_words_of_a_paragraph_can_always_be_placed(text):
    for paragraph in paragraphs_of(text):
        if paragraph.words:
            assert len(words_in(text, paragraph.start, paragraph.end)) == paragraph.words
