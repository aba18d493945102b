"""What a reader sees of each kind of text, and where it stands in the file."""

import pytest

from ledger.engine.base.errors import Refusal
from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import OPAQUE, normalise, read


def seen(text, path="page.md"):
    """The prose, with `|` between blocks and `_` for what is not prose."""
    return read(SourceText(path, text)).prose.replace("\n", "|").replace(OPAQUE, "_")


def cases(**named):
    return pytest.mark.parametrize(("text", "prose"), named.values(), ids=list(named))


@cases(
    emphasis_inside_a_word=("un*believ*able __soup__ ~~off~~", "unbelievable soup off"),
    marks_that_pair_with_nothing=("2 * 3, snake_case_name, a ~ b", "2 * 3, snake_case_name, a ~ b"),
    chinese_bold_after_a_colon=("**提示：**先洗手。", "提示：先洗手。"),
    code=("Run ``a ` b`` or `c", "Run _ or `c"),
    link=('See [the *menu*](/a_b "Title").', "See the menu."),
    reference_links=("[One][a], [a][], [A] and [b].\n\n[a]: /soup", "One, a, A and [b]."),
    addresses=("At <https://a.test>, www.a.test/x_y_, me@a.test.", "At _, __, _."),
    address_in_parentheses=("(see https://a.test/x_(y)) now", "(see _) now"),
    address_before_chinese=(
        "访问https://a.test/x了解，或 https://a.test/菜单。",
        "访问_了解，或 _。",
    ),
    escapes_and_entities=(r"\*a\* &lt;b&gt; &#x41; &nope; \q", r"*a* <b> A &nope; \q"),
    hard_breaks=("one  \ntwo\\\nthree<br>four", "one two three four"),
    comment_between_spaces=("one <!-- two --> three", "one three"),
    inline_html=("A <b class='x'>hot</b> <code>y &lt; z</code> pie", "A hot _ pie"),
    placeholder_that_is_no_tag=("Use <file_name> or <>.", "Use <file_name> or <>."),
    footnotes=("Soup.[^1]\n\n[^1]: Hot\n\n    Very.\n\nEnd", "Soup.|Hot|Very.|End"),
    braces=("Say {name}.", "Say {name}."),
)
def test_inline_markup_is_not_prose(text, prose):
    assert seen(text) == prose


@cases(
    headings=("# One #\n## C#\nTwo {#id}\n===\n### Three {#id}", "One|C#|Two|Three"),
    code=("```\na\n```\n\n    b\n\n~~~\nc\n```\n~~~\nd", "d"),
    nested=("> - one\n>   two\nthree\n>\n>   ```\n>   x\n>   ```", "one two three"),
    tabs=("-\tone\n\n\ttwo\tthree", "one|two three"),
    tasks_and_alerts=("- [x] Done\n\n> [!NOTE]\n> Hot", "Done|Hot"),
    surplus_cells=("a | b\n-|-\nc | d \\| e | f\n\ng", "a|b|c|d | e|f|g"),
    html=("<div title='x'><p>a <i>b</i></p><p>c\nd</p></div>", "a b|c d"),
    html_that_is_not_shown=("<style>a{}</style>\n<script>\n\nb\n</script>c\n\n<pre>d</pre>", "c"),
    comment_with_blank_lines=("<!--\n\na\n\n-->\nb", "b"),
    blank_lines_inside_a_div=("<div><!--\n\na --><pre>\n\nb\n</pre>c</div>\n\nd", "c|d"),
    comment_that_never_ends=("<!-- a\n\nb", "<!-- a b"),
    script_that_never_ends=("<script>\na", "a"),
    docusaurus=(":::tip Serve hot\nAlways.\n:::\n\n:::note[Salt]\n:::", "Serve hot|Always.|Salt"),
    mkdocs=('!!! note "Salt"\n\n    A pinch.\n\n        code\n\nEnd', "Salt|A pinch.|End"),
    components=("import Tab from 'x';\n\n<Tab a={[1]}>\n\n    Hot\n\n</Tab>\n\n    code", "Hot"),
    placeholder_alone=("<Name>\n\n    code", ""),
    import_as_a_word=('import rice from "Italy"', 'import rice from "Italy"'),
)
def test_blocks_give_their_text_and_nothing_else(text, prose):
    assert seen(text) == prose


