import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker
from ledger.engine.rules.fix import fix
from tests.engine.ruling import findings, rule


def fixed(text, swap=None, path="page.md", **keys):
    checker = Checker([rule("substitution", swap=swap or {"pop": "soda"}, **keys)])
    return fix(SourceText(path, text), checker.check).source.text


@pytest.mark.parametrize("scope", ["prose", "raw"])
@pytest.mark.parametrize(
    "name",
    [
        *("pop.yaml", ".pop/menu", "menu/pop", "pop/", "C:\\pop", "pop.io/menu", "*.pop"),
        *("--pop", "-pop", "--drink=pop", "pop=1", "$pop", "@pop", ":pop:", "pop()", "pop::can"),
        *("pop-server", "<pop_can>", "{pop}", "[pop]", "[a pop](g)", "`can`.pop", "{{ pop }}"),
        *("{{< tab >}}a pop{{< /tab >}}", "[can](pop)", '<a id="pop">can</a>'),
    ],
)
def test_a_name_is_left_and_the_word_beside_it_is_fixed(name, scope):
    assert fixed(f"Use {name} for pop.", scope=scope) == f"Use {name} for soda."


@pytest.mark.parametrize(
    "text", ["(pop)", "pop's", "pop(s)", "pop-based", "non-pop", "**pop**:", "a—pop", "喝pop。"]
)
def test_punctuation_makes_no_name(text):
    assert fixed(text) == text.replace("pop", "soda")


def test_a_rule_that_lists_the_whole_name_means_it():
    assert fixed("Use pop.js, e.g. now", {"pop.js": "Pop", "e.g.": "say"}) == "Use Pop, say now"


def test_a_finding_says_why_it_is_left():
    (finding,) = findings("pop.yaml", "substitution", swap={"pop": "soda"})
    assert finding.help.startswith("--fix leaves this, since it is part of a path")


@pytest.mark.parametrize("link", ["[a](#cold-pop)", "[[#Cold pop]]", '<a href="#cold_pop">a</a>'])
def test_only_the_heading_that_a_link_points_to_is_left(link):
    page = "# Cold pop!\n\n# Warm {}\n\n" + link
    assert fixed(page.format("pop")) == page.format("soda")


def test_an_anchor_may_hold_the_address_of_a_link_in_its_heading():
    page = "# A pop by [Ann](/ann)\n\n[a](#a-pop-by-annann)"
    assert fixed(page) == page


def test_a_heading_is_fixed_where_its_anchor_stays():
    assert fixed("# Pop {#pop}\n\n[a](#pop)") == "# Soda {#pop}\n\n[a](#pop)"
    assert fixed("# pop\n\n[a](#pop)", {"pop": "POP"}) == "# POP\n\n[a](#pop)"


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("page.html", "---\n# A pop\n---"),
        ("page.mdx", "<b>{'[{ pop: 1,'}</b>"),
        ("page.md", "| Key | Default |\n|-|-|\n| Drink | pop |"),
        ("page.txt", "pop: true"),
        ("page.txt", "```\nlet a\n\nlet pop\n```"),
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_what_may_be_a_value_is_left(path, data, ending):
    page = f"{data}\n\nA ".replace("\n", ending)
    assert fixed(page + "pop", path=path) == page + "soda"


def test_a_replacement_that_would_end_an_attribute_is_left():
    assert fixed('<img alt="pop"> pop', {"pop": '12" can'}) == '<img alt="pop"> 12" can'


def test_no_heading_is_safe_to_fix_where_links_were_not_sought():
    checker = Checker([rule("substitution", swap={"pop": "soda"})], anchors=None)
    verdict = checker.check(SourceText("page.md", "# A pop\n\nA pop"))
    assert [finding.safe for finding in verdict.findings] == [False, True]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("page.mdx", '<CodeBlock language="js">\nlet pop = 1\n\nreturn pop\n</CodeBlock>'),
        ("page.md", "Run <Code>pop</Code>."),
        ("page.md", '{\n"title": "pop",\n\n"pop": 1\n}'),
        ("page.md", "Title: Menu\nTemplate: pop"),
        ("page.md", "It is <%= pop %>."),
        ("page.md", "::: mermaid\npop --> can\n:::"),
        ("page.html", '<div class="wide mermaid">pop --> can</div>'),
        ("page.md", '@import "pop"\n\n<<< pop\n\n!include pop'),
        ("page.txt", "Example::\n\n    return pop"),
    ],
)
def test_what_another_program_reads_is_left(path, text):
    assert fixed(f"{text}\n\nA pop.", path=path) == f"{text}\n\nA soda."
