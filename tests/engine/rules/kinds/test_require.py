from tests.engine.ruling import findings


def missing(text, patterns, **keys):
    return [f.message for f in findings(text, "require", patterns=patterns, **keys)]


def test_each_absent_pattern_is_a_finding():
    assert missing("Serves four.", ["serves", "allergens", "price"]) == ["allergens", "price"]


def test_an_empty_file_lacks_everything():
    assert missing("", ["serves"]) == ["serves"]


def test_a_match_outside_the_scope_does_not_count():
    assert missing("# Soup\n\nMethod.", ["^method"], scope="heading") == ["^method"]
    assert missing("# Soup\n\n## Method", ["^method"], scope="heading") == []