@cases(
    imports=("import a from './a'\nimport {\n b\n} from 'b'\n\nHot", "Hot"),
    export_with_blank_lines=("export const a = {\n  b: '}',\n\n  c: 1,\n}\n\nHot", "Hot"),
    export_as_a_word=("export the menu first", "export the menu first"),
    comments=("{/* a\n\nb */}\n\nHot {/* don't */} soup", "Hot soup"),
    expressions=("Serves {n > 1 ? '}' : n}{' '}today", "Serves _ today"),
    expression_that_never_ends=("Hot { soup", "Hot { soup"),
    indented=(
        "<Tabs>\n  <Tab v={{a: 1}}>\n      Hot\n      ```\n      x\n      ```\n</Tab>",
        "Hot",
    ),
    indented_list=("<Tab>\n    - a\n    - b\n        1. c\n    - d\n</Tab>", "a|b|c|d"),
    tag_over_blank_lines=("<Card\n  f={() => {\n\n    go()\n  }}\n/>\nHot", "Hot"),
    fragments=("A <><Badge {...rest}>new</Badge></> <Icon /> dish", "A new _ dish"),
    markdown_in_html=("<div>\n# Menu\n- **Hot**\n</div>", "Menu|Hot"),
)
def test_mdx_gives_its_text_and_not_its_script(text, prose):
    assert seen(text, "page.mdx") == prose


@cases(
    plain=("---\nslug: a\nTitle: Hot soup # note\n---\nEnd", "Hot soup|End"),
    continued=("---\ndescription:\n  Hot\n  soup\nslug: a\n---", "Hot soup"),
    folded=("---\ndescription: >- # note\n  Hot # 1\n\n  soup\nslug: a\n...", "Hot # 1 soup"),
    single_quoted=("---\n'title': 'Chef''s # soup'\n---", "Chef's # soup"),
    double_quoted=('---\ntitle: "\\"Caf\\u00e9\\" so\\\n  up"\n---', '"Café" soup'),
    nested_key=("---\nauthor:\n  title: Chef\ntitle:\nslug: a\n---\nEnd", "End"),
    toml=('+++\ntitle = "Hot"\ndescription = """\nsoup"""\n[a]\ntitle = "b"\n+++', "Hot|soup"),
    after_blank_lines=("\n\n--- \nslug: a\n---\nEnd", "End"),
    prose_between_rules=("---\n\nHot soup.\n\n---\nEnd", "Hot soup.|End"),
    prose_that_starts_like_a_key=("---\nNote: hot\n\nSoup.\n\n---", "Note: hot|Soup."),
    never_closed=("---\nslug: a", "slug: a"),
)
def test_front_matter_gives_its_title_and_description(text, prose):
    assert seen(text) == prose


@cases(
    wraps=("hot\n  soup 热\n汤，\n好 ok\n好", "hot soup 热汤，好 ok 好"),
    wrap_beside_markup=("**热**\n汤", "热汤"),
    korean_keeps_its_space=("뜨거운\n국", "뜨거운 국"),
    lone_carriage_returns=("# a\rb\r\rc", "a|b|c"),
    invisible=("so\u200bu\u00adp&shy; a\u00a0b", "soup a b"),
    emoji_stay_whole=("⚠\ufe0f 👩\u200d🍳 a\u200db", "⚠\ufe0f 👩\u200d🍳 ab"),
    decomposed=("cafe\u0301 \u1100\u1161 \u212b", "café 가 Å"),
    nul=("a\0b\n\nc", "a\ufffdb|c"),
)
def test_characters_are_as_they_are_seen(text, prose):
    assert seen(text) == prose


def test_any_other_file_is_plain_text():
    text = "# *One*\n    two `x`\n \n<b> at https://a.test"
    assert seen(text, "notes.txt") == "# *One* two `x`|<b> at _"


def test_a_term_is_normalised_like_the_prose():
    assert normalise("cafe\u0301\u00a0no\u00adir") == "café noir"


@pytest.mark.parametrize(
    ("text", "phrase", "written", "place"),
    [
        ("> a hot\r\n> **soup** b", "hot soup", "hot\r\n> **soup", (1, 5)),
        ("- `x` &amp; cafe\u0301!", "& café", "&amp; cafe\u0301", (1, 7)),
        ("a|b\n-|-\n😀 \\| c|hot\u200b", "hot", "hot", (3, 8)),
        ('<img src="hot.png"\n alt="A hot pie">', "hot", "hot", (2, 9)),
        ("---\ntitle: 'It''s hot'\n---", "It's", "It''s", (2, 9)),
    ],
)
def test_a_phrase_leads_back_to_what_was_written(text, phrase, written, place):
    document = read(SourceText("page.md", text))
    start = document.prose.index(phrase)
    span = document.span(start, start + len(phrase))
    assert (span.text, (span.line, span.column)) == (written, place)


def test_text_under_deep_nesting_is_read_or_refused():
    assert seen("> " * 50 + "hot") == seen("- " * 50 + "hot") == "hot"
    assert "hot" in seen("[" * 500 + "*" * 500 + "hot" + "*" * 500 + "](a)" * 500)
    with pytest.raises(Refusal, match=r"page\.md:1: quotes and lists nest more than 50 deep"):
        seen("> " * 51 + "hot")


def test_quotes_that_would_take_quadratic_time_are_refused():
    with pytest.raises(Refusal, match="too many quotes"):
        seen("> # a\nb\n" * 400)


def test_brackets_that_never_close_hide_no_text():
    assert seen("{ " * 100 + "hot", "page.mdx").endswith("{ hot")
