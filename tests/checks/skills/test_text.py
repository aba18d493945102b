import pytest
from inline_snapshot import snapshot

from tests.skills import skill


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("it’s", "cp1252"),
        ("café", "latin-1"),
        ("请先浇水", "latin-1"),
        ("请先浇水", "gbk"),
        ("🌱", "cp1252"),
    ],
)
def test_text_that_was_decoded_wrongly_is_shown_with_what_it_said(found, text, codec):
    report = found("mojibake", skill("sow", f"Say {text.encode().decode(codec)} now.\n"))
    assert f"is `{text.strip('itscaf')}`, decoded wrongly" in report


@pytest.mark.parametrize(
    "text",
    [
        "Er ist „groß“.",
        "«\xa0été\xa0»",
        "“IRMÃ” e SÃO",
        "请先浇水，再松土。",
        "Replace `â€™` with it.",
    ],
)
def test_real_spelling_and_specimens_in_backticks_are_no_mojibake(found, text):
    assert found(None, skill("sow", text)) == ""


def test_invisible_characters_are_named_and_a_run_is_one_finding(found):
    body = "Wa\u200bter\n\u202eti\nTags\U000e0041\U000e0042\nA zero-width space: a\u200bb\n"
    assert found(None, skill("sow", body)) == snapshot("""\
sow/SKILL.md:6:3 error invisible-character: an invisible character stands here: U+200B zero width space
sow/SKILL.md:7:1 error invisible-character: an invisible character stands here: U+202E right-to-left override
sow/SKILL.md:8:5 error invisible-character: 2 invisible characters stand here, starting with U+E0041 tag latin capital letter a
sow/SKILL.md:9:22 warning invisible-character: an invisible character stands here: U+200B zero width space
""")


@pytest.mark.parametrize("text", ["👩\u200d🌾", "می\u200cخواهم", "שלום\u200f!", "क्\u200dष"])
def test_joiners_and_marks_that_spelling_needs_are_left_alone(found, text):
    assert found(None, skill("sow", text)) == ""


@pytest.mark.parametrize(
    "text",
    ["Seeds cost $2.50.", "Spend under $1 a bed.", "A tray is $5.", "Run `awk '{print $1}'`.",
     "```sh\necho \"$1\"\n```", "Shout `grow !` and `wait`."],
)  # fmt: skip
def test_ordinary_text_that_a_host_would_act_on_is_reported(found, text):
    assert found(None, skill("sow", text)).count("warning live-string") == 1


@pytest.mark.parametrize(
    "text",
    [
        "Sow $ARGUMENTS.",
        "Sow $1 in bed $2.",
        "Seeds cost \\$25.",
        "Today: !`date`",
        "Type `!` or `?`.",
    ],
)
def test_deliberate_placeholders_and_commands_are_left_alone(found, text):
    assert found(None, skill("sow", text)) == ""


def test_hosts_substitute_nothing_in_a_reference_file(found):
    assert found(None, {**skill("sow"), "sow/references/cost.md": "Seeds cost $25.\n"}) == ""


def test_wrongly_decoded_chinese_is_found_inside_a_longer_run(found):
    assert found("mojibake", skill("sow", f"{'请先浇水'.encode().decode('gbk')}然后播种。\n"))
