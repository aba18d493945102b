from tests.engine.ruling import check, rule

PAGE = "![](a.png) ![](https://ci.example/badge.svg)\n\n<img src='b.png'> ![](./a.png) `![](c.png)`"
RULE = rule("images", message="{count}: {match}", except_=[r"badge\.svg"])


def test_the_images_of_a_page_are_one_finding():
    (finding,) = check(PAGE, RULE).findings
    assert finding.message == "2: a.png, b.png"
    assert [other.span.line for other in finding.related] == [3]


def test_an_image_of_the_original_is_not_new():
    assert [f.message for f in check(PAGE, RULE, original="![](a.png)").findings] == ["1: b.png"]
    assert not check(PAGE, RULE, original=PAGE).findings
