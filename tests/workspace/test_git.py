from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.workspace.git import hunks

lines = st.lists(st.sampled_from(["a", "b", "", "@@ -1 +1 @@"]), min_size=1, max_size=8)


@settings(max_examples=25)
@given(lines, lines)
def test_hunks_turn_the_old_text_into_the_new(old, new):
    patched = list(old)
    for was, now in reversed(hunks("\r\n".join([*old, ""]), "\n".join([*new, ""]))):
        patched[was.start - 1 : was.stop - 1] = new[now.start - 1 : now.stop - 1]
    assert patched == new
