import pytest

from tests.engine.ruling import findings, marked


def offered(text, swap, **keys):
    return [(f.replacement, f.safe) for f in findings(text, "substitution", swap=swap, **keys)]


@pytest.mark.parametrize(
    ("swap", "text", "expected"),
    [
        ({"utilise": "use"}, "utilise Utilise UTILISE", ["use", "Use", "USE"]),
        ({"gitlab": "GitLab"}, "gitlab Gitlab GITLAB GitLab", ["GitLab"] * 3),
        ({"ipad": "iPad"}, "Ipad", ["iPad"]),
        ({"Web": "web"}, "Web WEB web", ["web", "web"]),
        ({"URL": "address"}, "URL", ["address"]),
        ({"登陆": "登录"}, "请登陆", ["登录"]),
        ({"vue": "Vue.js"}, "Vue.js or Vue", ["Vue.js"]),
        ({"colo": "colour"}, "colo", ["colour"]),
        ({"very": ""}, "Very good", [""]),
    ],
)
def test_a_replacement_keeps_the_case_unless_case_is_its_point(swap, text, expected):
    assert offered(text, swap) == [(replacement, True) for replacement in expected]


def test_a_replacement_in_the_wrong_case_is_replaced_whole():
    assert marked("vue.js", "substitution", swap={"vue": "Vue.js"}) == ["vue.js"]


def test_a_replacement_that_opens_a_sentence_keeps_its_capital():
    assert marked("The cloud is big.", "substitution", swap={"cloud": "the cloud"}) == []


def test_a_replacement_may_use_the_groups_of_its_pattern():
    assert offered("A 5GB disk", {r"(\d)GB": r"\1 GB"}, regex=True) == [("5 GB", True)]


def test_a_choice_is_shown_and_left_to_a_person():
    keys = {"swap": {"kill": "stop|end"}, "message": "Write '{replacement}'"}
    [finding] = findings("Kill it.", "substitution", **keys)
    assert (finding.message, finding.replacement) == ("Write 'Stop' or 'End'", None)
    assert not finding.safe


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("We **do not** go.", True),
        ("We do\r\nnot go.", True),
        ("We do **not go**.", False),
        ("We [do](a.md) not go.", False),
        ("> We do\n> not go.", False),
        ("---\ntitle: 'We do not go'\n---\n", False),
    ],
)
def test_a_replacement_is_safe_only_where_it_breaks_no_markup(text, safe):
    assert offered(text, {"do not": "don't"}) == [("don't", safe)]


def test_code_is_never_safe_to_change_even_in_the_raw_file():
    text = "colour `colour`\n\n```\ncolour\n```\n"
    found = offered(text, {"colour": "color"}, scope="raw")
    assert [safe for _, safe in found] == [True, False, False]


def test_a_rule_can_withhold_its_fixes():
    assert offered("colour", {"colour": "color"}, fix=False) == [("color", False)]
