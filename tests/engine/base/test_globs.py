import pytest

from ledger.engine.base.globs import matches_glob


@pytest.mark.parametrize(
    ("glob", "path", "matches"),
    [
        ("*.md", "docs/a.md", True),
        ("*.md", "docs/a.mdx", False),
        ("*.{md,mdx}", "a.mdx", True),
        ("docs/*.md", "/home/jo/docs/a.md", True),
        ("./docs/*.md", "docs/a.md", True),
        ("docs/*.md", "docs/old/a.md", False),
        ("docs/*.md", "mydocs/a.md", False),
        ("docs/**/*.md", "docs/a.md", True),
        ("docs/**", "docs/old/a.md", True),
        ("docs/", "docs/old/a.md", True),
        ("docs/**", "a.md", False),
    ],
)
def test_a_glob_matches_the_end_of_a_path(glob, path, matches):
    assert matches_glob(glob, path) == matches
