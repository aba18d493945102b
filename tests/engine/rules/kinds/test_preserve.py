import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker


def findings(what, original, draft):
    checker = Checker([Rule("keep", "preserve", "{match}", options={"what": [what]})])
    return checker.check(SourceText("draft.md", draft), SourceText("old.md", original)).findings


def lost(what, original, draft):
    return [finding.message for finding in findings(what, original, draft)]


@pytest.mark.parametrize(
    "embedded",
    [
        "![Menu](menu.png)",
        '![Menu](<menu.png> "The menu")',
        "![Menu][m]\n\n[m]: menu.png",
        '<img alt="Menu" src="menu.png">',
        "[![Menu](menu.png)](big.html)",
        "| A |\n|---|\n| ![](menu.png) |",
    ],
)
def test_an_image_is_seen_however_it_is_embedded(embedded):
    assert lost("images", embedded, "No picture.") == ["menu.png"]
    assert lost("images", embedded, "![The menu](./menu.png)") == []


@pytest.mark.parametrize("draft", ["`![](a.png)`", "A <!-- ![](a.png) -->", "[a](a.png)"])
def test_an_image_that_no_longer_shows_is_lost(draft):
    assert lost("images", "![](a.png)", draft) == ["a.png"]


def test_a_loss_points_at_its_place_in_the_original():
    (finding,) = findings("images", "![](a.png)\n\n![](a.png)", "![](a.png)")
    assert (finding.span.path, finding.span.line) == ("old.md", 3)


def test_a_link_may_change_its_text_but_not_its_address():
    assert lost("links", "[here](a.md) [there](b.md)", "[A](a.md) [there](c.md)") == ["b.md"]


def test_code_may_move_and_change_line_endings_but_not_change():
    original = "Run `make`.\n\n```\na: 1\n  b: 2\n```\n"
    assert lost("code", original, "```\r\na: 1\r\n  b: 2\r\n```\r\n\r\n```\r\nmake\r\n```") == []
    assert lost("code", original, "Run `make`.\n\n```\na: 1\nb: 2\n```\n") == ["a: 1…"]


def test_a_heading_may_change_case_and_level():
    assert lost("headings", "# Get Started\n\n# Limits", "## Get started") == ["Limits"]


def test_a_number_may_be_spelled_out():
    assert lost("numbers", "It keeps 3 copies for 30 days.", "It keeps three copies.") == ["30"]


def test_a_link_may_follow_its_heading_to_a_new_name():
    original = "See [this](#-fast-setup).\n\n## 🚀 Fast setup\n\n## Limits"
    assert lost("links", original, "See [this](#setup).\n\n## Setup\n\n## Limits") == []
    assert lost("links", original, "See [this](#nowhere).\n\n## Setup") == ["#-fast-setup"]
    assert lost("links", original, "See [this](#limits).\n\n## 🚀 Fast setup\n\n## Limits")


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_front_matter_keeps_its_keys_and_every_value_that_is_no_prose(ending):
    original = "---\ntitle: Grand\nslug: /a\ntags: [x, y]\nweight: 4\n---\n\nText: here."
    draft = '---\ntags:\n  - "x"\n  - y\ntitle: Plain\nslug: /b\n---\n\nweight: 4'
    assert lost("front-matter", original.replace("\n", ending), draft) == ["slug", "weight"]
    assert lost("front-matter", "+++\ndraft = true\n+++\n", "Text.") == ["draft"]
    assert lost("front-matter", "Note: one.\n\nMore.\n", "One.") == []


@pytest.mark.parametrize(
    "warning",
    [
        ":::danger\nHot.\n:::",
        "::: warning Mind\nHot.\n:::",
        "!!! caution\n    Hot.",
        "> [!WARNING]\n> Hot.",
        "> **警告**：Hot.",
        "```{warning}\nHot.\n```",
        '{{% alert color="warning" %}}\nHot.\n{{% /alert %}}',
        "{{< hint danger >}}\nHot.\n{{< /hint >}}",
        '{% hint style="danger" %}\nHot.\n{% endhint %}',
        '<Callout type="warning">Hot.</Callout>',
        "<Warning>Hot.</Warning>",
        '<div class="alert alert-danger">Hot.</div>',
    ],
)
def test_a_warning_keeps_its_markup_in_any_syntax(warning):
    assert len(lost("warnings", warning, "Hot.")) == 1
    assert lost("warnings", warning, ":::warning\nIt is hot.\n:::") == []
    assert lost("warnings", f"````md\n{warning}\n````", "Hot.") == []


def test_of_several_callouts_the_lost_one_is_named():
    original = ":::tip\nFirst thing.\n:::\n\n:::tip\nOther thing.\n:::\n\n<Tabs>\n</Tabs>"
    found = findings("components", original, "First thing.\n\n:::tip\nOther thing.\n:::")
    assert [(f.message, f.span.line) for f in found] == [(":::tip", 1), ("<Tabs>", 9)]


