import pytest

from tests.engine.ruling import marked


def test_a_heading_is_empty_before_its_peer_its_elder_and_the_end():
    text = "# Menu\n\n## Soup\n\n## Fish\n\n### Cod\n\n<!-- later -->\n\n## Cake\n"
    assert marked(text, "empty-section") == ["Soup", "Cod", "Cake"]


@pytest.mark.parametrize("body", ["Leek.", "```\nx\n```", "![](a.png)", "| a |\n|---|", "- leek"])
def test_anything_that_a_reader_sees_fills_a_section(body):
    assert marked(f"# Soup\n\n{body}\n", "empty-section") == []


def test_it_can_be_narrowed_to_a_level():
    assert marked("## Soup\n\n# Fish\n", "empty-section", blocks=["h2"]) == ["Soup"]
