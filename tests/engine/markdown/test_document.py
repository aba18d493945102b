import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import read

PAGE = """\
---
title: Menu
---
# Starters

Try [soup](/soup) with `salt`.

1. Leek
   - > Hot

## Empty
<!-- later -->

## Prices

| Dish |
|---|
| ![A pie](pie.png) |

```sh
pay
```
<h3>Film</h3><video src="a.mp4"></video>
"""


def page(text=PAGE, path="page.md"):
    return read(SourceText(path, text))


def test_each_block_knows_its_kind_and_level():
    document = page()
    assert [
        (b.kind, b.level, b.quoted, document.prose[b.start : b.end]) for b in document.blocks
    ] == [
        ("meta", 0, False, "Menu"),
        ("heading", 1, False, "Starters"),
        ("paragraph", 0, False, "Try soup with \ufffc."),
        ("item", 1, False, "Leek"),
        ("item", 2, True, "Hot"),
        ("heading", 2, False, "Empty"),
        ("heading", 2, False, "Prices"),
        ("cell", 1, False, "Dish"),
        ("alt", 0, False, "A pie"),
        ("heading", 3, False, "Film"),
    ]
    assert document.locate(document.prose.index("ek")).kind == "item"


def test_a_section_counts_what_is_under_it():
    sections = page().sections
    assert [dict(section.holds) for section in sections] == [
        {},
        {"link": 1, "ordered-list": 1, "list": 1},
        {},
        {"table": 1, "image": 1, "code": 1},
        {"embed": 1},
    ]
    assert [section.empty for section in sections] == [False, False, True, False, False]
    assert PAGE[slice(*sections[2].extent)] == "## Empty\n<!-- later -->\n\n"


def test_code_is_the_same_under_any_line_ending():
    for ending in ("\n", "\r\n", "\r"):
        code = page("`a\nb`\n\n```\nc\n  d\n```\n".replace("\n", ending)).code
        assert [each.value for each in code] == ["a b", "c\n  d"]
        assert code[1].span.text.endswith("```")


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        (
            '![a](图 1.png "Title") ![b](<c d.png>) ![](e%20f.png)',
            ["图 1.png", "c d.png", "e%20f.png"],
        ),
        ("![a][one] ![one]\n\n[one]: file:///a.png", ["file:///a.png"] * 2),
        ("[![a](data:image/svg+xml;base64,AA==)](/to)", ["data:image/svg+xml;base64,AA=="]),
        ("![[a.png|200]]", ["a.png"]),
        ("x <IMG SRC=a.png> <img\nsrc='b?c&amp;d'/>", ["a.png", "b?c&d"]),
        ('<picture><source srcset="a.png 1x,b,c.png 2x"></picture>', ["a.png", "b,c.png"]),
        ('<video poster="a.png" src="a.mp4"></video><svg><image href="b"/></svg>', ["a.png", "b"]),
        ("<div style=\"background: url('a.png')\"></div><object data='b.svg'>", ["a.png", "b.svg"]),
        ("<Zoom src={require('./a.png').default} /> <img src={logo} />", ["./a.png", "{logo}"]),
        ('{{< figure src="a.png" >}}', ["a.png"]),
        ("`![a](a.png)` <!-- <img src=b.png> --> \\![c](c.png)", []),
    ],
)
def test_every_way_to_embed_an_image_is_seen(text, addresses):
    assert [image.value for image in page(text).images] == addresses


def test_every_kind_of_link_is_seen_once():
    text = (
        "[https://a.test](https://a.test) <b@c.test> www.d.test, [e] <a href='/f'>f</a>\n\n[e]: /e"
    )
    links = [link.value for link in page(text).links]
    assert links == ["https://a.test", "b@c.test", "www.d.test", "/e", "/f"]


@pytest.mark.parametrize(
    "text",
    [
        "It is hot./Is it?/Yes!/Use Yahoo! for that./nginx serves it.",
        "Use v1.2 or 3.5 cups, e.g. Thai rice, i.e. not Dr. Oak's./See Fig. 2 and menu.md.",
        "Add salt, oil, etc. to taste./Add rice, etc./Then stir.",
        "Ask J. Smith of the U.S. Army./Take plan B./The end.",
        '"Why?" she asked./"Because."/Wait... no./(Really.)/Yes.',
        "1\\. Wash the rice.",
        "先洗米。/再加 1.5 杯水！/好了吗?/他说：“好。”/点击“确定！”后退出。",
    ],
)
def test_sentences_end_where_a_reader_would_stop(text):
    document = page(text.replace("/", " " if text.isascii() else ""))
    found = [document.prose[sentence.start : sentence.end] for sentence in document.sentences]
    assert found == text.replace("\\", "").split("/")


def test_no_sentence_crosses_a_block():
    assert [sentence.block.kind for sentence in page("# Hot\nsoup").sentences] == [
        "heading",
        "paragraph",
    ]