def test_an_anchor_is_lost_if_it_was_written_out_or_is_still_linked():
    original = '[Go](#-go)\n\n## 🚀 Go\n\n## Caps {#caps}\n\n<a name="end"></a>\n\n## 🎉 Free'
    assert lost("anchors", original, "[Go](#-go)\n\n## Go\n\n## Limits") == [
        "#-go",
        "#caps",
        "#end",
    ]
    assert lost("anchors", original, '[Go](#go)\n\n## Go\n\n## Caps\n\n<p id="end">.</p>') == []


TABLE = "| Plan | Seats | Sync |\n|---|---|---|\n| **Free** | 5 | ❌ |\n| Team | 50 | ✅ |"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("| Plan | Seats | Sync |\n|-|-|-|\n| Free | 50 | ❌ |\n| Team | 5 | ✅ |", ["5", "50"]),
        (
            "| Plan | Users | Sync |\n|-|-|-|\n| Free | up to 50 | |\n| Team | 50 | ❌ |",
            ["5", "✅"],
        ),
        ("| Plan | Sync | Seats |\n|-|-|-|\n| Team | Yes | 50 |\n| Free | No | 5 seats |", []),
        ("<table><tr><th>Plan<th>Seats<tr><td>Free</td><td>50</td></table>", ["5"]),
        ("Free has 5 seats, and Team has 50.", []),
    ],
)
def test_a_cell_may_be_reworded_but_not_take_the_value_of_another(rows, expected):
    assert lost("cells", TABLE, rows) == expected


@pytest.mark.parametrize(
    ("original", "draft", "expected"),
    [
        ("Click **Save changes**.", "Click **Save**.", ["Save changes"]),
        ("Click **Save**.", "Click **Save all**.", ["Save"]),
        ('Use the "Export" button to export.', "Use Download to export.", ["Export"]),
        ("Go to **File** > **Open**.", "Go to **File** > **Load**.", ["Open"]),
        ("单击“保存更改”。", "单击“保存”。", ["保存更改"]),
        ("Just click **Save changes**!", "Click Save changes.", []),
        ("**Fast**: select **the right one**.", "Select one.", []),
    ],
)
def test_a_control_keeps_its_name(original, draft, expected):
    assert lost("labels", original, draft) == expected


@pytest.mark.parametrize(
    ("one", "other", "is_reversed"),
    [
        ("Do not delete the primary key.", "Delete the primary key.", True),
        ("Tokens aren't stored on disk.", "Tokens are stored on disk.", True),
        ("请勿删除主密钥。", "请删除主密钥。", True),
        ("Do not delete the primary key.", "Avoid deleting the primary key.", False),
        ("Do not delete the primary key.", "Keep the primary key.", False),
        ("It is not just a fast cache.", "It is a fast cache.", False),
        ("Do not forget to save the file.", "Save the file.", False),
        ("Linux builds are signed. Mac builds are not signed.", "Linux builds are signed.", False),
        ("Mac: supported. Mac: not supported.", "Mac: supported. Mac: not supported!", False),
        ("It does not export files. It exports files.", "It keeps data. It exports files.", False),
        ("它不仅支持导出，还支持导入。", "它支持导出和导入。", False),
    ],
)
def test_a_sentence_may_neither_lose_nor_gain_a_negation(one, other, is_reversed):
    assert bool(lost("negations", one, other)) == is_reversed
    assert bool(lost("negations", other, one)) == is_reversed


def test_a_passage_is_cut_if_little_of_it_stands_anywhere():
    original = (
        "Uploads are retried twice. Our journey starts today. Enjoy every moment!\n\n日志保留七天。"
    )
    draft = "日志会保留七天。\n\nThe client retries an upload twice."
    assert lost("passages", original, draft) == ["Our journey starts today. Enjoy every moment!"]


PIECES = [
    TABLE,
    "---",
    "a: b",
    ":::warning",
    "# A {#a}",
    "[a](#a)",
    "Click **Go**",
    "Do not go on.",
]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "Do go on.", "", "|", "```", "<td>"]), max_size=12))
def test_a_page_loses_nothing_to_itself(lines):
    page = "\n".join(lines)
    for what in ("front-matter", "warnings", "anchors", "cells", "labels", "negations", "passages"):
        assert lost(what, page, page.replace("\n", "\r\n")) == []


@pytest.mark.parametrize(
    "include",
    [
        "import Tabs from '@theme/a'",
        "import {\n  Tab,\n} from '@theme/a'",
        "{% include warning/a.md %}",
        '{{< include "/a.md" >}}',
        "{{#include ../a.md}}",
        "{!docs/a.md!}",
        "[!INCLUDE [x](./a.md)]",
        "<!--@include: ./a.md-->",
        "<<< @/a.js",
    ],
)
def test_an_include_is_kept_whole_and_is_nothing_else(include):
    page = f"{include}\n\nText."
    assert len(lost("includes", page, page.replace("/a", "/b"))) == 1
    assert lost("includes", page, page.replace("'", '"').replace("Text", "More")) == []
    assert lost("includes", f"```js\n{page}\n```", "Text.") == []
    assert not any(lost(what, page, "Text.") for what in ("warnings", "components", "anchors"))
