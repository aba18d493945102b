from tests.support import write

SAMPLE = "The leek soup is made each morning, and it comes with a slice of dark rye bread."


def test_the_writer_is_shown_the_samples_once_and_as_no_facts(rewrite, model):
    write("source", {"samples/soup.md": SAMPLE})
    rewrite("docs", "--out", "out")
    draft, *repairs = (prompt for prompt in model.taken() if prompt.startswith("You are"))
    assert SAMPLE in draft
    assert "Facts that you may use" not in draft
    assert [SAMPLE in prompt for prompt in repairs] == [False]
