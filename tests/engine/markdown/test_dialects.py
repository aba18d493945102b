import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.spans import SourceText
from ledger.engine.markdown import OPAQUE, read


def words(text, path="page.md"):
    return " ".join(read(SourceText(path, text)).prose.replace(OPAQUE, " ").split())


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "markup",
    [
        "$$\nsalt\n- oil\n$$",
        "$$\nsalt\n$$ (label)",
        "\\[\nsalt\n\\]",
        "\\begin{align}\nsalt\n\n+ oil\n\\end{align}",
        "$salt + oil$",
        "\\(salt^2\\)",
        "{{ site.salt | upcase }}",
        '{% include salt.html\n\n   kind="sea" %}',
        "{# salt #}",
        "{{/* salt {{< oil >}} salt */}}",
        "{!salt.md!}",
        "{% highlight ruby %}\nsalt\n\noil\n{% endhighlight %}",
        "{{< highlight go >}}\nsalt\n\noil\n{{< /highlight >}}",
        "[[salt]]",
        "{ref}`salt`",
        "(salt)=",
        "```{code-block} python\nsalt\n```",
        ":::{toctree}\nsalt\n:::",
        '--8<-- "salt.md"',
        "--8<--\nsalt.md\n--8<--",
        "{: .salt title='oil' }",
        "::: salt.oil",
    ],
)
def test_markup_is_not_prose(markup, ending):
    assert words(f"Stir.\n\n{markup}\n\nServe.\n".replace("\n", ending)) == "Stir. Serve."


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("From $5 for one to $9 for two", "From $5 for one to $9 for two"),
        ("\\(an aside\\)", "(an aside)"),
        ("Never {{ closed", "Never {{ closed"),
        ("[[salt|Sea salt]]", "Sea salt"),
        ("[Salt]({{ site.url }}/oil)", "Salt"),
        ("As [see @salt, p. 3]", "As [see , p. 3]"),
        ("```{admonition} Hot\n:class: tip\n\nStir.\n```", "Hot Stir."),
        (":::{figure} pan.png\n:width: 50%\n\nA pan.\n:::", "A pan."),
        ("/// note | Hot\nStir.\n///", "Hot Stir."),
    ],
)
def test_the_text_in_and_around_markup_is_prose(text, seen):
    assert words(text) == seen


def test_a_page_of_html_is_not_markdown():
    page = (
        "<!DOCTYPE html><title>Soup</title><style>p { color: red }</style>\n\n"
        '    <P style="color: red" @click=go()>*Hot* &amp; <img alt="a pan" src=pan.png>\n'
        "<script>a < b</script><!-- salt --><pre>oil</pre>"
    )
    assert words(page, "page.HTML") == "Soup *Hot* & a pan"


PIECES = "$ $$ \\[ \\] {{ }} {% %} {{< >}} {: } [[ ]] | [@a ``` ::: {note} --- --8<-- (a)= <p >"


@given(
    st.lists(st.sampled_from([*PIECES.split(), "\n", "\n\n", " ", "> ", "- ", "tea"])).map("".join),
    st.sampled_from(["page.md", "page.mdx", "page.html"]),
)
def test_each_word_of_the_prose_leads_back_to_itself(text, path):
    document = read(SourceText(path, text))
    starts = [at for at in range(len(document.prose)) if document.prose.startswith("tea", at)]
    assert all(document.span(at, at + 3).text == "tea" for at in starts)
